//! All that a reader has been told.

use crate::input::advice::Wording;
use crate::input::conventions::Overrides;
use crate::input::{Options, Source};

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
    pub(super) sources: Vec<Source>,
    pub(super) options: Options,
    pub(super) results: Overrides,
    pub(super) progress: Box<dyn Fn(Progress) + Send + Sync>,
    pub(super) wording: Wording,
    pub(crate) chunk_bytes: usize,
}
