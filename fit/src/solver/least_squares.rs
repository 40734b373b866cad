//! Exact least squares for the narrow sets.
//!
//! The rows may not fit in memory, so they are streamed into the normal equations H d = −g, which
//! linfa solves. It is given only the independent columns, since it fails on the others.

use linfa::Dataset;
use linfa::traits::Fit;
use linfa_linear::LinearRegression;
use ndarray::{Axis, aview1};

use super::error::FitError;
use super::hessian::Hessian;
use super::objective::{Objective, rms_error};

/// Moves the `moving` weights to the minimum of a linear objective whose Hessian is exact.
pub(super) fn solve(
    objective: &Objective<'_>,
    hessian: &Hessian,
    moving: &[usize],
    weights: &mut [f64],
    on_step: &dyn Fn(f64),
) -> Result<(), FitError> {
    let start = objective.evaluate(weights);
    on_step(start.error);
    if moving.is_empty() {
        return Ok(());
    }
    let mut normal = hessian.core.products.clone();
    objective.penalty.add_to(&mut normal, &hessian.core.weights, objective.ridge);
    let equations = Dataset::new(
        normal.select(Axis(0), moving).select(Axis(1), moving),
        -aview1(&start.gradient).select(Axis(0), moving),
    );
    let fitted = LinearRegression::new().with_intercept(false).fit(&equations);
    for (&weight, step) in moving.iter().zip(fitted.map_err(FitError::solver)?.params()) {
        weights[weight] += step;
    }
    on_step(rms_error(objective.design, objective.rows.clone(), weights));
    Ok(())
}
