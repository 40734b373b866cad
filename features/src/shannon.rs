//! The terms of Shannon's (1950) evaluation: material, weak pawns and legal moves.
//!
//! These count pieces by kind, by their own definition, and so stand apart from the feature sets
//! that value a piece only by what it reaches.
//!
//! Shannon leaves the terms loose. Here they are:
//!
//! | Term | Counts |
//! |---|---|
//! | `doubled` | Each pawn after the first on a file |
//! | `isolated` | A pawn with no own pawn on a neighbouring file |
//! | `backward` | A pawn that is not isolated, whose neighbouring own pawns are all further advanced, and whose next square an enemy pawn attacks |
//! | `mobility` | Legal moves, as if that side were to move. A promotion is four moves. The side not on move has no en passant, and taking the king is no move |
//!
//! One pawn can count in more than one term.

mod moves;
#[cfg(test)]
mod tests;

use shakmaty::{Bitboard, Board, Chess, Color, Position, Role, Square, attacks};

/// The names of the terms, indexed as [`count`] reports them.
pub(crate) const TERMS: [&str; 9] =
    ["queen", "rook", "bishop", "knight", "pawn", "doubled", "backward", "isolated", "mobility"];

/// The kinds of piece behind the first terms.
const MATERIAL: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
const DOUBLED: usize = 5;
const BACKWARD: usize = 6;
const ISOLATED: usize = 7;
const MOBILITY: usize = 8;

/// The number of legal moves that `side` would have if it were to move.
///
/// The side that is not on move cannot capture en passant, and taking the king is no move. A
/// promotion is four moves.
///
/// ```
/// use elbowroom_features::shannon::mobility;
/// use shakmaty::{Chess, Color};
///
/// assert_eq!(mobility(&Chess::default(), Color::Black), 20);
/// ```
pub fn mobility(position: &Chess, side: Color) -> u32 {
    let mut total = 0;
    moves::tally(position, side, |_, moves| total += moves);
    total
}

/// Calls `emit` once for each unit of each of `side`'s terms, with the square of the piece
/// concerned and the term's index in [`TERMS`].
pub(crate) fn count(position: &Chess, side: Color, mut emit: impl FnMut(Square, usize)) {
    let board = position.board();
    for (term, role) in MATERIAL.into_iter().enumerate() {
        board.by_piece(role.of(side)).for_each(|square| emit(square, term));
    }
    weak_pawns(board, side, &mut emit);
    moves::tally(position, side, |from, moves| (0..moves).for_each(|_| emit(from, MOBILITY)));
}

fn weak_pawns(board: &Board, side: Color, emit: &mut impl FnMut(Square, usize)) {
    let pawns = board.by_piece(side.pawn());
    let enemy_pawns = board.by_piece((!side).pawn());
    for pawn in pawns {
        let file = Bitboard::from_file(pawn.file());
        let neighbours = pawns & neighbouring_files(pawn);
        let level_or_behind = ranks_up_to(pawn, side);

        // The rearmost pawn is the file's first.
        if (pawns & file & level_or_behind).more_than_one() {
            emit(pawn, DOUBLED);
        }
        if neighbours.is_empty() {
            emit(pawn, ISOLATED);
        } else if neighbours.is_disjoint(level_or_behind)
            && pawn
                .offset(side.fold_wb(8, -8))
                .is_some_and(|ahead| attacks::pawn_attacks(side, ahead).intersects(enemy_pawns))
        {
            emit(pawn, BACKWARD);
        }
    }
}

fn neighbouring_files(square: Square) -> Bitboard {
    let file = |step| square.file().offset(step).map_or(Bitboard::EMPTY, Bitboard::from_file);
    file(-1) | file(1)
}

/// The ranks from `side`'s own edge up to and including that of `square`.
fn ranks_up_to(square: Square, side: Color) -> Bitboard {
    let rank = u32::from(square.rank());
    Bitboard(side.fold_wb(u64::MAX >> (56 - 8 * rank), u64::MAX << (8 * rank)))
}
