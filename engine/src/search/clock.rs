//! When to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use shakmaty::{ByColor, Color};

use super::tuning::{
    HARD_LIMIT_BUDGETS, HARD_LIMIT_SHARE, INCREMENT_SHARE, LAST_MOVE_SHARE, MOVES_AHEAD,
    RESERVE_SECONDS, SOFT_LIMIT_BUDGETS,
};

/// What `go` asked for.
#[derive(Debug, Clone, Default)]
pub(crate) struct Limits {
    pub(crate) time_ms: ByColor<Option<i64>>,
    pub(crate) increment_ms: ByColor<i64>,
    pub(crate) moves_to_go: Option<u32>,
    pub(crate) move_time_ms: Option<i64>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) mate_in_moves: Option<u32>,
    /// No limit ends the search, and the move waits for `stop`.
    pub(crate) infinite: bool,
}

/// What the GUI has said since `go`.
#[derive(Debug, Default)]
pub(crate) struct Signals {
    pub(crate) stop: AtomicBool,
    /// The clock is not ours until this is cleared.
    pub(crate) pondering: AtomicBool,
}

impl Signals {
    pub(crate) fn stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.pondering.load(Ordering::Relaxed)
    }
}

/// The time for one move.
#[derive(Debug)]
pub(crate) struct Clock {
    started: Instant,
    /// No new depth is begun after this, give or take how settled the search is.
    soft: Option<Duration>,
    /// The search is cut off here.
    hard: Option<Duration>,
}

impl Clock {
    pub(crate) fn new(limits: &Limits, side: Color, started: Instant, overhead_ms: i64) -> Self {
        let usable = |ms: i64| ms.saturating_sub(overhead_ms).clamp(0, 1 << 40) as f64 / 1000.0;
        let mut soft = None;
        let mut hard = limits.move_time_ms.map(usable);

        // Given only the opponent's clock, take ours to be the same.
        if let Some(ms) = limits.time_ms.get(side).or(*limits.time_ms.get(!side)) {
            let left = (usable(ms) - RESERVE_SECONDS).max(usable(ms) / 4.0);
            let increment = (*limits.increment_ms.get(side)).clamp(0, 1 << 40) as f64 / 1000.0;
            let to_go = limits.moves_to_go.filter(|&moves| moves > 0);
            let moves = to_go.map_or(MOVES_AHEAD, |moves| f64::from(moves).min(MOVES_AHEAD));
            let budget = left / moves + INCREMENT_SHARE * increment;
            let share = if to_go == Some(1) { LAST_MOVE_SHARE } else { HARD_LIMIT_SHARE };
            let cut_off = (HARD_LIMIT_BUDGETS * budget).min(share * left);
            soft = Some((SOFT_LIMIT_BUDGETS * budget).min(cut_off));
            hard = Some(hard.map_or(cut_off, |hard| hard.min(cut_off)));
        }
        let duration = |seconds: Option<f64>| {
            seconds.filter(|_| !limits.infinite).map(Duration::from_secs_f64)
        };
        Self { started, soft: duration(soft), hard: duration(hard) }
    }

    /// With pondering on, part of the thinking is done in the opponent's time.
    pub(crate) fn with_pondering(self) -> Self {
        Self { soft: self.soft.map(|soft| soft.mul_f64(1.25)), ..self }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether time saved on this move can be used on a later one.
    pub(crate) fn is_running(&self) -> bool {
        self.soft.is_some()
    }

    pub(crate) fn past_soft_limit(&self, stretch: f64) -> bool {
        self.soft.is_some_and(|soft| self.elapsed() >= soft.mul_f64(stretch))
    }

    pub(crate) fn past_hard_limit(&self) -> bool {
        self.hard.is_some_and(|hard| self.elapsed() >= hard)
    }
}
