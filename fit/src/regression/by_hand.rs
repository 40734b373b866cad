//! The six weights as whole numbers and simple fractions, for counting at the board.
//!
//! Each weight is rounded up or down, in whichever of the combinations best fits a sample of the
//! training positions. To round each to the nearest would upset the piece values that they make
//! together.

use elbowroom_features::{Category, FeatureSet, Model, six_row};
use rayon::prelude::*;
use serde::Serialize;
use shakmaty::Color;

use crate::assessment::metrics::measure;
use crate::dataset::{Record, systematic_sample};
use crate::solver::design::Design;
use crate::solver::error::FitError;
use crate::solver::fitter::Fitter;
use crate::solver::holds::centipawns_of;
use crate::solver::response::Response;
use crate::solver::scaling::best_factor;
use crate::solver::settings::Settings;

/// The training positions on which a rounding is chosen.
const SAMPLE: usize = 2000;
/// Those among which the ones with equal material are found, and the fewest of these to fit.
const EQUAL_SAMPLE: usize = 100_000;
const FEWEST_EQUAL: usize = 500;
const EMPTY: usize = Category::Empty as usize;

/// The six categories and the tempo, in empty squares.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ByHand {
    /// The rounded weights.
    pub weights: [f64; 7],
    /// What an empty square is then worth.
    pub centipawns_per_unit: f64,
    /// Their R² on win probability, on the rows that the fit was measured on.
    pub r2_probability: Option<f64>,
    /// The weights fitted to positions with equal material alone, where the counts measure activity.
    /// `own` is 0, since it never differs there.
    pub equal_material: Option<[f64; 7]>,
    /// What an empty square is worth in those.
    pub equal_material_centipawns: Option<f64>,
}

/// `None` unless the model is of `six`, with an empty square above nothing.
pub(super) fn by_hand(
    model: &Model,
    [training, measured]: [&[Record]; 2],
    response: Response,
) -> Result<Option<ByHand>, FitError> {
    let exact = centipawns_of(model);
    if model.features() != FeatureSet::Six || exact[EMPTY] <= 0.0 {
        return Ok(None);
    }
    let unit = exact[EMPTY];
    let weigh = |weights: &[f64; 7], counts: [i32; 7]| -> f64 {
        weights.iter().zip(counts).map(|(weight, count)| weight * f64::from(count)).sum()
    };
    let counts = |record: &Record| six_row(&record.board(), record.turn());
    let sample = systematic_sample(training, SAMPLE);
    let rows: Vec<_> = sample.iter().map(|it| (counts(it), response.target(it))).collect();
    // Each bit of `flips` takes a weight to its further neighbour. The tempo takes the nearer.
    let attempt = |flips: usize| -> Result<_, FitError> {
        let weights: [f64; 7] = std::array::from_fn(|category| {
            let [down, up] = simple_neighbours(exact[category] / unit);
            let is_nearer_up = up + down < 2.0 * exact[category] / unit;
            if (flips >> category & 1 == 1) == is_nearer_up { down } else { up }
        });
        let scored: Vec<_> =
            rows.iter().map(|&(row, target)| (weigh(&weights, row), target)).collect();
        let unit = best_factor(scored.clone(), response, (unit / 2.0, unit * 2.0))?;
        let miss = |&(score, target): &(f64, f64)| response.residual(unit * score, target).value;
        Ok((scored.iter().map(|row| miss(row).powi(2)).sum::<f64>(), weights, unit))
    };
    let choices =
        (0..1 << Category::ALL.len()).into_par_iter().filter(|flips| flips >> EMPTY & 1 == 0);
    let attempts = choices.map(attempt).collect::<Result<Vec<_>, _>>()?;
    let Some((_, weights, unit)) = attempts.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return Ok(None);
    };
    let score = |record: &Record| unit * weigh(&weights, counts(record));
    let equal = equal_material(training, response)?;
    Ok(Some(ByHand {
        weights,
        centipawns_per_unit: unit,
        r2_probability: measure(&score, measured, response).overall.r2_probability,
        equal_material: equal.as_ref().map(|it| std::array::from_fn(|c| it[c] / it[EMPTY])),
        equal_material_centipawns: equal.map(|weights| weights[EMPTY]),
    }))
}

/// The simple numbers on either side of `value`: quarters and thirds up to 1, thirds and halves up
/// to 2, halves up to 5, and then whole numbers.
fn simple_neighbours(value: f64) -> [f64; 2] {
    let parts: &[f64] = match value.abs() {
        ..1.0 => &[3.0, 4.0],
        1.0..2.0 => &[2.0, 3.0],
        2.0..5.0 => &[2.0],
        _ => &[1.0],
    };
    // A weight that is simple but for the file's decimals stays as it is.
    let down = parts.iter().map(|parts| (value * parts + 1e-4).floor() / parts);
    let up = parts.iter().map(|parts| (value * parts - 1e-4).ceil() / parts);
    [down.fold(f64::MIN, f64::max) + 0.0, up.fold(f64::MAX, f64::min) + 0.0]
}

/// In centipawns.
fn equal_material(training: &[Record], response: Response) -> Result<Option<Vec<f64>>, FitError> {
    let mut records = systematic_sample(training, EQUAL_SAMPLE);
    records.retain(|record| {
        let board = record.board();
        board.material_side(Color::White) == board.material_side(Color::Black)
    });
    if records.len() < FEWEST_EQUAL {
        return Ok(None);
    }
    let design = Design::of_set(FeatureSet::Six, response, &records, usize::MAX);
    let settings = Settings::new(FeatureSet::Six);
    let weights = Fitter::new(&design, &settings, &|_, _| {})?.solve()?.weights;
    Ok((weights[EMPTY] > 0.0).then_some(weights))
}
