//! Minimises an objective under linear constraints, which argmin's L-BFGS cannot do.
//!
//! This is sequential quadratic programming. Each step goes towards the constrained minimum of a
//! [`QuadraticModel`], so every point visited is feasible.

use ndarray::{Array1, aview1};

use super::constraints::snap;
use super::descent::Limits;
use super::error::FitError;
use super::multipliers::TOLERANCE;
use super::objective::{Evaluation, Objective};
use super::quadratic::{QuadraticModel, Update, slice};

/// Constraints that no step brings within this many centipawns contradict each other.
const CONTRADICTION: f64 = 1e-3;
/// After this many steps in a row that do not lower the cost, only rounding is left.
const MOST_FAILURES: i32 = 30;
/// A step has overshot when the least cost is before this share of it.
const OVERSHOT: f64 = 0.8;
/// The loss is quadratic along a step when a parabola misses it by less than this share.
const PARABOLIC: f64 = 0.01;

struct Point {
    weights: Array1<f64>,
    evaluation: Evaluation,
    /// The gradient, divided by the model's Hessian.
    newton: Array1<f64>,
    /// Whether the evaluation is an interpolation, and not a pass over the rows.
    interpolated: bool,
}

impl Point {
    fn visit(
        weights: Array1<f64>,
        objective: &Objective<'_>,
        model: &QuadraticModel,
    ) -> Result<Self, FitError> {
        let evaluation = objective.evaluate(slice(&weights));
        if !evaluation.cost.is_finite() {
            return Err(FitError::solver("the loss is not finite"));
        }
        Ok(Self {
            weights,
            newton: model.divide(&evaluation.gradient),
            evaluation,
            interpolated: false,
        })
    }

    fn slope(&self, step: &Array1<f64>) -> f64 {
        step.dot(&aview1(&self.evaluation.gradient))
    }

    /// The lowest point on the way to `end`, if that overshot and the loss between them is
    /// quadratic. This is an exact line search which costs no pass over the rows.
    fn lowest_before(&self, end: &Self) -> Option<Self> {
        let step = &end.weights - &self.weights;
        let from = &self.evaluation;
        let to = &end.evaluation;
        let slope = self.slope(&step);
        let curvature = end.slope(&step) - self.slope(&step);
        let share = -slope / curvature;
        let misfit = to.cost - from.cost - slope - curvature / 2.0;
        let between = |from: f64, to: f64| from + share * (to - from);
        (share > 0.0 && share < OVERSHOT && misfit.abs() < PARABOLIC * curvature).then(|| Self {
            weights: &self.weights + step * share,
            evaluation: Evaluation {
                cost: from.cost + slope * share / 2.0,
                error: from.error,
                gradient: from
                    .gradient
                    .iter()
                    .zip(&to.gradient)
                    .map(|(&a, &b)| between(a, b))
                    .collect(),
            },
            newton: &self.newton + (&end.newton - &self.newton) * share,
            interpolated: true,
        })
    }
}

/// As [`minimise`](super::descent::minimise), within the constraints of `model`, which learns from
/// each step.
pub(super) fn descend(
    objective: &Objective<'_>,
    model: &mut QuadraticModel,
    limits: Limits,
    weights: &mut Vec<f64>,
    on_step: &dyn Fn(f64),
) -> Result<bool, FitError> {
    let mut here = Point::visit(feasible(weights, model)?, objective, model)?;
    on_step(here.evaluation.error);
    let mut converged = false;
    let mut failures = 0;
    for iteration in 0..=limits.iterations {
        let mut step = model.nearest_feasible(&(&here.weights - &here.newton)) - &here.weights;
        // A centipawn for each row keeps the tolerance above rounding when the fit is perfect.
        let cost = here.evaluation.cost.max(objective.rows.len() as f64);
        let is_negligible = -here.slope(&step) <= 2.0 * limits.tolerance * cost;
        if is_negligible && here.interpolated {
            here = Point::visit(here.weights, objective, model)?;
            continue;
        } else if is_negligible {
            // Only a whole step ends exactly on the bounds.
            here.weights += &step;
            converged = true;
            break;
        } else if iteration == limits.iterations || failures > MOST_FAILURES {
            break;
        }
        // After one failure, the update alone has shortened the step.
        step *= 0.5_f64.powi((failures - 1).max(0));
        let mut there = Point::visit(&here.weights + &step, objective, model)?;
        let change = &aview1(&there.evaluation.gradient) - &aview1(&here.evaluation.gradient);
        if let Some(update) = Update::new(step, &change, &there.newton - &here.newton) {
            for Point { evaluation, newton, .. } in [&mut here, &mut there] {
                update.apply(|vector| vector.dot(&aview1(&evaluation.gradient)), newton);
            }
            model.add(update);
        }
        if let Some(mut lowest) = here.lowest_before(&there) {
            lowest.evaluation.error =
                objective.error_within(lowest.evaluation.cost, slice(&lowest.weights));
            there = lowest;
        }
        if there.evaluation.cost < here.evaluation.cost {
            on_step(there.evaluation.error);
            here = there;
            failures = 0;
        } else {
            if here.interpolated {
                here = Point::visit(here.weights, objective, model)?;
            }
            failures += 1;
        }
    }
    *weights = here.weights.to_vec();
    snap(&model.constraints, weights);
    Ok(converged)
}

fn feasible(weights: &[f64], model: &mut QuadraticModel) -> Result<Array1<f64>, FitError> {
    let breaks = |model: &QuadraticModel, weights: &[f64], by: f64| {
        model.constraints.iter().any(|constraint| constraint.violation(weights) > by)
    };
    let mut point = aview1(weights).to_owned();
    if breaks(model, weights, TOLERANCE) {
        point = model.nearest_feasible(&point);
    }
    if breaks(model, slice(&point), CONTRADICTION) {
        return Err(FitError::Settings("no weights satisfy the holds, ties and bounds".into()));
    }
    Ok(point)
}
