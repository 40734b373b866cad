//! A piece's worth, square by square.

use super::meaning;
use crate::{Category, Model, PieceWorth, SquareWorth};
use shakmaty::Square;

/// A remainder of fewer centipawns than this comes only from the order of the sums.
const NOTHING: f64 = 1e-7;

/// A square that a piece earns on, and what it is to that piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Target {
    /// Its kind.
    pub category: Category,
    /// The turns that the piece needs to get there: 0 for its own square.
    pub turns: u8,
    /// Which square it is.
    pub square: Square,
}

/// A piece's squares by category and turns. If its model has worth that sits on no square, that
/// comes last, so the list always adds up to the piece's worth.
pub fn listed_squares(piece: &PieceWorth, squares: &[SquareWorth]) -> Vec<(Option<Target>, f64)> {
    let own = squares.iter().filter(|at| at.piece == piece.square);
    let target =
        |at: &SquareWorth| Target { category: at.category, turns: at.turns, square: at.square };
    let mut list: Vec<_> = own.map(|at| (Some(target(at)), at.worth)).collect();
    list.sort_by_key(|&(target, _)| target);
    let rest = piece.parts.iter().sum::<f64>() - list.iter().map(|(_, worth)| worth).sum::<f64>();
    list.extend((rest.abs() > NOTHING).then_some((None, rest)));
    list
}

/// The words for a model's categories. Where it counts every square that a piece can get to in
/// time, its x-rays are "later" squares.
#[derive(Clone, Copy, Debug)]
pub struct Wording {
    has_later: bool,
}

impl Wording {
    /// Those for `model`.
    pub fn of(model: &Model) -> Self {
        Self { has_later: model.features().keeps_rule() }
    }

    /// One word, for a column.
    pub fn name(self, category: Category) -> &'static str {
        if self.is_later(category) { "later" } else { category.name() }
    }

    /// A few words, for a legend.
    pub fn caption(self, category: Category) -> &'static str {
        match category {
            Category::Own => "Own squares",
            Category::Empty => "Empty squares",
            Category::Teammate => "Teammates defended",
            Category::Opponent => "Opponents attacked",
            Category::Xray if self.has_later => "Squares reached later",
            Category::Xray => "X-rays through a piece",
            Category::Dominated => "Squares the enemy dominates",
        }
    }

    /// A definition.
    pub fn meaning(self, category: Category) -> &'static str {
        let later = "a square that a piece can get to in two turns or more";
        if self.is_later(category) { later } else { meaning(category) }
    }

    fn is_later(self, category: Category) -> bool {
        self.has_later && category == Category::Xray
    }
}
