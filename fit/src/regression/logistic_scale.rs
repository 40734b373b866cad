//! Chooses the logistic constant.

use crate::dataset::{Dataset, Record, systematic_sample};
use crate::rounding::significant;
use crate::solver::error::FitError;
use crate::solver::response::Response;
use crate::solver::scaling::best_factor;
use crate::solver::settings::{SCALES, Scale, Settings};

const SAMPLE: usize = 1_000_000;

pub(super) fn choose(dataset: &Dataset, settings: &Settings) -> Result<f64, FitError> {
    match settings.scale {
        Scale::Usual => Ok(Response::usual().scale),
        Scale::Given(scale) => Ok(scale),
        Scale::Fitted => fit_to_results(dataset, settings),
    }
}

fn fit_to_results(dataset: &Dataset, settings: &Settings) -> Result<f64, FitError> {
    let refuse =
        |text: &str| Err(FitError::Settings(format!("the scale cannot be fitted: {text}")));
    let training = dataset.split(settings.holdout).1;
    let unscored = training.iter().all(|record| record.centipawns().is_none());
    let start = settings.start.as_ref().filter(|_| unscored && dataset.has_positions());
    let row = |record: &Record| {
        let score = start.map(|model| model.predict(&record.position())).or(record.centipawns());
        score.zip(record.points())
    };
    let rows: Vec<_> = systematic_sample(training, SAMPLE).iter().filter_map(row).collect();
    if rows.is_empty() {
        return refuse(if unscored && start.is_none() {
            "the positions have no scores, and there is no starting model to score them"
        } else {
            "no scored position has a game's result"
        });
    }
    let usual = Response::usual();
    let factors = (SCALES.start() / usual.scale, SCALES.end() / usual.scale);
    let factor = best_factor(rows, usual, factors)?;
    if !(factors.0 * 1.05..factors.1 / 1.05).contains(&factor) {
        return refuse("the results either do not follow the scores, or never go against them");
    }
    Ok(significant(factor * usual.scale, 3))
}
