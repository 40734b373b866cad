//! The choices that training leaves to its caller.

use elbowroom_features::training_support::Network;
use elbowroom_features::{FeatureSet, Model};
use serde_json::{Value, json};

use crate::regression::{self, FitError, Scale};
use crate::solver::response::{Loss, Response};

/// A page of positions, a minibatch and the readers' buffers need this much.
const BUFFER_BYTES: u64 = 200_000_000;
/// Each hidden unit needs this much, for its weights, their moments, its rows and a checkpoint.
const UNIT_BYTES: u64 = 700_000;
const MAX_EPOCHS: u32 = 10_000;

/// How to train a network.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// A `reach` model, whose linear weights are kept as they are. If it has a network, training
    /// starts from that.
    pub base: Model,
    /// The number of hidden units.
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
    /// The largest score to keep.
    pub max_cp: u16,
    /// The bytes that training may use. The positions that do not fit are read from disk.
    pub memory: u64,
    /// The model by which several labellers are brought to one scale, in place of `base`.
    pub yardstick: Option<Model>,
}

impl Settings {
    /// The passes that [`new`](Self::new) sets.
    pub const EPOCHS: u32 = 10;
    /// The logistic constant that [`new`](Self::new) sets.
    pub const SCALE: f64 = 0.0055;

    /// So many hidden units, with a tenth of the games held out and 4 GB of memory.
    pub fn new(base: Model, units: usize) -> Self {
        Self {
            base,
            units,
            epochs: Self::EPOCHS,
            seed: 0,
            holdout: 0.1,
            result_share: 0.0,
            scale: Self::SCALE,
            max_cp: 1000,
            memory: 4_000_000_000,
            yardstick: None,
        }
    }

    /// Finds the faults that need no data, so that a long read is not wasted.
    ///
    /// # Errors
    /// When a number is out of range, or the base is not of `reach`.
    pub fn check(&self) -> Result<(), FitError> {
        let refuse = |text: String| Err(FitError::Settings(text));
        let Self { units, epochs, .. } = *self;
        if self.base.features().name() != FeatureSet::Reach.name() {
            let features = self.base.features();
            return refuse(format!("a network explains itself by `reach`, not `{features}`"));
        }
        if !(1..=Network::MAX_UNITS).contains(&units) {
            let most = Network::MAX_UNITS;
            return refuse(format!("{units} hidden units, where 1 to {most} are allowed"));
        }
        if let Some(start) = self.base.network().map(Network::units).filter(|&start| start > units)
        {
            return refuse(format!(
                "the starting network has {start} hidden units, and {units} cannot hold them"
            ));
        }
        if !(1..=MAX_EPOCHS).contains(&epochs) {
            return refuse(format!("{epochs} epochs, where 1 to {MAX_EPOCHS} are allowed"));
        }
        if self.memory < self.working_bytes() {
            return Err(FitError::Memory {
                features: FeatureSet::Reach,
                needed: self.working_bytes(),
            });
        }
        let mut shared = regression::Settings::new(FeatureSet::Six);
        shared.holdout = self.holdout;
        shared.result_share = self.result_share;
        shared.scale = Scale::Given(self.scale);
        shared.check()
    }

    /// The memory that is not left for positions.
    pub(super) fn working_bytes(&self) -> u64 {
        BUFFER_BYTES + UNIT_BYTES * self.units as u64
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
            "epochs": self.epochs,
            "seed": self.seed,
        })
    }
}
