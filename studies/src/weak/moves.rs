//! Moves on a bare board, for either side. Pins bind; the turn, castling and en passant do not
//! exist, and a check binds only a caller that asks for [`answers_to_check`].

use elbowroom_rules::pawns::{fill_forward, pawn_attacks, pawn_pushes};
use shakmaty::{Bitboard, Board, Color, Role, Square, attacks};

/// The squares that the piece on `from` can move to, pins and danger to a king aside.
pub(super) fn reach(board: &Board, from: Square) -> Bitboard {
    let Some(piece) = board.piece_at(from) else { return Bitboard::EMPTY };
    let attacked = attacks::attacks(from, piece, board.occupied());
    if piece.role == Role::Pawn {
        (attacked & board.by_color(!piece.color))
            | pawn_pushes(piece.color, from.into(), board.occupied())
    } else {
        attacked & !board.by_color(piece.color)
    }
}

/// The line that the piece on `from` must keep to, if it is pinned to its king; else every square.
pub(super) fn freedom(board: &Board, from: Square) -> Bitboard {
    let Some(side) = board.color_at(from) else { return Bitboard::FULL };
    let Some(king) = board.king_of(side) else { return Bitboard::FULL };
    let line = attacks::ray(king, from);
    if line.is_empty() {
        return Bitboard::FULL;
    }
    let straight = king.file() == from.file() || king.rank() == from.rank();
    let sliders = if straight { board.rooks_and_queens() } else { board.bishops_and_queens() };
    let pinned = (sliders & line & board.by_color(!side))
        .into_iter()
        .any(|slider| attacks::between(king, slider) & board.occupied() == Bitboard::from(from));
    if pinned { line } else { Bitboard::FULL }
}

/// Where a piece of `side` must go to take or block a checking piece; with no check, anywhere.
pub(super) fn answers_to_check(board: &Board, side: Color) -> Bitboard {
    let Some(king) = board.king_of(side) else { return Bitboard::FULL };
    let checkers = board.attacks_to(king, !side, board.occupied()).into_iter();
    checkers.fold(Bitboard::FULL, |all, from| all & attacks::between(king, from).with(from))
}

/// The pieces of `side` that can legally capture on `square`.
pub(super) fn capturers(board: &Board, square: Square, side: Color) -> Bitboard {
    let attackers = board.attacks_to(square, side, board.occupied());
    attackers.into_iter().filter(|&from| may_enter(board, from, square)).collect()
}

/// Whether the piece on `from`, which reaches `to`, leaves its king no worse off by going there.
pub(crate) fn may_enter(board: &Board, from: Square, to: Square) -> bool {
    match board.piece_at(from) {
        Some(piece) if piece.role == Role::King => {
            board.attacks_to(to, !piece.color, board.occupied().without(from)).is_empty()
        }
        _ => freedom(board, from).contains(to),
    }
}

/// The board after a move. A pawn that reaches the end becomes a queen.
pub(super) fn after(board: &Board, from: Square, to: Square) -> Board {
    elbowroom_rules::board_after(board, from, to, Role::Queen)
}

/// The squares that no pawn of `side` attacks now, or could attack by advancing.
pub(crate) fn beyond_pawns(board: &Board, side: Color) -> Bitboard {
    let [west, east] = pawn_attacks(side, board.by_piece(side.pawn()));
    !fill_forward(side, west | east)
}

/// Whether a pawn of `side` on `square` has no enemy pawn ahead, on its file or the next.
pub(super) fn is_passed(board: &Board, side: Color, square: Square) -> bool {
    let span = fill_forward(side, attacks::pawn_attacks(side, square).with(square)).without(square);
    span.is_disjoint(board.by_piece((!side).pawn()))
}
