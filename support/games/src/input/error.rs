//! Why reading stopped.

use std::io;

use super::{Format, Place, limits};

/// An input cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The file is missing, unreadable or damaged.
    #[error("cannot read {file}: {cause}")]
    Unreadable {
        /// The file's name.
        file: String,
        /// What the system or the decompressor said.
        cause: io::Error,
    },
    /// The file is in no known format.
    #[error(
        "{file} holds no games or positions: it is not PGN, EPD, tuner text, or CSV, Parquet or \
         JSON Lines (one object a line) with FENs"
    )]
    Unrecognised {
        /// The file's name.
        file: String,
    },
    /// Whole games were wanted, and the file holds single positions.
    #[error("{file} is {format}, but whole games in PGN are needed")]
    NotGames {
        /// The file's name.
        file: String,
        /// What it is instead.
        format: Format,
    },
    /// A table can be read in more than one way.
    #[error("{file} is ambiguous: {question}")]
    Ambiguous {
        /// The file's name.
        file: String,
        /// What cannot be decided, and how to settle it.
        question: String,
    },
    /// A game or a line does not end.
    #[error("{place}: a game or line is longer than the limit of {} MB", limits::RECORD_BYTES >> 20)]
    TooLong {
        /// Where it starts.
        place: Place,
    },
    /// The first fault of a strict read.
    #[error("{0}")]
    Strict(String),
    /// Nothing that was read has a label.
    #[error("{0}")]
    NoPositions(String),
}
