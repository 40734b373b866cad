//! The feasible region: which weights may move, and within which constraints.

use std::cell::RefCell;

use super::basis::Basis;
use super::constraints::{Constraint, bounds};
use super::exposure::Exposure;
use super::quadratic::QuadraticModel;
use super::{order, ties};

/// A model still serves when the rows and the ridge have changed by less than these factors.
const ROWS_FACTOR: f64 = 1.3;
const RIDGE_FACTOR: f64 = 5.0;

/// A model, with the objective that it was made for.
pub(super) struct Learnt {
    pub(super) model: QuadraticModel,
    pub(super) rows: usize,
    pub(super) ridge: f64,
}

impl Learnt {
    pub(super) fn serves(&self, rows: usize, ridge: f64) -> bool {
        let is_near = |a: f64, b: f64, factor: f64| a <= b * factor && b <= a * factor;
        is_near(self.rows as f64, rows as f64, ROWS_FACTOR)
            && is_near(self.ridge, ridge, RIDGE_FACTOR)
    }
}

pub(crate) struct Region {
    /// The weights that are neither held nor unseen.
    pub(crate) free: Vec<bool>,
    /// The classes of equal weights.
    pub(super) ties: Vec<Vec<usize>>,
    pub(super) constraints: Vec<Constraint>,
    /// What the last descent within the constraints learnt.
    pub(super) learnt: RefCell<Option<Learnt>>,
}

impl Region {
    pub(super) fn new(
        basis: Basis<'_>,
        exposure: &Exposure,
        free: Vec<bool>,
        ties: Vec<Vec<usize>>,
    ) -> Self {
        let mut constraints = bounds(basis, exposure, &free);
        constraints.extend(order::constraints(basis, &free));
        constraints.extend(ties.iter().flat_map(|class| ties::constraints(class)));
        Self { free, ties, constraints, learnt: RefCell::default() }
    }
}
