//! One thread's state, and the services that every kind of node needs.
//!
//! Each function that is not inlined enters through [`Kernel::enable`], so that the whole search
//! is compiled for the instruction set that was found at run time.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use elbowroom_features::Evaluator;
use elbowroom_features::search_support::{AccumulatorStack, AttackMaps, Kernel, Scorer};

use super::ending;
use super::history::{History, PieceTo, Recent};
use super::request::{Progress, Request, RootMove};
use super::score::{self, MAX_PLY};
use super::tablebase::Tablebases;
use super::tt::TranspositionTable;
use super::tuning::{Margins, REDUCTIONS, fade_halfmoves};
use crate::position::{ExchangeValues, Move, Position, TURN_KEY};

/// The limits are looked at this often.
const POLL_NODES: u64 = 512;
/// The first depth may overrun a limit by this many nodes, so that there is a score to report.
const FIRST_DEPTH_NODES: u64 = 20_000;
/// Frames before the root, so that a node can always look four plies back.
const PAST: usize = 4;

/// What is known about one ply of the current line.
#[derive(Debug, Clone, Copy)]
pub(super) struct Frame {
    /// The move being searched, or none for a null move.
    pub(super) mv: Move,
    pub(super) piece_to: PieceTo,
    /// Where that move is in the history, if it is quiet.
    pub(super) butterfly_index: Option<(u16, u16)>,
    /// Corrected, and missing in check.
    pub(super) static_eval: i32,
    pub(super) killer: Move,
    /// Beta cutoffs at this ply since its grandparent began.
    pub(super) cutoffs: i32,
    /// The plies by which the move is being reduced.
    pub(super) reduction: i32,
}

/// What the threads of one search share.
pub(super) struct Shared<'a> {
    pub(super) request: &'a Request<'a>,
    pub(super) evaluator: &'a Evaluator,
    pub(super) position: Position,
    pub(super) earlier_keys: Vec<u64>,
    /// The root's moves, with any verdict of the tablebases.
    pub(super) lines: Vec<RootMove>,
    pub(super) tt: &'a TranspositionTable,
    pub(super) tablebases: &'a Tablebases,
    /// Positions with at most this many men are looked up.
    pub(super) tablebase_men: usize,
    /// Set by the first thread when it is done.
    pub(super) finished: AtomicBool,
    pub(super) nodes: AtomicU64,
    pub(super) tablebase_hits: AtomicU64,
}

impl Shared<'_> {
    pub(super) fn progress<'l>(&self, lines: &'l [RootMove], complete: bool) -> Progress<'l> {
        let nodes = self.nodes.load(Relaxed);
        let tablebase_hits = self.tablebase_hits.load(Relaxed);
        Progress { lines, complete, nodes, tablebase_hits, hashfull: self.tt.hashfull() }
    }
}

pub(super) struct Worker<'a, K> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) tt: &'a TranspositionTable,
    pub(super) history: &'a mut History,
    scorer: Scorer<'a, K>,
    accumulators: AccumulatorStack,
    pub(super) values: ExchangeValues,
    pub(super) margins: Margins,
    reductions: &'static [[[i16; 2]; 64]; 64],
    pub(super) pruning: bool,
    frames: [Frame; 2 * MAX_PLY],
    /// The keys of the game's positions, then of the current line. The root's is at `root_index`.
    keys: Vec<u64>,
    root_index: usize,
    /// The best line from each ply.
    pub(super) pv: Vec<Vec<Move>>,
    pub(super) root_depth: i32,
    pub(super) seldepth: usize,
    /// No null move is tried before this ply, while one is being verified.
    pub(super) null_move_from_ply: usize,
    pub(super) nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    /// Whether this thread watches the limits for all.
    leads: bool,
    pub(super) stopped: bool,
}

impl<'a, K: Kernel> Worker<'a, K> {
    pub(super) fn new(
        shared: &'a Shared<'a>,
        history: &'a mut History,
        scorer: Scorer<'a, K>,
        leads: bool,
    ) -> Self {
        let values = ExchangeValues::new(shared.evaluator.exchange_values());
        let mut keys = shared.earlier_keys.clone();
        let root_index = keys.len();
        keys.resize(root_index + MAX_PLY + 1, shared.position.key);
        let frame = Frame {
            mv: Move::NONE,
            piece_to: PieceTo::NONE,
            butterfly_index: None,
            static_eval: score::NONE,
            killer: Move::NONE,
            cutoffs: 0,
            reduction: 0,
        };
        Self {
            shared,
            tt: shared.tt,
            history,
            scorer,
            accumulators: scorer.accumulators(),
            values,
            margins: Margins::new(&values),
            reductions: &REDUCTIONS,
            pruning: shared.request.pruning,
            frames: [frame; 2 * MAX_PLY],
            keys,
            root_index,
            pv: vec![Vec::new(); MAX_PLY + 2],
            root_depth: 0,
            seldepth: 0,
            null_move_from_ply: 0,
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
            leads,
            stopped: false,
        }
    }

    #[inline(always)]
    pub(super) fn kernel(&self) -> K {
        self.scorer.kernel()
    }

    /// The frame `back` plies before `ply`.
    #[inline(always)]
    pub(super) fn before(&self, ply: usize, back: usize) -> &Frame {
        &self.frames[(ply + PAST - back) % (2 * MAX_PLY)]
    }

    #[inline(always)]
    pub(super) fn frame(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[(ply + PAST) % (2 * MAX_PLY)]
    }

    #[inline(always)]
    pub(super) fn recent(&self, ply: usize) -> Recent {
        [self.before(ply, 1).piece_to, self.before(ply, 2).piece_to, self.before(ply, 4).piece_to]
    }

    /// Records `mv` as the move at `ply`, and makes it.
    #[inline(always)]
    pub(super) fn play(
        &mut self,
        position: &mut Position,
        maps: &AttackMaps,
        mv: Move,
        ply: usize,
    ) {
        let (row, column) = History::butterfly_index(position, maps, mv);
        let frame = self.frame(ply);
        frame.mv = mv;
        frame.piece_to = PieceTo::new(position, mv);
        frame.butterfly_index = (!mv.is_noisy()).then_some((row as u16, column as u16));
        self.nodes += 1;
        position.play(mv);
        self.tt.prefetch(position.key);
        self.history.prefetch_corrections(position, self.recent(ply + 1));
    }

    /// Makes `mv` and the line after it the best from `ply`.
    pub(super) fn update_pv(&mut self, ply: usize, mv: Move) {
        let (line, rest) = self.pv[ply..].split_at_mut(1);
        line[0].clear();
        line[0].push(mv);
        line[0].extend_from_slice(&rest[0]);
    }

    /// Enters a node, and returns its score if the rules or a limit settle it.
    #[inline(always)]
    pub(super) fn enter(&mut self, position: &Position, ply: usize) -> Option<i32> {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.seldepth = self.seldepth.max(ply);
        self.keys[self.root_index + ply] = position.key;
        if self.stopped || ply >= MAX_PLY || position.is_dead() || self.repeats(position, ply) {
            return Some(0);
        }
        if position.halfmoves >= 100 {
            let mated = position.in_check() && position.legal_moves().is_empty();
            return Some(if mated { ply as i32 - score::MATE } else { 0 });
        }
        None
    }

    /// The score of a position whose fifty-move count is zero, if a tablebase holds it.
    #[inline(always)]
    pub(super) fn probe_tablebases(&self, position: &Position, ply: usize) -> Option<i32> {
        if position.placement.occupied().count() > self.shared.tablebase_men
            || position.can_castle()
        {
            return None;
        }
        let score = self.shared.tablebases.probe(position, ply)?;
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
        Some(score)
    }

    /// A position that the search itself has repeated can be repeated again. One from the game
    /// must have stood twice already.
    #[inline(always)]
    fn repeats(&self, position: &Position, ply: usize) -> bool {
        let index = self.root_index + ply;
        let span = usize::from(position.reversible_plies).min(index);
        let mut back = 4;
        let mut seen = false;
        while back <= span {
            if self.keys[index - back] == position.key {
                if seen || back < ply {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }

    /// Whether the mover can go back to a position of the current line, and so has a draw in hand
    /// (van Kervinck, 2013).
    #[inline(always)]
    pub(super) fn can_repeat(&self, position: &Position, ply: usize) -> bool {
        let index = self.root_index + ply;
        let span = usize::from(position.reversible_plies);
        let key = |back: usize| self.keys[index - back];
        // What the opponent's moves have changed, which must come to nothing.
        let mut theirs = 0;
        let mut back = 1;
        while back <= span && back < ply {
            theirs ^= key(back - 1) ^ key(back) ^ TURN_KEY;
            if theirs == 0 && position.can_step_to(key(back)) {
                return true;
            }
            back += 2;
        }
        false
    }

    /// Every thread's nodes so far.
    pub(super) fn publish_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    pub(super) fn poll(&mut self) {
        let request = self.shared.request;
        let total = self.publish_nodes();
        self.next_poll = self.nodes + POLL_NODES;
        if !self.leads {
            self.stopped = self.shared.finished.load(Relaxed);
            return;
        }
        let nodes_left = request.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        let allowed = request.handicap_nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.min(allowed).clamp(1, POLL_NODES);
        let limited = nodes_left == 0 || request.clock.past_hard_limit();
        let due = request.signals.stopped()
            || allowed == 0
            || (limited && !request.signals.is_pondering());
        self.stopped |= due && (self.root_depth > 1 || self.nodes > FIRST_DEPTH_NODES);
    }

    /// Builds the attack maps in place, since they are too large to return cheaply.
    #[inline(always)]
    pub(super) fn update_attacks(&self, position: &Position, maps: &mut AttackMaps) {
        self.kernel().enable(
            #[inline(always)]
            || maps.update(&position.placement),
        );
    }

    /// The model's score, for the mover.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &Position, maps: &AttackMaps, ply: usize) -> i32 {
        let fast = self.scorer.score(&position.placement, maps, &mut self.accumulators, ply);
        let white = fast.unwrap_or_else(|| self.evaluate_slowly(position));
        position.turn().fold_wb(white, -white).clamp(1 - score::WIN, score::WIN - 1)
    }

    #[cold]
    fn evaluate_slowly(&self, position: &Position) -> i32 {
        position.to_chess().map_or(0, |chess| self.shared.evaluator.score(&chess))
    }

    /// A static score, faded toward the fifty-move draw, corrected by earlier searches, and then
    /// judged as an ending. In that order, no correction can make a dead draw look won.
    #[inline(always)]
    pub(super) fn corrected(
        &self,
        position: &Position,
        maps: &AttackMaps,
        recent: Recent,
        raw: i32,
    ) -> i32 {
        let faded =
            raw * (fade_halfmoves() - i32::from(position.halfmoves.min(100))) / fade_halfmoves();
        let correction = self.history.correction(position, recent, self.margins.correction_limit);
        let judged = ending::judge(
            &position.placement,
            maps,
            &self.values,
            &self.margins,
            faded + correction,
        );
        judged.clamp(1 - score::WIN, score::WIN - 1)
    }

    #[inline(always)]
    pub(super) fn is_legal(&self, position: &Position, maps: &AttackMaps, mv: Move) -> bool {
        self.kernel().enable(
            #[inline(always)]
            || position.is_legal(maps, mv),
        )
    }

    #[inline(always)]
    pub(super) fn see(
        &self,
        position: &Position,
        maps: &AttackMaps,
        mv: Move,
        threshold: i32,
    ) -> bool {
        let values = &self.values;
        self.kernel().enable(
            #[inline(always)]
            || position.see(maps, values, mv, threshold),
        )
    }

    /// In parts of a ply.
    #[inline(always)]
    pub(super) fn base_reduction(&self, depth: i32, move_count: i32, mv: Move) -> i32 {
        let by_sort =
            self.reductions[depth.clamp(0, 63) as usize][move_count.clamp(0, 63) as usize];
        i32::from(by_sort[usize::from(mv.is_noisy())])
    }
}
