//! The model file.

use std::collections::HashMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::{Map, Value};
use shakmaty::Square;

use super::named::{Named, value_of};
use super::{HiddenLayer, Model, gates_json, network_json};
use crate::error::ModelError;
use crate::sets::FeatureSet;

/// The newest format. A linear model is written in format 1.
const FORMAT: u32 = 3;
/// The field that format 2 adds. In another format it would be a note.
pub(super) const GATES: &str = "gates";
/// The field that format 3 adds.
pub(super) const NETWORK: &str = "network";

pub(super) const FIELDS: [&str; 4] = ["format", "features", "centipawns_per_unit", "weights"];

impl Model {
    /// Reads a model from JSON in UTF-8, or in UTF-16 with a byte order mark. A weight that the
    /// file lacks is zero.
    ///
    /// # Errors
    /// When the JSON is malformed, its format is newer, a field is missing, or a weight is
    /// unknown, repeated or out of range. The error names the field or weight.
    pub fn from_json(bytes: &[u8]) -> Result<Self, ModelError> {
        let invalid = |text: String| ModelError::Invalid(text);
        let missing = |field: &str| invalid(format!("\"{field}\" is missing"));
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let mut file: ModelFile =
            serde_json::from_str(&text).map_err(|error| invalid(error.to_string()))?;
        let format = file.format.ok_or_else(|| missing("format"))?;
        let features = file.features.ok_or_else(|| missing("features"))?;
        let unit = file.centipawns_per_unit.ok_or_else(|| missing("centipawns_per_unit"))?;
        let given = file.weights.ok_or_else(|| missing("weights"))?;

        let is_by_square =
            features == FeatureSet::Reach && (format == 2 || has_corrections(&given));
        let features = if is_by_square { FeatureSet::ReachBySquare } else { features };

        let names = features.weight_names();
        let places: HashMap<&str, usize> = names.iter().map(String::as_str).zip(0..).collect();
        let mut weights = vec![None; names.len()];
        for (name, weight) in given.0 {
            let Some(&place) = places.get(name.as_str()) else {
                return Err(invalid(format!("`{features}` has no weight called {name:?}")));
            };
            if weights[place].replace(weight).is_some() {
                return Err(invalid(format!("the weight {name:?} is given twice")));
            }
        }
        let weights = weights.into_iter().map(Option::unwrap_or_default).collect();
        // With a "format" that was changed by hand, these would be lost without a word.
        for (needed, field) in [(2, GATES), (3, NETWORK)] {
            let has_weights =
                |note: &Value| note.get("inputs").is_some() && note.get("outputs").is_some();
            if format != needed && file.notes.get(field).is_some_and(has_weights) {
                return Err(invalid(format!("\"{field}\" needs a \"format\" of {needed}")));
            }
        }
        match format {
            1 => Self::new(features, unit, weights, file.notes),
            2 => {
                file.notes.shift_remove(GATES).ok_or_else(|| missing(GATES))?;
                Self::new(features, unit, weights, file.notes)?.with_gates(gates_json::read(&text)?)
            }
            _ => {
                let network = file.notes.shift_remove(NETWORK).ok_or_else(|| missing(NETWORK))?;
                let network = network_json::read(network)?;
                Self::new(features, unit, weights, file.notes)?.with_network(network)
            }
        }
    }

    /// The model's file: one weight a line, then the notes, then any network or gates. The
    /// large sets leave zeros out.
    pub fn to_json(&self) -> String {
        let named = self.features.weight_names().into_iter().zip(&self.weights);
        let weights: Map<String, Value> = named
            .filter(|&(_, &weight)| weight != 0.0 || self.features.phases() == 1)
            .map(|(name, &weight)| (name, weight.into()))
            .collect();
        let format = match self.hidden_layer() {
            None => 1,
            Some(HiddenLayer::Gates(_)) => 2,
            Some(HiddenLayer::Network(_)) => 3,
        };
        let values = [
            format.into(),
            self.features.name().into(),
            self.centipawns_per_unit.into(),
            weights.into(),
        ];
        let mut file: Map<String, Value> =
            FIELDS.map(str::to_owned).into_iter().zip(values).collect();
        file.extend(self.notes.clone());
        file.extend(
            self.network().map(|network| (NETWORK.to_owned(), network_json::write(network))),
        );
        let text = format!("{:#}\n", Value::Object(file));
        let Some((HiddenLayer::Gates(gates), fields)) =
            self.hidden_layer().zip(text.strip_suffix("\n}\n"))
        else {
            return text;
        };
        format!("{fields},\n  \"{GATES}\": {}\n}}\n", gates_json::write(gates))
    }
}

/// Whether a weight is for one target square, as `rook.empty.e4.ending`, or one place near a king.
fn has_corrections(weights: &Named<f64>) -> bool {
    let is_place = |part: &str| part.starts_with("near") || part.parse::<Square>().is_ok();
    weights.0.iter().any(|(name, _)| name.split('.').any(is_place))
}

/// Read by hand, so that an error names its field and a repeated name is noticed.
#[derive(Default)]
struct ModelFile {
    format: Option<u32>,
    features: Option<FeatureSet>,
    centipawns_per_unit: Option<f64>,
    weights: Option<Named<f64>>,
    notes: Map<String, Value>,
}

impl<'de> Visitor<'de> for ModelFile {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a model, which is a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            let map = &mut map;
            let repeated = match name.as_str() {
                "format" => {
                    let format: f64 = value_of(map, &name)?;
                    if !(1..=FORMAT).any(|known| f64::from(known).total_cmp(&format).is_eq()) {
                        return Err(de::Error::custom(format_args!(
                            "\"format\" is {format}, and this version of Elbowroom reads formats \
                             1 to {FORMAT}; a newer one needs an upgrade"
                        )));
                    }
                    self.format.replace(format as u32).is_some()
                }
                "features" => {
                    let set = value_of::<String, A>(map, &name)?;
                    if set == "columns" {
                        return Err(de::Error::custom(
                            "this model weighs a table's own columns, which cannot be counted on \
                             a board, so the engine cannot play or explain it",
                        ));
                    }
                    self.features.replace(set.parse().map_err(de::Error::custom)?).is_some()
                }
                "centipawns_per_unit" => {
                    self.centipawns_per_unit.replace(value_of(map, &name)?).is_some()
                }
                "weights" => self.weights.replace(value_of(map, &name)?).is_some(),
                _ => self.notes.insert(name.clone(), value_of(map, &name)?).is_some(),
            };
            if repeated {
                return Err(de::Error::custom(format_args!("{name:?} is given twice")));
            }
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for ModelFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}
