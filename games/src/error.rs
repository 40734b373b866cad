//! Why reading stopped.

use std::io;

use crate::format::Format;
use crate::limits;
use crate::record::place::Place;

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
        "{file} holds no games or positions: it is not PGN, EPD, tuner text, bulletformat, or \
         CSV, Parquet or JSON with a column of FENs (fen) or of games (moves, movetext, pgn)"
    )]
    Unrecognised {
        /// The file's name.
        file: String,
    },
    /// The file is a table, but not of games or positions.
    #[error("{file} holds no games or positions: {cause}")]
    NoRows {
        /// The file's name.
        file: String,
        /// What is wrong with its first rows.
        cause: String,
    },
    /// Whole games were wanted, and the file holds single positions.
    #[error(
        "{file} is {format} with single positions, but whole games in PGN or in a table are needed"
    )]
    NotGames {
        /// The file's name.
        file: String,
        /// What it is instead.
        format: Format,
    },
    /// Named columns were wanted, and the file has none.
    #[error("{file} is {format} with no header, but a table with named columns is needed")]
    NoColumns {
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
    /// A file's labels cannot be right as they were read.
    #[error("{file}: {objection}")]
    Implausible {
        /// The file's name.
        file: String,
        /// What is wrong, and how to settle it.
        objection: String,
    },
    /// A filter was asked for that a file gives no means to apply.
    #[error(
        "{file} cannot be filtered by {filter}; leave the filter out, or filter the games that it came from"
    )]
    Unfilterable {
        /// The file's name.
        file: String,
        /// The filter, and what is missing.
        filter: &'static str,
    },
    /// A folder holds only some parts of a job.
    #[error(
        "{0}; finish or fetch the rest or, to read these alone, name the files and not their folder"
    )]
    MissingShards(String),
    /// A game or a line does not end.
    #[error("{place}: a game or line is longer than the limit of {} MB", limits::RECORD_BYTES >> 20)]
    TooLong {
        /// Where it starts.
        place: Place,
    },
    /// A table has too many columns.
    #[error("{place}: a row has more cells than the limit of {} columns", limits::COLUMNS)]
    TooWide {
        /// Where the row starts.
        place: Place,
    },
    /// A cell that was asked for as a number is empty, or holds something else.
    #[error("{place}: the column {column:?} holds {found}, not a number")]
    NotANumber {
        /// Its row.
        place: Place,
        /// Its column.
        column: String,
        /// What it holds, in quotes, or "nothing".
        found: String,
    },
    /// The first fault of a strict read.
    #[error("{0}")]
    Strict(String),
    /// Nothing that was read has a label.
    #[error("{0}")]
    NoPositions(String),
}
