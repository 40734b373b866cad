//! A feature set with its weights.

mod gates_json;
mod json;
mod named;
mod network_json;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use serde_json::{Map, Value};

use crate::category::Category;
use crate::error::ModelError;
use crate::gates::Gates;
use crate::network::Network;
use crate::sets::FeatureSet;

/// No single weight may be worth more: ten queens.
const MAX_WEIGHT_CENTIPAWNS: f64 = 10_000.0;
/// A network of the most units takes about half of this.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// The score of a position is `centipawns_per_unit` times its row weighted by `weights`, plus its
/// [`context`](Self::context) if the model has a network or gates.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    features: FeatureSet,
    centipawns_per_unit: f64,
    weights: Vec<f64>,
    hidden_layer: Option<Arc<HiddenLayer>>,
    notes: Map<String, Value>,
}

/// What makes a model other than linear.
#[derive(Debug, PartialEq)]
pub(crate) enum HiddenLayer {
    /// They add to the linear score.
    Gates(Gates),
    /// It gives the whole score. The linear weights give each piece's worth and the exchange values.
    Network(Network),
}

impl HiddenLayer {
    /// Its field in a model file.
    fn field(&self) -> &'static str {
        match self {
            Self::Gates(_) => json::GATES,
            Self::Network(_) => json::NETWORK,
        }
    }
}

impl Model {
    /// Makes a model. `weights` are in the order of [`FeatureSet::weight_names`], and `notes` are
    /// further top-level fields of its file.
    ///
    /// # Errors
    /// When a weight is missing, not finite or worth more than 10,000 centipawns, when the unit
    /// is not positive, or when a note has the name of a field.
    pub fn new(
        features: FeatureSet,
        centipawns_per_unit: f64,
        weights: Vec<f64>,
        notes: Map<String, Value>,
    ) -> Result<Self, ModelError> {
        let refuse = |text: String| Err(ModelError::Invalid(text));
        let expected = features.terms().len() * features.phases();
        if weights.len() != expected {
            return refuse(format!("`{features}` has {expected} weights, not {}", weights.len()));
        }
        if !(centipawns_per_unit.is_finite() && centipawns_per_unit > 0.0) {
            return refuse(format!(
                "\"centipawns_per_unit\" is {centipawns_per_unit}, and must be above zero"
            ));
        }
        let allowed = |weight: &f64| (weight * centipawns_per_unit).abs() <= MAX_WEIGHT_CENTIPAWNS;
        if let Some(index) = weights.iter().position(|weight| !allowed(weight)) {
            return refuse(format!(
                "the weight \"{}\" is {:?} at {centipawns_per_unit:?} \"centipawns_per_unit\"; a \
                 weight may be worth at most {MAX_WEIGHT_CENTIPAWNS} centipawns",
                features.weight_names()[index],
                weights[index],
            ));
        }
        Self { features, centipawns_per_unit, weights, hidden_layer: None, notes: Map::new() }
            .with_notes(notes)
    }

    /// This model's linear weights, with these gates.
    ///
    /// # Errors
    /// When its features are not `reach`, or it has a note called `gates`.
    #[doc(hidden)]
    pub fn with_gates(self, gates: Gates) -> Result<Self, ModelError> {
        self.with_hidden_layer(HiddenLayer::Gates(gates))
    }

    /// This model's linear weights, with this network.
    ///
    /// # Errors
    /// When its features are not `reach`, or it has a note called `network`.
    #[doc(hidden)]
    pub fn with_network(self, network: Network) -> Result<Self, ModelError> {
        self.with_hidden_layer(HiddenLayer::Network(network))
    }

    /// This model, with these notes in place of its own.
    ///
    /// # Errors
    /// When a note has the name of a field.
    pub fn with_notes(self, notes: Map<String, Value>) -> Result<Self, ModelError> {
        let layer = self.hidden_layer().map(HiddenLayer::field);
        if let Some(field) = json::FIELDS.into_iter().chain(layer).find(|&f| notes.contains_key(f))
        {
            return Err(ModelError::Invalid(format!("a note may not be called \"{field}\"")));
        }
        Ok(Self { notes, ..self })
    }

    fn with_hidden_layer(mut self, layer: HiddenLayer) -> Result<Self, ModelError> {
        let allowed: &[_] = match layer {
            HiddenLayer::Gates(_) => &[FeatureSet::ReachBySquare],
            HiddenLayer::Network(_) => &[FeatureSet::Reach, FeatureSet::ReachBySquare],
        };
        if !allowed.contains(&self.features) {
            return Err(ModelError::Invalid(format!(
                "\"{}\" needs the features `reach`, not `{}`",
                layer.field(),
                self.features
            )));
        }
        let notes = std::mem::take(&mut self.notes);
        Self { hidden_layer: Some(Arc::new(layer)), ..self }.with_notes(notes)
    }

    /// The proposal's guessed weights, at 15 centipawns for an empty square.
    pub fn hand() -> Self {
        let weights = Category::ALL.iter().map(|c| c.hand_weight()).chain([0.0]).collect();
        let features = FeatureSet::Six;
        let notes = Map::new();
        Self { features, centipawns_per_unit: 15.0, weights, hidden_layer: None, notes }
    }

    /// Reads a model file.
    ///
    /// # Errors
    /// When the file cannot be read, or as [`from_json`](Self::from_json).
    pub fn read(path: &Path) -> Result<Self, ModelError> {
        let unreadable = |cause| ModelError::Unreadable { path: path.to_owned(), cause };
        let mut bytes = Vec::new();
        let file = File::open(path).map_err(unreadable)?;
        if file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64
            > MAX_FILE_BYTES
        {
            return Err(unreadable(io::Error::other("it is over 64 MB, which no model is")));
        }
        Self::from_json(&bytes)
            .map_err(|error| ModelError::Invalid(format!("bad model {}: {error}", path.display())))
    }

    /// What the weights are weights of.
    pub fn features(&self) -> FeatureSet {
        self.features
    }

    /// The worth of a weight of 1.
    pub fn centipawns_per_unit(&self) -> f64 {
        self.centipawns_per_unit
    }

    /// In the order of [`FeatureSet::weight_names`].
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The number of its hidden units: 0 for a linear model.
    pub fn gate_count(&self) -> usize {
        match self.hidden_layer() {
            None => 0,
            Some(HiddenLayer::Gates(gates)) => gates.outputs().len(),
            Some(HiddenLayer::Network(network)) => network.units(),
        }
    }

    /// Its network, if it is of format 3.
    #[doc(hidden)]
    pub fn network(&self) -> Option<&Network> {
        match self.hidden_layer()? {
            HiddenLayer::Network(network) => Some(network),
            HiddenLayer::Gates(_) => None,
        }
    }

    /// Its linear weights, with no network, gates or notes.
    #[must_use]
    pub fn linear_part(&self) -> Self {
        Self { weights: self.weights.clone(), hidden_layer: None, notes: Map::new(), ..*self }
    }

    pub(crate) fn hidden_layer(&self) -> Option<&HiddenLayer> {
        self.hidden_layer.as_deref()
    }

    /// The file's other top-level fields, such as its errors and provenance.
    pub fn notes(&self) -> &Map<String, Value> {
        &self.notes
    }

    /// A term's worth in the opening and in the ending.
    #[inline]
    pub(crate) fn centipawns(&self, term: usize) -> [f64; 2] {
        let phases = self.features.phases();
        [0, phases - 1].map(|phase| self.weights[term * phases + phase] * self.centipawns_per_unit)
    }
}
