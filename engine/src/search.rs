//! The search: iterative deepening of alpha-beta, on any number of threads that share one table.

mod alpha_beta;
mod clock;
mod history;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod request;
mod root;
pub(crate) mod score;
mod tablebase;
mod tt;
mod tuning;
mod worker;

use std::collections::TryReserveError;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;

use elbowroom_features::search_support::{Job, Kernel, Scorer};

pub(crate) use self::clock::{Clock, Limits, Signals};
use self::history::History;
pub(crate) use self::request::{Progress, Request, RootMove};
pub(crate) use self::tablebase::Tablebases;
use self::tt::TranspositionTable;
use self::worker::{Shared, Worker};
use crate::position::{Move, Position};

/// The deepest line needs well under this, even unoptimised.
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// What a search keeps from one move to the next.
pub(crate) struct Searcher {
    tt: TranspositionTable,
    /// One for each thread.
    histories: Vec<History>,
    pub(crate) tablebases: Tablebases,
}

impl Searcher {
    pub(crate) fn new(tt_megabytes: usize) -> Result<Self, TryReserveError> {
        Ok(Self {
            tt: TranspositionTable::new(tt_megabytes)?,
            histories: vec![History::new()],
            tablebases: Tablebases::default(),
        })
    }

    /// On failure the old table stays.
    pub(crate) fn resize_tt(&mut self, megabytes: usize) -> Result<(), TryReserveError> {
        self.tt = TranspositionTable::new(megabytes)?;
        Ok(())
    }

    pub(crate) fn set_threads(&mut self, threads: usize) {
        self.histories.resize_with(threads.max(1), History::new);
    }

    /// Forgets every earlier search.
    pub(crate) fn clear(&mut self) {
        self.tt.clear();
        self.histories.fill_with(History::new);
    }

    /// Searches until a limit or a stop, and returns the best line. `report` hears of each
    /// finished depth, and its last call starts with the line that is returned.
    pub(crate) fn search(
        &mut self,
        request: &Request<'_>,
        report: &mut dyn FnMut(&Progress<'_>),
    ) -> RootMove {
        self.tt.start_search();
        let mut lines: Vec<RootMove> = request.moves.iter().copied().map(RootMove::new).collect();
        let ranked = self.tablebases.rank(request.game, &mut lines);
        let mut earlier = Position::new(request.game.anchor());
        let mut earlier_keys = Vec::new();
        for &mv in request.game.reversible_moves() {
            earlier_keys.push(earlier.key);
            earlier.play(Move::of(mv));
        }
        let shared = Shared {
            request,
            position: Position::new(request.game.position()),
            earlier_keys,
            tt: &self.tt,
            tablebases: &self.tablebases,
            // Every move that is left keeps the result, and only the score can show progress.
            tablebase_men: if ranked { 0 } else { self.tablebases.men() },
            finished: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(if ranked { lines.len() as u64 } else { 0 }),
            lines,
        };
        let (first, helpers) = self.histories.split_at_mut(1);
        thread::scope(|scope| {
            for history in helpers {
                let shared = &shared;
                // If the system has no thread to spare, the others do the work.
                let _ =
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                        shared.request.evaluator.run(Thread { shared, history, report: None })
                    });
            }
            let job = Thread { shared: &shared, history: &mut first[0], report: Some(report) };
            let best = request.evaluator.run(job);
            shared.finished.store(true, Ordering::Relaxed);
            best
        })
    }
}

/// One thread's part in a search. The one that reports also watches the limits.
struct Thread<'a, 'r> {
    shared: &'a Shared<'a>,
    history: &'a mut History,
    report: Option<&'r mut dyn FnMut(&Progress<'_>)>,
}

impl Job for Thread<'_, '_> {
    type Output = RootMove;

    fn run<K: Kernel>(self, scorer: Scorer<'_, K>) -> RootMove {
        Worker::new(self.shared, self.history, scorer, self.report.is_some()).deepen(self.report)
    }
}
