//! Plays varied games to learn from.
