//! The exchange of pieces on one square.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Board, Role, Square};

use super::cost::{actual_cost, degree_of_gain, membership, nominal};
use super::{WEAK, moves};

/// What a side has won, in pawns. Material is compared first, so nobody gives up a rook for a
/// knight because the rook is cramped.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Gain {
    pub(super) nominal: i32,
    pub(super) actual: f64,
}

impl Gain {
    /// What moving from `from` to `to` wins at once: the piece taken, and any promotion.
    fn of_move(board: &Board, from: Square, to: Square) -> Self {
        let promotes = board.pawns().contains(from) && Bitboard::BACKRANKS.contains(to);
        let promotion = if promotes { nominal(Role::Queen) - nominal(Role::Pawn) } else { 0 };
        Self {
            nominal: board.role_at(to).map_or(0, nominal) + promotion,
            actual: actual_cost(board, to) + f64::from(promotion),
        }
    }

    fn less(self, other: Self) -> Self {
        Self { nominal: self.nominal - other.nominal, actual: self.actual - other.actual }
    }
}

/// A run of captures on one square: the cheapest piece recaptures, each side stops when it likes,
/// and a piece is costed as it stands when it is taken.
#[derive(Debug, Default)]
pub(super) struct Exchange {
    /// Where each move comes from, the first included.
    pub(super) line: ArrayVec<Square, 64>,
    /// The balance for the side that moves first.
    pub(super) gain: Gain,
}

impl Exchange {
    /// Plays the move from `from` to `to`, which need not be a capture, and all that follows there.
    pub(super) fn play(board: &Board, from: Square, to: Square) -> Self {
        let mut exchange = Self::default();
        if moves::may_enter(board, from, to) {
            exchange.gain = exchange.extend(board, from, to);
        }
        exchange
    }

    fn extend(&mut self, board: &Board, from: Square, to: Square) -> Gain {
        self.line.push(from);
        let length = self.line.len();
        let taken = Gain::of_move(board, from, to);
        let board = moves::after(board, from, to);
        let Some(mover) = board.color_at(to) else { return taken };
        // The last key keeps the choice the same when the colours are swapped.
        let cheapest = moves::capturers(&board, to, !mover).into_iter().min_by_key(|&square| {
            (board.role_at(square), mover.fold_wb(square, square.flip_vertical()))
        });
        let reply = cheapest.map_or(Gain::default(), |next| self.extend(&board, next, to));
        if reply > Gain::default() {
            taken.less(reply)
        } else {
            self.line.truncate(length);
            taken
        }
    }

    /// The square's degree, if the exchange makes it weak: it wins material, or trades level
    /// material for enough actual cost.
    pub(super) fn degree(&self) -> Option<f64> {
        match self.gain.nominal {
            1.. => Some(degree_of_gain(self.gain.actual)),
            0 => Some(membership(self.gain.actual)).filter(|&degree| degree > WEAK),
            _ => None,
        }
    }
}
