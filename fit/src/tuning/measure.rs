//! The errors of weights on some games.

use std::collections::HashMap;

use ndarray::Array1;
use serde::Serialize;

use super::arrays::Indexed;
use super::labels::chance;
use super::matrix::{Matrix, Row, Terms};
use super::objective::Objective;
use crate::assessment::Difference;
use crate::assessment::paired::r2_of_games;

/// How well some weights predict the labels.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Errors {
    /// The games that were measured.
    pub games: u64,
    /// Their rows.
    pub positions: u64,
    /// In win probability.
    pub mean_squared_error: f64,
    /// The same. `None` when the labels do not vary.
    pub r2_probability: Option<f64>,
    /// In centipawns, where rows have scores.
    pub mean_absolute_error: Option<f64>,
    /// Each game's sums of squares: of the errors, and of the targets about their mean.
    #[serde(skip)]
    squares: [Array1<f64>; 2],
    /// The errors' variance by games, over what independent rows would give.
    #[serde(skip)]
    pub(super) design_effect: f64,
    /// Of the predictions with the targets.
    #[serde(skip)]
    pub(super) covariance: f64,
}

impl Errors {
    pub(super) fn of(matrix: &Matrix, games: &[bool], pairs: &[[f64; 2]], scale: f64) -> Self {
        let add = |runs: &mut Vec<(u32, [f64; 8])>, row: &Row, terms: Terms<'_>| {
            let score = terms.score(row, pairs);
            let target = f64::from(row.target);
            let error = chance(scale, score) - target;
            let miss = (score - f64::from(row.centipawns)).abs();
            let scored = if miss.is_nan() { [0.0; 2] } else { [1.0, miss] };
            let values = [
                1.0,
                target,
                target * target,
                error,
                error * error,
                error * target,
                scored[0],
                scored[1],
            ];
            match runs.last_mut() {
                Some((game, sums)) if *game == row.game => {
                    *sums = std::array::from_fn(|at| sums[at] + values[at]);
                }
                _ => runs.push((row.game, values)),
            }
        };
        let mut by_game = vec![[0.0; 8]; games.len()];
        for (game, values) in matrix.pass(games, Vec::new, add).into_iter().flatten() {
            let sums = &mut by_game[game as usize];
            *sums = std::array::from_fn(|at| sums[at] + values[at]);
        }
        by_game.retain(|sums| sums[0] > 0.0);
        let [rows, targets, target_squares, errors, squares, products, scored, misses]: [Array1<
            f64,
        >;
            8] = std::array::from_fn(|at| by_game.iter().map(|sums| sums[at]).collect());
        let mean = targets.sum() / rows.sum();
        let total = target_squares - 2.0 * mean * targets + mean * mean * &rows;
        Self {
            games: by_game.len() as u64,
            positions: rows.sum() as u64,
            mean_squared_error: squares.sum() / rows.sum(),
            r2_probability: (total.sum() > 1e-12 * rows.sum())
                .then(|| 1.0 - squares.sum() / total.sum()),
            mean_absolute_error: (scored.sum() > 0.0).then(|| misses.sum() / scored.sum()),
            design_effect: (errors.dot(&errors) / squares.sum()).max(1.0),
            covariance: (products.sum() - mean * errors.sum() + total.sum()) / rows.sum(),
            squares: [squares, total],
        }
    }

    /// Its R² less that of `other`, which is of the same games.
    pub fn less(&self, other: &Self) -> Option<Difference> {
        self.r2_probability?;
        Some(r2_of_games(&self.squares[1], [&self.squares[0], &other.squares[0]]).1)
    }
}

/// The terms and whole arrays without which the mean squared error would rise by less than the
/// share `least`, though the other weights stay as they are.
pub(super) fn droppable(
    objective: &Objective<'_>,
    weights: &[f64],
    least: f64,
    is_judged: impl Fn(usize) -> bool,
) -> Vec<String> {
    let Objective { matrix, layout, link, games, .. } = *objective;
    let (names, group_of) = arrays(matrix);
    let pairs = layout.pairs(weights);
    let start = || (0.0, vec![0.0; names.len()], vec![0.0; names.len()], Vec::new());
    let add = |(squares, rises, worths, met): &mut (f64, Vec<f64>, Vec<f64>, Vec<usize>),
               row: &Row,
               terms: Terms<'_>| {
        let score = terms.score(row, &pairs);
        let square = link.error(row, score).0.powi(2);
        let shares = row.shares();
        *squares += square;
        terms.each(|column, value| {
            worths[group_of[column]] +=
                value * (shares[0] * pairs[column][0] + shares[1] * pairs[column][1]);
            met.push(group_of[column]);
        });
        for group in met.drain(..) {
            let worth = std::mem::take(&mut worths[group]);
            if worth != 0.0 {
                rises[group] += link.error(row, score - worth).0.powi(2) - square;
            }
        }
    };
    let parts = matrix.pass(games, start, add);
    let squares: f64 = parts.iter().map(|part| part.0).sum();
    let mut judged = vec![false; names.len()];
    for (own, &group) in layout.of_column.iter().zip(&group_of) {
        judged[group] |= own.clone().any(&is_judged);
    }
    let is_idle = |&group: &usize| {
        judged[group] && parts.iter().map(|part| part.1[group]).sum::<f64>() < least * squares
    };
    (0..names.len()).filter(is_idle).map(|group| names[group].clone()).collect()
}

/// The names of the arrays and of the terms that are in none, and each column's place among them.
fn arrays(matrix: &Matrix) -> (Vec<String>, Vec<usize>) {
    let mut names = Vec::new();
    let mut places = HashMap::new();
    let mut place = |name| {
        let array = Indexed::parse(name).array;
        *places.entry(array).or_insert_with(|| {
            names.push(array.to_owned());
            names.len() - 1
        })
    };
    let group_of = matrix.names.iter().map(|name| place(name.as_str())).collect();
    (names, group_of)
}
