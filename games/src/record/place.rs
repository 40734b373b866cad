//! Where a game or a row is.

use std::fmt;
use std::sync::Arc;

/// A line of a file, or a row of a Parquet or bulletformat file. It displays as `games.pgn:12`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file's name.
    pub file: Arc<str>,
    /// Counted from 1, after decompression.
    pub line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
