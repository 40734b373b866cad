//! Where a move leads, and how a book prints it.

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Move, Position};

/// The position after a legal move.
pub fn after(position: &Chess, mv: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(mv);
    next
}

/// The number of the next move: `12.` for White and `12...` for Black.
pub fn move_number(position: &Chess) -> String {
    format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."))
}

/// Legal moves from `start`, as `12... Nf6 13. e5 Nd5`.
pub fn numbered(start: &Chess, moves: &[Move]) -> String {
    let (mut position, mut words) = (start.clone(), Vec::new());
    for &mv in moves {
        if words.is_empty() || position.turn().is_white() {
            words.push(move_number(&position));
        }
        words.push(SanPlus::from_move_and_play_unchecked(&mut position, mv).to_string());
    }
    words.join(" ")
}
