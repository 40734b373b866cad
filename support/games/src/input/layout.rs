//! Tells how a file is laid out from its first lines.

use super::rows::{self, RowLayout};
use super::{Format, pgn};

/// All that a worker must know of a file to parse any chunk of it.
pub(super) enum Layout {
    Pgn,
    Rows(RowLayout),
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

    /// The column of positions, if one position may have several rows.
    pub(super) fn repeated_column(&self) -> Option<usize> {
        match self {
            Self::Pgn => None,
            Self::Rows(rows) => rows.repeated_column(),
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
