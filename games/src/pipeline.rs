//! Parallel work whose results arrive in order, with a bounded amount in flight.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use rayon::{Scope, ThreadPool};

/// Calls `produce` and `consume` on this thread, and `work` on those of `pool` or else of rayon's
/// current one. At most `window` inputs are produced and not yet consumed.
///
/// # Errors
/// An error from `produce` is returned only after everything before it has been consumed, so the
/// outcome does not depend on how far ahead it had run.
pub fn run<I: Send, O: Send, E>(
    pool: Option<&ThreadPool>,
    window: usize,
    mut produce: impl FnMut() -> Result<Option<I>, E>,
    work: impl Fn(I) -> O + Sync,
    mut consume: impl FnMut(O) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, E> {
    let work = &work;
    in_place_scope(pool, |scope| {
        let mut in_flight = VecDeque::new();
        let mut end = None;
        loop {
            while end.is_none() && in_flight.len() < window {
                match produce() {
                    Ok(Some(input)) => {
                        let (sender, receiver) = mpsc::sync_channel(1);
                        // Nobody listens after an early stop.
                        scope.spawn(move |_| drop(sender.send(work(input))));
                        in_flight.push_back(receiver);
                    }
                    Ok(None) => end = Some(Ok(())),
                    Err(error) => end = Some(Err(error)),
                }
            }
            // A worker that panicked sends nothing, and the scope passes its panic on.
            let Some(output) = in_flight.pop_front().as_ref().and_then(wait) else {
                return end.unwrap_or(Ok(())).map(ControlFlow::Continue);
            };
            if consume(output).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
    })
}

fn in_place_scope<'a, T>(pool: Option<&ThreadPool>, body: impl FnOnce(&Scope<'a>) -> T) -> T {
    match pool {
        Some(pool) => pool.in_place_scope(body),
        None => rayon::in_place_scope(body),
    }
}

/// Waits for a result. A caller that is itself in the pool may be its only thread, so it helps.
fn wait<O>(receiver: &Receiver<O>) -> Option<O> {
    loop {
        match receiver.try_recv() {
            Err(TryRecvError::Empty) if rayon::yield_now() == Some(rayon::Yield::Executed) => {}
            Err(TryRecvError::Empty) => return receiver.recv().ok(),
            other => return other.ok(),
        }
    }
}
