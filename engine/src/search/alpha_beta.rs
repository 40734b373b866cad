//! The main search: principal variation search of one node.

use arrayvec::ArrayVec;
use elbowroom_features::search_support::{AttackMaps, Kernel};

use super::history::PieceTo;
use super::node::{Node, NodeParams};
use super::picker::MovePicker;
use super::pruning::Singularity;
use super::score::{self, INFINITE, MATE, MAX_PLY, WIN};
use super::tt::{Bound, TtEntry};
use super::tuning::{
    PLY, TT_MAX_HALFMOVES, bonus_percent_in_reductions, history_bonus, history_penalty,
    internal_reduction_min_depth,
};
use super::worker::Worker;
use crate::position::{Move, Position};

impl<K: Kernel> Worker<'_, K> {
    /// `PV` is whether the node is on the principal variation, with a window wider than one.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(
        &mut self,
        position: &Position,
        params: NodeParams,
    ) -> i32 {
        if params.depth <= 0 && self.pruning {
            if PV {
                self.pv[params.ply].clear();
            }
            return self.quiesce::<PV>(position, params.alpha, params.beta, params.ply);
        }
        self.kernel().enable(
            #[inline(always)]
            move || self.search_node::<PV>(position, params),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(&mut self, position: &Position, mut params: NodeParams) -> i32 {
        let ply = params.ply;
        if PV {
            self.pv[ply].clear();
        }
        if let Some(settled) = self.enter(position, ply) {
            return settled;
        }
        if !self.pruning {
            return self.search_every_move(position, params);
        }
        // No line from here can beat a mate that is nearer to the root.
        params.alpha = params.alpha.max(ply as i32 - MATE);
        params.beta = params.beta.min(MATE - ply as i32 - 1);
        if params.alpha < 0 && params.excluded == Move::NONE && self.can_repeat(position, ply) {
            params.alpha = 0;
        }
        if params.alpha >= params.beta {
            return params.alpha;
        }
        params.depth = params.depth.min(MAX_PLY as i32);

        // The attack maps are usually needed, and building them hides the table's latency.
        let mut maps = AttackMaps::default();
        self.update_attacks(position, &mut maps);

        // What an earlier search, or a tablebase, already knows.
        let whole = params.excluded == Move::NONE;
        let tt_entry = self.tt.probe(position.key, ply);
        if !PV
            && whole
            && tt_entry.depth >= params.depth
            && tt_entry.bound.settles(tt_entry.score, params.beta)
            && position.halfmoves < TT_MAX_HALFMOVES
        {
            return tt_entry.score;
        }
        if position.halfmoves == 0
            && whole
            && let Some(known) = self.probe_tablebases(position, ply)
        {
            return known;
        }

        let node = self.static_eval::<PV>(position, &maps, tt_entry, params);
        if whole {
            self.frame(ply + 1).killer = Move::NONE;
            self.frame(ply + 2).cutoffs = 0;
            if !position.in_check() {
                params.depth += self.hindsight_adjustment(&node, params);
                if !PV && let Some(score) = self.prune_node(&node, params) {
                    return score;
                }
            }
            // With no TT move the ordering is poor, and a shallower search will supply one.
            if params.depth >= internal_reduction_min_depth()
                && (PV || params.cut_node)
                && tt_entry.best == Move::NONE
            {
                params.depth -= 1;
            }
        }
        self.search_moves::<PV>(&node, params)
    }

    /// Finds the static score, and records it for this line and for the table.
    #[inline(always)]
    fn static_eval<'a, const PV: bool>(
        &mut self,
        position: &'a Position,
        maps: &'a AttackMaps,
        tt_entry: TtEntry,
        params: NodeParams,
    ) -> Node<'a> {
        let ply = params.ply;
        let recent = self.recent(params.ply);
        let tt_pv = PV || tt_entry.tt_pv;
        let mut raw_eval = score::NONE;
        let mut static_eval = score::NONE;
        if !position.in_check() {
            raw_eval = tt_entry.static_eval;
            if raw_eval == score::NONE {
                raw_eval = self.evaluate(position, maps, ply);
                let tt_entry = TtEntry { static_eval: raw_eval, tt_pv, ..TtEntry::MISSING };
                self.tt.store(position.key, ply, tt_entry);
            }
            static_eval = self.corrected(position, maps, recent, raw_eval);
        }
        self.frame(ply).static_eval = static_eval;

        let mut earlier = self.before(ply, 2).static_eval;
        if earlier == score::NONE {
            earlier = self.before(ply, 4).static_eval;
        }
        let improving = static_eval > earlier;
        Node { position, maps, recent, tt_entry, tt_pv, raw_eval, static_eval, improving }
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &Node<'_>, mut params: NodeParams) -> i32 {
        let position = node.position;
        let maps = node.maps;
        let ply = params.ply;
        let mut best_score = -INFINITE;
        let mut best = Move::NONE;
        let mut move_count = 0;
        let mut searched_moves = ArrayVec::<Move, 48>::new();
        let mut picker = MovePicker::all(node.tt_entry.best, self.frame(ply).killer);

        while let Some(mv) = picker.next(self, position, maps, node.recent) {
            if mv == params.excluded {
                continue;
            }
            self.tt.prefetch(position.likely_key_after(mv));
            move_count += 1;
            let history = if mv.is_noisy() {
                self.history.noisy(position, maps, mv)
            } else {
                let history = self.history.quiet(position, maps, node.recent, mv);
                history + (picker.move_score() - history) * bonus_percent_in_reductions() / 100
            };
            // Only once some move is known not to lose by force may others go unsearched. A king
            // with only pawns has few moves, and often just one that holds.
            if best_score > -WIN
                && position.mover_pieces().any()
                && self.prunes_move(node, params, mv, move_count, history, &mut picker)
            {
                continue;
            }
            let mut depth = params.depth - 1;
            if mv == node.tt_entry.best {
                match self.singularity::<PV>(node, params) {
                    Singularity::Extend(plies) => depth += plies,
                    Singularity::Cut(score) => return score,
                }
            }

            let mut next = *position;
            self.play(&mut next, maps, mv, ply);
            let mut score = INFINITE;
            if move_count > 1 || !PV {
                let mut reduction = 0;
                if move_count > 1 + i32::from(PV) && params.depth >= 2 {
                    reduction = self.reduction::<PV>(node, params, mv, move_count, history, &next);
                }
                score =
                    self.zero_window_search(&next, params, &mut depth, reduction / PLY, best_score);
            }
            if PV && score > params.alpha {
                score = -self.search::<true>(&next, params.child(depth));
            }
            if self.stopped {
                return 0;
            }

            best_score = best_score.max(score);
            if score > params.alpha {
                best = mv;
                if PV {
                    self.update_pv(ply, mv);
                }
                if score >= params.beta {
                    break;
                }
                params.alpha = score;
            } else {
                // The latest failures are dropped: there is little to learn from them.
                let _ = searched_moves.try_push(mv);
            }
        }

        if move_count == 0 {
            let ending = if position.in_check() { ply as i32 - MATE } else { 0 };
            return if params.excluded == Move::NONE { ending } else { params.alpha };
        }
        self.update_histories(node, params, best, best_score, &searched_moves);
        best_score
    }

    /// Asks whether the move that led to `next` beats alpha: first at a reduced depth, and if it
    /// does, again at `depth`, which that first answer may adjust.
    #[inline(always)]
    pub(super) fn zero_window_search(
        &mut self,
        next: &Position,
        params: NodeParams,
        depth: &mut i32,
        reduction: i32,
        best_score: i32,
    ) -> i32 {
        let threshold = params.alpha + 1;
        let reduced = (*depth - reduction).max(1);
        if reduced < *depth {
            self.frame(params.ply).reduction = *depth - reduced;
            let score =
                -self.search::<false>(next, params.zero_window_child(threshold, reduced, true));
            self.frame(params.ply).reduction = 0;
            if score < threshold {
                return score;
            }
            let deeper = self.margins.deeper_search + self.margins.deeper_search_per_ply * *depth;
            *depth += i32::from(score > best_score + deeper);
            *depth -= i32::from(score < best_score + self.margins.unit / 12);
            if reduced >= *depth {
                return score;
            }
        }
        -self.search::<false>(next, params.zero_window_child(threshold, *depth, !params.cut_node))
    }

    /// Writes a searched node's outcome into the histories and the table.
    #[inline(always)]
    fn update_histories(
        &mut self,
        node: &Node<'_>,
        params: NodeParams,
        best: Move,
        score: i32,
        searched_moves: &[Move],
    ) {
        let position = node.position;
        let ply = params.ply;
        let depth = params.depth;
        let mut bound = if best == Move::NONE { Bound::Upper } else { Bound::Exact };
        if score >= params.beta {
            bound = Bound::Lower;
            self.frame(ply).cutoffs += 1;
            if !best.is_noisy() {
                self.frame(ply).killer = best;
            }
            // A cutoff that the static score did not foresee says more.
            let weight = depth + i32::from(node.static_eval < params.beta);
            let bonus = history_bonus(weight);
            let penalty = history_penalty(weight);
            self.history.reward(position, node.maps, node.recent, best, bonus);
            for &mv in searched_moves {
                if mv.is_noisy() || !best.is_noisy() {
                    self.history.reward(position, node.maps, node.recent, mv, penalty);
                }
            }
        }
        if params.excluded != Move::NONE {
            return;
        }
        let parent = *self.before(ply, 1);
        if let (Bound::Upper, true, Some((row, column))) =
            (bound, params.cut_node, parent.butterfly_index)
        {
            // The opponent's move was better than expected.
            let bonus = history_bonus(depth) / 2;
            self.history.reward_butterfly((row.into(), column.into()), bonus);
            let recent =
                [self.before(ply, 2).piece_to, self.before(ply, 3).piece_to, PieceTo::NONE];
            self.history.reward_continuation(recent, parent.piece_to, bonus);
        }
        if !position.in_check() && !best.is_noisy() && bound.settles(score, node.static_eval) {
            let error = (score - node.static_eval) * 100 / self.margins.unit;
            self.history.correct(position, node.recent, error, depth);
        }
        let static_eval = node.raw_eval;
        let tt_pv = node.tt_pv;
        self.tt.store(position.key, ply, TtEntry { best, score, static_eval, depth, bound, tt_pv });
    }

    /// Plain alpha-beta, which gives the minimax value at a fixed depth.
    #[cold]
    fn search_every_move(&mut self, position: &Position, mut params: NodeParams) -> i32 {
        let maps = AttackMaps::new(&position.placement);
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            return if position.in_check() { params.ply as i32 - MATE } else { 0 };
        }
        if params.depth <= 0 {
            return self.evaluate(position, &maps, params.ply);
        }
        moves.sort_by_key(|&mv| -self.values.gain(position, mv));
        let mut best_score = -INFINITE;
        self.pv[params.ply].clear();
        for mv in moves {
            let mut next = *position;
            self.play(&mut next, &maps, mv, params.ply);
            best_score =
                best_score.max(-self.search::<true>(&next, params.child(params.depth - 1)));
            if best_score >= params.beta || self.stopped {
                break;
            }
            if best_score > params.alpha {
                params.alpha = best_score;
                self.update_pv(params.ply, mv);
            }
        }
        best_score
    }
}
