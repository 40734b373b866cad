//! What to score, and how.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::Shard;
use crate::client::{Limit, Program};

/// How to score.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The labeller.
    pub program: Program,
    /// Its search of each position. With none, it must give a static score to Stockfish's command
    /// `eval`.
    pub limit: Option<Limit>,
    /// The longest wait for any answer, in place of one that suits the question.
    pub timeout: Option<Duration>,
    /// The part of the input to score.
    pub shard: Shard,
    /// Whether to stop at a position that cannot be scored.
    pub strict: bool,
    /// How many engines run at once.
    pub workers: NonZeroUsize,
    /// Whether to replace an output that this command did not write.
    pub force: bool,
}
