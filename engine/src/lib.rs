//! Chooses chess moves with an Elbowroom model: the search, the UCI protocol, the classic players
//! and the exact solver.

mod bench;
mod game;
mod players;
mod position;
mod search;
pub mod solve;
mod uci;

pub use uci::{Catalogue, run_bench, serve};

#[doc(hidden)]
pub use uci::fuzz_line;
