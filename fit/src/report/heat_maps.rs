//! What the large sets pay for each square of the board.
//!
//! Boards are seen from the reaching side, mirrored so that the enemy king is on files e to h (the
//! side's own king, for the groups about its shelter). Both boards of a group share one colour
//! scale. The corrections for nearness to a king come on top and are not drawn.

use elbowroom_features::{Detail, Model};
use elbowroom_pages::diagram::{Diagram, Hue};
use elbowroom_pages::page::signed;
use minijinja::{Value, context};
use shakmaty::{Board, Square};

use crate::assessment::Assessment;

const PHASES: [&str; 2] = ["opening", "ending"];
/// The strongest colour that black figures can still be read on.
const DEEPEST: f64 = 0.7;

/// A board for each phase, for every group of terms that is split by target square.
pub(super) fn all(model: &Model, assessment: &Assessment) -> Vec<Value> {
    let features = model.features();
    let mut groups: Vec<(&str, Vec<(Square, usize)>)> = Vec::new();
    for (index, term) in features.terms().iter().enumerate() {
        let Detail::Square(square) = term.detail else { continue };
        let first_weight = index * features.phases();
        if assessment.weights.get(first_weight).is_some_and(|worth| worth.occurrences == 0) {
            continue;
        }
        match groups.last_mut() {
            Some((group, squares)) if *group == term.group => squares.push((square, first_weight)),
            _ => groups.push((&term.group, vec![(square, first_weight)])),
        }
    }

    let draw = |(group, squares): (&str, Vec<(Square, usize)>)| {
        let centipawns = |weight: usize| model.weights()[weight] * model.centipawns_per_unit();
        let weights = squares.iter().flat_map(|&(_, first)| first..first + features.phases());
        let largest = weights.map(|weight| centipawns(weight).abs()).fold(0.0, f64::max);
        let board = |(phase, name): (usize, &str)| {
            let values = squares.iter().map(|&(square, first)| (square, centipawns(first + phase)));
            board(&format!("{group}, {name}"), values, largest)
        };
        let phases = PHASES.into_iter().take(features.phases()).enumerate();
        (largest > 0.0).then(|| context! { group, boards => phases.map(board).collect::<Vec<_>>() })
    };
    groups.into_iter().filter_map(draw).collect()
}

/// A board with a figure on each of some squares, whose colour is deepest at `largest`.
pub(super) fn board(
    title: &str,
    values: impl Iterator<Item = (Square, f64)>,
    largest: f64,
) -> String {
    let mut diagram = Diagram::new(&Board::empty());
    diagram.title(title);
    for (square, value) in values {
        let hue = if value < 0.0 { Hue::Red } else { Hue::Blue };
        diagram.fill(square, hue, DEEPEST * value.abs() / largest);
        diagram.label(square, &signed(value, usize::from(largest < 20.0)));
    }
    diagram.to_svg()
}
