//! What the commands that run engines have in common: limits, workers, Ctrl-C and progress.

use std::num::NonZeroUsize;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use elbowroom_fit::client::{Interrupt, Limit};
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
    pub(crate) engine: String,
    /// Set one of the engine's UCI options
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = side::setting)]
    pub(crate) options: Vec<Setting>,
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

/// An interrupt that Ctrl-C or a termination signal raises.
pub(crate) fn interrupt_on_signal() -> anyhow::Result<Interrupt> {
    let interrupt = Interrupt::default();
    let raised = interrupt.clone();
    let handler = move || {
        if raised.is_raised() {
            std::process::exit(130);
        }
        raised.raise();
    };
    // Under `nohup` a hang-up is ignored, and the handler would make it end the job again.
    match ctrlc::try_set_handler(handler) {
        Ok(()) | Err(ctrlc::Error::MultipleHandlers) => Ok(interrupt),
        Err(error) => Err(error).context("cannot listen for Ctrl-C"),
    }
}

/// A bar with the time left on a terminal, and an occasional line in a log.
pub(crate) struct Progress {
    bar: ProgressBar,
    logged: Instant,
}

impl Progress {
    pub(crate) fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:20} {percent:>3}%  {eta} left  {wide_msg}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::no_length().with_style(style), logged: Instant::now() }
    }

    /// Shows that `done` of this run's `total` is done.
    pub(crate) fn update(&mut self, done: u64, total: u64, message: String) {
        self.bar.set_length(total);
        self.bar.set_position(done);
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            note!("{message}; {} left", HumanDuration(self.bar.eta()));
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
