//! What cuts a search short.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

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
