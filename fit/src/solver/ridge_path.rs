//! Chooses the L2 penalty by the error on validation games.

use serde::Serialize;

use super::error::FitError;
use crate::rounding::significant;

/// Where the search starts, and the strength when there are too few games to choose one.
pub(crate) const FIRST_RIDGE: f64 = 200.0;
/// The factor between one strength and the next.
const STEP: f64 = 3.0;
const MOST_STEPS: usize = 6;
/// A step must lower the error by this share to be followed by another.
const WORTHWHILE: f64 = 2e-5;

/// One strength of the ridge, tried on the validation games.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct RidgeTrial {
    /// The strength.
    pub ridge: f64,
    /// The root-mean-square error, in the loss's unit.
    pub validation_error: f64,
}

/// Walks downhill from [`FIRST_RIDGE`] until the error rises. Returns the lowest point of the
/// parabola through the best strength and its neighbours, and the trials, weakest first.
pub(crate) fn choose(
    mut validation_error: impl FnMut(f64) -> Result<f64, FitError>,
) -> Result<(f64, Vec<RidgeTrial>), FitError> {
    let mut attempt = |ridge: f64| {
        let ridge = significant(ridge, 2);
        validation_error(ridge).map(|validation_error| RidgeTrial { ridge, validation_error })
    };
    let mut trials = vec![attempt(FIRST_RIDGE)?];
    let mut best = trials[0];
    for factor in [STEP.recip(), STEP] {
        let before = trials.len();
        for _ in 0..MOST_STEPS {
            let trial = attempt(best.ridge * factor)?;
            trials.push(trial);
            if trial.validation_error >= best.validation_error * (1.0 - WORTHWHILE) {
                break;
            }
            best = trial;
        }
        if trials.len() > before + 1 {
            break;
        }
    }
    trials.sort_by(|a, b| a.ridge.total_cmp(&b.ridge));
    let middle = trials.partition_point(|trial| trial.ridge < best.ridge);
    let mut ridge = best.ridge;
    if let Some([weak, _, strong]) = middle.checked_sub(1).and_then(|i| trials.get(i..i + 3)) {
        let [left, right] = [weak, strong].map(|t| t.validation_error - best.validation_error);
        if left + right > 0.0 {
            ridge *= STEP.powf(((left - right) / (2.0 * (left + right))).clamp(-1.0, 1.0));
        }
    }
    Ok((significant(ridge, 2), trials))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bottom_of_a_valley_is_found_on_either_side_of_the_start() {
        for bottom in [4.0, 140.0, 280.0, 10_000.0] {
            let (ridge, trials) = choose(|ridge| Ok(9.0 + (ridge / bottom).ln().powi(2))).unwrap();
            assert!((ridge / bottom - 1.0).abs() < 0.06, "{ridge} for {bottom}");
            assert!(trials.len() <= 7);
        }
    }
}
