//! What is known about a model: its error, its weights' intervals and how it was fitted.

mod findings;
mod metrics;
mod notes;
mod scoring;

pub use findings::{
    Ablation, Assessment, Comparison, Interval, Loss, Metrics, PHASE_NAMES, Prediction, RidgeTrial,
    Rows, Split, Target, Training, Worth,
};
pub(crate) use metrics::measure;
pub(crate) use notes::{notes, significant};
pub(crate) use scoring::assess;
pub use scoring::{predictions, score};
