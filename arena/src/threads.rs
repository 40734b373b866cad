//! Starts threads only while there is memory for them.

use std::{hint, io, thread};

/// What must still be free when a thread starts. A failed allocation aborts the program, so the
/// last of the memory is never handed out.
const HEADROOM_BYTES: usize = 12 << 20;
/// These threads only wait on engines and format text.
const STACK_BYTES: usize = 512 << 10;
/// A worker's own thread, and two for each of two engines.
const THREADS_PER_WORKER: usize = 5;

pub(crate) fn builder() -> io::Result<thread::Builder> {
    check_room(0).map(|()| thread::Builder::new().stack_size(STACK_BYTES))
}

/// Fails unless the memory has room for so many more workers.
pub(crate) fn check_room(workers: usize) -> io::Result<()> {
    let bytes = workers.saturating_mul(THREADS_PER_WORKER * STACK_BYTES);
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes.saturating_add(HEADROOM_BYTES))
        .or(Err(io::ErrorKind::OutOfMemory))?;
    hint::black_box(room);
    Ok(())
}
