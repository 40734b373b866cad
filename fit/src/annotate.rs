//! Scores games and positions with an engine.
