//! What a piece is worth where it stands: presence, actual cost and membership.

use std::cmp::Ordering;

use shakmaty::{Board, Role, Square};

use super::moves;

/// The degree above which a square is weak.
pub(super) const WEAK: f64 = 0.7;
/// The degree above which a square is very weak.
pub(super) const VERY_WEAK: f64 = 0.9;
/// The top of the scale of costs, and the exponent of the membership function.
const QUEEN: i32 = 9;

/// The paper's nominal cost in pawns. The king has none, and outranks everything.
pub(crate) fn nominal(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => QUEEN,
        Role::King => 100,
    }
}

/// The most squares that a piece can move to: for a pawn, two pushes and two captures.
fn most_squares(role: Role) -> u32 {
    match role {
        Role::Pawn => 4,
        Role::Knight | Role::King => 8,
        Role::Bishop => 13,
        Role::Rook => 14,
        Role::Queen => 27,
    }
}

/// The squares that the piece on `square` can move to, pins aside, as a share of the most that
/// its kind can have. An empty square has no presence.
pub fn presence(board: &Board, square: Square) -> f64 {
    board.role_at(square).map_or(0.0, |role| {
        moves::reach(board, square).count() as f64 / f64::from(most_squares(role))
    })
}

/// Nominal cost times presence, in pawns. A king, like an empty square, costs nothing.
pub fn actual_cost(board: &Board, square: Square) -> f64 {
    match board.role_at(square) {
        None | Some(Role::King) => 0.0,
        Some(role) => f64::from(nominal(role)) * presence(board, square),
    }
}

/// Maps a cost in pawns to a degree: 1 / (1 + (|u − 9| / 9)⁹).
pub fn membership(cost: f64) -> f64 {
    let top = f64::from(QUEEN);
    1.0 / (1.0 + ((cost - top).abs() / top).powi(QUEEN))
}

/// The degree of a real gain. It counts as at least a pawn, since a piece with no moves has an
/// actual cost of nothing and is still worth winning, and as at most a queen, where the
/// membership function turns down again.
pub(super) fn degree_of_gain(gain: f64) -> f64 {
    membership(gain.clamp(1.0, f64::from(QUEEN)))
}

/// How the conditions for an empty square compare two pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Costs {
    /// By nominal cost, so that a knight on an outpost is no dearer than one at home.
    #[default]
    Nominal,
    /// By actual cost, to the paper's letter.
    Actual,
}

impl Costs {
    /// Orders the pieces on two squares by cost.
    pub(super) fn compare(self, board: &Board, a: Square, b: Square) -> Ordering {
        match self {
            Self::Nominal => board.role_at(a).map(nominal).cmp(&board.role_at(b).map(nominal)),
            Self::Actual => actual_cost(board, a).total_cmp(&actual_cost(board, b)),
        }
    }
}
