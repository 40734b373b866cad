//! Material on the usual scale.

use shakmaty::{Board, Color};

/// In pawns, at Shannon's 1, 3, 3, 5 and 9.
pub(crate) fn material(board: &Board, side: Color) -> i32 {
    let men = board.material_side(side).map(i32::from);
    men.pawn + 3 * (men.knight + men.bishop) + 5 * men.rook + 9 * men.queen
}
