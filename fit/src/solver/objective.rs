//! The quantity that a fit minimises: half the squared residuals plus half the L2 penalty.

use std::ops::Range;

use super::design::{Design, sum_rows};
use super::penalty::Penalty;

pub(super) struct Objective<'a> {
    pub(super) design: &'a Design<'a>,
    pub(super) rows: Range<usize>,
    pub(super) penalty: &'a Penalty,
    pub(super) ridge: f64,
    /// The weights that the penalty shrinks towards.
    pub(super) centre: &'a [f64],
}

pub(super) struct Evaluation {
    pub(super) cost: f64,
    /// The root-mean-square error, without the penalty.
    pub(super) error: f64,
    pub(super) gradient: Vec<f64>,
}

impl Objective<'_> {
    pub(super) fn evaluate(&self, weights: &[f64]) -> Evaluation {
        let (response, width) = (self.design.response, weights.len());
        let mut gradient = sum_rows(self.design, self.rows.clone(), width + 1, |row, sums| {
            let residual = response.residual(row.dot(weights), row.target);
            row.add_to(&mut sums[..width], residual.value * residual.slope);
            sums[width] += residual.value * residual.value;
        });
        let squares = gradient.remove(width);
        let distances: Vec<_> = weights.iter().zip(self.centre).map(|(w, c)| w - c).collect();
        let mut cost = squares / 2.0;
        for (index, slope) in self.penalty.gradient(&distances).into_iter().enumerate() {
            cost += self.ridge * slope * distances[index] / 2.0;
            gradient[index] += self.ridge * slope;
        }
        Evaluation { cost, error: response.error(squares, self.rows.len()), gradient }
    }
}

/// The root-mean-square error of `weights` on some rows.
pub(super) fn rms_error(design: &Design<'_>, rows: Range<usize>, weights: &[f64]) -> f64 {
    let squares = sum_rows(design, rows.clone(), 1, |row, sums| {
        sums[0] += design.response.residual(row.dot(weights), row.target).value.powi(2);
    });
    design.response.error(squares[0], rows.len())
}
