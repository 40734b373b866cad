//! The kinds of file that are read.

use std::fmt;

use serde::Serialize;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// Games.
    Pgn,
    /// A table with commas, semicolons or tabs.
    Csv,
    /// A table in Apache Parquet.
    Parquet,
    /// One JSON object a line.
    JsonLines,
    /// One position a line: bare FENs, EPD or tuner text.
    FenLines,
    /// A JSON array of objects.
    Json,
    /// The `.plain` text of Stockfish's training data.
    Plain,
    /// The 32-byte records of the bullet trainer.
    Bullet,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pgn => "PGN",
            Self::Csv => "CSV",
            Self::Parquet => "Parquet",
            Self::JsonLines => "JSON Lines",
            Self::Json => "JSON",
            Self::Plain => "Stockfish's plain format",
            Self::Bullet => "bulletformat",
            Self::FenLines => "a FEN or EPD list",
        })
    }
}
