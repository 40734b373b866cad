//! Pins, and their grades.

use shakmaty::{Board, Color, Role, Square, attacks};

use super::cost::{actual_cost, membership, nominal};

/// The degree above which a relative pin is strong.
const STRONG: f64 = 0.2;

/// How much a pin binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PinGrade {
    /// A degree of at most 0.2.
    Weak,
    /// A degree above 0.2.
    Strong,
    /// The piece behind is the king.
    Absolute,
}

impl PinGrade {
    /// `weak`, `strong` or `absolute`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Weak => "weak",
            Self::Strong => "strong",
            Self::Absolute => "absolute",
        }
    }
}

/// A piece that cannot leave a line without exposing a dearer one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pin {
    /// The pinned piece.
    pub square: Square,
    /// The pinned piece's side.
    pub side: Color,
    /// The bishop, rook or queen that pins.
    pub attacker: Square,
    /// The piece that would be exposed.
    pub behind: Square,
    /// The grade.
    pub grade: PinGrade,
    /// 1 for an absolute pin. Otherwise the membership of the actual cost of the piece behind,
    /// less that of the pinned piece, and at least 0.
    pub degree: f64,
}

/// The pins on the pieces of `side`, strongest first.
pub fn pins(board: &Board, side: Color) -> Vec<Pin> {
    let own = board.by_color(side);
    let mut found = Vec::new();
    for attacker in board.sliders() & board.by_color(!side) {
        let Some(slider) = board.piece_at(attacker) else { continue };
        let seen = attacks::attacks(attacker, slider, board.occupied());
        let fronts = seen & own & !board.kings();
        let hidden = attacks::attacks(attacker, slider, board.occupied() & !fronts) & !seen;
        found.extend((hidden & own & !board.pawns()).into_iter().filter_map(|behind| {
            let square = (attacks::between(attacker, behind) & fronts).first()?;
            let (grade, degree) = judge(board, attacker, square, behind)?;
            Some(Pin { square, side, attacker, behind, grade, degree })
        }));
    }
    found.sort_by(|a, b| b.degree.total_cmp(&a.degree).then(a.square.cmp(&b.square)));
    found
}

/// The grade and degree of three pieces in a line, if they make a pin.
fn judge(
    board: &Board,
    attacker: Square,
    front: Square,
    behind: Square,
) -> Option<(PinGrade, f64)> {
    let exposed = board.piece_at(behind)?;
    if exposed.role == Role::King {
        return Some((PinGrade::Absolute, 1.0));
    }
    let worth = |square| Some((nominal(board.role_at(square)?), actual_cost(board, square)));
    let front_worth = worth(front)?;
    let behind_worth = worth(behind)?;
    let guards = board.attacks_to(behind, exposed.color, board.occupied().without(front));
    let worth_taking =
        guards.without(front).is_empty() || behind_worth.0 > nominal(board.role_at(attacker)?);
    if behind_worth <= front_worth || !worth_taking {
        return None;
    }
    let degree = (membership(behind_worth.1) - membership(front_worth.1)).max(0.0);
    Some((if degree > STRONG { PinGrade::Strong } else { PinGrade::Weak }, degree))
}
