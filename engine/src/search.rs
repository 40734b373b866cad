//! The search: iterative deepening of alpha-beta, on any number of threads that share one table.

mod clock;
mod history;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod root;
pub(crate) mod score;
mod table;
mod tablebase;
mod tuning;
mod worker;

use std::collections::TryReserveError;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::Instant;

use elbowroom_features::Evaluator;
use elbowroom_features::search_support::{Job, Kernel, Scorer};

pub(crate) use self::clock::{Clock, Limits, Signals};
use self::history::History;
pub(crate) use self::root::Line;
use self::table::Table;
pub(crate) use self::tablebase::Tablebases;
use self::worker::Worker;
use crate::game::Game;
use crate::position::{Move, Position};

/// The deepest line needs well under this, even unoptimised.
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// What a search keeps from one move to the next.
pub(crate) struct Searcher {
    table: Table,
    /// One for each thread.
    histories: Vec<History>,
    pub(crate) tablebases: Tablebases,
}

/// One search to be made.
pub(crate) struct Request<'a> {
    pub(crate) game: &'a Game,
    pub(crate) evaluator: &'a Evaluator,
    /// The moves to choose from: legal, and at least one.
    pub(crate) moves: &'a [Move],
    pub(crate) limits: &'a Limits,
    pub(crate) clock: &'a Clock,
    pub(crate) signals: &'a Signals,
    /// How many of the best moves get an exact score.
    pub(crate) lines: usize,
    /// Without it the search is plain alpha-beta, which stops at its depth.
    pub(crate) pruning: bool,
}

/// How far a search has come.
pub(crate) struct Progress<'a> {
    /// Best first.
    pub(crate) lines: &'a [Line],
    pub(crate) nodes: u64,
    pub(crate) tablebase_hits: u64,
    pub(crate) table_permille: usize,
}

/// What the threads of one search share.
struct Shared<'a> {
    request: &'a Request<'a>,
    position: Position,
    earlier_keys: Vec<u64>,
    /// The root's moves, with any verdict of the tablebases.
    lines: Vec<Line>,
    table: &'a Table,
    tablebases: &'a Tablebases,
    /// Positions with at most this many men are looked up.
    tablebase_men: usize,
    /// Set by the first thread when it is done.
    finished: AtomicBool,
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
}

impl Searcher {
    pub(crate) fn new(table_megabytes: usize) -> Result<Self, TryReserveError> {
        Ok(Self {
            table: Table::new(table_megabytes)?,
            histories: vec![History::new()],
            tablebases: Tablebases::default(),
        })
    }

    /// On failure the old table stays.
    pub(crate) fn resize_table(&mut self, megabytes: usize) -> Result<(), TryReserveError> {
        self.table = Table::new(megabytes)?;
        Ok(())
    }

    pub(crate) fn set_threads(&mut self, threads: usize) {
        self.histories.resize_with(threads.max(1), History::new);
    }

    /// Forgets every earlier search.
    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.histories.fill_with(History::new);
    }

    /// Searches until a limit or a stop, and returns the best line. `report` hears of each
    /// finished depth, and its last call starts with the line that is returned.
    pub(crate) fn search(
        &mut self,
        request: &Request<'_>,
        report: &mut dyn FnMut(&Progress<'_>),
    ) -> Line {
        self.table.start_search();
        let mut lines: Vec<Line> = request.moves.iter().copied().map(Line::new).collect();
        let ranked = self.tablebases.rank(request.game, &mut lines);
        let shared = Shared {
            request,
            position: Position::new(&request.game.current),
            earlier_keys: request.game.earlier_keys(),
            table: &self.table,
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
    type Output = Line;

    fn run<K: Kernel>(self, scorer: Scorer<'_, K>) -> Line {
        Worker::new(self.shared, self.history, scorer, self.report.is_some()).deepen(self.report)
    }
}

/// Searches `game` to a depth with no clock, and returns the number of nodes.
pub(crate) fn count_nodes(
    searcher: &mut Searcher,
    game: &Game,
    evaluator: &Evaluator,
    depth: u32,
) -> u64 {
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let position = Position::new(&game.current);
    let request = Request {
        game,
        evaluator,
        moves: &position.legal_moves(),
        clock: &Clock::new(&limits, position.turn(), Instant::now(), 0),
        limits: &limits,
        signals: &Signals::default(),
        lines: 1,
        pruning: true,
    };
    let mut nodes = 0;
    searcher.search(&request, &mut |progress| nodes = progress.nodes);
    nodes
}
