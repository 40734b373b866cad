//! The L2 penalty: a quadratic cost dᵀQd on the weights' distance d from where they started.
//!
//! It is scaled so that a ridge of 1 weighs as much as one level position.

use std::collections::HashMap;

use elbowroom_features::Detail;
use ndarray::Array2;

use super::basis::Basis;

// The shares of the penalty in a set with two phases.

/// A plain term carries material-sized weights, and is shrunk only when it is rare.
const PLAIN: f64 = 0.05;
/// On what a factor adds to the square that has most of it.
const FACTOR: f64 = 0.5;
const NEAR_KING: f64 = 4.0;
const SQUARE: f64 = 0.5;
/// On the difference between the corrections of two squares that share a side.
const NEIGHBOURS: f64 = 1.5;
/// The correlation expected between a term's weights in the opening and in the ending.
const PHASE_CORRELATION: f64 = 0.5;

/// The entries of Q. An entry may be listed more than once.
#[derive(Default)]
pub(super) struct Penalty(Vec<(usize, usize, f64)>);

impl Penalty {
    /// `seen` tells which terms occur in the data. Beside a set with two phases, a table's own
    /// columns are not penalised, since their scale is unknown.
    pub(super) fn new(basis: Basis<'_>, seen: &[bool]) -> Self {
        let terms = basis.terms();
        if basis.is_narrow() {
            return Self((0..basis.width()).map(|weight| (weight, weight, 1.0)).collect());
        }
        let mut penalty = Self::default();
        let mut squares = HashMap::new();
        for (index, term) in terms.iter().enumerate().filter(|&(index, _)| seen[index]) {
            match term.detail {
                Detail::Plain => penalty.tie(index, index, PLAIN),
                Detail::Factor(most) => penalty.tie(index, index, FACTOR * f64::from(most).powi(2)),
                Detail::NearKing => penalty.tie(index, index, NEAR_KING),
                Detail::Square(square) => {
                    penalty.tie(index, index, SQUARE);
                    squares.insert((&term.group, square), index);
                    let beside = [-8, -1, 1, 8]
                        .into_iter()
                        .filter_map(|step| square.offset(step))
                        .filter(|&other| square.distance(other) == 1);
                    for &other in beside.filter_map(|other| squares.get(&(&term.group, other))) {
                        penalty.tie(index, index, NEIGHBOURS);
                        penalty.tie(other, other, NEIGHBOURS);
                        penalty.tie(index, other, -NEIGHBOURS);
                        penalty.tie(other, index, -NEIGHBOURS);
                    }
                }
            }
        }
        penalty
    }

    /// Adds the entries between the two phases of two terms.
    fn tie(&mut self, first: usize, second: usize, strength: f64) {
        let correlation = PHASE_CORRELATION;
        for (i, j, share) in [(0, 0, 1.0), (1, 1, 1.0), (0, 1, -correlation), (1, 0, -correlation)]
        {
            self.0.push((2 * first + i, 2 * second + j, strength * share));
        }
    }

    /// Q d.
    pub(super) fn gradient(&self, distances: &[f64]) -> Vec<f64> {
        let mut gradient = vec![0.0; distances.len()];
        for &(i, j, strength) in &self.0 {
            gradient[i] += strength * distances[j];
        }
        gradient
    }

    /// Adds `ridge` times Q to a matrix whose rows and columns stand for `weights`.
    pub(super) fn add_to(&self, matrix: &mut Array2<f64>, weights: &[usize], ridge: f64) {
        let mut places = vec![None; weights.iter().max().map_or(0, |last| last + 1)];
        for (place, &weight) in weights.iter().enumerate() {
            places[weight] = Some(place);
        }
        for &(i, j, strength) in &self.0 {
            if let (Some(&Some(i)), Some(&Some(j))) = (places.get(i), places.get(j)) {
                matrix[[i, j]] += ridge * strength;
            }
        }
    }
}
