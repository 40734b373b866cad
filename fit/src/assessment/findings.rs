//! The results of a fit or of scoring a model, as plain data.

use serde::Serialize;
use serde_json::{Map, Value};
use shakmaty::Chess;

use crate::dataset::FilterCounts;
use crate::solver::response::Loss;
use crate::solver::ridge_path::RidgeTrial;
use crate::solver::uncertainty::Interval;

/// Everything that was measured about a model on one set of data.
#[derive(Clone, Debug)]
pub struct Assessment {
    /// The rows that the metrics, the sample and the worst misses come from.
    pub rows: Rows,
    /// The games that were not measured, because the model may have been fitted to them.
    pub seen_games: u64,
    /// What the model was asked to predict.
    pub target: Target,
    /// `model`, then the baselines `hand` (at its best scale) and `material`, on the same rows.
    pub metrics: Vec<Comparison>,
    /// The six categories, then `tempo`: for a set with two phases, the mean worth of one square.
    /// Empty for the sets that have no categories.
    pub categories: Vec<Worth>,
    /// For a set with two phases, the mean worth of each group of terms, per unit of its count.
    pub groups: Vec<Worth>,
    /// Every weight, in the model's order.
    pub weights: Vec<Worth>,
    /// Up to 5,000 of the measured rows, evenly spread.
    pub sample: Vec<Prediction>,
    /// The largest misses in win probability, worst first and one for each game.
    pub worst: Vec<Prediction>,
    /// What was left out, and why.
    pub filter: FilterCounts,
    /// How the model was fitted. `None` when it was only scored.
    pub training: Option<Training>,
    /// The inputs with their hashes, the settings and the version.
    pub provenance: Map<String, Value>,
    /// What a reader should know before trusting the figures.
    pub warnings: Vec<String>,
}

/// Which rows an error was measured on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Rows {
    /// Games that the fit never saw.
    HeldOut,
    /// The games that were fitted, because none were held out.
    Training,
    /// All the usable rows of the input.
    All,
}

/// What a model predicts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// An engine's score.
    Score,
    /// The game's result.
    Result,
    /// A mix of the two win probabilities, with this share for the result.
    Blend(f64),
}

/// The worth of a weight, or the mean worth of a group of them.
#[derive(Clone, Debug, Serialize)]
pub struct Worth {
    /// The weight, group or category.
    pub name: String,
    /// In the model's units, in which a fit makes an empty square worth 1.
    pub value: f64,
    /// The same in centipawns.
    pub centipawns: f64,
    /// `None` for what was not estimated.
    pub interval: Option<Interval>,
    /// The positions in which the count differs between the sides.
    pub occurrences: u64,
}

/// One model's error, overall and by phase.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// `model`, `hand` or `material`.
    pub name: String,
    /// On all the measured rows.
    pub overall: Metrics,
    /// In the order of [`PHASE_NAMES`](super::PHASE_NAMES).
    pub phases: [Metrics; 3],
}

/// The error on a set of rows. A figure is `None` when the rows do not define it.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Metrics {
    /// The number of rows.
    pub positions: u64,
    /// R² on win probability.
    pub r2_probability: Option<f64>,
    /// R² on centipawns.
    pub r2_centipawns: Option<f64>,
    /// In centipawns.
    pub mean_absolute_error: Option<f64>,
    /// Of the rows whose label favours a side, the share in which the model favours it too.
    pub sign_agreement: Option<f64>,
}

/// A position with its label and a model's score.
#[derive(Clone, Debug)]
pub struct Prediction {
    /// The position.
    pub position: Chess,
    /// The label, from White's side. `None` when there is only a result.
    pub centipawns: Option<f64>,
    /// White's win probability that the model was asked for.
    pub target: f64,
    /// The model's score, in centipawns from White's side.
    pub predicted: f64,
}

/// The course of a fit.
#[derive(Clone, Debug, Serialize)]
pub struct Training {
    /// The games on each side of the split.
    pub games: Split,
    /// The positions on each side of the split.
    pub positions: Split,
    /// What was minimised.
    pub loss: Loss,
    /// The L2 penalty.
    pub ridge: f64,
    /// The strengths that were tried on the validation games, weakest first.
    pub ridge_path: Vec<RidgeTrial>,
    /// The root-mean-square training error, in the loss's unit, at the start and after each
    /// iteration of every stage.
    pub loss_curve: Vec<f64>,
    /// The iterations of all stages.
    pub iterations: usize,
    /// Whether the last stage reached its tolerance.
    pub converged: bool,
    /// The terms that never differ between the sides in the training games.
    pub unseen: Vec<String>,
    /// The weights whose counts are a linear combination of earlier ones.
    pub collinear: Vec<String>,
    /// The fit without each category in turn, when that was asked for.
    pub ablation: Vec<Ablation>,
}

/// A count on each side of the split.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Split {
    /// Used for the final weights.
    pub training: u64,
    /// The part of `training` on which the ridge was chosen.
    pub validation: u64,
    /// Used only to measure the error.
    pub held_out: u64,
}

/// The fit repeated without one category.
#[derive(Clone, Debug, Serialize)]
pub struct Ablation {
    /// The category, or `tempo`.
    pub category: String,
    /// The error without it.
    pub metrics: Metrics,
    /// The fall in R² on win probability.
    pub r2_lost: f64,
}
