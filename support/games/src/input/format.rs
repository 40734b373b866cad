//! Tells a file's format from its first lines.

use std::fmt;

use serde::Serialize;

use super::pgn;
use super::rows::{self, Rows};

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
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pgn => "PGN",
            Self::Csv => "CSV",
            Self::Parquet => "Parquet",
            Self::JsonLines => "JSON Lines",
            Self::FenLines => "a FEN or EPD list",
        })
    }
}

/// All that a worker must know of a file to parse any chunk of it.
pub(super) enum Layout {
    Pgn,
    Rows(Rows),
}

/// How far down a file its first game, header or position may be.
const LINES_SEARCHED: usize = 1000;

impl Layout {
    /// The first line that belongs to some format decides. The error is an open question.
    pub(super) fn recognise(head: &str) -> Result<Option<Self>, String> {
        let mut offset = 0;
        for line in head.split_inclusive('\n').take(LINES_SEARCHED) {
            if pgn::opens_tag(line.trim_start().as_bytes()) {
                return Ok(Some(Self::Pgn));
            }
            if let Some(rows) = rows::recognise(head, offset, line.trim_end_matches('\n'))? {
                return Ok(Some(Self::Rows(rows)));
            }
            offset += line.len();
        }
        Ok(pgn::opens_with_move(head).then_some(Self::Pgn))
    }

    pub(super) fn format(&self) -> Format {
        match self {
            Self::Pgn => Format::Pgn,
            Self::Rows(rows) => rows.format(),
        }
    }

    /// A late offset at which `text` can be cut whatever follows it, or zero.
    pub(super) fn last_boundary(&self, text: &str) -> usize {
        match self {
            Self::Pgn => pgn::last_boundary(text),
            Self::Rows(rows) => rows.last_boundary(text),
        }
    }
}
