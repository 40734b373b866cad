//! The difference between two models' errors on the same rows.

use ndarray::Array1;
use rayon::prelude::*;
use serde::Serialize;

use crate::dataset::Record;
use crate::predictor::Scorer;
use crate::solver::response::Response;
use crate::solver::uncertainty::Interval;

/// One model's R² on win probability less another's, with a 95% interval clustered by game.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// Above zero when the first model is the better.
    pub estimate: f64,
    /// The lower end. `None` with only one game.
    pub low: Option<f64>,
    /// The upper end.
    pub high: Option<f64>,
}

impl Difference {
    /// 1 if the interval is above zero, −1 if it is below, and otherwise 0.
    pub fn verdict(&self) -> i32 {
        i32::from(self.low.is_some_and(|low| low > 0.0))
            - i32::from(self.high.is_some_and(|high| high < 0.0))
    }
}

/// One row under two models, in win probability.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub(crate) record: &'a Record,
    target: f64,
    pub(crate) predicted: [f64; 2],
}

pub(crate) fn pairs<'a>(
    (first, second): (&impl Scorer, &impl Scorer),
    records: &'a [Record],
    response: Response,
) -> Vec<Pair<'a>> {
    let pair = |record| Pair {
        record,
        target: response.target_probability(record),
        predicted: [first(record), second(record)].map(|score| response.probability(score)),
    };
    records.par_iter().map(pair).collect()
}

/// Each model's R², and their difference. `None` when the targets do not vary.
///
/// The difference is a ratio of two sums over games, so its variance is the delta method's.
pub(crate) fn r2_difference(pairs: &[Pair<'_>]) -> Option<([f64; 2], Difference)> {
    let mean = pairs.iter().map(|pair| pair.target).sum::<f64>() / pairs.len() as f64;
    let squares = |guess: &dyn Fn(&Pair<'_>) -> f64| -> Array1<f64> {
        let games = pairs.chunk_by(|a, b| a.record.game() == b.record.game());
        games.map(|game| game.iter().map(|p| (p.target - guess(p)).powi(2)).sum()).collect()
    };
    let total = squares(&|_| mean);
    let [first, second] = [0, 1].map(|model| squares(&|pair| pair.predicted[model]));
    (total.sum() > 1e-18 * pairs.len() as f64).then(|| r2_of_games(&total, [&first, &second]))
}

/// The same, from each game's sums of squares: about the mean, and of each model's errors.
pub(crate) fn r2_of_games(
    total: &Array1<f64>,
    [first, second]: [&Array1<f64>; 2],
) -> ([f64; 2], Difference) {
    let variation = total.sum();
    let gains = second - first;
    let estimate = gains.sum() / variation;
    let interval = Interval::clustered(estimate, &((gains - total * estimate) / variation));
    let (low, high) = interval.map(|interval| (interval.low, interval.high)).unzip();
    let r2 = [first, second].map(|misses| 1.0 - misses.sum() / variation);
    (r2, Difference { estimate, low, high })
}
