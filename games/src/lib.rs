//! Reads and writes chess games and positions.
//!
//! A [`Reader`] tells each file's format from its content. It yields whole [`Game`]s or labelled
//! [`Sample`]s, with every score in centipawns from White's side. A file is cut into chunks on the
//! calling thread. The chunks are parsed in parallel and delivered in order, so the result is the
//! same at any thread count.
//!
//! ```
//! use std::ops::ControlFlow;
//! use elbowroom_games::{Options, Reader, Score, Source};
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
//! # Ok::<(), elbowroom_games::InputError>(())
//! ```
//!
//! Each format has a module that holds both its reading and its writing. To add one:
//!
//! 1. Give it a module here, a [`Format`], and a [`Notation`] if its scores have a side of their own.
//! 2. Have `reader/detect.rs` tell it from the others or, if it is binary, `source/stream.rs`.
//! 3. If it has rows and cells, add a `Syntax` in `table/grid.rs`, as `plain` does, and the columns
//!    are handled for it. A binary format also cuts its own chunks, in `reader/feed.rs`.

// The formats.
pub mod bullet;
pub mod csv;
pub mod epd;
mod json;
pub mod parquet;
pub mod pgn;
mod plain;

// What they share.
mod error;
mod fault;
mod format;
mod labels;
mod limits;
mod options;
pub mod output;
mod parsing;
pub mod pipeline;
pub mod position_source;
mod reader;
mod record;
mod source;
mod summary;
pub mod table;
#[cfg(test)]
mod tests;

pub use error::InputError;
pub use fault::Cause;
pub use format::Format;
pub use labels::advice::Advice;
pub use labels::notation::Notation;
pub use labels::value::number as read_number;
pub use options::{Labels, Options, ResultScale, Side, Speed, Unit};
pub use reader::{Progress, Reader};
pub use record::entry::{Entry, GameId, Provenance, Verbatim};
pub use record::game::Game;
pub use record::place::Place;
pub use record::sample::{GameResult, Sample, Samples, Score};
pub use source::Source;
pub use source::text::{decode_text, open_text};
pub use summary::{FileSummary, Summary};
