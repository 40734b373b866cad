//! Which nodes and moves are searched less, more, or not at all.

use elbowroom_features::search_support::Kernel;

use super::history::PieceTo;
use super::node::{Node, NodeParams};
use super::picker::MovePicker;
use super::score::{self, is_decisive};
use super::threats::endangered_pieces;
use super::tt::{Bound, TtEntry};
#[allow(clippy::wildcard_imports, reason = "nearly every constant is used here")]
use super::tuning::*;
use super::worker::Worker;
use crate::position::{Move, Position};

/// What leaving out the TT move showed.
pub(super) enum Singularity {
    /// Search the TT move this many plies deeper, or less deep when negative.
    Extend(i32),
    /// Another move reaches beta as well.
    Cut(i32),
}

/// In sixteenths, and linear between powers of two. `n` is positive.
#[inline(always)]
fn log2(n: i32) -> i32 {
    let whole = n.ilog2() as i32;
    16 * (whole - 1) + ((16 * n) >> whole)
}

impl<K: Kernel> Worker<'_, K> {
    /// Judges the opponent's move by how it changed the static score: records that for ordering,
    /// and returns the plies to give back, or take away, if the move was reduced.
    #[inline(always)]
    pub(super) fn hindsight_adjustment(&mut self, node: &Node<'_>, params: NodeParams) -> i32 {
        let parent = *self.before(params.ply, 1);
        if parent.static_eval == score::NONE {
            return 0;
        }
        let our_gain = node.static_eval + parent.static_eval;
        if let Some((row, column)) = parent.butterfly_index {
            let change = (-our_gain * 800 / self.margins.unit + 250).clamp(-900, 1200);
            self.history.reward_butterfly((row.into(), column.into()), change);
        }
        i32::from(parent.reduction >= 3 && our_gain < 0)
            - i32::from(parent.reduction >= 1 && params.depth >= 2 && our_gain > self.margins.unit)
    }

    /// A score that makes searching the moves unnecessary, if there is one.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node<'_>, params: NodeParams) -> Option<i32> {
        let NodeParams { alpha, beta, depth, ply, .. } = params;
        if is_decisive(beta) {
            return None;
        }
        let tt_entry = node.tt_entry;
        let informed = tt_entry.bound.settles(tt_entry.score, node.static_eval)
            && !is_decisive(tt_entry.score);
        let estimate = if informed { tt_entry.score } else { node.static_eval };

        // Reverse futility: so far ahead that the plies that are left cannot change it.
        let margin =
            self.margins.reverse_futility * (4 * (depth - i32::from(node.improving)) + 1) / 4;
        if depth <= reverse_futility_max_depth() && !node.tt_pv && estimate - margin >= beta {
            return Some(estimate.midpoint(beta));
        }
        // Razoring: so far behind that only a capture could help.
        if depth <= razoring_max_depth() && estimate + self.margins.razoring * depth <= alpha {
            let score = self.quiesce::<false>(node.position, alpha, beta, ply);
            if score <= alpha {
                return Some(score);
            }
        }
        if let Some(score) = self.null_move(node, params, estimate) {
            return Some(score);
        }
        self.probcut(node, params)
    }

    /// If passing still reaches beta, some move nearly always does.
    #[inline(always)]
    fn null_move(&mut self, node: &Node<'_>, params: NodeParams, estimate: i32) -> Option<i32> {
        let NodeParams { beta, depth, ply, .. } = params;
        if depth < null_move_min_depth()
            || estimate < beta
            || node.static_eval + self.margins.unit * (depth - 6) / 5 < beta
            || self.before(ply, 1).mv == Move::NONE
            || ply < self.null_move_from_ply
            || node.position.mover_pieces().is_empty()
        {
            return None;
        }
        let lead =
            ((estimate - beta) / self.margins.null_move_lead).min(null_move_max_lead_plies());
        let reduced = depth - null_move_reduction() - depth / null_move_depth_divisor() - lead;
        let mut next = *node.position;
        next.pass();
        self.tt.prefetch(next.key);
        let frame = self.frame(ply);
        frame.mv = Move::NONE;
        frame.piece_to = PieceTo::NONE;
        frame.butterfly_index = None;
        self.nodes += 1;
        let score =
            -self.search::<false>(&next, params.zero_window_child(beta, reduced, !params.cut_node));
        if score < beta || self.stopped {
            return None;
        }
        if self.null_move_from_ply == 0
            && (depth >= null_move_verify_depth() || node.may_be_zugzwang())
        {
            let reduced = reduced.max(1);
            self.null_move_from_ply = ply + 1 + 3 * reduced as usize / 4;
            let verified =
                self.search::<false>(node.position, NodeParams { depth: reduced, ..params });
            self.null_move_from_ply = 0;
            if verified < beta {
                return None;
            }
        }
        // A mate that follows a pass proves nothing.
        Some(if is_decisive(score) { beta } else { score })
    }

    /// A capture that clears beta by a margin at a lesser depth would very likely clear it here.
    #[inline(always)]
    fn probcut(&mut self, node: &Node<'_>, params: NodeParams) -> Option<i32> {
        let position = node.position;
        let maps = node.maps;
        let tt_entry = node.tt_entry;
        let raised = params.beta + self.margins.probcut * (4 - i32::from(node.improving)) / 4;
        let doubted = tt_entry.bound != Bound::None && tt_entry.score < raised;
        if params.depth < probcut_min_depth() || doubted || is_decisive(raised) {
            return None;
        }
        let depth = (params.depth - probcut_reduction()).max(0);
        let mut picker = MovePicker::noisy(tt_entry.best);
        while let Some(mv) = picker.next(self, position, maps, node.recent) {
            if !self.see(position, maps, mv, raised - node.static_eval) {
                continue;
            }
            let mut next = *position;
            self.play(&mut next, maps, mv, params.ply);
            let mut score = -self.quiesce::<false>(&next, -raised, 1 - raised, params.ply + 1);
            if score >= raised {
                score = -self.search::<false>(
                    &next,
                    params.zero_window_child(raised, depth, !params.cut_node),
                );
            }
            if self.stopped {
                return Some(0);
            }
            if score >= raised {
                let tt_entry = TtEntry {
                    best: mv,
                    score,
                    static_eval: node.raw_eval,
                    depth: depth + 1,
                    bound: Bound::Lower,
                    tt_pv: node.tt_pv,
                };
                self.tt.store(position.key, params.ply, tt_entry);
                return Some(if is_decisive(score) {
                    score
                } else {
                    score - (raised - params.beta)
                });
            }
        }
        None
    }

    /// Whether a move is too unlikely to matter. It may also rule out the quiet moves after it.
    #[inline(always)]
    pub(super) fn prunes_move(
        &self,
        node: &Node<'_>,
        params: NodeParams,
        mv: Move,
        move_count: i32,
        history: i32,
        picker: &mut MovePicker,
    ) -> bool {
        let position = node.position;
        let depth = params.depth;
        let margins = &self.margins;
        let shortfall = if position.in_check() || is_decisive(params.alpha) {
            0
        } else {
            params.alpha - node.static_eval
        };
        if mv.is_noisy() {
            let at_most = self.values.gain(position, mv) + margins.noisy_futility * depth;
            if at_most <= shortfall && !position.gives_direct_check(mv) {
                return true;
            }
            let allowed_loss = margins.noisy_see * depth;
            return !picker.gave_good_capture()
                && !self.see(position, node.maps, mv, -allowed_loss);
        }
        let threatened = endangered_pieces(position, node.maps).any();
        let needed = move_score_needed() - move_score_needed_per_ply() * depth
            + move_score_per_doubled_move_count() * log2(move_count) / 16
            + move_score_per_doubled_shortfall() * self.doublings(shortfall) / 16
            + move_score_when_threatened() * i32::from(threatened)
            - move_score_spared_improving() * i32::from(node.improving)
            - move_score_spared_tt_pv() * i32::from(node.tt_pv);
        if picker.move_score() < needed {
            picker.skip_quiet_moves();
            return true;
        }
        let reduction =
            self.base_reduction(depth, move_count, mv) - history * PLY / quiet_history_per_ply();
        let likely_depth = (depth - 1 - reduction / PLY).max(0);
        let allowed_loss = margins.quiet_see * likely_depth * likely_depth;
        !self.see(position, node.maps, mv, -allowed_loss)
    }

    /// A difference of scores on a signed logarithmic scale, in sixteenths of a doubling.
    #[inline(always)]
    fn doublings(&self, difference: i32) -> i32 {
        let steps = log2(16 + 16 * difference.abs() / self.margins.shortfall) - log2(16);
        steps * difference.signum()
    }

    /// Searches without the TT move, to see whether it is the only good one.
    #[inline(always)]
    pub(super) fn singularity<const PV: bool>(
        &mut self,
        node: &Node<'_>,
        params: NodeParams,
    ) -> Singularity {
        let tt_entry = node.tt_entry;
        let depth = params.depth;
        if depth < singular_min_depth()
            || tt_entry.depth < depth - singular_depth_slack()
            || !matches!(tt_entry.bound, Bound::Lower | Bound::Exact)
            || is_decisive(tt_entry.score)
            || params.ply as i32 >= 2 * self.root_depth
        {
            // Too shallow to test: a move that was expected to cut from behind is likely forced.
            let surprising = params.cut_node
                && depth < singular_min_depth()
                && tt_entry.bound == Bound::Lower
                && !node.position.in_check()
                && node.static_eval + self.margins.unit / 4 <= params.alpha;
            return Singularity::Extend(i32::from(
                surprising && (params.ply as i32) < 2 * self.root_depth,
            ));
        }
        let singular_beta = tt_entry.score - (self.margins.singular * depth / 16).max(1);
        let without = NodeParams {
            alpha: singular_beta - 1,
            beta: singular_beta,
            depth: (depth - 1) / 2,
            excluded: tt_entry.best,
            ..params
        };
        let others = self.search::<false>(node.position, without);
        if others < singular_beta {
            let double = !PV && others < singular_beta - self.margins.double_extension;
            let triple = double
                && !tt_entry.best.is_noisy()
                && others < singular_beta - self.margins.triple_extension;
            Singularity::Extend(1 + i32::from(double) + i32::from(triple))
        } else if !PV && others >= params.beta && !is_decisive(others) {
            Singularity::Cut(others)
        } else {
            Singularity::Extend(if tt_entry.score >= params.beta || params.cut_node {
                -2
            } else {
                0
            })
        }
    }

    /// How much less deep a late move is searched at first, in parts of a ply.
    #[inline(always)]
    pub(super) fn reduction<const PV: bool>(
        &self,
        node: &Node<'_>,
        params: NodeParams,
        mv: Move,
        move_count: i32,
        history: i32,
        next: &Position,
    ) -> i32 {
        let per_ply = if mv.is_noisy() { noisy_history_per_ply() } else { quiet_history_per_ply() };
        let child = self.before(params.ply + 1, 0);
        self.base_reduction(params.depth, move_count, mv) - history * PLY / per_ply
            + reduce_non_pv() * i32::from(!PV)
            + reduce_at_cut_node() * i32::from(params.cut_node)
            + reduce_not_improving() * i32::from(!node.improving)
            + reduce_after_noisy_tt_move()
                * i32::from(node.tt_entry.best.is_noisy() && !mv.is_noisy())
            + reduce_after_cutoffs() * i32::from(child.cutoffs > 2)
            - spare_tt_pv() * i32::from(node.tt_pv)
            - spare_check() * i32::from(next.in_check())
            + if node.position.in_check() || is_decisive(params.alpha) {
                0
            } else {
                reduce_per_doubled_shortfall() * self.doublings(params.alpha - node.static_eval)
                    / 16
            }
    }
}
