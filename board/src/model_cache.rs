//! The models that a request can choose: built in, loaded by the page, or made of six weights.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use axum::http::StatusCode;
use elbowroom_coach::Reviewer;
use elbowroom_features::explanation::TypicalWorth;
use elbowroom_features::{FeatureSet, Model, ModelError};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::error::ApiError;
use super::limits;

/// A request's choice of model. It cannot name a file on disk.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ModelChoice {
    Name(String),
    /// The id that the file was given when it was sent.
    File(String),
    Weights(Weights),
}

/// A model of the set `six`, as the sliders hold it.
#[derive(Deserialize, Serialize)]
pub(crate) struct Weights {
    unit: f64,
    values: [f64; 6],
    tempo: f64,
}

impl Weights {
    pub(crate) fn of(model: &Model) -> Option<Self> {
        let (&tempo, values) = model.weights().split_last()?;
        let unit = model.centipawns_per_unit();
        let values = values.try_into().ok()?;
        (model.features() == FeatureSet::Six).then_some(Self { unit, values, tempo })
    }

    pub(crate) fn to_model(&self) -> Result<Model, ApiError> {
        let weights = self.values.into_iter().chain([self.tempo]).collect();
        Ok(Model::new(FeatureSet::Six, self.unit, weights, Map::new())?)
    }
}

/// A model, and what it typically pays for each kind of piece.
pub(crate) struct CachedModel {
    pub(crate) model: Model,
    pub(crate) typical: TypicalWorth,
}

impl CachedModel {
    fn new(model: Model) -> Arc<Self> {
        Arc::new(Self { typical: TypicalWorth::of(&model), model })
    }
}

/// The models that the board offers by name. `hand`, `six`, `proposal` and `shannon` must be
/// among them.
#[derive(Clone, Copy, Debug)]
pub struct BuiltInModels {
    /// Every name.
    pub names: &'static [&'static str],
    /// The one that the engine searches with.
    pub player: &'static str,
    /// The one whose squares are shown at first.
    pub explainer: &'static str,
    /// Loads one of the names.
    pub load: fn(&str) -> Result<Model, ModelError>,
}

pub(crate) struct ModelCache {
    offered: BuiltInModels,
    /// The model on the command line, with its name.
    given: Option<(String, Arc<CachedModel>)>,
    reviewer: OnceLock<Arc<Reviewer>>,
    built_in: Mutex<HashMap<&'static str, Arc<CachedModel>>>,
    /// By id, the latest first.
    files: Mutex<VecDeque<(String, Arc<CachedModel>)>>,
}

impl ModelCache {
    pub(crate) fn new(offered: BuiltInModels, given: Option<(String, Model)>) -> Self {
        let given = given.map(|(name, model)| (name, CachedModel::new(model)));
        let (reviewer, built_in, files) = Default::default();
        Self { offered, given, reviewer, built_in, files }
    }

    pub(crate) fn given_name(&self) -> Option<&str> {
        self.given.as_ref().map(|(name, _)| name.as_str())
    }

    /// The models that have names, with the one that is shown at the head.
    pub(crate) fn names(&self) -> Vec<&str> {
        let first = self.given_name().unwrap_or(self.offered.explainer);
        let others = self.offered.names.iter().copied().filter(|&name| name != first);
        [first].into_iter().chain(others).collect()
    }

    /// The engine's model as a reviewer.
    pub(crate) fn reviewer(&self) -> Result<Arc<Reviewer>, ApiError> {
        let cached = self.player()?;
        let make = || Arc::new(Reviewer::new(&cached.model).with_puzzles(true));
        Ok(self.reviewer.get_or_init(make).clone())
    }

    /// How its reviews are signed.
    pub(crate) fn signature(&self) -> Result<String, ApiError> {
        Ok(self.reviewer()?.signature(self.offered.player))
    }

    pub(crate) fn player(&self) -> Result<Arc<CachedModel>, ApiError> {
        self.built_in(self.offered.player)
    }

    pub(crate) fn explainer(&self) -> Result<Arc<CachedModel>, ApiError> {
        self.built_in(self.offered.explainer)
    }

    pub(crate) fn get(&self, choice: &ModelChoice) -> Result<Arc<CachedModel>, ApiError> {
        match choice {
            ModelChoice::Name(name) => match &self.given {
                Some((given, cached)) if given == name => Ok(cached.clone()),
                _ => self.built_in(name),
            },
            ModelChoice::Weights(weights) => Ok(CachedModel::new(weights.to_model()?)),
            ModelChoice::File(id) => {
                let files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
                let found = files.iter().find(|(known, _)| known == id);
                let message = "the model file is no longer here: load it again, or choose another";
                Ok(found.ok_or_else(|| ApiError::new(StatusCode::GONE, message))?.1.clone())
            }
        }
    }

    pub(crate) fn built_in(&self, name: &str) -> Result<Arc<CachedModel>, ApiError> {
        // `load` might take any other name for a path.
        let names = self.offered.names;
        let Some(&name) = names.iter().find(|known| known.eq_ignore_ascii_case(name)) else {
            let known = names.join(", ");
            return Err(ApiError::bad_request(format!("the built-in models are {known}")));
        };
        let loaded = || self.built_in.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(cached) = loaded().get(name) {
            return Ok(cached.clone());
        }
        let cached = CachedModel::new((self.offered.load)(name)?);
        loaded().insert(name, cached.clone());
        Ok(cached)
    }

    /// Keeps a model file. The same bytes always get the same id.
    pub(crate) fn add_file(&self, bytes: &[u8]) -> Result<Value, ApiError> {
        let model = Model::from_json(bytes).map_err(|error| {
            ApiError::bad_request(format!("this is not a usable model: {error}"))
        })?;
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        let id = format!("{:016x}", hasher.finish());
        let answer = json!({ "id": id, "weights": Weights::of(&model) });
        let cached = CachedModel::new(model);
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        files.retain(|(known, _)| *known != id);
        files.push_front((id, cached));
        files.truncate(limits::MODEL_FILES);
        Ok(answer)
    }
}
