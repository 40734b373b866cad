//! The quantity that a fit minimises: half the squared residuals plus half the L2 penalty.

use std::ops::Range;

use super::design::{Design, sum_chunks};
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
        let response = self.design.response;
        let width = weights.len();
        let mut gradient = sum_chunks(self.rows.clone(), width + 1, |part, sums| {
            sums[width] = self.design.residuals(part, weights, &mut sums[..width]);
        });
        let squares = gradient.remove(width);
        let (penalty, slopes) = self.penalty_at(weights);
        for (sum, slope) in gradient.iter_mut().zip(slopes) {
            *sum += self.ridge * slope;
        }
        let cost = squares / 2.0 + penalty;
        Evaluation { cost, error: response.error(squares, self.rows.len()), gradient }
    }

    /// The root-mean-square error of `weights`, given their `cost`.
    pub(super) fn error_within(&self, cost: f64, weights: &[f64]) -> f64 {
        let squares = 2.0 * (cost - self.penalty_at(weights).0);
        self.design.response.error(squares.max(0.0), self.rows.len())
    }

    /// The penalty's part of the cost, and its gradient for a ridge of 1.
    fn penalty_at(&self, weights: &[f64]) -> (f64, Vec<f64>) {
        let distances: Vec<_> = weights.iter().zip(self.centre).map(|(w, c)| w - c).collect();
        let slopes = self.penalty.gradient(&distances);
        let product: f64 = slopes.iter().zip(distances).map(|(slope, d)| slope * d).sum();
        (self.ridge * product / 2.0, slopes)
    }
}

/// The root-mean-square error of `weights` on some rows.
pub(super) fn rms_error(design: &Design<'_>, rows: Range<usize>, weights: &[f64]) -> f64 {
    let squares = sum_chunks(rows.clone(), 1, |part, sums| {
        sums[0] = design.residuals(part, weights, &mut []);
    });
    design.response.error(squares[0], rows.len())
}
