//! Reads games and scored positions in the forms that people have them.
//!
//! A source is decompressed, decoded and cut into chunks on the calling thread. The chunks are
//! parsed in parallel and delivered in order, so the result is the same at any thread count.
//!
//! ```
//! use std::ops::ControlFlow;
//! use elbowroom_games::input::{Options, Reader, Score, Source};
//!
//! let pgn = b"1. e4 { [%eval 0.29] } e5 { [%eval 0.31] } *";
//! let source = Source::Bytes { name: "example".into(), bytes: pgn.into() };
//! let mut scores = Vec::new();
//! Reader::new(vec![source], Options::default()).read_samples(
//!     |batch: &mut Vec<Score>, game| batch.extend(game.positions.iter().filter_map(|p| p.score)),
//!     |batch| {
//!         scores.extend(batch);
//!         ControlFlow::Continue(())
//!     },
//! )?;
//! assert_eq!(scores, [Score::Centipawns(29), Score::Centipawns(31)]);
//! # Ok::<(), elbowroom_games::input::InputError>(())
//! ```

mod chunks;
mod error;
mod format;
mod limits;
mod notation;
mod options;
mod parquet;
mod pgn;
mod pipeline;
mod plausibility;
mod reader;
mod rows;
mod sample;
mod source;
mod summary;
mod tally;
#[cfg(test)]
mod tests;
mod text;

pub use error::InputError;
pub use format::Format;
pub use notation::Notation;
pub use options::{Labels, Options, Side, Speed, Unit};
pub use pgn::{Game, PgnGame, tag_line};
pub use reader::{Entry, Progress, Reader};
pub use sample::{GameResult, Sample, Samples, Score, fen};
pub use source::Source;
pub use summary::{Cause, FileSummary, Place, Summary};
