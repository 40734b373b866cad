//! Spreads jobs over threads that each keep their engines, and returns results in order.

use std::convert::Infallible;
use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use elbowroom_games::pipeline;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::client::{Interrupt, StartError};
use crate::threads;

/// How far the others may run ahead while one worker has a long job.
const JOBS_AHEAD_PER_WORKER: usize = 32;

/// Runs `work` on each job and hands the results to `deliver`, on this thread, in the jobs' order,
/// until that breaks or fails. Each worker has a state of its own.
///
/// No job is taken once `interrupt` is raised; those already taken are still delivered. `work`
/// should return quickly once the interrupt that it is given is raised.
pub(crate) fn in_order<State: Default + Send, Job: Send, Done: Send, Error: From<StartError>>(
    workers: NonZeroUsize,
    interrupt: &Interrupt,
    jobs: impl Iterator<Item = Job>,
    work: impl Fn(&mut State, Job, &Interrupt) -> Done + Sync,
    mut deliver: impl FnMut(Done) -> Result<ControlFlow<()>, Error>,
) -> Result<(), Error> {
    let interrupt = &interrupt.child();
    let mut jobs = jobs.fuse();
    let first: Vec<_> = jobs.by_ref().take(workers.get()).collect();
    // All start before any engine does, so that too many are refused at once.
    let pool = start(first.len().max(1)).map_err(|cause| StartError::Workers { workers, cause })?;
    let states: Vec<Mutex<State>> = first.iter().map(|_| Mutex::default()).collect();
    let mut jobs = first.into_iter().chain(jobs);
    let mut outcome = Ok(());
    let Ok(_) = pipeline::run(
        Some(&pool),
        workers.get().saturating_mul(JOBS_AHEAD_PER_WORKER),
        || Ok::<_, Infallible>(if interrupt.is_raised() { None } else { jobs.next() }),
        |job| {
            let state = &states[pool.current_thread_index().unwrap_or(0)];
            let mut state = state.lock().unwrap_or_else(PoisonError::into_inner);
            panic::catch_unwind(AssertUnwindSafe(|| work(&mut state, job, interrupt)))
        },
        |done| {
            let flow = deliver(done.unwrap_or_else(|payload| {
                interrupt.raise();
                panic::resume_unwind(payload)
            }));
            if !matches!(flow, Ok(ControlFlow::Continue(()))) {
                interrupt.raise();
                outcome = flow.map(drop);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        },
    );
    interrupt.raise();
    outcome
}

fn start(workers: usize) -> io::Result<ThreadPool> {
    threads::check_room(workers)?;
    let spawn = |thread: rayon::ThreadBuilder| threads::builder()?.spawn(|| thread.run()).map(drop);
    ThreadPoolBuilder::new()
        .num_threads(workers)
        .spawn_handler(spawn)
        .build()
        .map_err(io::Error::other)
}

/// The random numbers of job `index`: the same whichever worker takes it.
pub(crate) fn random_numbers(seed: u64, index: u64) -> fastrand::Rng {
    let stream = fastrand::Rng::with_seed(seed).u64(..);
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(stream.wrapping_add(index)).u64(..))
}
