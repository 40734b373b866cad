//! What a row is asked to predict, and how a miss is measured.

use std::sync::LazyLock;

use elbowroom_features::win_probability;

use crate::assessment::Loss;
use crate::dataset::Record;

/// The centipawns in a unit of win probability near a level score. Logistic misses are multiplied
/// by it, so that one ridge strength means the same under both losses.
static LEVEL_CENTIPAWNS: LazyLock<f64> =
    LazyLock::new(|| 0.02 / (win_probability(0.01) - win_probability(-0.01)));

#[derive(Clone, Copy)]
pub(crate) struct Response {
    pub(crate) loss: Loss,
    /// The share of the game's result in a logistic target.
    pub(crate) result_share: f64,
}

/// A prediction's miss, in centipawns at a level score.
pub(super) struct Miss {
    pub(super) size: f64,
    /// The derivative of `size` by the predicted centipawns.
    pub(super) slope: f64,
    /// The derivative of `slope`.
    pub(super) bend: f64,
}

impl Response {
    pub(super) fn target(self, record: &Record) -> f64 {
        match self.loss {
            Loss::Linear => record.centipawns().unwrap_or(0.0),
            Loss::Logistic => record.probability(self.result_share),
        }
    }

    #[inline]
    pub(super) fn miss(self, centipawns: f64, target: f64) -> Miss {
        match self.loss {
            Loss::Linear => Miss { size: centipawns - target, slope: 1.0, bend: 0.0 },
            Loss::Logistic => {
                let (probability, unit) = (win_probability(centipawns), *LEVEL_CENTIPAWNS);
                let slope = 4.0 * probability * (1.0 - probability);
                let bend = slope * (4.0 - 8.0 * probability) / unit;
                Miss { size: (probability - target) * unit, slope, bend }
            }
        }
    }

    /// The root-mean-square error in the target's own unit, from a sum of squared misses.
    pub(super) fn error(self, squares: f64, rows: usize) -> f64 {
        let centipawns = (squares / rows as f64).sqrt();
        match self.loss {
            Loss::Linear => centipawns,
            Loss::Logistic => centipawns / *LEVEL_CENTIPAWNS,
        }
    }
}
