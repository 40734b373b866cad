//! A quadratic model of the loss, and its exact minimum under linear constraints.
//!
//! The model's inverse Hessian H starts as a preconditioner's, and gets a BFGS update from each
//! pass over the rows.

use ndarray::{Array1, Array2, Axis, aview1};

use super::combination::total;
use super::constraints::{Constraint, Kind, normals};
use super::multipliers::{self, TOLERANCE};
use super::preconditioner::Preconditioner;

pub(super) fn slice(vector: &Array1<f64>) -> &[f64] {
    vector.as_slice().expect("an owned vector is contiguous")
}

/// A BFGS update of the inverse Hessian H.
pub(super) struct Update {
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
    pub(super) fn new(
        step: Array1<f64>,
        change: &Array1<f64>,
        expected_step: Array1<f64>,
    ) -> Option<Self> {
        let rho = step.dot(change).recip();
        let square = rho + rho * rho * expected_step.dot(change);
        (rho > 0.0 && square.is_finite()).then_some(Self { step, expected_step, rho, square })
    }

    /// Brings `product`, which is H times some vector, up to date. `dot` multiplies by that vector.
    pub(super) fn apply(&self, dot: impl Fn(&Array1<f64>) -> f64, product: &mut Array1<f64>) {
        let along = dot(&self.step);
        let expected = dot(&self.expected_step);
        product.scaled_add(self.square * along - self.rho * expected, &self.step);
        product.scaled_add(-self.rho * along, &self.expected_step);
    }
}

pub(super) struct QuadraticModel {
    preconditioner: Preconditioner,
    pub(super) constraints: Vec<Constraint>,
    /// One for each constraint, from the last step.
    pub(super) multipliers: Vec<f64>,
    updates: Vec<Update>,
    /// The constraints that have been in the way so far, each with H times its normal.
    working: Vec<(usize, Array1<f64>)>,
}

impl QuadraticModel {
    pub(super) fn new(preconditioner: Preconditioner, constraints: Vec<Constraint>) -> Self {
        let multipliers = vec![0.0; constraints.len()];
        Self { preconditioner, constraints, multipliers, updates: Vec::new(), working: Vec::new() }
    }

    /// H times a gradient.
    pub(super) fn divide(&self, gradient: &[f64]) -> Array1<f64> {
        let gradient = aview1(gradient);
        let solved = self.preconditioner.solve(gradient.insert_axis(Axis(0)));
        let mut product = solved.row(0).to_owned();
        for update in &self.updates {
            update.apply(|v| v.dot(&gradient), &mut product);
        }
        product
    }

    pub(super) fn add(&mut self, update: Update) {
        for (index, product) in &mut self.working {
            update.apply(|v| total(&self.constraints[*index].combination, slice(v)), product);
        }
        self.updates.push(update);
    }

    /// The feasible point that is nearest to `target`, in the metric of the Hessian.
    pub(super) fn nearest_feasible(&mut self, target: &Array1<f64>) -> Array1<f64> {
        loop {
            let working = &self.working;
            let size = self.working.len();
            let constraint = |row: usize| &self.constraints[working[row].0];
            let value = |row: usize, vector| total(&constraint(row).combination, slice(vector));
            let gram = Array2::from_shape_fn((size, size), |(i, j)| value(i, &working[j].1));
            let slack = Array1::from_shape_fn(size, |row| value(row, target));
            let signed: Vec<_> = (0..size).map(|row| constraint(row).kind == Kind::Tie).collect();
            let mut found = working.iter().map(|&(index, _)| self.multipliers[index]).collect();
            multipliers::solve(&gram, &slack, &signed, &mut found);

            let mut point = target.clone();
            for ((index, product), multiplier) in working.iter().zip(found) {
                self.multipliers[*index] = multiplier;
                point.scaled_add(multiplier, product);
            }
            let is_new = |&index: &usize| working.iter().all(|&(known, _)| known != index);
            let is_broken =
                |&index: &usize| self.constraints[index].violation(slice(&point)) > TOLERANCE;
            let newcomers: Vec<_> =
                (0..self.constraints.len()).filter(is_broken).filter(is_new).collect();
            if newcomers.is_empty() {
                return point;
            }
            self.enlist(newcomers, target.len());
        }
    }

    fn enlist(&mut self, newcomers: Vec<usize>, width: usize) {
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
