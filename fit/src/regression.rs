//! Fits weights to scores.
