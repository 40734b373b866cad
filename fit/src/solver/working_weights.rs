//! Each row's share of the Hessian.

use super::design::{Design, Observation};
use crate::dataset::systematic_sample;

/// Predictions are less extreme than their labels, by about this factor.
const SHRINKAGE: f64 = 0.85;
const SAMPLE: usize = 5000;

/// The share at `weights`, leaving out the part that the residual adds.
pub(super) fn gauss_newton(
    design: &Design<'_>,
    weights: &[f64],
) -> impl Fn(&Observation<'_>) -> f64 {
    let response = design.response;
    move |row| response.residual(row.dot(weights), row.target).slope.powi(2)
}

/// A guess at the share under the logistic loss, before there are any weights.
pub(super) fn at_label(row: &Observation<'_>) -> f64 {
    let [win, loss] = [row.target, 1.0 - row.target].map(|chance| chance.powf(SHRINKAGE));
    (4.0 * win * loss / (win + loss).powi(2)).powi(2)
}

/// The factor that brings [`at_label`] to the mean of [`gauss_newton`].
pub(super) fn label_correction(design: &Design<'_>, weights: &[f64]) -> f64 {
    let records = systematic_sample(design.records, SAMPLE);
    let found = gauss_newton(design, weights);
    let mut sums = [f64::MIN_POSITIVE; 2];
    design.unchained(&records).for_each(0..records.len(), |row| {
        sums = [sums[0] + found(row), sums[1] + at_label(row)];
    });
    sums[0] / sums[1]
}
