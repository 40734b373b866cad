//! Chooses the positions that a fit learns from, and splits them by game.
