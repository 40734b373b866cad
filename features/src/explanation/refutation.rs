//! Finds the reply that punishes a move at once.

use shakmaty::{ByRole, Chess, Move, Position, Square};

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
pub(super) fn trade_values(model: &Model) -> ByRole<i32> {
    let values = Evaluator::new(model).exchange_values();
    let minor = values.knight.midpoint(values.bishop);
    ByRole { knight: minor, bishop: minor, ..values }
}

pub(super) fn after(position: &Chess, played: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(played);
    next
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

/// What `played` wins once the other side has answered, exact between `alpha` and `beta`.
fn outcome(
    values: &ByRole<i32>,
    position: &Chess,
    played: Move,
    free_plies: u32,
    alpha: i32,
    beta: i32,
) -> i32 {
    let won = gain(values, played);
    let next = after(position, played);
    won - best_answer(values, &next, played.to(), free_plies, won - beta, won - alpha)
}

/// The most that the side to move can win by captures. It may always decline them.
fn best_answer(
    values: &ByRole<i32>,
    position: &Chess,
    last_square: Square,
    free_plies: u32,
    alpha: i32,
    beta: i32,
) -> i32 {
    let mut best = 0;
    if best >= beta {
        return best;
    }
    let mut moves = forcing_moves(values, position);
    if free_plies == 0 {
        moves.retain(|played| played.to() == last_square);
        moves.truncate(1);
    }
    for played in moves {
        let floor = alpha.max(best);
        best =
            best.max(outcome(values, position, played, free_plies.saturating_sub(1), floor, beta));
        if best >= beta {
            break;
        }
    }
    best
}
