//! The exchange of pieces on one square.

use std::ops::Sub;

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Board, Color, Role, Square};

/// What captures win in an [`Exchange`], and which piece makes them.
pub trait Stakes {
    /// An amount won. The default is nothing.
    type Gain: Copy + Default + PartialOrd + Sub<Output = Self::Gain>;

    /// What a pawn becomes on the last rank.
    const PROMOTION: Role = Role::Queen;

    /// What the move wins if nothing takes back.
    fn gain(&self, board: &Board, from: Square, to: Square) -> Self::Gain;

    /// Whether pins and checks allow a capture. By default it must leave the king out of check.
    fn allows(&self, board: &Board, from: Square, to: Square) -> bool {
        let Some(side) = board.color_at(from) else { return false };
        let king = if board.kings().contains(from) { Some(to) } else { board.king_of(side) };
        king.is_none_or(|king| {
            board.attacks_to(king, !side, board.occupied().without(from)).without(to).is_empty()
        })
    }

    /// The capture with the least key is the one made. By default pawns go first and kings last.
    fn order(&self, board: &Board, from: Square, _to: Square) -> impl Ord {
        (board.role_at(from), from)
    }
}

/// A run of captures on one square, in which each side stops when it likes.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Exchange<Gain> {
    /// Where each move comes from.
    pub line: ArrayVec<Square, 64>,
    /// The balance for the side that moves first.
    pub gain: Gain,
}

impl<Gain: Copy + Default + PartialOrd + Sub<Output = Gain>> Exchange<Gain> {
    /// The move from `from` to `to`, which need not be a capture, and all that follows there.
    pub fn play(
        stakes: &impl Stakes<Gain = Gain>,
        board: &Board,
        from: Square,
        to: Square,
    ) -> Self {
        let mut exchange = Self::default();
        exchange.gain = exchange.extend(stakes, board, from, to);
        exchange
    }

    /// What the other side gains by taking the piece on `square`, or nothing if it declines.
    pub fn threat(stakes: &impl Stakes<Gain = Gain>, board: &Board, square: Square) -> Gain {
        Self::default().answer(stakes, board, square)
    }

    fn extend<S>(&mut self, stakes: &S, board: &Board, from: Square, to: Square) -> Gain
    where
        S: Stakes<Gain = Gain>,
    {
        self.line.push(from);
        let other_side = Color::from_white(board.black().contains(from));
        if board.attacks_to(to, other_side, board.occupied().without(from)).is_empty() {
            return stakes.gain(board, from, to);
        }
        let next = board_after(board, from, to, S::PROMOTION);
        stakes.gain(board, from, to) - self.answer(stakes, &next, to)
    }

    fn answer(&mut self, stakes: &impl Stakes<Gain = Gain>, board: &Board, to: Square) -> Gain {
        let length = self.line.len();
        let side = Color::from_white(board.black().contains(to));
        let attackers = board.attacks_to(to, side, board.occupied());
        let mut allowed = attackers.into_iter().filter(|&from| stakes.allows(board, from, to));
        let capturer = if attackers.more_than_one() {
            allowed.min_by_key(|&from| stakes.order(board, from, to))
        } else {
            allowed.next()
        };
        match capturer.map(|from| self.extend(stakes, board, from, to)) {
            Some(gain) if gain > Gain::default() => gain,
            _ => {
                self.line.truncate(length);
                Gain::default()
            }
        }
    }
}

/// A bare board after a move by either side. A pawn that reaches the end becomes `promotion`.
#[inline]
pub fn board_after(board: &Board, from: Square, to: Square, promotion: Role) -> Board {
    let mut board = board.clone();
    if let Some(mut piece) = board.remove_piece_at(from) {
        if piece.role == Role::Pawn && Bitboard::BACKRANKS.contains(to) {
            piece.role = promotion;
        }
        board.set_piece_at(to, piece);
    }
    board
}
