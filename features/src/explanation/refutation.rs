//! Finds the reply that punishes a move at once.

use elbowroom_rules::{Exchange, Stakes, after};
use shakmaty::{Bitboard, Board, ByRole, Chess, Move, Position, Square};

use crate::{Evaluator, Model};

/// For this many plies any capture may be played, so that a piece given up for one elsewhere is
/// not called lost. After them only the exchange on the last square is played out.
const FREE_PLIES: u32 = 4;

/// The reply that punishes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refutation {
    /// The reply is checkmate.
    Mate(Move),
    /// The reply captures or promotes, and the mover ends up with less than before the move.
    Material {
        /// The reply.
        reply: Move,
        /// The loss once the captures are over, by the model's own exchange values.
        centipawns: i32,
    },
}

impl Refutation {
    /// Looks at the replies in `next`, the position after `played`.
    pub(super) fn find(values: &ByRole<i32>, played: Move, next: &Chess) -> Option<Self> {
        let mut replies = next.legal_moves().into_iter();
        if let Some(reply) = replies.find(|&reply| after(next, reply).is_checkmate()) {
            return Some(Self::Mate(reply));
        }
        // Two groups of pieces that are nearly equal in value make a trade, not a loss.
        let tolerance = values.pawn.max(0) / 2;
        let won = gain(values, played);
        let mut best = (won + tolerance).max(0);
        let mut refutation = None;
        // Of replies that win the same, the plainest is to take the piece that moved.
        let mut replies = forcing_moves(values, next);
        replies.sort_by_key(|reply| reply.to() != played.to());
        for reply in replies {
            let taken = outcome(values, next, reply, FREE_PLIES - 1, best, i32::MAX / 2);
            if taken > best {
                best = taken;
                refutation = Some(Self::Material { reply, centipawns: taken - won });
            }
        }
        refutation
    }

    /// The punishing move.
    pub fn reply(self) -> Move {
        match self {
            Self::Mate(reply) | Self::Material { reply, .. } => reply,
        }
    }
}

/// The model's exchange values, with both minor pieces at their mean: no player would say that
/// giving a bishop for a knight loses material.
pub fn trade_values(model: &Model) -> ByRole<i32> {
    let values = Evaluator::new(model).exchange_values();
    let minor = values.knight.midpoint(values.bishop);
    ByRole { knight: minor, bishop: minor, ..values }
}

/// The material that a move wins on the spot.
fn gain(values: &ByRole<i32>, played: Move) -> i32 {
    played.capture().map_or(0, |victim| values[victim])
        + played.promotion().map_or(0, |role| values[role] - values.pawn)
}

/// Legal captures and promotions: the greatest gain first, and by the cheapest piece.
fn forcing_moves(values: &ByRole<i32>, position: &Chess) -> shakmaty::MoveList {
    let mut moves = position.legal_moves();
    moves.retain(|played| played.is_capture() || played.is_promotion());
    moves.sort_by_key(|&played| (-gain(values, played), values[played.role()]));
    moves
}

/// What `played` wins once the other side has answered, exact between `alpha` and `beta`. The
/// other side may always decline to capture.
fn outcome(
    values: &ByRole<i32>,
    position: &Chess,
    played: Move,
    free_plies: u32,
    alpha: i32,
    beta: i32,
) -> i32 {
    let won = gain(values, played);
    if won <= alpha {
        return won;
    }
    let next = after(position, played);
    if free_plies == 0 {
        return won - Exchange::threat(&Trade(values), next.board(), played.to());
    }
    let mut lost = 0;
    for reply in forcing_moves(values, &next) {
        let floor = lost.max(won - beta);
        lost = lost.max(outcome(values, &next, reply, free_plies - 1, floor, won - alpha));
        if won - lost <= alpha {
            break;
        }
    }
    won - lost
}

/// An exchange at the model's values, in the order of [`forcing_moves`].
struct Trade<'a>(&'a ByRole<i32>);

impl Stakes for Trade<'_> {
    type Gain = i32;

    fn gain(&self, board: &Board, from: Square, to: Square) -> i32 {
        let promotes = board.pawns().contains(from) && Bitboard::BACKRANKS.contains(to);
        let promotion = if promotes { self.0.queen - self.0.pawn } else { 0 };
        board.role_at(to).map_or(0, |victim| self.0[victim]) + promotion
    }

    fn order(&self, board: &Board, from: Square, to: Square) -> impl Ord {
        let capturer = board.role_at(from).map(|role| (self.0[role], role));
        let square = if board.pawns().contains(from) { from.flip_horizontal() } else { from };
        (-self.gain(board, from, to), capturer, square)
    }
}
