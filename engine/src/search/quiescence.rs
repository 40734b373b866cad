//! Plays out the captures, so that only quiet positions are scored.

use elbowroom_features::search_support::{Kernel, Reach};

use super::picker::Picker;
use super::score::{self, INFINITE, MATE, WIN, is_decisive};
use super::table::{Bound, Entry};
use super::tuning::QUIESCENCE_MOVES;
use super::worker::Worker;
use crate::position::{Move, Position};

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
            move || self.settle(position, alpha, beta, ply, PV),
        )
    }

    #[inline(always)]
    fn settle(
        &mut self,
        position: &Position,
        mut alpha: i32,
        beta: i32,
        ply: usize,
        principal: bool,
    ) -> i32 {
        if let Some(settled) = self.enter(position, ply) {
            return settled;
        }
        let mut reach = Reach::default();
        self.survey(position, &mut reach);
        let entry = self.table.probe(position.key, ply);
        if !principal && entry.bound.settles(entry.score, beta) {
            return entry.score;
        }
        let recent = self.recent(ply);
        let mut outcome = Entry { was_principal: entry.was_principal, ..Entry::MISSING };
        let (mut best_score, mut hope) = (-INFINITE, INFINITE);

        // Out of check, the mover may decline every capture.
        if !position.in_check() {
            let known = entry.static_score != score::NONE;
            outcome.static_score =
                if known { entry.static_score } else { self.evaluate(position, &reach) };
            best_score = self.corrected(position, recent, outcome.static_score);
            hope = best_score + self.margins.quiescence_futility;
            if entry.bound.settles(entry.score, best_score) && !is_decisive(entry.score) {
                best_score = entry.score;
            }
            if best_score >= beta {
                if !known {
                    self.table.store(position.key, ply, outcome);
                }
                return if is_decisive(beta) { best_score } else { best_score.midpoint(beta) };
            }
            alpha = alpha.max(best_score);
        }

        let mut picker = if position.in_check() {
            Picker::all(entry.best, Move::NONE)
        } else {
            Picker::noisy(entry.best)
        };
        let (last, mut tried) = (self.before(ply, 1).step, 0);
        while let Some(step) = picker.next(self, position, &reach, recent) {
            if best_score > -WIN {
                let recaptures = last.is_capture() && last.to() == step.to();
                if !recaptures && step.promotion().is_none() && !position.gives_direct_check(step) {
                    let at_most = hope + self.values.gain(position, step);
                    if at_most <= alpha {
                        best_score = best_score.max(at_most);
                        continue;
                    }
                    if tried >= QUIESCENCE_MOVES {
                        continue;
                    }
                }
                self.table.prefetch(position.likely_key_after(step));
                let needed = if hope <= alpha && !recaptures {
                    1
                } else {
                    -self.margins.quiescence_exchange
                };
                if !self.exchange_reaches(position, &reach, step, needed) {
                    continue;
                }
            }
            tried += 1;
            let mut next = *position;
            self.play(&mut next, &reach, step, ply);
            let score = if principal {
                -self.quiesce::<true>(&next, -beta, -alpha, ply + 1)
            } else {
                -self.quiesce::<false>(&next, -beta, -alpha, ply + 1)
            };
            if self.stopped {
                return 0;
            }
            if score > -WIN {
                // One way out of check is enough.
                picker.skip_quiet_moves();
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, outcome.best) = (score, step);
                if score >= beta {
                    break;
                }
            }
        }
        if best_score == -INFINITE {
            return ply as i32 - MATE;
        }
        outcome.bound = if best_score >= beta { Bound::Lower } else { Bound::Upper };
        self.table.store(position.key, ply, Entry { score: best_score, depth: 0, ..outcome });
        best_score
    }
}
