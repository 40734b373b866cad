//! The models that a request can choose: built in, loaded by the page, or made of six weights.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use elbowroom::models;
use elbowroom_features::{FeatureSet, Model};
use elbowroom_rules::read_fen;
use hyper::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use shakmaty::ByRole;

use super::limits;
use super::refusal::Refusal;

/// Quiet middlegames of six openings. A kind's usual worth is its mean in these.
const MIDDLEGAMES: [&str; 6] = [
    "r2q1rk1/2p1bppp/p1npbn2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 w - -",
    "r3rnk1/pp1qbppp/2p1bn2/3p2B1/3P4/2NBPN1P/PPQ2PP1/1R3RK1 w - -",
    "2rq1rk1/1p1nbppp/p2pbn2/4p3/P3P3/1NN1B3/1PPQBPPP/R2R2K1 w - -",
    "2r2rk1/pp1q1ppp/2nbpn2/3p4/3P1B2/2P2N2/PP1NQPPP/R3R1K1 w - -",
    "r2r2k1/pb2qpp1/1p2pn1p/2p5/3P4/2P2NP1/P3QPBP/2RR2K1 w - -",
    "3rr1k1/ppp2ppp/2nq1n2/4p1b1/4P3/1BN1BQ1P/PPP2PP1/3RR1K1 w - -",
];

/// A request's choice of model. It cannot name a file on disk.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Choice {
    Name(String),
    /// The id that the file was given when it was sent.
    File(String),
    Weights(Weights),
}

/// A model of the set `six`, as the sliders hold it.
#[derive(Deserialize, Serialize)]
pub(super) struct Weights {
    unit: f64,
    values: [f64; 6],
    tempo: f64,
}

impl Weights {
    pub(super) fn of(model: &Model) -> Option<Self> {
        let (&tempo, values) = model.weights().split_last()?;
        let (unit, values) = (model.centipawns_per_unit(), values.try_into().ok()?);
        (model.features() == FeatureSet::Six).then_some(Self { unit, values, tempo })
    }

    pub(super) fn to_model(&self) -> Result<Model, Refusal> {
        let weights = self.values.into_iter().chain([self.tempo]).collect();
        Ok(Model::new(FeatureSet::Six, self.unit, weights, Map::new())?)
    }
}

/// A model, and what it usually pays for each kind of piece.
pub(super) struct Shelved {
    pub(super) model: Model,
    pub(super) usual: ByRole<f64>,
}

impl Shelved {
    fn new(model: Model) -> Arc<Self> {
        let mut sums = ByRole::<(f64, f64)>::default();
        let positions = MIDDLEGAMES.iter().filter_map(|fen| read_fen(fen).ok());
        for worth in positions.flat_map(|position| model.breakdown(&position).pieces) {
            let (total, count) = sums.get_mut(worth.piece.role);
            *total += worth.parts.iter().sum::<f64>();
            *count += 1.0;
        }
        Arc::new(Self { model, usual: sums.map(|(total, count)| total / count) })
    }
}

#[derive(Default)]
pub(super) struct Shelf {
    built_in: Mutex<HashMap<&'static str, Arc<Shelved>>>,
    /// By id, the latest first.
    files: Mutex<VecDeque<(String, Arc<Shelved>)>>,
}

impl Shelf {
    /// The built-in models, with the one that is shown at the head.
    pub(super) fn names() -> Vec<&'static str> {
        let mut names = models::NAMES.to_vec();
        names.sort_by_key(|&name| name != models::EXPLAINER);
        names
    }

    pub(super) fn get(&self, choice: &Choice) -> Result<Arc<Shelved>, Refusal> {
        match choice {
            Choice::Name(name) => self.built_in(name),
            Choice::Weights(weights) => Ok(Shelved::new(weights.to_model()?)),
            Choice::File(id) => {
                let files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
                let found = files.iter().find(|(known, _)| known == id);
                let message = "the model file is no longer here: load it again, or choose another";
                Ok(found.ok_or_else(|| Refusal::new(StatusCode::GONE, message))?.1.clone())
            }
        }
    }

    pub(super) fn built_in(&self, name: &str) -> Result<Arc<Shelved>, Refusal> {
        // `models::load` would take any other name for a path.
        let Some(name) = models::builtin(name) else {
            let known = models::NAMES.join(", ");
            return Err(Refusal::bad(format!("the built-in models are {known}")));
        };
        let loaded = || self.built_in.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shelved) = loaded().get(name) {
            return Ok(shelved.clone());
        }
        let shelved = Shelved::new(models::load(name)?);
        loaded().insert(name, shelved.clone());
        Ok(shelved)
    }

    /// Keeps a model file. The same bytes always get the same id.
    pub(super) fn add_file(&self, bytes: &[u8]) -> Result<Value, Refusal> {
        let model = Model::from_json(bytes)
            .map_err(|error| Refusal::bad(format!("this is not a usable model: {error}")))?;
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        let id = format!("{:016x}", hasher.finish());
        let answer = json!({ "id": id, "weights": Weights::of(&model) });
        let shelved = Shelved::new(model);
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        files.retain(|(known, _)| *known != id);
        files.push_front((id, shelved));
        files.truncate(limits::MODEL_FILES);
        Ok(answer)
    }
}
