//! The search: iterative deepening of alpha-beta, on any number of threads that share one table.
//!
//! It is a principal variation search with aspiration windows, a quiescence search, and the usual
//! ways of searching less or more: null move, reverse futility, razoring, `ProbCut`, late move
//! reductions, exchange pruning and singular extensions. Moves are ordered by main, continuation
//! and capture histories, and static scores are adjusted by a correction history.
//!
//! A quiet move's *move score* is its history, plus bonuses that the attack maps give for saving a
//! piece, checking or threatening, less one for hanging a piece. One test takes the place of late
//! move, history and futility pruning: the move score must pass a bar, which falls with depth, and
//! rises with the moves already tried and with the static score's shortfall from alpha.
//!
//! A side that can repeat a position has a draw in hand (van Kervinck, 2013). A move gets more time
//! when the best move changes, its score falls, or that score is far from the static one.
//!
//! A side with only pawns never passes, and none of its moves is pruned. A null move's cutoff is
//! checked by a real search if the side has one piece, or its pieces have at most four safe
//! squares.
//!
//! The root's moves are ranked by any tablebases, and the search chooses among the best. Inside the
//! search they are probed after each capture or pawn move.

mod alpha_beta;
mod clock;
mod ending;
mod history;
mod kpk;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod request;
mod root;
pub(crate) mod score;
mod spsa;
mod tablebase;
mod threats;
mod tt;
mod tuning;
mod vote;
mod worker;

use std::collections::TryReserveError;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::{self, ScopedJoinHandle};

use elbowroom_features::Evaluator;
use elbowroom_features::search_support::{Kernel, KernelJob, Scorer};

pub(crate) use self::clock::{Clock, Limits, Signals};
use self::history::History;
pub(crate) use self::request::{Progress, Request, RootMove};
use self::tablebase::Ranking;
pub(crate) use self::tablebase::Tablebases;
use self::tt::TranspositionTable;
use self::tuning::Margins;
pub(crate) use self::tuning::unit;
use self::worker::{Shared, Worker};
#[cfg(feature = "spsa")]
pub(crate) use self::{spsa::Tunable, tuning::tunables};
use crate::position::{ExchangeValues, Move, Position};

/// The deepest line needs well under this, even unoptimised.
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// Room for one thread's stack and as much again, untouched. Under a cap on memory a thread that
/// only just starts would abort the program at its first allocation.
fn room_for_thread() -> Result<Vec<u8>, TryReserveError> {
    let mut room = Vec::new();
    room.try_reserve_exact(2 * STACK_BYTES)?;
    Ok(std::hint::black_box(room))
}

/// What a search keeps from one move to the next.
pub(crate) struct Searcher {
    tt: TranspositionTable,
    /// One for each thread.
    histories: Vec<History>,
    pub(crate) tablebases: Tablebases,
    /// The threads that the system would not start for the last search.
    threads_refused: usize,
}

impl Searcher {
    pub(crate) fn new(tt_megabytes: usize) -> Result<Self, TryReserveError> {
        Ok(Self {
            tt: TranspositionTable::new(tt_megabytes)?,
            histories: vec![History::new()?],
            threads_refused: 0,
            tablebases: Tablebases::default(),
        })
    }

    /// On failure the old table stays.
    pub(crate) fn resize_tt(&mut self, megabytes: usize) -> Result<(), TryReserveError> {
        self.tt = TranspositionTable::new(megabytes)?;
        Ok(())
    }

    /// On failure the old number stays.
    pub(crate) fn set_threads(&mut self, threads: usize) -> Result<(), TryReserveError> {
        let stacks = (1..threads).map(|_| room_for_thread()).collect::<Result<Vec<_>, _>>()?;
        let added = (self.histories.len()..threads).map(|_| History::new());
        let added = added.collect::<Result<Vec<_>, _>>()?;
        drop(stacks);
        self.histories.extend(added);
        self.histories.truncate(threads.max(1));
        Ok(())
    }

    /// What has hampered the last search.
    pub(crate) fn take_faults(&mut self) -> Vec<String> {
        let refused = std::mem::take(&mut self.threads_refused);
        let threads = (refused > 0).then(|| {
            format!("the system would not start {refused} of {} Threads", self.histories.len())
        });
        threads.into_iter().chain(self.tablebases.take_fault()).collect()
    }

    /// Forgets every earlier search.
    pub(crate) fn clear(&mut self) {
        self.tt.clear();
        self.histories.iter_mut().for_each(History::clear);
    }

    /// Searches until a limit or a stop, and returns the best line. `report` hears of each
    /// finished depth, and its last call starts with the line that is returned.
    pub(crate) fn search(
        &mut self,
        evaluator: &Evaluator,
        request: &Request<'_>,
        report: &mut dyn FnMut(&Progress<'_>),
    ) -> RootMove {
        self.tt.start_search();
        let mut lines: Vec<RootMove> = request.moves.iter().copied().map(RootMove::new).collect();
        let unhampered = request.handicap_nodes.is_none();
        let ranking = unhampered.then(|| self.tablebases.rank(request.game, &mut lines)).flatten();
        // Every move that is left keeps the result, and only the score can show progress. But with
        // no distances, a capture or a pawn's move that keeps a win is the progress to look for.
        let probes = match ranking {
            None => unhampered,
            Some(Ranking::Wdl) => lines.iter().any(|line| line.rank > 0),
            Some(Ranking::Dtz) => false,
        };
        let mut earlier = Position::new(request.game.anchor());
        let mut earlier_keys = Vec::new();
        for &mv in request.game.reversible_moves() {
            earlier_keys.push(earlier.key);
            earlier.play(Move::of(mv));
        }
        let shared = Shared {
            request,
            evaluator,
            position: Position::new(request.game.position()),
            earlier_keys,
            tt: &self.tt,
            tablebases: &self.tablebases,
            tablebase_men: if probes { self.tablebases.men() } else { 0 },
            finished: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(ranking.map_or(0, |_| lines.len() as u64)),
            lines,
        };
        let (first, helpers) = self.histories.split_at_mut(1);
        self.threads_refused = 0;
        let mut lines = thread::scope(|scope| {
            let mut started = Vec::new();
            for history in helpers.iter_mut().filter(|_| unhampered) {
                let shared = &shared;
                let help = move || evaluator.run(Thread { shared, history, report: None });
                let thread = thread::Builder::new().stack_size(STACK_BYTES);
                // If the system has no thread to spare, the others do the work.
                let has_room = room_for_thread().is_ok();
                match has_room.then(|| thread.spawn_scoped(scope, help)) {
                    Some(Ok(helper)) => started.push(helper),
                    _ => self.threads_refused += 1,
                }
            }
            let job = Thread { shared: &shared, history: &mut first[0], report: Some(report) };
            let mut lines = vec![evaluator.run(job)];
            shared.finished.store(true, Ordering::Relaxed);
            let joined = started.into_iter().map(ScopedJoinHandle::join);
            lines.extend(joined.map(|line| line.unwrap_or_else(|cause| resume_unwind(cause))));
            lines
        });
        // Several lines, or a given depth or mate, are the leading thread's to answer.
        let Limits { depth, mate_in_moves, .. } = request.limits;
        let votes = request.multi_pv <= 1 && depth.is_none() && mate_in_moves.is_none();
        let floor = Margins::new(&ExchangeValues::new(evaluator.exchange_values())).vote_floor;
        let winner = if votes { vote::winner(&lines, floor) } else { 0 };
        if winner > 0 {
            report(&shared.progress(&lines[winner..=winner], false));
        }
        lines.swap_remove(winner)
    }
}

/// One thread's part in a search. The one that reports also watches the limits.
struct Thread<'a, 'r> {
    shared: &'a Shared<'a>,
    history: &'a mut History,
    report: Option<&'r mut dyn FnMut(&Progress<'_>)>,
}

impl KernelJob for Thread<'_, '_> {
    type Output = RootMove;

    fn run<K: Kernel>(self, scorer: Scorer<'_, K>) -> RootMove {
        Worker::new(self.shared, self.history, scorer, self.report.is_some()).deepen(self.report)
    }
}
