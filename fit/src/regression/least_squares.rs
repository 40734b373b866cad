//! Exact least squares for the narrow sets.
//!
//! The rows are streamed into the normal equations H d = −g. With W the inverse Cholesky factor of
//! H, the small system (W H) d = −W g has the same solution as the rows themselves, and that is
//! what linfa solves. Its columns are the independent ones, since linfa fails on the others.

use linfa::Dataset;
use linfa::traits::Fit;
use linfa_linear::LinearRegression;
use ndarray::{Axis, aview1};

use super::FitError;
use super::curvature::Curvature;
use super::objective::Objective;
use super::preconditioner::Preconditioner;

/// Moves `weights` to the minimum of a linear objective whose curvature is exact.
pub(super) fn solve(
    objective: &Objective<'_>,
    curvature: &Curvature,
    factor: &Preconditioner,
    weights: &mut [f64],
    on_step: &dyn Fn(f64),
) -> Result<(), FitError> {
    let stuck = factor.stuck();
    let moving: Vec<_> = (0..weights.len()).filter(|weight| !stuck.contains(weight)).collect();
    let start = objective.evaluate(weights);
    on_step(start.error);
    if moving.is_empty() {
        return Ok(());
    }
    let mut normal = curvature.core.products.clone();
    objective.penalty.add_to(&mut normal, &curvature.core.weights, objective.ridge);
    let records = factor.to_round(normal.view()).reversed_axes();
    let targets = -factor.to_round(aview1(&start.gradient).insert_axis(Axis(0)));
    let system = Dataset::new(
        records.select(Axis(0), &moving).select(Axis(1), &moving),
        targets.row(0).select(Axis(0), &moving),
    );
    let fitted = LinearRegression::new().with_intercept(false).fit(&system);
    let fitted = fitted.map_err(|error| FitError::Solver(error.to_string()))?;
    for (&weight, step) in moving.iter().zip(fitted.params()) {
        weights[weight] += step;
    }
    on_step(super::objective::error(objective.design, objective.rows.clone(), weights));
    Ok(())
}
