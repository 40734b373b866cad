//! Measures a model against scored positions.
