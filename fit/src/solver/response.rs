//! What a row is asked to predict, and how a residual is measured.

use elbowroom_features::win_probability;
use serde::Serialize;

use crate::dataset::Record;
use crate::rounding::significant;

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
    /// The logistic constant: the log odds of winning that a centipawn brings.
    pub(crate) scale: f64,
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
    /// The logistic loss on scores, by the curve of [`win_probability`].
    pub(crate) fn usual() -> Self {
        let probability = win_probability(100.0);
        let scale = significant((probability / (1.0 - probability)).ln() / 100.0, 12);
        Self { loss: Loss::Logistic, result_share: 0.0, scale }
    }

    /// How the error on `records` is reported. Scores become win probabilities on the usual scale,
    /// whatever a model was fitted on, so that any two errors can be compared. Results are on no
    /// scale, so a model predicts them on its own.
    pub(crate) fn for_reporting(self, records: &[Record]) -> Self {
        let has_scores = records.iter().any(|record| record.centipawns().is_some());
        let scale =
            if has_scores && self.result_share < 1.0 { Self::usual().scale } else { self.scale };
        Self { loss: Loss::Logistic, scale, ..self }
    }

    #[inline]
    pub(crate) fn probability(self, centipawns: f64) -> f64 {
        1.0 / (1.0 + (-self.scale * centipawns).exp())
    }

    /// White's win probability: from the score and the result, or from the one that is known.
    pub(crate) fn target_probability(self, record: &Record) -> f64 {
        match (record.centipawns().map(|score| self.probability(score)), record.points()) {
            (Some(score), Some(points)) => score + self.result_share * (points - score),
            (score, points) => score.or(points).unwrap_or(0.5),
        }
    }

    /// The centipawns in a unit of win probability near a level score. Logistic residuals are
    /// multiplied by it, so that one L2 penalty means the same under both losses.
    fn level_centipawns(self) -> f64 {
        4.0 / self.scale
    }

    pub(crate) fn target(self, record: &Record) -> f64 {
        match self.loss {
            Loss::Linear => record.centipawns().unwrap_or(0.0),
            Loss::Logistic => self.target_probability(record),
        }
    }

    #[inline]
    pub(crate) fn residual(self, centipawns: f64, target: f64) -> Residual {
        match self.loss {
            Loss::Linear => Residual { value: centipawns - target, slope: 1.0, curvature: 0.0 },
            Loss::Logistic => {
                let probability = self.probability(centipawns);
                let unit = self.level_centipawns();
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
            Loss::Logistic => centipawns / self.level_centipawns(),
        }
    }
}
