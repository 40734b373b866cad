//! What one thread has learnt about moves, and about the static score's errors.

use std::collections::TryReserveError;

use elbowroom_features::search_support::AttackMaps;

use super::tt::prefetch;
use super::tuning::HISTORY_LIMIT;
use crate::position::{Move, Position};

/// A side, a kind and a target square, as one number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct PieceTo(u16);

const PIECE_TOS: usize = 1024;
const CORRECTIONS: usize = 1 << 14;

impl PieceTo {
    /// Stands for a null move, and for the moves before the root.
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn new(position: &Position, mv: Move) -> Self {
        let piece = position.turn() as u16 * 8 + position.mover(mv) as u16;
        Self(piece * 64 + mv.to() as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % PIECE_TOS
    }
}

/// The moves one, two and four plies back.
pub(super) type Recent = [PieceTo; 3];

pub(super) struct History {
    /// By side, by whether the origin and the target are attacked, then by both squares.
    quiet: Box<[[i16; 4096]; 8]>,
    /// By an earlier move, then by this one.
    continuation: Box<[[i16; PIECE_TOS]; PIECE_TOS]>,
    /// By the move, then by the victim and whether it is defended.
    noisy: Box<[[i16; 16]; PIECE_TOS]>,
    /// By the pawns, each side's other pieces and the last two moves; then by side to move.
    corrections: Box<[[i16; 2]; 4 * CORRECTIONS]>,
}

/// A table of zeros that never passes through the stack.
fn zeroed<T: Copy, const N: usize>(row: T) -> Result<Box<[T; N]>, TryReserveError> {
    let mut rows = Vec::new();
    rows.try_reserve_exact(N)?;
    rows.resize(N, row);
    Ok(rows.try_into().unwrap_or_else(|_| unreachable!("the length is N")))
}

/// Moves `entry` by `change`, less as it nears the limit.
#[inline(always)]
fn apply_gravity(entry: &mut i16, change: i32) {
    let value = i32::from(*entry);
    *entry = (value + change - value * change.abs() / HISTORY_LIMIT) as i16;
}

impl History {
    pub(super) fn new() -> Result<Self, TryReserveError> {
        Ok(Self {
            quiet: zeroed([0; 4096])?,
            continuation: zeroed([0; PIECE_TOS])?,
            noisy: zeroed([0; 16])?,
            corrections: zeroed([0; 2])?,
        })
    }

    pub(super) fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.noisy.as_flattened_mut().fill(0);
        self.corrections.as_flattened_mut().fill(0);
    }

    /// Where a quiet move is kept in the main table.
    #[inline(always)]
    pub(super) fn butterfly_index(
        position: &Position,
        maps: &AttackMaps,
        mv: Move,
    ) -> (usize, usize) {
        let attacked = maps.attacked_by(!position.turn());
        let danger =
            usize::from(attacked.contains(mv.from())) * 2 + usize::from(attacked.contains(mv.to()));
        (position.turn() as usize * 4 + danger, usize::from(mv.0) % 4096)
    }

    #[inline(always)]
    fn noisy_index(position: &Position, maps: &AttackMaps, mv: Move) -> (usize, usize) {
        let defended = usize::from(maps.attacked_by(!position.turn()).contains(mv.to()));
        let victim = position.victim(mv).map_or(0, |role| role as usize);
        (PieceTo::new(position, mv).index(), victim * 2 + defended)
    }

    #[inline(always)]
    pub(super) fn quiet(
        &self,
        position: &Position,
        maps: &AttackMaps,
        recent: Recent,
        mv: Move,
    ) -> i32 {
        let (row, column) = Self::butterfly_index(position, maps, mv);
        let piece_to = PieceTo::new(position, mv).index();
        let after = |back: usize| i32::from(self.continuation[recent[back].index()][piece_to]);
        i32::from(self.quiet[row][column]) + after(0) + after(1) + after(2) / 2
    }

    #[inline(always)]
    pub(super) fn noisy(&self, position: &Position, maps: &AttackMaps, mv: Move) -> i32 {
        let (row, column) = Self::noisy_index(position, maps, mv);
        i32::from(self.noisy[row][column])
    }

    /// Records that a move of either sort did well, or badly when `change` is negative.
    #[inline(always)]
    pub(super) fn reward(
        &mut self,
        position: &Position,
        maps: &AttackMaps,
        recent: Recent,
        mv: Move,
        change: i32,
    ) {
        if mv.is_noisy() {
            let (row, column) = Self::noisy_index(position, maps, mv);
            apply_gravity(&mut self.noisy[row][column], change);
        } else {
            self.reward_butterfly(Self::butterfly_index(position, maps, mv), change);
            self.reward_continuation(recent, PieceTo::new(position, mv), change);
        }
    }

    #[inline(always)]
    pub(super) fn reward_butterfly(&mut self, (row, column): (usize, usize), change: i32) {
        apply_gravity(&mut self.quiet[row][column], change);
    }

    #[inline(always)]
    pub(super) fn reward_continuation(&mut self, recent: Recent, piece_to: PieceTo, change: i32) {
        for earlier in recent {
            if earlier != PieceTo::NONE {
                apply_gravity(&mut self.continuation[earlier.index()][piece_to.index()], change);
            }
        }
    }

    #[inline(always)]
    fn correction_indices(position: &Position, recent: Recent) -> [usize; 4] {
        let moves = recent[0].index() * 1061 + recent[1].index() * 31;
        let keys = position.piece_keys;
        [position.pawn_key as usize, keys.white as usize, keys.black as usize, moves]
            .map(|key| key % CORRECTIONS)
    }

    #[inline(always)]
    pub(super) fn prefetch_corrections(&self, position: &Position, recent: Recent) {
        for (which, place) in Self::correction_indices(position, recent).into_iter().enumerate() {
            prefetch(&raw const self.corrections[which * CORRECTIONS + place]);
        }
    }

    /// How far searches have ended from the static score in positions like this one, where each
    /// table gives at most `limit`.
    #[inline(always)]
    pub(super) fn correction(&self, position: &Position, recent: Recent, limit: i32) -> i32 {
        let mut total = 0;
        for (which, place) in Self::correction_indices(position, recent).into_iter().enumerate() {
            total +=
                i32::from(self.corrections[which * CORRECTIONS + place][position.turn() as usize]);
        }
        total * limit / HISTORY_LIMIT
    }

    /// Records that a search ended `error` above the corrected static score, in hundredths of a
    /// unit.
    #[inline(always)]
    pub(super) fn correct(&mut self, position: &Position, recent: Recent, error: i32, depth: i32) {
        let change = (2 * error * depth).clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
        for (which, place) in Self::correction_indices(position, recent).into_iter().enumerate() {
            apply_gravity(
                &mut self.corrections[which * CORRECTIONS + place][position.turn() as usize],
                change,
            );
        }
    }
}
