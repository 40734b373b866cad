//! Reads and writes games and positions, in every format.

pub mod input;
pub mod output;
pub mod table;
