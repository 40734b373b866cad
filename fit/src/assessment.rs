//! What is known about a model: its error, its weights' intervals and how it was fitted.

mod findings;

pub use findings::{
    Ablation, Assessment, Comparison, Interval, Loss, Metrics, PHASE_NAMES, Prediction, RidgeTrial,
    Rows, Split, Target, Training, Worth,
};
