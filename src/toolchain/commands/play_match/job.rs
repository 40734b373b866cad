//! What the commands that run engines have in common: limits, workers and progress.

use std::num::NonZeroUsize;
use std::thread;
use std::time::{Duration, Instant};

use elbowroom_arena::client::{Limit, Program};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::side::{self, Setting};
use crate::terminal::note;

/// How often progress is written when standard error is a log.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

/// The engine that scores positions, and how hard it looks.
#[derive(clap::Args)]
pub(crate) struct Searcher {
    /// A UCI program, a built-in model, a model file or a player
    #[arg(long, default_value = "stockfish")]
    engine: String,
    /// Set one of the engine's UCI options
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = side::setting)]
    options: Vec<Setting>,
    /// Add an argument to the engine's command line
    #[arg(long = "arg", value_name = "TEXT", allow_hyphen_values = true)]
    arguments: Vec<String>,
    /// Search this many nodes in each position
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Search to this depth instead
    #[arg(long, value_name = "N", conflicts_with = "nodes", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Run this many engines at once
    #[arg(short = 'j', long, visible_alias = "concurrency", value_name = "N", default_value_t = cores())]
    pub(crate) workers: NonZeroUsize,
    /// Restart an engine that takes longer than this over a position [default: a minute, more for large limits]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,
}

impl Searcher {
    pub(crate) fn program(&self) -> anyhow::Result<Program> {
        side::resolve(&self.engine, &self.arguments, &self.options)
    }

    pub(crate) fn limit(&self) -> Limit {
        self.depth.map_or(Limit::Nodes(self.nodes), Limit::Depth)
    }
}

pub(crate) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 1000000")
}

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
        self.bar.set_message(message);
    }

    pub(crate) fn warn(&self, message: &str) {
        self.bar.suspend(|| note!("warning: {message}"));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
