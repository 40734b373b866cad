//! Drives UCI programs: annotation, self-play and matches.

pub mod annotate;
pub mod client;
pub mod matches;
pub mod selfplay;
