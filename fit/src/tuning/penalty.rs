//! Chooses the penalty, on games that are kept out of the fits that try it.

use super::curvature::Curvature;
use super::objective::Objective;
use crate::regression::{FitError, Stage};
use crate::rounding::significant;
use crate::solver::descent::Limits;

/// The first penalty suits weights that are this many centipawns from their start.
const USUAL_CHANGE: f64 = 15.0;
const STEP: f64 = 4.0;
const RANGE: std::ops::RangeInclusive<f64> = 1e-4..=1e12;
/// A step must take this share off the validation error.
const LEAST_GAIN: f64 = 2e-5;

/// Steps down or up from a first guess for as long as the error on `validation` falls. Leaves
/// `weights` at the fit of the penalty that it returns.
pub(super) fn choose(
    [training, validation]: [&Objective<'_>; 2],
    curvature: &Curvature,
    limits: Limits,
    weights: &mut Vec<f64>,
    on_stage: &dyn Fn(Stage),
) -> Result<f64, FitError> {
    let attempt = |ridge: f64, mut weights: Vec<f64>| {
        on_stage(Stage::Ridge(significant(ridge, 2)));
        training.descend(curvature, ridge, limits, &mut weights)?;
        Ok::<_, FitError>((validation.error(&weights).0, ridge, weights))
    };
    let first =
        (validation.error(weights).0 / USUAL_CHANGE.powi(2)).clamp(*RANGE.start(), *RANGE.end());
    let mut best = attempt(first, weights.clone())?;
    for factor in [STEP.recip(), STEP] {
        while RANGE.contains(&(best.1 * factor)) {
            let next = attempt(best.1 * factor, best.2.clone())?;
            if next.0 >= best.0 * (1.0 - LEAST_GAIN) {
                break;
            }
            best = next;
        }
        if best.1 < first {
            break;
        }
    }
    *weights = best.2;
    Ok(significant(best.1, 2))
}
