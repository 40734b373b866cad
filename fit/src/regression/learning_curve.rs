//! Whether more games would help: the same fit on a half of the training games, a quarter, and so on.

use serde::Serialize;

use super::scaled::scaled;
use crate::assessment::Difference;
use crate::assessment::metrics::measure;
use crate::assessment::paired::{pairs, r2_difference};
use crate::dataset::{Dataset, Record, count_games, leading_games, systematic_sample};
use crate::predictor::Predictor;
use crate::solver::design::Design;
use crate::solver::error::FitError;
use crate::solver::fitter::Fitter;
use crate::solver::memory::row_budget;
use crate::solver::response::Response;
use crate::solver::settings::Settings;
use crate::solver::stage::{Progress, Stage};
use crate::solver::ties;

const HALVINGS: i32 = 4;
/// The rows on which a training error is measured.
const TRAINING_SAMPLE: usize = 100_000;

/// The error against the number of training games, with the L2 penalty of the whole fit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LearningCurve {
    /// The fewest games first. The last is the whole fit.
    pub points: Vec<LearningPoint>,
    /// The held-out R² with all the games, less that with half of them.
    pub last_doubling: Option<Difference>,
}

/// One size of the training set.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct LearningPoint {
    /// Its games.
    pub games: u64,
    /// Its positions.
    pub positions: usize,
    /// R² on win probability on those positions.
    pub training_r2: Option<f64>,
    /// The same on the held-out games.
    pub held_out_r2: Option<f64>,
}

pub(super) fn learning_curve(
    dataset: &Dataset,
    held_out: &[Record],
    settings: &Settings,
    response: Response,
    ridge: f64,
    whole: &Predictor,
    progress: Progress<'_>,
) -> Result<LearningCurve, FitError> {
    let training = dataset.split(settings.holdout).1;
    let reported = response.for_reporting(dataset.records());
    let point = |model: &Predictor, records: &[Record]| -> Result<_, FitError> {
        let score = model.scorer(dataset)?;
        let r2 = |records: &[Record]| measure(&score, records, reported).overall.r2_probability;
        Ok(LearningPoint {
            games: count_games(records),
            positions: records.len(),
            training_r2: r2(&systematic_sample(records, TRAINING_SAMPLE)),
            held_out_r2: r2(held_out),
        })
    };
    let settings = Settings { ridge: Some(ridge), ..settings.clone() };
    let mut points = vec![point(whole, training)?];
    let mut last_doubling = None;
    for halvings in 1..=HALVINGS {
        let part = &training[..leading_games(training, 0.5_f64.powi(halvings))];
        if part.is_empty() {
            break;
        }
        progress(Stage::LearningCurve(count_games(part)), None);
        let model = match refit(dataset, part, &settings, response) {
            Err(FitError::Undetermined { .. }) => break,
            other => other?,
        };
        points.insert(0, point(&model, part)?);
        if halvings == 1 {
            let pairs =
                pairs((&whole.scorer(dataset)?, &model.scorer(dataset)?), held_out, reported);
            last_doubling = r2_difference(&pairs).map(|(_, difference)| difference);
        }
    }
    Ok(LearningCurve { points, last_doubling })
}

fn refit(
    dataset: &Dataset,
    records: &[Record],
    settings: &Settings,
    response: Response,
) -> Result<Predictor, FitError> {
    let budget = row_budget(settings.features, settings.memory, dataset);
    let design = Design::new(settings.set(), dataset.column_values(), response, records, budget);
    let mut fitter = Fitter::new(&design, settings, &|_, _| {})?;
    let mut solution = fitter.solve()?;
    if !settings.ties.is_empty() {
        fitter.tie(ties::classes_of_all(design.basis, &settings.ties)?, &mut solution)?;
    }
    scaled(&design, &solution.weights, None)
}
