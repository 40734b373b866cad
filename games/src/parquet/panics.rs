//! Contains the panics of polars.

use std::cell::Cell;
use std::io;
use std::panic::{self, AssertUnwindSafe};

thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });

/// Whether a panic on this thread will come back as an error. polars panics on some damaged files,
/// and a program's panic hook can ask this to keep quiet about them.
pub fn is_catching_panics() -> bool {
    IS_CATCHING.get()
}

pub(super) fn guard<T>(read: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    IS_CATCHING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_CATCHING.set(false);
    let cause = match outcome {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "it is damaged".to_owned(),
    };
    Err(io::Error::other(format!("not a whole and readable Parquet file: {cause}")))
}
