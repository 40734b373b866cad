//! Where a move leads, and how a book prints moves and pieces.

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, EnPassantMode, Move, Position, Role, Square};

/// The position after a legal move.
pub fn after(position: &Chess, mv: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(mv);
    next
}

/// The position after a null move, which there is not in check.
pub fn after_pass(position: &Chess) -> Option<Chess> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.is_black().into());
    setup.swap_turn();
    setup.position(position.castles().mode()).or_else(crate::ignore_harmless_errors).ok()
}

/// A legal move in standard algebraic notation, with any `+` or `#`.
pub fn san(position: &Chess, mv: Move) -> String {
    SanPlus::from_move(position.clone(), mv).to_string()
}

/// The number of the next move: `12.` for White and `12...` for Black.
pub fn move_number(position: &Chess) -> String {
    format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."))
}

/// Legal moves from `start`, as `12... Nf6 13. e5 Nd5`.
pub fn numbered(start: &Chess, moves: &[Move]) -> String {
    let mut position = start.clone();
    let mut words = Vec::new();
    for &mv in moves {
        if words.is_empty() || position.turn().is_white() {
            words.push(move_number(&position));
        }
        words.push(SanPlus::from_move_and_play_unchecked(&mut position, mv).to_string());
    }
    words.join(" ")
}

/// `pawn`, `knight` and so on.
pub const fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

/// `White` or `Black`.
pub fn side_name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

/// Where the moved piece ends up. For a castle, shakmaty's `to` is the rook's square.
pub fn landing(position: &Chess, mv: Move) -> Square {
    mv.castling_side().map_or(mv.to(), |side| side.king_to(position.turn()))
}
