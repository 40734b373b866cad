//! The UCI client that annotation, self-play and matches share.

mod connection;
pub(crate) mod game;
mod line;
pub(crate) mod packing;
pub(crate) mod pool;
mod program;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub(crate) use connection::{Connection, Reply};
pub use line::{Line, Score};
pub use program::{Program, StartError};

/// How much an engine searches each position, in a unit that does not depend on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// So many nodes.
    Nodes(u64),
    /// So many plies deep.
    Depth(u32),
}

impl Limit {
    pub(crate) fn command(self) -> String {
        match self {
            Self::Nodes(nodes) => format!("go nodes {nodes}\n"),
            Self::Depth(depth) => format!("go depth {depth}\n"),
        }
    }

    /// How long to wait for a move: far longer than any working engine needs.
    pub(crate) fn patience(self) -> Duration {
        const SLOWEST_NODES_PER_SECOND: u64 = 20_000;
        Duration::from_secs(match self {
            Self::Nodes(nodes) => 60 + nodes / SLOWEST_NODES_PER_SECOND,
            Self::Depth(depth) => 60 << (depth / 4).min(16),
        })
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nodes(nodes) => write!(f, "{nodes} nodes"),
            Self::Depth(depth) => write!(f, "depth {depth}"),
        }
    }
}

/// Why an engine gave no usable answer.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It exited or closed its output. The text is its exit status and last complaint.
    #[error("crashed ({0})")]
    Crash(String),
    /// It did not answer in time.
    #[error("gave no answer in {:.1} s", .0.as_secs_f64())]
    Hang(Duration),
    /// Its best move was not a legal move.
    #[error("played the illegal move {0:?}")]
    IllegalMove(String),
    /// The wait was cut short by an [`Interrupt`].
    #[error("was interrupted")]
    Interrupted,
}

/// A switch that stops a job from another thread, such as a Ctrl-C handler. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Asks the job to abandon its searches.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the job has been asked to stop.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
