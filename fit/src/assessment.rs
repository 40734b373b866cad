//! What is known about a model: its error, its weights' intervals and how it was fitted.

mod baselines;
mod findings;
pub(crate) mod labels;
pub(crate) mod metrics;
pub(crate) mod notes;
pub(crate) mod paired;
mod piece_ranges;
pub(crate) mod piece_values;
pub(crate) mod scoring;
pub(crate) mod status;
pub(crate) mod unseen;
pub(crate) mod worth;

pub use self::findings::{
    Ablation, Assessment, Comparison, Metrics, Prediction, Rows, Split, Target, Training, Worth,
};
pub use self::paired::Difference;
pub use self::piece_ranges::{PieceRange, PlacedPiece, piece_ranges};
pub use self::piece_values::{PieceValue, Spread, piece_values};
pub use self::scoring::score;
pub use self::status::{Constraints, Names};
pub use crate::dataset::record::PHASE_NAMES;
pub use crate::solver::{response::Loss, ridge_path::RidgeTrial, uncertainty::Interval};
