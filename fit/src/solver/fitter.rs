//! The stages of a fit: rough weights, the choice of the ridge, and the final weights.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use elbowroom_features::Detail;

use super::constraints::{Constraint, bounds};
use super::descent::{Limits, descend};
use super::design::{Design, Observation};
use super::error::FitError;
use super::exposure::Exposure;
use super::hessian::Hessian;
use super::objective::{Objective, rms_error};
use super::occurrences::{Occurrences, category_name, category_of};
use super::penalty::Penalty;
use super::preconditioner::Preconditioner;
use super::response::Loss;
use super::ridge_path::{self, RidgeTrial};
use super::settings::Settings;
use super::uncertainty::Influence;
use super::{constrained, holds, least_squares};
use crate::dataset::leading_games;

/// The share of the training games on which the ridge is chosen.
const VALIDATION: f64 = 0.1;
/// The best ridge hardly changes with more rows than this, so the search for it uses no more.
const PATH_ROWS: usize = 1_500_000;
/// The rows behind the Hessian of the pilot fit, and the range for the real one.
const PILOT_SAMPLE: usize = 16_000;
const SAMPLE: Range<usize> = 48_000..400_000;
/// Between those, the real Hessian comes from one row in this many.
const SAMPLE_STRIDE: usize = 12;

/// Under constraints it matters which of some collinear weights moves, so none may be passed over.
const DIAGONAL_LOADING: f64 = 1e-8;

const PILOT_LIMITS: Limits = Limits { tolerance: 3e-3, iterations: 12 };
const PATH_TOLERANCE: f64 = 2e-5;
const WIDE_TOLERANCE: f64 = 1e-6;
const NARROW_TOLERANCE: f64 = 1e-12;

/// What a fit is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stage {
    /// Counting each position's terms.
    Counting,
    /// Finding rough weights.
    Pilot,
    /// Trying this strength of the ridge.
    Ridge(f64),
    /// Finding the final weights.
    Final,
    /// Working out the intervals and the held-out error.
    Assessing,
    /// Fitting again without this category.
    Ablation(&'static str),
}

/// Gets the stage, and the training error after each step.
pub(crate) type Progress<'a> = &'a dyn Fn(Stage, Option<f64>);

/// A fit at its minimum. Weights are in centipawns.
pub(crate) struct Solution {
    pub(crate) weights: Vec<f64>,
    pub(crate) converged: bool,
    pub(crate) ridge: f64,
    pub(crate) ridge_path: Vec<RidgeTrial>,
    /// The number of leading rows on which the ridge was chosen.
    pub(crate) validation: usize,
    hessian: Hessian,
}

pub(crate) struct Fitter<'a> {
    design: &'a Design<'a>,
    settings: &'a Settings,
    progress: Progress<'a>,
    pub(crate) occurrences: Occurrences,
    /// The starting weights, which the penalty shrinks towards.
    centre: Vec<f64>,
    pub(crate) exposure: Exposure,
    pub(crate) held: Vec<bool>,
    /// The weights that are neither held nor unseen.
    pub(crate) free: Vec<bool>,
    penalty: Penalty,
    pub(super) constraints: Vec<Constraint>,
    /// One for each constraint, from the last stage.
    pub(super) multipliers: RefCell<Vec<f64>>,
    pub(crate) loss_curve: RefCell<Vec<f64>>,
    /// The number of stages in the loss curve, each of which begins with its starting error.
    pub(crate) stages: Cell<usize>,
}

impl<'a> Fitter<'a> {
    pub(crate) fn new(
        design: &'a Design<'a>,
        settings: &'a Settings,
        progress: Progress<'a>,
    ) -> Result<Self, FitError> {
        let (centre, mut free) =
            holds::starting_point(settings.features, settings.start.as_ref(), &settings.holds)?;
        let held = free.iter().map(|free| !free).collect();
        let occurrences = Occurrences::count(design);
        let seen: Vec<_> = occurrences.terms.iter().map(|&count| count > 0).collect();
        for (weight, free) in free.iter_mut().enumerate() {
            *free &= seen[weight / design.features.phases()];
        }
        let penalty = Penalty::new(design.features, &seen);
        let exposure = Exposure::measure(design.features, design.records);
        let constraints = bounds(design.features, &exposure, &free);
        let multipliers = RefCell::new(vec![0.0; constraints.len()]);
        let (loss_curve, stages) = Default::default();
        Ok(Self {
            design,
            settings,
            progress,
            occurrences,
            centre,
            exposure,
            held,
            free,
            penalty,
            constraints,
            multipliers,
            loss_curve,
            stages,
        })
    }

    pub(crate) fn solve(&self) -> Result<Solution, FitError> {
        let (design, rows) = (self.design, self.design.records.len());
        let chooses = self.settings.ridge.is_none() && !design.is_narrow();
        let validation = if chooses { leading_games(design.records, VALIDATION) } else { 0 };
        let validation = validation.min(PATH_ROWS);
        let early_rows = validation..rows.min(validation + PATH_ROWS);
        let usual = if design.is_narrow() { 0.0 } else { ridge_path::FIRST_RIDGE };
        let mut ridge = self.settings.ridge.unwrap_or(usual);
        let mut weights = self.centre.clone();

        // The logistic Hessian depends on the weights, so a wide set finds rough ones first.
        if design.response.loss == Loss::Logistic && !design.is_narrow() {
            (self.progress)(Stage::Pilot, None);
            let flat = Hessian::measure(design, PILOT_SAMPLE, |_| 1.0);
            let objective = self.objective(early_rows.clone(), ridge);
            self.minimise(Stage::Pilot, &objective, &flat, &self.free, &mut weights)?;
        }
        let sample = (rows / SAMPLE_STRIDE).clamp(SAMPLE.start, SAMPLE.end);
        let hessian = Hessian::measure(design, sample, gauss_newton(design, &weights));

        let mut ridge_path = Vec::new();
        if validation > 0 {
            let mut best = (f64::INFINITY, weights.clone());
            (ridge, ridge_path) = ridge_path::choose(|ridge| {
                let (objective, mut trial) =
                    (self.objective(early_rows.clone(), ridge), best.1.clone());
                self.minimise(Stage::Ridge(ridge), &objective, &hessian, &self.free, &mut trial)?;
                let error = rms_error(design, 0..validation, &trial);
                if error < best.0 {
                    best = (error, trial);
                }
                Ok(error)
            })?;
            weights = best.1;
        }
        let objective = self.objective(design.all(), ridge);
        let converged =
            self.minimise(Stage::Final, &objective, &hessian, &self.free, &mut weights)?;
        Ok(Solution { weights, converged, ridge, ridge_path, validation, hessian })
    }

    /// The weights that do best when those of one category are zero.
    pub(crate) fn without(&self, category: usize, from: &Solution) -> Result<Vec<f64>, FitError> {
        let features = self.design.features;
        let (mut weights, mut free) = (from.weights.clone(), self.free.clone());
        let mut centre = self.centre.clone();
        for weight in 0..weights.len() {
            if category_of(&features.terms()[weight / features.phases()]) == Some(category) {
                (weights[weight], centre[weight], free[weight]) = (0.0, 0.0, false);
            }
        }
        let stage = Stage::Ablation(category_name(category));
        let objective =
            Objective { centre: &centre, ..self.objective(self.design.all(), from.ridge) };
        self.minimise(stage, &objective, &from.hessian, &free, &mut weights)?;
        Ok(weights)
    }

    /// How each game moves the weights.
    pub(crate) fn influence(&self, solution: &Solution) -> Influence {
        let (design, weights) = (self.design, &solution.weights);
        let objective = self.objective(design.all(), solution.ridge);
        let mut inverse = self.preconditioner(&objective, &solution.hessian, &self.free);
        if design.is_narrow() && design.response.loss == Loss::Logistic {
            // The model is never exactly right, so the residuals add to the true Hessian. On a
            // handful of rows they can also make it indefinite.
            let exact = Hessian::measure(design, 0, |row| {
                let residual = design.response.residual(row.dot(weights), row.target);
                residual.slope * residual.slope + residual.value * residual.curvature
            });
            let exact = self.preconditioner(&objective, &exact, &self.free);
            if exact.moving() != inverse.moving() {
                return Influence::unknown(weights.len());
            }
            inverse = exact;
        }
        Influence::measure(design, weights, &inverse, &self.binding(solution))
    }

    /// The constraints that a solution touches.
    pub(crate) fn binding(&self, solution: &Solution) -> Vec<&Constraint> {
        self.constraints.iter().filter(|c| c.is_binding(&solution.weights)).collect()
    }

    /// The free plain weights that are linear combinations of earlier ones.
    pub(crate) fn collinear(&self, solution: &Solution) -> Vec<usize> {
        /// A term with fewer occurrences in the sample may be collinear there by chance.
        const COMMON: u64 = 50;
        let (features, rows) = (self.design.features, self.design.records.len() as u64);
        let sampled = solution.hessian.rows as u64;
        let trusted = |term: usize| {
            features.terms()[term].detail == Detail::Plain
                && (sampled == rows || self.occurrences.terms[term] * sampled >= COMMON * rows)
        };
        let candidates: Vec<_> =
            (0..self.free.len()).map(|w| self.free[w] && trusted(w / features.phases())).collect();
        solution.hessian.dependent(&candidates)
    }

    pub(super) fn objective(&self, rows: Range<usize>, ridge: f64) -> Objective<'_> {
        Objective { design: self.design, rows, penalty: &self.penalty, ridge, centre: &self.centre }
    }

    fn preconditioner(
        &self,
        objective: &Objective<'_>,
        hessian: &Hessian,
        free: &[bool],
    ) -> Preconditioner {
        let loading = if self.constraints.is_empty() { 0.0 } else { DIAGONAL_LOADING };
        let rows = objective.rows.len();
        Preconditioner::new(hessian, rows, &self.penalty, objective.ridge, free, loading)
    }

    /// Runs one stage, and tells whether it converged.
    fn minimise(
        &self,
        stage: Stage,
        objective: &Objective<'_>,
        hessian: &Hessian,
        free: &[bool],
        weights: &mut Vec<f64>,
    ) -> Result<bool, FitError> {
        (self.progress)(stage, None);
        let preconditioner = self.preconditioner(objective, hessian, free);
        let recorded = !matches!(stage, Stage::Ablation(_));
        self.stages.update(|stages| stages + usize::from(recorded));
        let on_step = |error| {
            (self.progress)(stage, Some(error));
            if recorded {
                self.loss_curve.borrow_mut().push(error);
            }
        };
        let unconstrained = self.constraints.is_empty();
        if unconstrained && self.design.is_narrow() && self.design.response.loss == Loss::Linear {
            least_squares::solve(objective, hessian, &preconditioner.moving(), weights, &on_step)?;
            return Ok(true);
        }
        let within = |tolerance| Limits { tolerance, iterations: self.settings.max_iterations };
        let limits = match stage {
            _ if self.design.is_narrow() => within(NARROW_TOLERANCE),
            Stage::Pilot => PILOT_LIMITS,
            Stage::Final => within(WIDE_TOLERANCE),
            _ => within(PATH_TOLERANCE),
        };
        if unconstrained {
            return descend(objective, &preconditioner, limits, weights, &on_step);
        }
        let constraints = (&self.constraints[..], &mut self.multipliers.borrow_mut()[..]);
        constrained::descend(objective, &preconditioner, constraints, limits, weights, &on_step)
    }
}

/// A row's share of the Hessian at `weights`, leaving out the part that its residual adds.
fn gauss_newton(design: &Design<'_>, weights: &[f64]) -> impl Fn(&Observation<'_>) -> f64 {
    let response = design.response;
    move |row| response.residual(row.dot(weights), row.target).slope.powi(2)
}
