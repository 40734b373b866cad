//! Why a fit cannot be made.

use elbowroom_features::{FeatureSet, ModelError};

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
    /// No game is left to measure a model on.
    #[error("a model was fitted to all {games} of these games, so they cannot measure it")]
    AllSeen {
        /// The games.
        games: u64,
    },
    /// The numerical method failed.
    #[error("the solver failed: {0}")]
    Solver(String),
}

impl FitError {
    pub(crate) fn solver(cause: impl std::fmt::Display) -> Self {
        Self::Solver(cause.to_string())
    }
}
