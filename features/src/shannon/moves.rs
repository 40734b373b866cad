//! Counts either side's legal moves without listing them or handing over the turn.

use shakmaty::{
    Bitboard, Board, CastlingSide, Chess, Color, EnPassantMode, Position, Rank, Square, attacks,
};

const PROMOTION_CHOICES: u32 = 4;

/// Reports `side`'s legal moves as pairs of a starting square and a number of moves from it. A
/// square can come more than once.
#[inline]
pub(super) fn tally(position: &Chess, side: Color, mut report: impl FnMut(Square, u32)) {
    let board = position.board();
    let Some(king) = board.king_of(side) else { return };
    let ours = board.by_color(side);
    let occupied = board.occupied();
    let mut targets = !ours & !board.kings();

    let without_king = occupied.without(king);
    let steps = (attacks::king_attacks(king) & targets).into_iter();
    report(king, steps.filter(|&to| !attacked(board, to, side, without_king)).count() as u32);

    let checkers = board.attacks_to(king, !side, occupied);
    if checkers.is_empty() {
        report(king, castlings(position, side, king));
    } else if let Some(checker) = checkers.single_square() {
        targets &= attacks::between(king, checker).with(checker);
    } else {
        return;
    }

    let pinned = pinned(board, side, king);
    let allowed = |from| {
        if pinned.contains(from) { targets & attacks::ray(king, from) } else { targets }
    };
    let mut report_reach = |from, reach: Bitboard| {
        report(from, (reach & allowed(from)).count() as u32);
    };
    for from in ours & board.knights() {
        report_reach(from, attacks::knight_attacks(from));
    }
    for from in ours & board.bishops_and_queens() {
        report_reach(from, attacks::bishop_attacks(from, occupied));
    }
    for from in ours & board.rooks_and_queens() {
        report_reach(from, attacks::rook_attacks(from, occupied));
    }
    for from in ours & board.pawns() {
        let reach = pawn_reach(board, side, from) & allowed(from);
        let choices = if reach.intersects(Bitboard::BACKRANKS) { PROMOTION_CHOICES } else { 1 };
        report(from, reach.count() as u32 * choices);
    }

    if side == position.turn() && position.ep_square(EnPassantMode::PseudoLegal).is_some() {
        for from in position.en_passant_moves().iter().filter_map(|capture| capture.from()) {
            report(from, 1);
        }
    }
}

fn attacked(board: &Board, square: Square, defender: Color, occupied: Bitboard) -> bool {
    board.attacks_to(square, !defender, occupied).any()
}

/// The pieces that stand alone between `side`'s king and an enemy slider.
fn pinned(board: &Board, side: Color, king: Square) -> Bitboard {
    let sliders = attacks::rook_attacks(king, Bitboard::EMPTY) & board.rooks_and_queens()
        | attacks::bishop_attacks(king, Bitboard::EMPTY) & board.bishops_and_queens();
    (sliders & board.by_color(!side))
        .into_iter()
        .map(|slider| attacks::between(king, slider) & board.occupied())
        .filter(|shields| !shields.more_than_one())
        .fold(Bitboard::EMPTY, |all, shield| all | shield)
}

fn pawn_reach(board: &Board, side: Color, from: Square) -> Bitboard {
    let forward = side.fold_wb(8, -8);
    let empty = !board.occupied();
    let one_step = Bitboard::from_square(from).shift(forward) & empty;
    let two_steps = (one_step & side.relative_rank(Rank::Third)).shift(forward) & empty;
    one_step | two_steps | attacks::pawn_attacks(side, from) & board.by_color(!side)
}

/// The number of ways in which a king that is not in check can castle.
fn castlings(position: &Chess, side: Color, king: Square) -> u32 {
    let board = position.board();
    let castles = position.castles();
    let can_castle = |wing: CastlingSide| {
        let Some(rook) = castles.rook(side, wing) else { return false };
        if castles.path(side, wing).intersects(board.occupied()) {
            return false;
        }
        let arrival = wing.king_to(side);
        let without_king = board.occupied().without(king);
        // In Chess960 the rook can be what shields the king's new square.
        let afterwards = without_king.without(rook).with(wing.rook_to(side));
        let mut crossed = attacks::between(king, arrival).into_iter();
        !crossed.any(|square| attacked(board, square, side, without_king))
            && !attacked(board, arrival, side, afterwards)
    };
    CastlingSide::ALL.into_iter().map(|wing| u32::from(can_castle(wing))).sum()
}
