//! The stages of a fit: rough weights, the choice of the ridge, and the final weights.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use elbowroom_features::Detail;

use super::census::{Census, category_of};
use super::curvature::Curvature;
use super::descent::{Limits, descend};
use super::design::{Design, Row};
use super::objective::{self, Objective};
use super::penalty::Penalty;
use super::preconditioner::Preconditioner;
use super::uncertainty::Influence;
use super::{FitError, Settings, Stage, holds, least_squares, ridge_path};
use crate::assessment::{Loss, RidgeTrial};
use crate::dataset::leading_games;

/// The share of the training games on which the ridge is chosen.
const VALIDATION: f64 = 0.1;
/// The best ridge hardly changes with more rows than this, so the search for it uses no more.
const PATH_ROWS: usize = 1_500_000;
/// The rows behind the curvature of the pilot fit, and the range for the real one.
const PILOT_SAMPLE: usize = 16_000;
const SAMPLE: Range<usize> = 48_000..400_000;
/// Between those, the real curvature comes from one row in this many.
const SAMPLE_STRIDE: usize = 12;

const PILOT_LIMITS: Limits = Limits { tolerance: 3e-3, iterations: 12 };
const PATH_TOLERANCE: f64 = 2e-5;
const WIDE_TOLERANCE: f64 = 1e-6;
const NARROW_TOLERANCE: f64 = 1e-12;

/// Gets the stage, and the training error after each step.
pub(super) type Progress<'a> = &'a dyn Fn(Stage, Option<f64>);

/// A fit at its minimum. Weights are in centipawns.
pub(super) struct Solution {
    pub(super) weights: Vec<f64>,
    pub(super) converged: bool,
    pub(super) ridge: f64,
    pub(super) ridge_path: Vec<RidgeTrial>,
    /// The number of leading rows on which the ridge was chosen.
    pub(super) validation: usize,
    curvature: Curvature,
}

pub(super) struct Fitter<'a> {
    design: &'a Design<'a>,
    settings: &'a Settings,
    progress: Progress<'a>,
    pub(super) census: Census,
    /// The starting weights, which the ridge pulls towards.
    centre: Vec<f64>,
    /// The weights that are neither held nor unseen.
    pub(super) free: Vec<bool>,
    penalty: Penalty,
    pub(super) loss_curve: RefCell<Vec<f64>>,
    /// The number of stages in the loss curve, each of which begins with its starting error.
    pub(super) stages: Cell<usize>,
}

impl<'a> Fitter<'a> {
    pub(super) fn new(
        design: &'a Design<'a>,
        settings: &'a Settings,
        progress: Progress<'a>,
    ) -> Result<Self, FitError> {
        let (centre, mut free) = holds::starting_point(settings)?;
        let census = Census::take(design);
        let seen: Vec<_> = census.terms.iter().map(|&count| count > 0).collect();
        for (weight, free) in free.iter_mut().enumerate() {
            *free &= seen[weight / design.features.phases()];
        }
        let penalty = Penalty::new(design.features, &seen);
        let (loss_curve, stages) = Default::default();
        Ok(Self { design, settings, progress, census, centre, free, penalty, loss_curve, stages })
    }

    pub(super) fn solve(&self) -> Result<Solution, FitError> {
        let (design, rows) = (self.design, self.design.records.len());
        let chooses = self.settings.ridge.is_none() && !design.is_narrow();
        let validation = if chooses { leading_games(design.records, VALIDATION) } else { 0 };
        let validation = validation.min(PATH_ROWS);
        let early_rows = validation..rows.min(validation + PATH_ROWS);
        let usual = if design.is_narrow() { 0.0 } else { ridge_path::FIRST_RIDGE };
        let mut ridge = self.settings.ridge.unwrap_or(usual);
        let mut weights = self.centre.clone();

        // The logistic curvature depends on the weights, so a wide set finds rough ones first.
        if design.response.loss == Loss::Logistic && !design.is_narrow() {
            (self.progress)(Stage::Pilot, None);
            let flat = Curvature::measure(design, PILOT_SAMPLE, |_| 1.0);
            let objective = self.objective(early_rows.clone(), ridge);
            self.minimise(Stage::Pilot, &objective, &flat, &self.free, &mut weights)?;
        }
        let sample = (rows / SAMPLE_STRIDE).clamp(SAMPLE.start, SAMPLE.end);
        let curvature = Curvature::measure(design, sample, gauss_newton(design, &weights));

        let mut ridge_path = Vec::new();
        if validation > 0 {
            let mut best = (f64::INFINITY, weights.clone());
            (ridge, ridge_path) = ridge_path::choose(|ridge| {
                let (objective, mut trial) =
                    (self.objective(early_rows.clone(), ridge), best.1.clone());
                self.minimise(Stage::Ridge(ridge), &objective, &curvature, &self.free, &mut trial)?;
                let error = objective::error(design, 0..validation, &trial);
                if error < best.0 {
                    best = (error, trial);
                }
                Ok(error)
            })?;
            weights = best.1;
        }
        let objective = self.objective(design.all(), ridge);
        let converged =
            self.minimise(Stage::Final, &objective, &curvature, &self.free, &mut weights)?;
        Ok(Solution { weights, converged, ridge, ridge_path, validation, curvature })
    }

    /// The weights that do best when those of one category are zero.
    pub(super) fn without(&self, category: usize, from: &Solution) -> Result<Vec<f64>, FitError> {
        let features = self.design.features;
        let (mut weights, mut free) = (from.weights.clone(), self.free.clone());
        let mut centre = self.centre.clone();
        for weight in 0..weights.len() {
            if category_of(&features.terms()[weight / features.phases()]) == Some(category) {
                (weights[weight], centre[weight], free[weight]) = (0.0, 0.0, false);
            }
        }
        let stage = Stage::Ablation(super::census::category_name(category));
        let objective =
            Objective { centre: &centre, ..self.objective(self.design.all(), from.ridge) };
        self.minimise(stage, &objective, &from.curvature, &free, &mut weights)?;
        Ok(weights)
    }

    /// How each game moves the weights.
    pub(super) fn influence(&self, solution: &Solution) -> Influence {
        let (design, weights) = (self.design, &solution.weights);
        let objective = self.objective(design.all(), solution.ridge);
        let mut inverse = self.preconditioner(&objective, &solution.curvature, &self.free);
        if design.is_narrow() && design.response.loss == Loss::Logistic {
            // The model is never exactly right, so the misses add to the true curvature. On a
            // handful of rows they can also bend it the wrong way.
            let exact = Curvature::measure(design, 0, |row| {
                let miss = design.response.miss(row.dot(weights), row.target);
                miss.slope * miss.slope + miss.size * miss.bend
            });
            let exact = self.preconditioner(&objective, &exact, &self.free);
            if exact.stuck() != inverse.stuck() {
                return Influence::unknown(weights.len());
            }
            inverse = exact;
        }
        Influence::measure(design, weights, &inverse)
    }

    /// The free plain weights that are linear combinations of earlier ones.
    pub(super) fn collinear(&self, solution: &Solution) -> Vec<usize> {
        /// A term with fewer occurrences in the sample may be collinear there by chance.
        const COMMON: u64 = 50;
        let (features, rows) = (self.design.features, self.design.records.len() as u64);
        let sampled = solution.curvature.rows as u64;
        let trusted = |term: usize| {
            features.terms()[term].detail == Detail::Plain
                && (sampled == rows || self.census.terms[term] * sampled >= COMMON * rows)
        };
        let candidates: Vec<_> =
            (0..self.free.len()).map(|w| self.free[w] && trusted(w / features.phases())).collect();
        solution.curvature.dependent(&candidates)
    }

    fn objective(&self, rows: Range<usize>, ridge: f64) -> Objective<'_> {
        Objective { design: self.design, rows, penalty: &self.penalty, ridge, centre: &self.centre }
    }

    fn preconditioner(
        &self,
        objective: &Objective<'_>,
        curvature: &Curvature,
        free: &[bool],
    ) -> Preconditioner {
        Preconditioner::new(curvature, objective.rows.len(), &self.penalty, objective.ridge, free)
    }

    /// Runs one stage, and tells whether it converged.
    fn minimise(
        &self,
        stage: Stage,
        objective: &Objective<'_>,
        curvature: &Curvature,
        free: &[bool],
        weights: &mut Vec<f64>,
    ) -> Result<bool, FitError> {
        (self.progress)(stage, None);
        let preconditioner = self.preconditioner(objective, curvature, free);
        let recorded = !matches!(stage, Stage::Ablation(_));
        self.stages.update(|stages| stages + usize::from(recorded));
        let on_step = |error| {
            (self.progress)(stage, Some(error));
            if recorded {
                self.loss_curve.borrow_mut().push(error);
            }
        };
        if self.design.is_narrow() && self.design.response.loss == Loss::Linear {
            least_squares::solve(objective, curvature, &preconditioner, weights, &on_step)?;
            return Ok(true);
        }
        let within = |tolerance| Limits { tolerance, iterations: self.settings.max_iterations };
        let limits = match stage {
            _ if self.design.is_narrow() => within(NARROW_TOLERANCE),
            Stage::Pilot => PILOT_LIMITS,
            Stage::Final => within(WIDE_TOLERANCE),
            _ => within(PATH_TOLERANCE),
        };
        descend(objective, &preconditioner, limits, weights, &on_step)
    }
}

/// A row's share of the curvature at `weights`, leaving out the part that its miss adds.
fn gauss_newton(design: &Design<'_>, weights: &[f64]) -> impl Fn(&Row<'_>) -> f64 {
    let response = design.response;
    move |row| response.miss(row.dot(weights), row.target).slope.powi(2)
}
