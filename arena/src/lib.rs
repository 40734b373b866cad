//! Drives UCI programs: it scores games with them ([`annotate`]), has one play itself
//! ([`selfplay`]), and plays two against each other ([`matches`]), all through one [`client`].
//! [`sample`] draws positions for them to score, and [`datagen`] makes labelled ones in bulk.
//!
//! ```
//! use elbowroom_arena::client::{Line, UciScore};
//! use elbowroom_arena::matches::{Sprt, Tally};
//!
//! let line = Line::parse("info depth 9 score cp 31 pv e2e4");
//! assert_eq!(line, Line::Scored { score: UciScore::Centipawns(31), depth: 9 });
//!
//! let sprt = Sprt::new(0.0, 5.0, 0.05, 0.05)?;
//! assert!((sprt.bounds().1 - 19_f64.ln()).abs() < 1e-9);
//! assert_eq!(sprt.verdict(&Tally::default()), None);
//! # Ok::<(), elbowroom_arena::matches::SprtError>(())
//! ```

mod adjudication;
pub mod annotate;
mod archive;
mod chess960;
pub mod client;
pub mod datagen;
mod digest;
pub mod matches;
mod pool;
pub mod sample;
pub mod selfplay;
mod shard;
mod threads;

pub use shard::{Shard, ShardError};
