//! Plays and referees matches, and gives their statistics.
