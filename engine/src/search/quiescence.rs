//! Plays out the captures, so that only quiet positions are scored.

use elbowroom_features::search_support::{AttackMaps, Kernel};

use super::picker::MovePicker;
use super::score::{self, INFINITE, MATE, WIN, is_decisive};
use super::tt::{Bound, TtEntry};
use super::tuning::quiescence_moves;
use super::worker::Worker;
use crate::position::{Move, Position};

/// With no more men than this, every capture and every way out of check is searched.
const FEW_MEN: usize = 5;

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn quiesce<const PV: bool>(
        &mut self,
        position: &Position,
        alpha: i32,
        beta: i32,
        ply: usize,
    ) -> i32 {
        self.kernel().enable(
            #[inline(always)]
            move || self.quiescence_node(position, alpha, beta, ply, PV),
        )
    }

    #[inline(always)]
    fn quiescence_node(
        &mut self,
        position: &Position,
        mut alpha: i32,
        beta: i32,
        ply: usize,
        pv_node: bool,
    ) -> i32 {
        if let Some(settled) = self.enter(position, ply) {
            return settled;
        }
        if alpha < 0 && self.can_repeat(position, ply) {
            alpha = 0;
            if beta <= 0 {
                return 0;
            }
        }
        let mut maps = AttackMaps::default();
        self.update_attacks(position, &mut maps);
        let tt_entry = self.tt.probe(position.key, ply);
        if !pv_node && tt_entry.bound.settles(tt_entry.score, beta) {
            return tt_entry.score;
        }
        let recent = self.recent(ply);
        let mut outcome = TtEntry { tt_pv: tt_entry.tt_pv, ..TtEntry::MISSING };
        let mut best_score = -INFINITE;
        let mut futility_value = INFINITE;

        // Out of check, the mover may decline every capture.
        if !position.in_check() {
            let known = tt_entry.static_eval != score::NONE;
            outcome.static_eval =
                if known { tt_entry.static_eval } else { self.evaluate(position, &maps, ply) };
            best_score = self.corrected(position, &maps, recent, outcome.static_eval);
            futility_value = best_score + self.margins.quiescence_futility;
            if tt_entry.bound.settles(tt_entry.score, best_score) && !is_decisive(tt_entry.score) {
                best_score = tt_entry.score;
            }
            if best_score >= beta {
                if !known {
                    self.tt.store(position.key, ply, outcome);
                }
                return if is_decisive(beta) { best_score } else { best_score.midpoint(beta) };
            }
            alpha = alpha.max(best_score);
        }

        let mut picker = if position.in_check() {
            MovePicker::all(tt_entry.best, Move::NONE)
        } else {
            MovePicker::noisy(tt_entry.best)
        };
        // In the last few men, one capture or one way out of check can turn a win into a draw.
        let may_prune =
            position.mover_pieces().any() && position.placement.occupied().count() > FEW_MEN;
        let last = self.before(ply, 1).mv;
        let mut move_count = 0;
        while let Some(mv) = picker.next(self, position, &maps, recent) {
            if may_prune && best_score > -WIN {
                let recaptures = last.is_capture() && last.to() == mv.to();
                if !recaptures && mv.promotion().is_none() && !position.gives_direct_check(mv) {
                    let at_most = futility_value + self.values.gain(position, mv);
                    if at_most <= alpha {
                        best_score = best_score.max(at_most);
                        continue;
                    }
                    if move_count >= quiescence_moves() {
                        continue;
                    }
                }
                self.tt.prefetch(position.likely_key_after(mv));
                let needed = if futility_value <= alpha && !recaptures {
                    1
                } else {
                    -self.margins.quiescence_see
                };
                if !self.see(position, &maps, mv, needed) {
                    continue;
                }
            }
            move_count += 1;
            let mut next = *position;
            self.play(&mut next, &maps, mv, ply);
            let score = if pv_node {
                -self.quiesce::<true>(&next, -beta, -alpha, ply + 1)
            } else {
                -self.quiesce::<false>(&next, -beta, -alpha, ply + 1)
            };
            if self.stopped {
                return 0;
            }
            if may_prune && score > -WIN {
                // One way out of check is enough.
                picker.skip_quiet_moves();
            }
            best_score = best_score.max(score);
            if score > alpha {
                alpha = score;
                outcome.best = mv;
                if score >= beta {
                    break;
                }
            }
        }
        if best_score == -INFINITE {
            return ply as i32 - MATE;
        }
        outcome.bound = if best_score >= beta { Bound::Lower } else { Bound::Upper };
        self.tt.store(position.key, ply, TtEntry { score: best_score, depth: 0, ..outcome });
        best_score
    }
}
