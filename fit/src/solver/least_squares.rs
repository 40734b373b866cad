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
    // Columns may be on any scale, so the equations are brought to a unit diagonal.
    let normal = normal.select(Axis(0), moving).select(Axis(1), moving);
    let scales = normal.diag().mapv(|product| product.sqrt().recip());
    let equations = Dataset::new(
        normal * &scales * scales.view().insert_axis(Axis(1)),
        -aview1(&start.gradient).select(Axis(0), moving) * &scales,
    );
    let fitted = LinearRegression::new().with_intercept(false).fit(&equations);
    for (&weight, step) in moving.iter().zip(fitted.map_err(FitError::solver)?.params() * &scales) {
        weights[weight] += step;
    }
    on_step(rms_error(objective.design, objective.rows.clone(), weights));
    Ok(())
}
