//! What a row is asked to predict, and how a residual is measured.

use std::sync::LazyLock;

use elbowroom_features::win_probability;
use serde::Serialize;

use crate::dataset::Record;

/// The centipawns in a unit of win probability near a level score. Logistic residuals are multiplied
/// by it, so that one L2 penalty means the same under both losses.
static LEVEL_CENTIPAWNS: LazyLock<f64> =
    LazyLock::new(|| 0.02 / (win_probability(0.01) - win_probability(-0.01)));

/// What a fit minimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    /// Squared error in centipawns.
    Linear,
    /// Squared error in win probability.
    Logistic,
}

impl Loss {
    /// The loss's name, as it is serialised.
    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Logistic => "logistic",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Response {
    pub(crate) loss: Loss,
    /// The share of the game's result in a logistic target.
    pub(crate) result_share: f64,
}

/// A prediction less its target, in centipawns at a level score.
pub(crate) struct Residual {
    pub(crate) value: f64,
    /// The derivative of `value` by the predicted centipawns.
    pub(crate) slope: f64,
    /// The derivative of `slope`.
    pub(crate) curvature: f64,
}

impl Response {
    pub(crate) fn target(self, record: &Record) -> f64 {
        match self.loss {
            Loss::Linear => record.centipawns().unwrap_or(0.0),
            Loss::Logistic => record.probability(self.result_share),
        }
    }

    #[inline]
    pub(crate) fn residual(self, centipawns: f64, target: f64) -> Residual {
        match self.loss {
            Loss::Linear => Residual { value: centipawns - target, slope: 1.0, curvature: 0.0 },
            Loss::Logistic => {
                let (probability, unit) = (win_probability(centipawns), *LEVEL_CENTIPAWNS);
                let slope = 4.0 * probability * (1.0 - probability);
                let curvature = slope * (4.0 - 8.0 * probability) / unit;
                Residual { value: (probability - target) * unit, slope, curvature }
            }
        }
    }

    /// The root-mean-square error in the target's own unit, from a sum of squared residuals.
    pub(crate) fn error(self, squares: f64, rows: usize) -> f64 {
        let centipawns = (squares / rows as f64).sqrt();
        match self.loss {
            Loss::Linear => centipawns,
            Loss::Logistic => centipawns / *LEVEL_CENTIPAWNS,
        }
    }
}
