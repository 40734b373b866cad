//! Weak squares, and their grades.

use shakmaty::{Bitboard, Board, Color, Square};

use super::cost::{Costs, VERY_WEAK};
use super::invasion::{self, Invasion};
use super::{exchange, moves};

/// How weak a square is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SquareGrade {
    /// A degree above 0.7.
    Weak,
    /// A degree above 0.9.
    VeryWeak,
}

impl SquareGrade {
    /// `weak` or `very-weak`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Weak => "weak",
            Self::VeryWeak => "very-weak",
        }
    }
}

/// A square on which the attacker gains by capturing, or by moving in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeakSquare {
    /// The square.
    pub square: Square,
    /// The defender, whose weakness it is.
    pub side: Color,
    /// Membership of the fuzzy set "weak": above 0.7, and at most 1.
    pub degree: f64,
    /// The attacker's piece that makes most of the square.
    pub attacker: Square,
    /// What the piece does there, if the square is empty.
    pub(super) invasion: Option<Invasion>,
}

impl WeakSquare {
    /// Whether the attacker's move there is a check. `board` is the one on which it was found.
    pub(crate) fn gives_check(&self, board: &Board) -> bool {
        self.invasion.is_some_and(|invasion| invasion.gives_check(board))
    }

    /// The grade that the degree earns.
    pub fn grade(&self) -> SquareGrade {
        if self.degree > VERY_WEAK { SquareGrade::VeryWeak } else { SquareGrade::Weak }
    }
}

/// What to examine. A narrower scope costs less, and changes no degree but through `attackers`.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// The squares to judge.
    pub squares: Bitboard,
    /// The pieces that may capture first or move in.
    pub attackers: Bitboard,
    /// What makes one piece cheaper than another, in the conditions for an empty square.
    pub costs: Costs,
}

impl Default for Scope {
    fn default() -> Self {
        Self { squares: Bitboard::FULL, attackers: Bitboard::FULL, costs: Costs::default() }
    }
}

/// The squares that are weak for `side`, judged as if its opponent were to move, weakest first.
pub fn weak_squares(board: &Board, side: Color, scope: Scope) -> Vec<WeakSquare> {
    let mut found: Vec<WeakSquare> = Vec::new();
    let mut keep = |new: WeakSquare| match found.iter_mut().find(|old| old.square == new.square) {
        Some(old) if new.degree > old.degree => *old = new,
        Some(_) => {}
        None => found.push(new),
    };
    let targets = scope.squares & board.by_color(side) & !board.kings();
    let open = scope.squares & invasion::open_squares(board, side);
    let answers = moves::answers_to_check(board, !side);

    for attacker in scope.attackers & board.by_color(!side) {
        let mut reach = moves::reach(board, attacker) & (targets | open);
        if !board.kings().contains(attacker) {
            reach &= answers;
        }
        if reach.is_empty() {
            continue;
        }
        for square in reach & moves::freedom(board, attacker) {
            if targets.contains(square) {
                if let Some(degree) = exchange::play(board, attacker, square).gain.degree() {
                    keep(WeakSquare { square, side, degree, attacker, invasion: None });
                }
            } else if let Some(invasion) = Invasion::judge(board, attacker, square, scope.costs) {
                let degree = invasion.degree();
                keep(WeakSquare { square, side, degree, attacker, invasion: Some(invasion) });
            }
        }
    }
    found.sort_by(|a, b| b.degree.total_cmp(&a.degree).then(a.square.cmp(&b.square)));
    found
}
