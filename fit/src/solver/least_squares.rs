//! Exact least squares for the narrow sets, by linfa-linear.
//!
//! It is given only the independent columns, since it fails on the others. An L2 penalty is one
//! more row for each weight.

use linfa::Dataset;
use linfa::traits::Fit;
use linfa_linear::LinearRegression;
use ndarray::{Array1, Array2, ShapeBuilder};

use super::error::FitError;
use super::objective::{Objective, rms_error};

/// linfa holds every row in memory, and works on one thread. Its work is the rows times the square
/// of the columns, and beyond this much the streaming solver reaches the same minimum sooner.
const MAX_WORK: usize = 16_000_000;

pub(super) fn is_small_enough(objective: &Objective<'_>) -> bool {
    let width = objective.design.basis.width();
    (objective.rows.len() + width).saturating_mul(width * width) <= MAX_WORK
}

/// Moves the `moving` weights to the minimum of a linear objective.
pub(super) fn solve(
    objective: &Objective<'_>,
    moving: &[usize],
    weights: &mut [f64],
    on_step: &dyn Fn(f64),
) -> Result<(), FitError> {
    let &Objective { design, ridge, centre, .. } = objective;
    on_step(rms_error(design, objective.rows.clone(), weights));
    if moving.is_empty() {
        return Ok(());
    }
    let height = objective.rows.len() + moving.len();
    let mut columns = Array2::<f64>::zeros((height, moving.len()).f());
    let mut residuals = Vec::with_capacity(height);
    let mut values = vec![0.0; weights.len()];
    design.for_each(objective.rows.clone(), |row| {
        values.fill(0.0);
        row.add_to(&mut values, 1.0);
        for (column, &weight) in moving.iter().enumerate() {
            columns[[residuals.len(), column]] = values[weight];
        }
        residuals.push(row.target - row.dot(weights));
    });
    for (column, &weight) in moving.iter().enumerate() {
        columns[[residuals.len(), column]] = ridge.sqrt();
        residuals.push(ridge.sqrt() * (centre[weight] - weights[weight]));
    }
    let rows = Dataset::new(columns, Array1::from(residuals));
    let fitted = LinearRegression::new().with_intercept(false).fit(&rows);
    for (&weight, step) in moving.iter().zip(fitted.map_err(FitError::solver)?.params()) {
        weights[weight] += step;
    }
    on_step(rms_error(design, objective.rows.clone(), weights));
    Ok(())
}
