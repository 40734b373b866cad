//! All that a reader has been told.

use crate::labels::advice::Wording;
use crate::labels::conventions::Overrides;
use crate::options::Options;
use crate::source::Source;

/// How far a read has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// Stored bytes read, in all files.
    pub bytes: u64,
    /// Their total, unless one is a pipe.
    pub total_bytes: Option<u64>,
    /// Games delivered.
    pub games: u64,
    /// Positions delivered.
    pub positions: u64,
    /// Set in the last report of a read, also of one that failed.
    pub finished: bool,
}

pub(crate) struct Settings {
    pub(crate) sources: Vec<Source>,
    pub(crate) options: Options,
    pub(crate) results: Overrides,
    pub(crate) progress: Box<dyn Fn(Progress) + Send + Sync>,
    pub(crate) wording: Wording,
    pub(crate) chunk_bytes: usize,
}
