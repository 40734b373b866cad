//! The progress of a long job.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use elbowroom_arena::annotate::journal_path;
use elbowroom_games::output::Destination;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::terminal::{note, out, printable};

/// How often progress is written when standard error is a log.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

/// A live line with the time left on a terminal, and an occasional line in a log.
pub(crate) struct Progress {
    bar: ProgressBar,
    started: Instant,
    logged: Instant,
}

impl Progress {
    pub(crate) fn new() -> Self {
        let style = ProgressStyle::with_template("{spinner} {wide_msg}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
        let bar = ProgressBar::no_length().with_style(style);
        Self { bar, started: Instant::now(), logged: Instant::now() }
    }

    /// Shows that `done` of this run's `total` is done, or of an amount that is not known.
    pub(crate) fn update(&mut self, done: u64, total: Option<u64>, mut message: String) {
        if let Some(total) = total.filter(|&total| 0 < done && done < total) {
            let share = done as f64 / total as f64;
            let left = self.started.elapsed().as_secs_f64() * (1.0 / share - 1.0);
            let left = HumanDuration(Duration::from_secs(left.min(1e12) as u64));
            message = format!("{:.0}%, {left} left: {message}", (100.0 * share).floor());
        }
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            note!("{message}");
        }
        self.bar.set_message(printable(&message));
    }

    pub(crate) fn warn(&self, message: &str) {
        self.suspend(|| note!("warning: {message}"));
    }

    /// Takes the live line away while `write` prints.
    pub(crate) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Tells where an unfinished job for `output` has left its work, if it has.
pub(crate) fn note_unfinished(output: &Path) {
    let journal = journal_path(output);
    if journal.exists() {
        note!("The finished work is in {}; the same command resumes.", journal.display());
    }
}

/// Prints the summary of a job, and keeps it out of an `output` that is standard output.
pub(crate) fn conclude(output: &Path, summary: &str) -> io::Result<()> {
    if Destination::names_stdout(output) {
        note!("{summary}");
        return Ok(());
    }
    out!("{summary}")
}
