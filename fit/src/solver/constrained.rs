//! Minimises an objective under linear constraints, which argmin's L-BFGS cannot do.
//!
//! This is sequential quadratic programming. Each step is the exact constrained minimum of a
//! quadratic model, so every point visited is feasible. The model's inverse Hessian starts as the
//! preconditioner's, and gets a BFGS update from each pass over the rows.

use ndarray::{Array1, Array2, Axis, aview1};

use super::combination::total;
use super::constraints::{Constraint, Kind, normals, snap};
use super::descent::Limits;
use super::error::FitError;
use super::multipliers::{self, TOLERANCE};
use super::objective::Objective;
use super::preconditioner::Preconditioner;

/// Constraints that no step brings within this many centipawns contradict each other.
const CONTRADICTION: f64 = 1e-3;
/// After this many steps in a row that do not lower the cost, only rounding is left.
const MOST_FAILURES: i32 = 30;

/// As [`descend`](super::descent::descend), under `constraints`. `multipliers` has one for each,
/// and carries them from one call to the next.
pub(super) fn descend(
    objective: &Objective<'_>,
    preconditioner: &Preconditioner,
    (constraints, multipliers): (&[Constraint], &mut [f64]),
    limits: Limits,
    weights: &mut Vec<f64>,
    on_step: &dyn Fn(f64),
) -> Result<bool, FitError> {
    let (updates, working) = Default::default();
    let mut model = QuadraticModel { preconditioner, constraints, updates, working };
    let violation = |weights: &[f64]| {
        constraints.iter().map(|constraint| constraint.violation(weights)).fold(0.0, f64::max)
    };
    let mut point = Array1::from(weights.clone());
    if violation(weights) > TOLERANCE {
        point = model.nearest_feasible(&point, &mut vec![0.0; constraints.len()]);
        if violation(slice(&point)) > CONTRADICTION {
            return Err(FitError::Settings("no weights satisfy the holds, ties and bounds".into()));
        }
    }

    let mut here = objective.evaluate(slice(&point));
    let mut newton = model.divide(&here.gradient);
    on_step(here.error);
    // A centipawn for each row keeps the tolerance above rounding when the fit is perfect.
    let negligible = |cost: f64| 2.0 * limits.tolerance * cost.max(objective.rows.len() as f64);
    let (mut converged, mut failures) = (false, 0);
    for iteration in 0..=limits.iterations {
        let mut step = model.nearest_feasible(&(&point - &newton), multipliers) - &point;
        converged = -step.dot(&aview1(&here.gradient)) <= negligible(here.cost);
        if converged {
            point += &step;
        }
        if converged || iteration == limits.iterations || failures > MOST_FAILURES {
            break;
        }
        // After one failure, the update alone has shortened the step.
        step *= 0.5_f64.powi((failures - 1).max(0));
        let trial = &point + &step;
        let there = objective.evaluate(slice(&trial));
        if !there.cost.is_finite() {
            return Err(FitError::solver("the loss is not finite"));
        }
        let mut next_newton = model.divide(&there.gradient);
        let change = &aview1(&there.gradient) - &aview1(&here.gradient);
        if let Some(update) = Update::new(step, &change, &next_newton - &newton) {
            update.apply(|v| v.dot(&aview1(&here.gradient)), &mut newton);
            update.apply(|v| v.dot(&aview1(&there.gradient)), &mut next_newton);
            model.add(update);
        }
        if there.cost < here.cost {
            on_step(there.error);
            (point, here, newton, failures) = (trial, there, next_newton, 0);
        } else {
            failures += 1;
        }
    }
    *weights = point.to_vec();
    snap(constraints, weights);
    Ok(converged)
}

fn slice(vector: &Array1<f64>) -> &[f64] {
    vector.as_slice().expect("an owned vector is contiguous")
}

/// A BFGS update of the inverse Hessian H.
struct Update {
    step: Array1<f64>,
    /// H times the change in the gradient, before the update.
    expected_step: Array1<f64>,
    /// The reciprocal of the curvature along the step.
    rho: f64,
    /// The coefficient of the step's outer product with itself.
    square: f64,
}

impl Update {
    /// There is none where the loss is not convex along the step.
    fn new(step: Array1<f64>, change: &Array1<f64>, expected_step: Array1<f64>) -> Option<Self> {
        let rho = step.dot(change).recip();
        let square = rho + rho * rho * expected_step.dot(change);
        (rho > 0.0 && square.is_finite()).then_some(Self { step, expected_step, rho, square })
    }

    /// Brings `product`, which is H times some vector, up to date. `dot` multiplies by that vector.
    fn apply(&self, dot: impl Fn(&Array1<f64>) -> f64, product: &mut Array1<f64>) {
        let (along, expected) = (dot(&self.step), dot(&self.expected_step));
        product.scaled_add(self.square * along - self.rho * expected, &self.step);
        product.scaled_add(-self.rho * along, &self.expected_step);
    }
}

struct QuadraticModel<'a> {
    preconditioner: &'a Preconditioner,
    constraints: &'a [Constraint],
    updates: Vec<Update>,
    /// The constraints that have been in the way so far, each with H times its normal.
    working: Vec<(usize, Array1<f64>)>,
}

impl QuadraticModel<'_> {
    /// H times a gradient.
    fn divide(&self, gradient: &[f64]) -> Array1<f64> {
        let gradient = aview1(gradient);
        let solved = self.preconditioner.solve(gradient.insert_axis(Axis(0)));
        let mut product = solved.row(0).to_owned();
        for update in &self.updates {
            update.apply(|v| v.dot(&gradient), &mut product);
        }
        product
    }

    fn add(&mut self, update: Update) {
        for (index, product) in &mut self.working {
            update.apply(|v| total(&self.constraints[*index].combination, slice(v)), product);
        }
        self.updates.push(update);
    }

    /// The feasible point that is nearest to `target`, in the metric of the Hessian.
    fn nearest_feasible(&mut self, target: &Array1<f64>, multipliers: &mut [f64]) -> Array1<f64> {
        let mut wanted: Vec<_> = multipliers.iter().map(|&multiplier| multiplier != 0.0).collect();
        loop {
            self.enlist(&wanted, target.len());
            let (working, size) = (&self.working, self.working.len());
            let constraint = |row: usize| &self.constraints[working[row].0];
            let value = |row: usize, vector| total(&constraint(row).combination, slice(vector));
            let gram = Array2::from_shape_fn((size, size), |(i, j)| value(i, &working[j].1));
            let slack = Array1::from_shape_fn(size, |row| value(row, target));
            let signed: Vec<_> = (0..size).map(|row| constraint(row).kind == Kind::Tie).collect();
            let mut found = working.iter().map(|&(index, _)| multipliers[index]).collect();
            multipliers::solve(&gram, &slack, &signed, &mut found);

            let mut point = target.clone();
            for ((index, product), multiplier) in working.iter().zip(found) {
                multipliers[*index] = multiplier;
                point.scaled_add(multiplier, product);
            }
            let broken = |constraint: &Constraint| constraint.violation(slice(&point)) > TOLERANCE;
            wanted = self.constraints.iter().map(broken).collect();
            if self.newcomers(&wanted).is_empty() {
                return point;
            }
        }
    }

    fn newcomers(&self, wanted: &[bool]) -> Vec<usize> {
        let is_new = |index: usize| self.working.iter().all(|&(known, _)| known != index);
        (0..wanted.len()).filter(|&index| wanted[index] && is_new(index)).collect()
    }

    fn enlist(&mut self, wanted: &[bool], width: usize) {
        let newcomers = self.newcomers(wanted);
        if newcomers.is_empty() {
            return;
        }
        let constraints: Vec<_> = newcomers.iter().map(|&index| &self.constraints[index]).collect();
        let products = self.preconditioner.solve(normals(&constraints, width).view());
        for ((index, constraint), row) in
            newcomers.into_iter().zip(constraints).zip(products.rows())
        {
            let mut product = row.to_owned();
            for update in &self.updates {
                update.apply(|v| total(&constraint.combination, slice(v)), &mut product);
            }
            self.working.push((index, product));
        }
    }
}
