//! Spreads jobs over threads that each keep their engines, and returns results in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, mpsc};
use std::thread;

use crate::client::Interrupt;

/// How far the others may run ahead while one worker has a long job.
const JOBS_AHEAD_PER_WORKER: usize = 32;

/// Runs `work` on each job and hands the results to `deliver`, on this thread, in the jobs' order.
/// Each worker has a state of its own.
///
/// No job is taken once `interrupt` is raised; those already taken are still delivered, and `work`
/// should return quickly from them. An error from `deliver` raises it and ends the deliveries.
pub(crate) fn in_order<State: Default, Job: Send, Done: Send, Error>(
    workers: NonZeroUsize,
    interrupt: &Interrupt,
    jobs: impl Iterator<Item = Job>,
    work: impl Fn(&mut State, Job) -> Done + Sync,
    mut deliver: impl FnMut(Done) -> Result<(), Error>,
) -> Result<(), Error> {
    let (job_sender, queue) = mpsc::channel::<(usize, Job)>();
    let (queue, work) = (&Mutex::new(queue), &work);
    thread::scope(move |scope| {
        let (done_sender, finished) = mpsc::channel();
        let mut jobs = jobs.fuse();
        let mut waiting = BTreeMap::new();
        let (mut taken, mut delivered) = (0, 0);
        loop {
            while taken - delivered < workers.get().saturating_mul(JOBS_AHEAD_PER_WORKER)
                && !interrupt.is_raised()
                && let Some(job) = jobs.next()
            {
                if taken < workers.get() {
                    let done_sender = done_sender.clone();
                    scope.spawn(move || {
                        let mut state = State::default();
                        while let Some((index, job)) = queue.lock().ok().and_then(|q| q.recv().ok())
                        {
                            let done =
                                panic::catch_unwind(AssertUnwindSafe(|| work(&mut state, job)));
                            let _ = done_sender.send((index, done));
                        }
                    });
                }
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
                deliver(done).inspect_err(|_| interrupt.raise())?;
            }
        }
    })
}

/// The random numbers of job `index`: the same whichever worker takes it.
pub(crate) fn random_numbers(seed: u64, index: u64) -> fastrand::Rng {
    let stream = fastrand::Rng::with_seed(seed).u64(..);
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(stream.wrapping_add(index)).u64(..))
}
