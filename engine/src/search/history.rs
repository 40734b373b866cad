//! What one thread has learnt about moves, and about the static score's errors.

use elbowroom_features::search_support::Reach;

use super::table::prefetch;
use super::tuning::HISTORY_LIMIT;
use crate::position::{Move, Position};

/// A side, a kind and a target square, as one number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Landing(u16);

const LANDINGS: usize = 1024;
const CORRECTIONS: usize = 1 << 14;

impl Landing {
    /// Stands for a null move, and for the moves before the root.
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn new(position: &Position, step: Move) -> Self {
        let piece = position.turn() as u16 * 8 + position.mover(step) as u16;
        Self(piece * 64 + step.to() as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % LANDINGS
    }
}

/// The moves one, two and four plies back.
pub(super) type Recent = [Landing; 3];

pub(super) struct History {
    /// By side, by whether the origin and the target are attacked, then by both squares.
    quiet: Box<[[i16; 4096]; 8]>,
    /// By an earlier move, then by this one.
    continuation: Box<[[i16; LANDINGS]; LANDINGS]>,
    /// By the move, then by the victim and whether it is defended.
    noisy: Box<[[i16; 16]; LANDINGS]>,
    /// By the pawns, each side's other pieces and the last two moves; then by side to move.
    corrections: Box<[[i16; 2]; 4 * CORRECTIONS]>,
}

/// A table of zeros that never passes through the stack.
#[allow(clippy::unnecessary_box_returns, reason = "the table is too large for the stack")]
fn zeroed<T: Copy, const N: usize>(row: T) -> Box<[T; N]> {
    vec![row; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

/// Moves `entry` by `change`, less as it nears the limit.
#[inline(always)]
fn nudge(entry: &mut i16, change: i32) {
    let value = i32::from(*entry);
    *entry = (value + change - value * change.abs() / HISTORY_LIMIT) as i16;
}

impl History {
    pub(super) fn new() -> Self {
        Self {
            quiet: zeroed([0; 4096]),
            continuation: zeroed([0; LANDINGS]),
            noisy: zeroed([0; 16]),
            corrections: zeroed([0; 2]),
        }
    }

    /// Where a quiet move is kept in the main table.
    #[inline(always)]
    pub(super) fn quiet_place(position: &Position, reach: &Reach, step: Move) -> (usize, usize) {
        let attacked = reach.attacked_by(!position.turn());
        let danger = usize::from(attacked.contains(step.from())) * 2
            + usize::from(attacked.contains(step.to()));
        (position.turn() as usize * 4 + danger, usize::from(step.0) % 4096)
    }

    #[inline(always)]
    fn noisy_place(position: &Position, reach: &Reach, step: Move) -> (usize, usize) {
        let defended = usize::from(reach.attacked_by(!position.turn()).contains(step.to()));
        let victim = position.victim(step).map_or(0, |role| role as usize);
        (Landing::new(position, step).index(), victim * 2 + defended)
    }

    #[inline(always)]
    pub(super) fn quiet(
        &self,
        position: &Position,
        reach: &Reach,
        recent: Recent,
        step: Move,
    ) -> i32 {
        let (row, column) = Self::quiet_place(position, reach, step);
        let landing = Landing::new(position, step).index();
        let after = |back: usize| i32::from(self.continuation[recent[back].index()][landing]);
        i32::from(self.quiet[row][column]) + after(0) + after(1) + after(2) / 2
    }

    #[inline(always)]
    pub(super) fn noisy(&self, position: &Position, reach: &Reach, step: Move) -> i32 {
        let (row, column) = Self::noisy_place(position, reach, step);
        i32::from(self.noisy[row][column])
    }

    /// Records that a move of either sort did well, or badly when `change` is negative.
    #[inline(always)]
    pub(super) fn reward(
        &mut self,
        position: &Position,
        reach: &Reach,
        recent: Recent,
        step: Move,
        change: i32,
    ) {
        if step.is_noisy() {
            let (row, column) = Self::noisy_place(position, reach, step);
            nudge(&mut self.noisy[row][column], change);
        } else {
            self.reward_place(Self::quiet_place(position, reach, step), change);
            self.reward_continuation(recent, Landing::new(position, step), change);
        }
    }

    #[inline(always)]
    pub(super) fn reward_place(&mut self, (row, column): (usize, usize), change: i32) {
        nudge(&mut self.quiet[row][column], change);
    }

    #[inline(always)]
    pub(super) fn reward_continuation(&mut self, recent: Recent, landing: Landing, change: i32) {
        for earlier in recent {
            if earlier != Landing::NONE {
                nudge(&mut self.continuation[earlier.index()][landing.index()], change);
            }
        }
    }

    #[inline(always)]
    fn correction_places(position: &Position, recent: Recent) -> [usize; 4] {
        let moves = recent[0].index() * 1061 + recent[1].index() * 31;
        let keys = position.piece_keys;
        [position.pawn_key as usize, keys.white as usize, keys.black as usize, moves]
            .map(|key| key % CORRECTIONS)
    }

    #[inline(always)]
    pub(super) fn prefetch_corrections(&self, position: &Position, recent: Recent) {
        for (table, place) in Self::correction_places(position, recent).into_iter().enumerate() {
            prefetch(&raw const self.corrections[table * CORRECTIONS + place]);
        }
    }

    /// How far searches have ended from the static score in positions like this one, where each
    /// table gives at most `limit`.
    #[inline(always)]
    pub(super) fn correction(&self, position: &Position, recent: Recent, limit: i32) -> i32 {
        let mut total = 0;
        for (table, place) in Self::correction_places(position, recent).into_iter().enumerate() {
            total +=
                i32::from(self.corrections[table * CORRECTIONS + place][position.turn() as usize]);
        }
        total * limit / HISTORY_LIMIT
    }

    /// Records that a search ended `error` above the corrected static score, in hundredths of a
    /// unit.
    #[inline(always)]
    pub(super) fn correct(&mut self, position: &Position, recent: Recent, error: i32, depth: i32) {
        let change = (2 * error * depth).clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
        for (table, place) in Self::correction_places(position, recent).into_iter().enumerate() {
            nudge(
                &mut self.corrections[table * CORRECTIONS + place][position.turn() as usize],
                change,
            );
        }
    }
}
