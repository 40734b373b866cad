//! Standard errors clustered by game: the sandwich estimate of Liang and Zeger (1986).
//!
//! A cluster's influence is the Newton step that its rows alone ask for. Games are independent, so
//! the variance of any function of the weights is the sum of the squared influences on it.

use ndarray::{Array1, Array2, Axis};
use rayon::prelude::*;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::cholesky::inverse_factor;
use super::constraints::{Constraint, normals};
use super::design::Design;
use super::preconditioner::Preconditioner;
use crate::dataset::game_runs;

/// Past these numbers of games, several games share a cluster. The estimate stays unbiased, and
/// with 200 clusters a standard error is itself uncertain by 5%.
const NARROW_CLUSTERS: usize = 50_000;
const WIDE_CLUSTERS: usize = 200;
/// The most clusters times weights.
const MOST_STEPS: usize = 4_000_000;

/// A 95% interval in the model's units, clustered by game.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Interval {
    /// The standard error.
    pub standard_error: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// The interval around a `value` on which independent clusters have the influences `steps`.
    pub(crate) fn clustered(value: f64, steps: &Array1<f64>) -> Option<Self> {
        Self::with_quantile(value, steps, t_quantile(steps.len())?)
    }

    fn with_quantile(value: f64, steps: &Array1<f64>, t_quantile: f64) -> Option<Self> {
        let clusters = steps.len() as f64;
        let standard_error = (steps.dot(steps) * clusters / (clusters - 1.0)).sqrt();
        let margin = t_quantile * standard_error;
        let low = value - margin;
        let high = value + margin;
        standard_error.is_finite().then_some(Self { standard_error, low, high })
    }
}

/// Student's t at 97.5%. There is none with fewer than two clusters.
fn t_quantile(clusters: usize) -> Option<f64> {
    // The quantile has settled by then, and is slow to find beyond.
    let degrees_of_freedom = clusters.min(10_000) as f64 - 1.0;
    Some(StudentsT::new(0.0, 1.0, degrees_of_freedom).ok()?.inverse_cdf(0.975))
}

pub(crate) struct Influence {
    /// A row for each weight and a column for each cluster.
    steps: Array2<f64>,
    t_quantile: Option<f64>,
}

impl Influence {
    pub(crate) fn unknown(weights: usize) -> Self {
        Self { steps: Array2::zeros((weights, 0)), t_quantile: None }
    }

    pub(super) fn measure(
        design: &Design<'_>,
        weights: &[f64],
        inverse: &Preconditioner,
        binding: &[&Constraint],
    ) -> Self {
        let limit = if design.basis.is_narrow() {
            NARROW_CLUSTERS.min(MOST_STEPS / weights.len())
        } else {
            WIDE_CLUSTERS
        };
        let clusters = game_runs(design.records, limit);
        let mut gradients = vec![0.0; clusters.len() * weights.len()];
        gradients.par_chunks_mut(weights.len()).zip(&clusters).for_each(|(gradient, rows)| {
            design.residuals(rows.clone(), weights, gradient);
        });
        let mut gradients = Array2::from_shape_vec((clusters.len(), weights.len()), gradients)
            .expect("there is one gradient for each cluster");
        // Under a ridge the gradients sum to its pull, which is no part of their scatter.
        gradients -= &(gradients.sum_axis(Axis(0)) / clusters.len() as f64);
        let mut whitened = inverse.whiten(gradients.view());
        if !binding.is_empty() {
            // No step may cross a constraint that binds.
            let normals = inverse.whiten(normals(binding, weights.len()).view());
            let factor = inverse_factor(normals.dot(&normals.t()));
            let across = whitened.dot(&normals.t()).dot(&factor.t()).dot(&factor);
            whitened -= &across.dot(&normals);
        }
        let steps = inverse.to_weights(whitened.view());
        let t_quantile = t_quantile(clusters.len());
        Self { steps: steps.t().as_standard_layout().into_owned(), t_quantile }
    }

    /// Each cluster's influence on a weighted sum of the weights.
    pub(crate) fn on(&self, combination: &[(usize, f64)]) -> Array1<f64> {
        let mut sum = Array1::zeros(self.steps.ncols());
        for &(weight, share) in combination {
            sum.scaled_add(share, &self.steps.row(weight));
        }
        sum
    }

    /// The interval around a `value` on which the clusters have the influences `steps`.
    pub(crate) fn interval(&self, value: f64, steps: &Array1<f64>) -> Option<Interval> {
        Interval::with_quantile(value, steps, self.t_quantile?)
    }
}
