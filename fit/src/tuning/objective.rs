//! The penalised error of some games, and its minimum.

use super::curvature::{Curvature, Whitening};
use super::labels::chance;
use super::layout::Layout;
use super::matrix::{Matrix, Row, Terms};
use crate::assessment::Loss;
use crate::regression::FitError;
use crate::solver::descent::{Limits, Problem, Slope, minimise};

/// How a score is set against a row's target. Errors are in the centipawns of a level position.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) loss: Loss,
    pub(super) scale: f64,
}

impl Link {
    /// The error of a score, and its slope.
    #[inline]
    pub(super) fn error(self, row: &Row, score: f64) -> (f64, f64) {
        if self.loss == Loss::Linear {
            return (score - f64::from(row.centipawns), 1.0);
        }
        let chance = chance(self.scale, score);
        ((chance - f64::from(row.target)) * 4.0 / self.scale, 4.0 * chance * (1.0 - chance))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Objective<'a> {
    pub(super) matrix: &'a Matrix,
    pub(super) layout: &'a Layout,
    pub(super) link: Link,
    /// The games whose rows count.
    pub(super) games: &'a [bool],
    /// What multiplies each weight's penalty.
    pub(super) sizes: &'a [f64],
}

impl Objective<'_> {
    /// The mean squared error, and the number of rows.
    pub(super) fn error(&self, weights: &[f64]) -> (f64, f64) {
        let pairs = self.layout.pairs(weights);
        let add = |sums: &mut [f64; 2], row: &Row, terms: Terms<'_>| {
            *sums =
                [sums[0] + self.link.error(row, terms.score(row, &pairs)).0.powi(2), sums[1] + 1.0];
        };
        let parts = self.matrix.pass(self.games, || [0.0; 2], add);
        let [squares, rows] = [0, 1].map(|at| parts.iter().map(|sums| sums[at]).sum::<f64>());
        (squares / rows, rows)
    }

    /// Half the sum of the squared errors, and its gradient.
    fn evaluate(&self, weights: &[f64]) -> (f64, Vec<f64>) {
        let pairs = self.layout.pairs(weights);
        let add = |(squares, slopes): &mut (f64, Vec<[f64; 2]>), row: &Row, terms: Terms<'_>| {
            let (error, slope) = self.link.error(row, terms.score(row, &pairs));
            let pull = row.shares().map(|share| share * error * slope);
            *squares += error * error;
            terms.each(|column, value| {
                let sums = &mut slopes[column];
                *sums = [sums[0] + value * pull[0], sums[1] + value * pull[1]];
            });
        };
        let mut gradient = vec![0.0; weights.len()];
        let mut cost = 0.0;
        for (squares, slopes) in
            self.matrix.pass(self.games, || (0.0, vec![[0.0; 2]; pairs.len()]), add)
        {
            cost += squares / 2.0;
            for (column, pair) in slopes.into_iter().enumerate() {
                self.layout.each_weight(column, pair, |weight, slope| gradient[weight] += slope);
            }
        }
        (cost, gradient)
    }

    /// Moves `weights` to the minimum under the penalty `ridge`, and tells whether it got there.
    pub(super) fn descend(
        &self,
        curvature: &Curvature,
        ridge: f64,
        limits: Limits,
        weights: &mut Vec<f64>,
    ) -> Result<bool, FitError> {
        let whitening = curvature.whitening(ridge, self.sizes);
        minimise(
            &Penalised { objective: self, ridge, whitening, rows: curvature.rows },
            limits,
            weights,
            &|_| {},
        )
    }
}

struct Penalised<'a> {
    objective: &'a Objective<'a>,
    ridge: f64,
    whitening: Whitening<'a>,
    rows: f64,
}

impl Problem for Penalised<'_> {
    fn rows(&self) -> f64 {
        self.rows
    }

    fn step(&self, variables: &[f64]) -> Vec<f64> {
        self.whitening.to_weights(variables)
    }

    fn slope(&self, weights: &[f64]) -> Slope {
        let Objective { layout, sizes, .. } = self.objective;
        let (error, mut gradient) = self.objective.evaluate(weights);
        let mut cost = error;
        for (weight, slope) in gradient.iter_mut().enumerate() {
            let change = weights[weight] - layout.start[weight];
            *slope += self.ridge * sizes[weight] * change;
            cost += self.ridge * sizes[weight] * change * change / 2.0;
        }
        Slope { cost, error, gradient: self.whitening.whiten(&gradient) }
    }
}
