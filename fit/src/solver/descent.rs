//! Minimises an objective with argmin's L-BFGS, in a preconditioner's whitened variables.

use std::cell::RefCell;

use argmin::core::{CostFunction, Error, Executor, Gradient};
use argmin::solver::linesearch::MoreThuenteLineSearch;
use argmin::solver::quasinewton::LBFGS;
use ndarray::{Axis, aview1};

use super::error::FitError;
use super::objective::Objective;
use super::preconditioner::Preconditioner;

/// The steps that L-BFGS remembers. They cost little beside a pass over the rows.
const HISTORY: usize = 40;

/// When to stop.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// The share of the cost that a further Newton step may still promise to remove.
    pub(crate) tolerance: f64,
    pub(crate) iterations: u64,
}

/// A cost, with a change of variables after which its Hessian is near the identity.
pub(crate) trait Problem {
    fn rows(&self) -> f64;
    /// The change of the weights that the variables stand for.
    fn step(&self, variables: &[f64]) -> Vec<f64>;
    fn slope(&self, weights: &[f64]) -> Slope;
}

pub(crate) struct Slope {
    pub(crate) cost: f64,
    /// The training error, with no penalty.
    pub(crate) error: f64,
    /// By the variables.
    pub(crate) gradient: Vec<f64>,
}

impl Problem for (&Objective<'_>, &Preconditioner) {
    fn rows(&self) -> f64 {
        self.0.rows.len() as f64
    }

    fn step(&self, variables: &[f64]) -> Vec<f64> {
        self.1.to_weights(aview1(variables).insert_axis(Axis(0))).into_iter().collect()
    }

    fn slope(&self, weights: &[f64]) -> Slope {
        let evaluation = self.0.evaluate(weights);
        let gradient = self.1.whiten(aview1(&evaluation.gradient).insert_axis(Axis(0)));
        Slope {
            cost: evaluation.cost,
            error: evaluation.error,
            gradient: gradient.into_iter().collect(),
        }
    }
}

/// Moves `weights` to the minimum, and tells whether the tolerance was reached. `on_step` gets the
/// training error at the start and after each improvement.
pub(crate) fn minimise(
    objective: &dyn Problem,
    limits: Limits,
    weights: &mut Vec<f64>,
    on_step: &dyn Fn(f64),
) -> Result<bool, FitError> {
    let last = RefCell::default();
    let best = RefCell::default();
    let problem = Whitened { objective, start: weights, on_step, last: &last, best: &best };
    let origin = vec![0.0; weights.len()];
    // A centipawn for each row keeps the tolerance above rounding when the fit is perfect.
    let cost = problem.visit(&origin).cost.max(objective.rows());
    let gradient_limit = (2.0 * limits.tolerance * cost).sqrt();
    let run = || {
        let solver = LBFGS::new(MoreThuenteLineSearch::new(), HISTORY)
            .with_tolerance_grad(gradient_limit)?
            .with_tolerance_cost(f64::MIN_POSITIVE)?;
        Executor::new(problem, solver)
            .configure(|state| state.param(origin).max_iters(limits.iterations))
            .run()
    };
    run().map_err(FitError::solver)?;
    let best = best.into_inner().ok_or_else(|| FitError::solver("no finite loss"))?;
    *weights = best.weights;
    Ok(best.gradient.iter().map(|slope| slope * slope).sum::<f64>().sqrt() <= gradient_limit)
}

#[derive(Clone)]
struct Point {
    variables: Vec<f64>,
    weights: Vec<f64>,
    cost: f64,
    gradient: Vec<f64>,
}

/// The objective as a function of the whitened variables, which are zero at `start`.
struct Whitened<'a> {
    objective: &'a dyn Problem,
    start: &'a [f64],
    on_step: &'a dyn Fn(f64),
    /// argmin asks for the cost and the gradient separately, and one pass gives both.
    last: &'a RefCell<Option<Point>>,
    best: &'a RefCell<Option<Point>>,
}

impl Whitened<'_> {
    fn visit(&self, variables: &[f64]) -> Point {
        if let Some(last) = self.last.borrow().as_ref().filter(|last| last.variables == variables) {
            return last.clone();
        }
        let step = self.objective.step(variables);
        let weights: Vec<_> = self.start.iter().zip(&step).map(|(w, step)| w + step).collect();
        let Slope { cost, error, gradient } = self.objective.slope(&weights);
        let point = Point { variables: variables.to_vec(), weights, cost, gradient };
        if point.cost < self.best.borrow().as_ref().map_or(f64::INFINITY, |best| best.cost) {
            (self.on_step)(error);
            self.best.replace(Some(point.clone()));
        }
        self.last.replace(Some(point.clone()));
        point
    }
}

impl CostFunction for Whitened<'_> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, variables: &Vec<f64>) -> Result<f64, Error> {
        let cost = self.visit(variables).cost;
        if cost.is_finite() { Ok(cost) } else { Err(Error::msg("the loss is not finite")) }
    }
}

impl Gradient for Whitened<'_> {
    type Param = Vec<f64>;
    type Gradient = Vec<f64>;

    fn gradient(&self, variables: &Vec<f64>) -> Result<Vec<f64>, Error> {
        Ok(self.visit(variables).gradient)
    }
}
