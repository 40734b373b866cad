//! What lasts: passed pawns, doubled pawns, and the right to castle.

use elbowroom_rules::side_name;
use shakmaty::{Bitboard, Board, Color, File, Position, Rank, Role, Square};

use super::{Comparison, Reason};
use crate::playout::Playout;

/// Doubled pawns or an uncastled king account for no greater fall in score than this.
const MAX_CENTIPAWNS: i32 = 150;
/// Pawns that are doubled only at the end of a longer line than this are not told.
const MAX_PLIES: usize = 8;

/// How far a pawn has come, if no enemy pawn can stop it.
fn passage(board: &Board, side: Color, square: Square) -> Option<Rank> {
    let rank = side.relative_rank(square.rank());
    let stops = |enemy: Square| {
        enemy.file().distance(square.file()) <= 1 && side.relative_rank(enemy.rank()) > rank
    };
    (!board.by_piece((!side).pawn()).into_iter().any(stops)).then_some(rank)
}

/// A pawn of `side` ends on `here` after the move that was played, and on `there` after the best.
pub(super) fn passed_pawn(
    comparison: &Comparison,
    side: Color,
    here: Square,
    there: Square,
) -> Option<String> {
    let played = comparison.played.end.board();
    let best = comparison.best.end.board();
    if !played.pawns().contains(here) || !best.pawns().contains(there) {
        return None;
    }
    let owner = side_name(side);
    let better = comparison.best_move();
    match (side == comparison.mover(), passage(played, side, here), passage(best, side, there)) {
        (false, Some(_), None) => Some(format!("leaves {owner} with a passed pawn on {here}")),
        (false, Some(far), Some(near)) if far > near && far >= Rank::Sixth => {
            Some(format!("lets {owner}'s passed pawn reach {here}, against {there} after {better}"))
        }
        (true, None, Some(_)) => Some(format!("misses the chance of a passed pawn on {there}")),
        (true, Some(near), Some(far)) if far > near && far >= Rank::Sixth => {
            Some(format!("leaves the passed pawn on {here}, against {there} after {better}"))
        }
        _ => None,
    }
}

/// Damage to the mover that only the move's own line has, or to the other side that only the best
/// line has.
pub(super) fn damage(comparison: &Comparison) -> Option<Reason> {
    let mover = comparison.mover();
    let played = &comparison.played;
    let best = &comparison.best;
    let start = comparison.before.position();
    if comparison.gap() > MAX_CENTIPAWNS {
        return None;
    }
    let is_stranded = |line: &Playout, side: Color| {
        let mut own_moves = line.moves.iter().skip(usize::from(side != mover)).step_by(2).take(2);
        let king_move = own_moves.find(|mv| mv.role() == Role::King);
        start.castles().has_color(side)
            && king_move.is_some_and(|mv| !mv.is_castle())
            && line.end.board().by_piece((!side).queen()).any()
    };
    let can_castle = |line: &Playout, side: Color| {
        let mut own_moves = line.moves.iter().skip(usize::from(side != mover)).step_by(2);
        line.end.castles().has_color(side) || own_moves.any(|mv| mv.is_castle())
    };
    let doubled = |line: &Playout, other: &Playout, side: Color| {
        let is_doubled = |board: &Board, file| {
            (board.by_piece(side.pawn()) & Bitboard::from_file(file)).more_than_one()
        };
        let count = |board| File::ALL.into_iter().filter(|&file| is_doubled(board, file)).count();
        let end = line.end.board();
        let elsewhere = [other.end.board(), start.board()];
        let is_new = |&file: &File| elsewhere.iter().all(|board| !is_doubled(board, file));
        let file = File::ALL.into_iter().filter(is_new).find(|&file| is_doubled(end, file));
        file.filter(|_| line.moves.len() <= MAX_PLIES && count(end) > count(other.end.board()))
    };
    let us = side_name(mover);
    let them = side_name(!mover);
    let words = if is_stranded(played, mover) && can_castle(best, mover) {
        "gives up the right to castle".to_owned()
    } else if is_stranded(best, !mover) && can_castle(played, !mover) {
        format!("misses a chance to stop {them} from castling")
    } else if let Some(file) = doubled(played, best, mover) {
        format!("leaves {us} with doubled pawns on the {file}-file")
    } else {
        let file = doubled(best, played, !mover)?;
        format!("misses a chance to double {them}'s pawns on the {file}-file")
    };
    Some(Reason::new(words))
}
