//! Small facts about a board, which the reasons are made of.

use elbowroom_features::exchange_gain;
use elbowroom_rules::role_name;
use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square, attacks};

/// Kinds in the order of their worth, with the knight and the bishop as equals.
pub(super) fn rank_of(role: Role) -> u8 {
    match role {
        Role::Pawn => 0,
        Role::Knight | Role::Bishop => 1,
        Role::Rook => 2,
        Role::Queen => 3,
        Role::King => 4,
    }
}

/// The [`rank_of`] the piece on `square`.
pub(super) fn rank_at(board: &Board, square: Square) -> u8 {
    board.role_at(square).map_or(0, rank_of)
}

/// `the king`, or such as `the rook on a8`.
pub(super) fn name(board: &Board, square: Square) -> String {
    match board.role_at(square) {
        Some(Role::King) => "the king".to_owned(),
        Some(role) => format!("the {} on {square}", role_name(role)),
        None => square.to_string(),
    }
}

pub(super) fn attackers(board: &Board, square: Square, side: Color) -> Bitboard {
    board.attacks_to(square, side, board.occupied())
}

/// Whether no teammate defends the piece on `square`, not even from behind an attacker.
pub(super) fn is_undefended(board: &Board, square: Square) -> bool {
    let Some(side) = board.color_at(square) else { return false };
    let sliders = attackers(board, square, !side) & board.sliders();
    let mut views = sliders.into_iter().map(|attacker| board.occupied().without(attacker));
    attackers(board, square, side).is_empty()
        && views.all(|occupied| board.attacks_to(square, side, occupied).is_empty())
}

/// Whether the piece on `square` is attacked while undefended, or by a lesser kind.
pub(super) fn is_in_danger(board: &Board, square: Square) -> bool {
    let Some(side) = board.color_at(square) else { return false };
    let mut enemies = attackers(board, square, !side).into_iter();
    enemies
        .any(|enemy| rank_at(board, enemy) < rank_at(board, square) || is_undefended(board, square))
}

/// Whether the piece on `square`, whose side is to move, is in danger wherever it goes. A pawn or a
/// pinned piece is not called trapped.
pub(super) fn is_trapped(position: &Chess, square: Square) -> bool {
    let board = position.board();
    let side = position.turn();
    let mut flights = position.legal_moves().into_iter().filter(|mv| mv.from() == Some(square));
    let mut enemies = attackers(board, square, !side).into_iter();
    let is_pinned = enemies.any(|it| behind(board, it, square) == board.king_of(side));
    rank_at(board, square) > 0
        && !position.is_check()
        && !is_pinned
        && is_in_danger(board, square)
        && flights.all(|mv| loses_material(position, mv))
}

/// The next piece past `through`, on the line from the slider on `from` which attacks it.
pub(super) fn behind(board: &Board, from: Square, through: Square) -> Option<Square> {
    let slider = board.piece_at(from).filter(|_| board.sliders().contains(from))?;
    let seen = attacks::attacks(from, slider, board.occupied().without(through));
    (seen & !board.attacks_from(from) & board.occupied()).first()
}

/// Whether the exchange that `mv` invites costs more than it wins.
pub(crate) fn loses_material(position: &Chess, mv: Move) -> bool {
    exchange_gain(position, mv) < -1.0
}

/// The capture that wins most for the side to move, if any wins.
pub(super) fn winning_capture(position: &Chess) -> Option<Move> {
    let gains = position.capture_moves().into_iter().map(|mv| (exchange_gain(position, mv), mv));
    gains.filter(|&(gain, _)| gain > 0.5).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, mv)| mv)
}

pub(super) fn listed(mut names: Vec<String>) -> String {
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
