//! The exchange on one square, at the paper's costs.

use std::ops::Sub;

use elbowroom_rules::{Exchange, Stakes};
use shakmaty::{Bitboard, Board, Role, Square};

use super::cost::{WEAK, actual_cost, degree_of_gain, membership, nominal};
use super::moves;

/// What a side has won, in pawns. Material is compared first, so nobody gives up a rook for a
/// knight because the rook is cramped.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Gain {
    pub(super) nominal: i32,
    pub(super) actual: f64,
}

impl Gain {
    /// The square's degree, if this gain makes it weak: it is material, or level material and
    /// enough actual cost.
    pub(super) fn degree(self) -> Option<f64> {
        match self.nominal {
            1.. => Some(degree_of_gain(self.actual)),
            0 => Some(membership(self.actual)).filter(|&degree| degree > WEAK),
            _ => None,
        }
    }
}

impl Sub for Gain {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { nominal: self.nominal - other.nominal, actual: self.actual - other.actual }
    }
}

/// A piece is costed as it stands when it is taken. Pins bind, and checks do not.
struct Fuzzy;

impl Stakes for Fuzzy {
    type Gain = Gain;

    fn gain(&self, board: &Board, from: Square, to: Square) -> Gain {
        let promotes = board.pawns().contains(from) && Bitboard::BACKRANKS.contains(to);
        let promotion = if promotes { nominal(Role::Queen) - nominal(Role::Pawn) } else { 0 };
        Gain {
            nominal: board.role_at(to).map_or(0, nominal) + promotion,
            actual: actual_cost(board, to) + f64::from(promotion),
        }
    }

    fn allows(&self, board: &Board, from: Square, to: Square) -> bool {
        moves::may_enter(board, from, to)
    }

    /// The last key keeps the choice the same when the colours are swapped.
    fn order(&self, board: &Board, from: Square, _to: Square) -> impl Ord {
        (
            board.role_at(from),
            if board.white().contains(from) { from.flip_vertical() } else { from },
        )
    }
}

/// Plays the move from `from` to `to`, if it is allowed, and all that follows there.
pub(super) fn play(board: &Board, from: Square, to: Square) -> Exchange<Gain> {
    if Fuzzy.allows(board, from, to) {
        Exchange::play(&Fuzzy, board, from, to)
    } else {
        Exchange::default()
    }
}

/// The pawns' worth of material that the move wins, or loses, in the exchange that follows.
pub(crate) fn material_won(board: &Board, from: Square, to: Square) -> i32 {
    play(board, from, to).gain.nominal
}
