//! Spreads jobs over threads that each keep their engines, and returns results in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, mpsc};
use std::thread;

use crate::client::{Interrupt, StartError};
use crate::threads;

/// How far the others may run ahead while one worker has a long job.
const JOBS_AHEAD_PER_WORKER: usize = 32;

/// Runs `work` on each job and hands the results to `deliver`, on this thread, in the jobs' order,
/// until that breaks or fails. Each worker has a state of its own.
///
/// No job is taken once `interrupt` is raised; those already taken are still delivered. `work`
/// should return quickly once the interrupt that it is given is raised.
pub(crate) fn in_order<State: Default, Job: Send, Done: Send, Error: From<StartError>>(
    workers: NonZeroUsize,
    interrupt: &Interrupt,
    jobs: impl Iterator<Item = Job>,
    work: impl Fn(&mut State, Job, &Interrupt) -> Done + Sync,
    mut deliver: impl FnMut(Done) -> Result<ControlFlow<()>, Error>,
) -> Result<(), Error> {
    let interrupt = &interrupt.child();
    let (job_sender, queue) = mpsc::channel::<(usize, Job)>();
    let (done_sender, finished) = mpsc::channel();
    let queue = Mutex::new(queue);
    let worker = || {
        let mut state = State::default();
        while let Some((index, job)) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
            let done = panic::catch_unwind(AssertUnwindSafe(|| work(&mut state, job, interrupt)));
            let _ = done_sender.send((index, done));
        }
    };
    let mut jobs = jobs.fuse();
    let first: Vec<_> = jobs.by_ref().take(workers.get()).collect();
    thread::scope(|scope| {
        let run = move || {
            // All start before any engine does, so that too many are refused at once.
            let spawn = |_| threads::builder()?.spawn_scoped(scope, worker).map(drop);
            let spawned = threads::check_room(first.len())
                .and_then(|()| (0..first.len()).try_for_each(spawn));
            spawned.map_err(|cause| StartError::Workers { workers, cause })?;
            let mut jobs = first.into_iter().chain(jobs);
            let mut waiting = BTreeMap::new();
            let (mut taken, mut delivered) = (0, 0);
            loop {
                while taken - delivered < workers.get().saturating_mul(JOBS_AHEAD_PER_WORKER)
                    && !interrupt.is_raised()
                    && let Some(job) = jobs.next()
                {
                    let _ = job_sender.send((taken, job));
                    taken += 1;
                }
                if delivered == taken {
                    return Ok(());
                }
                waiting.extend(finished.recv());
                while let Some(done) = waiting.remove(&delivered) {
                    delivered += 1;
                    let done = done.unwrap_or_else(|payload| {
                        interrupt.raise();
                        panic::resume_unwind(payload)
                    });
                    if deliver(done)?.is_break() {
                        return Ok(());
                    }
                }
            }
        };
        let result = run();
        interrupt.raise();
        result
    })
}

/// The random numbers of job `index`: the same whichever worker takes it.
pub(crate) fn random_numbers(seed: u64, index: u64) -> fastrand::Rng {
    let stream = fastrand::Rng::with_seed(seed).u64(..);
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(stream.wrapping_add(index)).u64(..))
}
