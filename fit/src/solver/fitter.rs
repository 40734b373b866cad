//! The stages of a fit: rough weights, the choice of the ridge, and the final weights.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use elbowroom_features::Detail;

use super::constraints::Constraint;
use super::descent::{Limits, minimise};
use super::design::Design;
use super::error::FitError;
use super::exposure::Exposure;
use super::hessian::Hessian;
use super::objective::{Objective, rms_error};
use super::occurrences::Occurrences;
use super::penalty::Penalty;
use super::preconditioner::Preconditioner;
use super::quadratic::QuadraticModel;
use super::region::{Learnt, Region};
use super::response::Loss;
use super::ridge_path::{self, RidgeTrial};
use super::settings::Settings;
use super::stage::{Progress, Stage};
use super::uncertainty::Influence;
use super::working_weights::{at_label, gauss_newton, label_correction};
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
/// A bounded fit improves its Hessian as it goes, so it starts from a smaller sample.
const BOUNDED_SAMPLE: usize = 32_000;

/// Under constraints it matters which of some collinear weights moves, so none may be passed over.
const DIAGONAL_LOADING: f64 = 1e-8;

const PILOT_LIMITS: Limits = Limits { tolerance: 3e-3, iterations: 12 };
const PATH_TOLERANCE: f64 = 2e-5;
const BOUNDED_PATH_TOLERANCE: f64 = 1e-4;
const WIDE_TOLERANCE: f64 = 1e-6;
const NARROW_TOLERANCE: f64 = 1e-12;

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
    pub(crate) design: &'a Design<'a>,
    settings: &'a Settings,
    progress: Progress<'a>,
    pub(crate) occurrences: Occurrences,
    /// The starting weights, which the penalty shrinks towards.
    centre: Vec<f64>,
    pub(crate) exposure: Exposure,
    pub(crate) held: Vec<bool>,
    pub(crate) region: Region,
    penalty: Penalty,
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
            holds::starting_point(design.basis, settings.start.as_ref(), &settings.holds)?;
        let held = free.iter().map(|free| !free).collect();
        let occurrences = Occurrences::count(design);
        let seen: Vec<_> = occurrences.terms.iter().map(|&count| count > 0).collect();
        for (free, &count) in free.iter_mut().zip(&occurrences.weights) {
            *free &= count > 0;
        }
        let penalty = Penalty::new(design.basis, &seen);
        let exposure = Exposure::measure(design.basis.features, design.records);
        let region = Region::new(design.basis, &exposure, free, Vec::new());
        let (loss_curve, stages) = Default::default();
        Ok(Self {
            design,
            settings,
            progress,
            occurrences,
            centre,
            exposure,
            held,
            region,
            penalty,
            loss_curve,
            stages,
        })
    }

    pub(crate) fn solve(&self) -> Result<Solution, FitError> {
        let design = self.design;
        let rows = self.design.records.len();
        let chooses = self.settings.ridge.is_none() && !design.basis.is_narrow();
        let validation = if chooses { leading_games(design.records, VALIDATION) } else { 0 };
        let validation = validation.min(PATH_ROWS);
        let early_rows = validation..rows.min(validation + PATH_ROWS);
        let usual = if design.basis.is_narrow() { 0.0 } else { ridge_path::FIRST_RIDGE };
        let mut ridge = self.settings.ridge.unwrap_or(usual);
        let mut weights = self.centre.clone();

        // The logistic Hessian depends on the weights. For a set with bounds the scores stand in for
        // its predictions, and any other wide set finds rough weights first.
        let is_curved = design.response.loss == Loss::Logistic && !design.basis.is_narrow();
        let has_scores = || design.records.iter().all(|record| record.centipawns().is_some());
        let is_bounded = !self.region.constraints.is_empty();
        let by_labels =
            is_curved && is_bounded && design.response.result_share == 0.0 && has_scores();
        if is_curved && !by_labels {
            (self.progress)(Stage::Pilot, None);
            let flat = Hessian::measure(design, PILOT_SAMPLE, |_| 1.0);
            let objective = self.objective(early_rows.clone(), ridge);
            self.minimise(Stage::Pilot, &objective, &flat, &self.region, &mut weights)?;
            self.region.learnt.take();
        }
        let least = if is_bounded { BOUNDED_SAMPLE } else { SAMPLE.start };
        let sample = (rows / SAMPLE_STRIDE * least / SAMPLE.start).clamp(least, SAMPLE.end);
        let mut hessian = if by_labels {
            Hessian::measure(design, sample, at_label)
        } else {
            Hessian::measure(design, sample, gauss_newton(design, &weights))
        };

        let mut ridge_path = Vec::new();
        if validation > 0 {
            let mut best = (f64::INFINITY, weights.clone());
            (ridge, ridge_path) = ridge_path::choose(|ridge| {
                let objective = self.objective(early_rows.clone(), ridge);
                let mut trial = best.1.clone();
                self.minimise(Stage::Ridge(ridge), &objective, &hessian, &self.region, &mut trial)?;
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
            self.minimise(Stage::Final, &objective, &hessian, &self.region, &mut weights)?;
        if by_labels {
            hessian.multiply(label_correction(design, &weights));
        }
        Ok(Solution { weights, converged, ridge, ridge_path, validation, hessian })
    }

    /// Fits again with the weights of each class equal.
    pub(crate) fn tie(
        &mut self,
        classes: Vec<Vec<usize>>,
        solution: &mut Solution,
    ) -> Result<(), FitError> {
        let mut free = self.region.free.clone();
        // A weight that the data never shows takes the value of those that it is tied to.
        for &weight in classes.iter().flatten() {
            free[weight] = !self.held[weight];
        }
        self.region = Region::new(self.design.basis, &self.exposure, free, classes);
        let objective = self.objective(self.design.all(), solution.ridge);
        let Solution { hessian, weights, converged, .. } = solution;
        *converged = self.minimise(Stage::Final, &objective, hessian, &self.region, weights)?;
        Ok(())
    }

    /// The weights that do best when the `dropped` ones are zero.
    pub(crate) fn without(
        &self,
        stage: Stage,
        dropped: &[usize],
        from: &Solution,
    ) -> Result<Vec<f64>, FitError> {
        let mut weights = from.weights.clone();
        let mut centre = self.centre.clone();
        let mut free = self.region.free.clone();
        let mut ties = self.region.ties.clone();
        for &weight in dropped {
            weights[weight] = 0.0;
            centre[weight] = 0.0;
            free[weight] = false;
        }
        for class in &mut ties {
            class.retain(|weight| !dropped.contains(weight));
        }
        let region = Region::new(self.design.basis, &self.exposure, free, ties);
        let objective =
            Objective { centre: &centre, ..self.objective(self.design.all(), from.ridge) };
        self.minimise(stage, &objective, &from.hessian, &region, &mut weights)?;
        Ok(weights)
    }

    /// How each game moves the weights.
    pub(crate) fn influence(&self, solution: &Solution) -> Influence {
        // Its factors would double the memory that the new ones take.
        self.region.learnt.take();
        let design = self.design;
        let weights = &solution.weights;
        let objective = self.objective(design.all(), solution.ridge);
        let mut inverse = self.preconditioner(&objective, &solution.hessian, &self.region);
        if design.basis.is_narrow() && design.response.loss == Loss::Logistic {
            // The model is never exactly right, so the residuals add to the true Hessian. On a
            // handful of rows they can also make it indefinite.
            let exact = Hessian::measure(design, 0, |row| {
                let residual = design.response.residual(row.dot(weights), row.target);
                residual.slope * residual.slope + residual.value * residual.curvature
            });
            let exact = self.preconditioner(&objective, &exact, &self.region);
            if exact.moving() != inverse.moving() {
                return Influence::unknown(weights.len());
            }
            inverse = exact;
        }
        Influence::measure(design, weights, &inverse, &self.binding(solution))
    }

    /// The constraints that a solution touches.
    pub(crate) fn binding(&self, solution: &Solution) -> Vec<&Constraint> {
        self.region.constraints.iter().filter(|c| c.is_binding(&solution.weights)).collect()
    }

    /// The free plain weights that are linear combinations of earlier ones.
    pub(crate) fn collinear(&self, solution: &Solution) -> Vec<usize> {
        /// A term with fewer occurrences in the sample may be collinear there by chance.
        const COMMON: u64 = 50;
        let rows = self.design.records.len() as u64;
        let sampled = solution.hessian.rows as u64;
        let is_candidate = |(weight, &free): (usize, &bool)| {
            free && self.design.basis.term(weight).is_none_or(|term| term.detail == Detail::Plain)
                && (sampled == rows || self.occurrences.weights[weight] * sampled >= COMMON * rows)
        };
        let candidates: Vec<_> = self.region.free.iter().enumerate().map(is_candidate).collect();
        solution.hessian.dependent(&candidates)
    }

    pub(super) fn objective(&self, rows: Range<usize>, ridge: f64) -> Objective<'_> {
        Objective { design: self.design, rows, penalty: &self.penalty, ridge, centre: &self.centre }
    }

    fn preconditioner(
        &self,
        objective: &Objective<'_>,
        hessian: &Hessian,
        region: &Region,
    ) -> Preconditioner {
        let loading = if region.constraints.is_empty() { 0.0 } else { DIAGONAL_LOADING };
        let rows = objective.rows.len();
        Preconditioner::new(hessian, rows, &self.penalty, objective.ridge, &region.free, loading)
    }

    /// Runs one stage, and tells whether it converged.
    fn minimise(
        &self,
        stage: Stage,
        objective: &Objective<'_>,
        hessian: &Hessian,
        region: &Region,
        weights: &mut Vec<f64>,
    ) -> Result<bool, FitError> {
        (self.progress)(stage, None);
        let preconditioner = || self.preconditioner(objective, hessian, region);
        let recorded = !matches!(stage, Stage::Ablation(_));
        self.stages.update(|stages| stages + usize::from(recorded));
        let on_step = |error| {
            (self.progress)(stage, Some(error));
            if recorded {
                self.loss_curve.borrow_mut().push(error);
            }
        };
        let unconstrained = region.constraints.is_empty();
        if unconstrained
            && self.design.basis.is_narrow()
            && self.design.response.loss == Loss::Linear
            && least_squares::is_small_enough(objective)
        {
            least_squares::solve(objective, &preconditioner().moving(), weights, &on_step)?;
            return Ok(true);
        }
        let within = |tolerance| Limits { tolerance, iterations: self.settings.max_iterations };
        let limits = match stage {
            _ if self.design.basis.is_narrow() => within(NARROW_TOLERANCE),
            Stage::Pilot => PILOT_LIMITS,
            Stage::Ridge(_) if !unconstrained => within(BOUNDED_PATH_TOLERANCE),
            Stage::Final => within(WIDE_TOLERANCE),
            _ => within(PATH_TOLERANCE),
        };
        if unconstrained {
            return minimise(&(objective, &preconditioner()), limits, weights, &on_step);
        }
        let rows = objective.rows.len();
        let ridge = objective.ridge;
        let mut learnt = region.learnt.borrow_mut();
        learnt.take_if(|learnt| !learnt.serves(rows, ridge));
        let model = || QuadraticModel::new(preconditioner(), region.constraints.clone());
        let learnt = learnt.get_or_insert_with(|| Learnt { model: model(), rows, ridge });
        constrained::descend(objective, &mut learnt.model, limits, weights, &on_step)
    }
}
