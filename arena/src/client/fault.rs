//! Why an engine gave no usable answer.

use std::time::Duration;

use super::Limit;

/// Why an engine gave no usable answer.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineFault {
    /// It exited or closed its output. The text is its exit status and last complaint.
    #[error("crashed ({0})")]
    Crash(String),
    /// It did not answer in time.
    #[error("gave no answer in {:.1} s", .0.as_secs_f64())]
    Hang(Duration),
    /// Its best move was not a legal move.
    #[error("played the illegal move {0:?}")]
    IllegalMove(String),
    /// The wait was cut short by an [`Interrupt`](super::Interrupt).
    #[error("was interrupted")]
    Interrupted,
    /// It complained of an option, in these words.
    #[error("refused an option, saying {0:?}")]
    RefusedOption(String),
    /// It searched far more or far less than it was told to.
    #[error("ignores `{}`: it searched {nodes} nodes, to depth {depth}", limit.command().trim())]
    #[non_exhaustive]
    IgnoredLimit {
        /// What it was told.
        limit: Limit,
        /// What it reported.
        nodes: u64,
        /// Likewise.
        depth: u32,
    },
    /// It did not answer `eval` as Stockfish does.
    #[error("gives no static score: it did not answer `eval` with a line \"Final evaluation\"")]
    NoStaticScore,
}
