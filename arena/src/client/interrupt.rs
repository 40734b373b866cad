//! What the outside world tells a running job.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// A switch that stops a job from another thread, such as a Ctrl-C handler. Clones share it.
/// A job never raises the one that it is given.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<State>);

#[derive(Debug, Default)]
struct State {
    raised: AtomicBool,
    suspensions: AtomicU64,
    parent: Option<Interrupt>,
}

impl Interrupt {
    /// Asks the job to abandon its searches.
    pub fn raise(&self) {
        self.0.raised.store(true, Ordering::Relaxed);
    }

    /// Whether the job has been asked to stop.
    pub fn is_raised(&self) -> bool {
        self.0.raised.load(Ordering::Relaxed) || self.0.parent.as_ref().is_some_and(Self::is_raised)
    }

    /// Tells the job that the process has been suspended, as by Ctrl-Z, and now goes on.
    /// Games with a clock that were in play are played again.
    pub fn note_suspension(&self) {
        self.0.suspensions.fetch_add(1, Ordering::Relaxed);
    }

    pub(crate) fn suspensions(&self) -> u64 {
        self.0.suspensions.load(Ordering::Relaxed)
            + self.0.parent.as_ref().map_or(0, Self::suspensions)
    }

    /// A switch that follows this one, and can be raised without it.
    pub(crate) fn child(&self) -> Self {
        Self(Arc::new(State { parent: Some(self.clone()), ..State::default() }))
    }
}
