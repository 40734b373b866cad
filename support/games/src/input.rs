//! Reads games and scored positions in the forms that people have them.
//!
//! A source is decompressed, decoded and cut into chunks on the calling thread. The chunks are
//! parsed in parallel and delivered in order, so the result is the same at any thread count.

mod advice;
mod batcher;
mod cell;
mod chunk;
mod chunker;
mod entry;
mod error;
mod format;
mod layout;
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
mod stats;
mod summary;
#[cfg(test)]
mod tests;
mod text;

pub use advice::Advice;
pub use cell::Cell;
pub use entry::Entry;
pub use error::InputError;
pub use format::Format;
pub use notation::Notation;
pub use options::{Labels, Options, Side, Speed, Unit};
pub use pgn::{Game, PgnGame, tag_line, why_skipped};
pub use reader::{Progress, Reader};
pub use sample::{GameResult, Sample, Samples, Score, fen};
pub use source::Source;
pub use summary::{Cause, FileSummary, Place, Summary};
