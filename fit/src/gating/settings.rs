//! The choices that training leaves to its caller.

use elbowroom_features::training_support::Gates;
use elbowroom_features::{FeatureSet, Model};
use serde_json::{Value, json};

use crate::regression::{self, FitError, Scale};
use crate::solver::response::{Loss, Response};

/// A page of positions, the gradients and the readers' buffers need this much.
pub(super) const WORKING_BYTES: u64 = 200_000_000;
const MAX_EPOCHS: u32 = 10_000;

/// How to train gates.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// A `reach` model. Its weights are kept as they are, and any gates that it has are not.
    pub base: Model,
    /// The number of gates.
    pub units: usize,
    /// The passes over the training positions.
    pub epochs: u32,
    /// It decides the first weights and the order of the positions.
    pub seed: u64,
    /// The share of the games that only measure the error, from 0 to below 1.
    pub holdout: f64,
    /// The share of the game's result in the target, from 0 to 1.
    pub result_share: f64,
    /// The logistic constant.
    pub scale: f64,
    /// What a centipawn of context costs, beside a centipawn of error at a level score. Both are
    /// squared. It keeps the score near the base's where the data says little.
    pub shrink: f64,
    /// The largest score to keep.
    pub max_cp: u16,
    /// The bytes that training may use. The positions that do not fit are read from disk.
    pub memory: u64,
}

impl Settings {
    /// The passes that [`new`](Self::new) sets.
    pub const EPOCHS: u32 = 10;
    /// The logistic constant that [`new`](Self::new) sets.
    pub const SCALE: f64 = 0.0055;
    /// The penalty that [`new`](Self::new) sets.
    pub const SHRINK: f64 = 0.002;

    /// So many gates on `base`, with a tenth of the games held out and 4 GB of memory.
    pub fn new(base: Model, units: usize) -> Self {
        Self {
            base,
            units,
            epochs: Self::EPOCHS,
            seed: 0,
            holdout: 0.1,
            result_share: 0.0,
            scale: Self::SCALE,
            shrink: Self::SHRINK,
            max_cp: 1000,
            memory: 4_000_000_000,
        }
    }

    /// Finds the faults that need no data, so that a long read is not wasted.
    ///
    /// # Errors
    /// When a number is out of range, or the base is not of `reach`.
    pub fn check(&self) -> Result<(), FitError> {
        let refuse = |text: String| Err(FitError::Settings(text));
        let Self { units, epochs, shrink, .. } = *self;
        if self.base.features() != FeatureSet::Reach {
            let features = self.base.features();
            return refuse(format!("gates read the counts of `reach`, not `{features}`"));
        }
        if !(1..=Gates::MAX_UNITS).contains(&units) {
            return refuse(format!("{units} gates, where 1 to {} are allowed", Gates::MAX_UNITS));
        }
        if !(1..=MAX_EPOCHS).contains(&epochs) {
            return refuse(format!("{epochs} epochs, where 1 to {MAX_EPOCHS} are allowed"));
        }
        if !(0.0..=100.0).contains(&shrink) {
            return refuse(format!("the shrinkage is {shrink}, and must be from 0 to 100"));
        }
        if self.memory < WORKING_BYTES {
            return Err(FitError::Memory { features: FeatureSet::Reach, needed: WORKING_BYTES });
        }
        let mut shared = regression::Settings::new(FeatureSet::Six);
        (shared.holdout, shared.result_share) = (self.holdout, self.result_share);
        shared.scale = Scale::Given(self.scale);
        shared.check()
    }

    pub(super) fn response(&self) -> Response {
        Response { loss: Loss::Logistic, result_share: self.result_share, scale: self.scale }
    }

    /// All that decides the model, but for the data and the base.
    pub(super) fn describe(&self) -> Value {
        json!({
            "features": FeatureSet::Reach.name(),
            "gates": self.units,
            "loss": Loss::Logistic,
            "holdout": self.holdout,
            "max_cp": self.max_cp,
            "result_share": self.result_share,
            "scale": self.scale,
            "shrink": self.shrink,
            "epochs": self.epochs,
            "seed": self.seed,
        })
    }
}
