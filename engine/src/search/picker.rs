//! Hands out a node's moves, likeliest first, and generates each sort only when it is needed.

use arrayvec::ArrayVec;
use elbowroom_features::search_support::{AttackMaps, Kernel};

use super::history::Recent;
use super::threats::Threats;
use super::tuning::{history_per_see_unit, killer_bonus, victim_weight};
use super::worker::Worker;
use crate::position::{Move, MoveKind, Position};

/// More than any position has, even one with impossible material.
const MAX_MOVES: usize = 512;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub(super) struct MovePicker {
    stage: Stage,
    tt_move: Move,
    killer: Move,
    /// Whether losing captures are held back until after the quiet moves.
    sorts_exchanges: bool,
    skips_quiet: bool,
    /// Each is its move score times 2^32, plus the move.
    waiting: ArrayVec<i64, MAX_MOVES>,
    /// The first few of `waiting` are losing captures, of which `bad_given` have been handed out.
    bad: usize,
    bad_given: usize,
    move_score: i32,
}

impl MovePicker {
    /// Every legal move. `tt_move` and `killer` need not be legal.
    #[inline(always)]
    pub(super) fn all(tt_move: Move, killer: Move) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            killer,
            sorts_exchanges: true,
            skips_quiet: false,
            waiting: ArrayVec::new(),
            bad: 0,
            bad_given: 0,
            move_score: 0,
        }
    }

    /// The noisy moves, whatever they lose.
    #[inline(always)]
    pub(super) fn noisy(tt_move: Move) -> Self {
        let mut picker =
            Self::all(if tt_move.is_noisy() { tt_move } else { Move::NONE }, Move::NONE);
        picker.sorts_exchanges = false;
        picker.skips_quiet = true;
        picker
    }

    #[inline(always)]
    pub(super) fn skip_quiet_moves(&mut self) {
        self.skips_quiet = true;
    }

    /// The last quiet move's history, plus its bonuses.
    #[inline(always)]
    pub(super) fn move_score(&self) -> i32 {
        self.move_score
    }

    /// Whether the last move handed out was a capture that loses little or nothing.
    #[inline(always)]
    pub(super) fn gave_good_capture(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    #[inline(always)]
    pub(super) fn next<K: Kernel>(
        &mut self,
        worker: &Worker<'_, K>,
        position: &Position,
        maps: &AttackMaps,
        recent: Recent,
    ) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move != Move::NONE && worker.is_legal(position, maps, self.tt_move) {
                return Some(self.tt_move);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            worker.kernel().enable(
                #[inline(always)]
                || self.add_noisy(worker, position, maps),
            );
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(mv) = self.take_best() {
                if !self.sorts_exchanges || Self::is_good(worker, position, maps, mv) {
                    return Some(mv);
                }
                self.waiting.push(i64::from(mv.0));
                let last = self.waiting.len() - 1;
                self.waiting.swap(self.bad, last);
                self.bad += 1;
            }
            self.stage = Stage::GenerateQuiet;
        }
        if self.skips_quiet {
            self.stage = Stage::BadNoisy;
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            worker.kernel().enable(
                #[inline(always)]
                || self.add_quiet(worker, position, maps, recent),
            );
        }
        if self.stage == Stage::Quiet {
            if let Some(mv) = self.take_best() {
                return Some(mv);
            }
            self.stage = Stage::BadNoisy;
        }
        self.bad_given += 1;
        self.waiting[..self.bad].get(self.bad_given - 1).map(|&scored| Move(scored as u16))
    }

    #[inline(always)]
    fn is_good<K: Kernel>(
        worker: &Worker<'_, K>,
        position: &Position,
        maps: &AttackMaps,
        mv: Move,
    ) -> bool {
        let history = worker.history.noisy(position, maps, mv);
        let allowed_loss = history * worker.margins.unit / history_per_see_unit();
        worker.see(position, maps, mv, -allowed_loss.max(0))
    }

    /// Selects rather than sorts, since most nodes look at only the first few moves.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let mut best = i64::MIN;
        for (index, &scored) in self.waiting[self.bad..].iter().enumerate() {
            best = best.max(scored | (index as i64) << 16);
        }
        if best == i64::MIN {
            return None;
        }
        self.waiting.swap_pop(self.bad + usize::from((best >> 16) as u16));
        self.move_score = (best >> 32) as i32;
        Some(Move(best as u16))
    }

    #[inline(always)]
    fn add(&mut self, mv: Move, move_score: i32) {
        self.waiting.push(i64::from(move_score) << 32 | i64::from(mv.0));
    }

    #[inline(always)]
    fn add_noisy<K: Kernel>(
        &mut self,
        worker: &Worker<'_, K>,
        position: &Position,
        maps: &AttackMaps,
    ) {
        let weight = victim_weight() / worker.margins.unit;
        position.generate(
            maps,
            MoveKind::Noisy,
            #[inline(always)]
            |mv| {
                if mv != self.tt_move {
                    let gain = worker.values.gain(position, mv);
                    self.add(mv, gain * weight + worker.history.noisy(position, maps, mv));
                }
            },
        );
    }

    #[inline(always)]
    fn add_quiet<K: Kernel>(
        &mut self,
        worker: &Worker<'_, K>,
        position: &Position,
        maps: &AttackMaps,
        recent: Recent,
    ) {
        let threats = Threats::new(position, maps);
        position.generate(
            maps,
            MoveKind::Quiet,
            #[inline(always)]
            |mv| {
                if mv != self.tt_move {
                    let history = worker.history.quiet(position, maps, recent, mv);
                    let killer = killer_bonus() * i32::from(mv == self.killer);
                    self.add(mv, history + killer + threats.bonus(position, mv));
                }
            },
        );
    }
}
