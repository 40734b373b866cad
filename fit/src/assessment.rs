//! What is known about a model: its error, its weights' intervals and how it was fitted.

pub(crate) mod baselines;
mod findings;
pub(crate) mod metrics;
pub(crate) mod notes;
pub(crate) mod piece_values;
pub(crate) mod scoring;
pub(crate) mod worth;

pub use self::findings::{
    Ablation, Assessment, Comparison, Metrics, PHASE_NAMES, Prediction, Rows, Split, Target,
    Training, Worth,
};
pub use self::scoring::{predictions, score};
pub use crate::solver::{response::Loss, ridge_path::RidgeTrial, uncertainty::Interval};
