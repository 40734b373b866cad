//! Fits a feature set's weights to a [`Dataset`], and says how far they can be trusted.
//!
//! The result depends only on the data and the settings, and never on the number of threads.

mod baselines;
mod census;
mod cholesky;
mod curvature;
mod descent;
mod design;
mod fitter;
mod holds;
mod least_squares;
mod memory;
mod objective;
mod outcome;
mod penalty;
mod preconditioner;
mod response;
mod ridge_path;
mod uncertainty;
mod worth;

use elbowroom_features::{FeatureSet, Model, ModelError};

pub(crate) use baselines::baselines;
pub use holds::Hold;
pub use memory::capacity;
pub use outcome::fit;
pub(crate) use response::Response;
pub(crate) use worth::{Worths, worth_of_model};

use crate::assessment::Loss;

/// How to fit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The terms to weigh.
    pub features: FeatureSet,
    /// What to minimise.
    pub loss: Loss,
    /// The share of the games that only measure the error, from 0 to below 1.
    pub holdout: f64,
    /// The ridge's strength: about the number of level positions in which a deviation is taken to
    /// have been seen and found worthless. `None` chooses it on validation games for the sets
    /// with two phases, and is no ridge for the others.
    pub ridge: Option<f64>,
    /// The share of the game's result in the target, from 0 to 1.
    pub result_share: f64,
    /// The weights to start from, and for the ridge to pull towards, in place of zeros.
    pub start: Option<Model>,
    /// Weights that are not fitted. A later hold overrides an earlier one.
    pub holds: Vec<Hold>,
    /// Whether to fit again without each category.
    pub ablation: bool,
    /// The most iterations of one stage.
    pub max_iterations: u64,
    /// The bytes that the fit may use. See [`capacity`].
    pub memory: u64,
}

impl Settings {
    /// The logistic loss, a tenth of the games held out, and 4 GB of memory.
    pub fn new(features: FeatureSet) -> Self {
        Self {
            features,
            loss: Loss::Logistic,
            holdout: 0.1,
            ridge: None,
            result_share: 0.0,
            start: None,
            holds: Vec::new(),
            ablation: false,
            max_iterations: 300,
            memory: 4_000_000_000,
        }
    }

    /// Finds the faults that need no data, so that a long read is not wasted.
    ///
    /// # Errors
    /// When a number is out of range, a hold names no weight, or the settings contradict.
    pub fn check(&self) -> Result<(), FitError> {
        let refuse = |text: String| Err(FitError::Settings(text));
        if !(0.0..1.0).contains(&self.holdout) {
            return refuse(format!(
                "the holdout is {}, and must be from 0 to below 1",
                self.holdout
            ));
        }
        if !(0.0..=1.0).contains(&self.result_share) {
            let share = self.result_share;
            return refuse(format!("the result's share is {share}, and must be from 0 to 1"));
        }
        if let Some(ridge) = self.ridge.filter(|ridge| !(0.0..=1e15).contains(ridge)) {
            return refuse(format!("the ridge is {ridge}, and must be from 0 to 1e15"));
        }
        if self.loss == Loss::Linear && self.result_share > 0.0 {
            return refuse(
                "a result has no centipawns, so blending needs the logistic loss".into(),
            );
        }
        if let Some(other) =
            self.start.as_ref().map(Model::features).filter(|&f| f != self.features)
        {
            let wanted = self.features;
            return refuse(format!("the starting model has `{other}` features, not `{wanted}`"));
        }
        holds::starting_point(self).map(drop)
    }
}

/// What a fit is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stage {
    /// Counting each position's terms.
    Counting,
    /// Finding rough weights.
    Pilot,
    /// Trying this strength of the ridge.
    Ridge(f64),
    /// Finding the final weights.
    Final,
    /// Working out the intervals and the held-out error.
    Assessing,
    /// Fitting again without this category.
    Ablation(&'static str),
}

/// A fit cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    /// The settings are wrong, or do not suit the data.
    #[error("{0}")]
    Settings(String),
    /// The allowance does not hold the feature set's matrices and a useful number of positions.
    #[error("a `{features}` fit needs at least {} MB of memory", needed.div_ceil(1_000_000))]
    Memory {
        /// The set.
        features: FeatureSet,
        /// The least allowance, in bytes.
        needed: u64,
    },
    /// The data leave a weight free to run away.
    #[error(
        "{positions} positions do not determine the weights; use more games, or a ridge ({cause})"
    )]
    Undetermined {
        /// The training positions.
        positions: usize,
        /// Why the weights make no model.
        cause: ModelError,
    },
    /// The numerical method failed.
    #[error("the solver failed: {0}")]
    Solver(String),
}
