//! A model, a set of weights on a table's own columns, or the sum of the two.

use std::collections::HashSet;

use elbowroom_features::{FeatureSet, Model, ModelError};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::dataset::{Column, ColumnChoice, Dataset, Record};
use crate::solver::basis::Basis;
use crate::solver::error::FitError;

/// The `features` of a file with weights on columns.
const COLUMNS: &str = "columns";

/// Whatever gives a row a score. Only one with no columns can be played.
#[derive(Clone, Debug)]
pub struct Predictor {
    /// The part that is counted from the board.
    base: Option<Model>,
    columns: Vec<Column>,
    /// The base's weights, then the columns'.
    weights: Vec<f64>,
    centipawns_per_unit: f64,
    notes: Map<String, Value>,
}

impl From<Model> for Predictor {
    fn from(model: Model) -> Self {
        let weights = model.weights().to_vec();
        let notes = model.notes().clone();
        let centipawns_per_unit = model.centipawns_per_unit();
        Self { base: Some(model), columns: Vec::new(), weights, centipawns_per_unit, notes }
    }
}

#[derive(Deserialize)]
struct ColumnsFile {
    base: Option<String>,
    columns: Vec<String>,
    tapered: HashSet<String>,
    centipawns_per_unit: f64,
    weights: Map<String, Value>,
    #[serde(flatten)]
    notes: Map<String, Value>,
}

impl Predictor {
    pub(crate) fn new(
        basis: Basis<'_>,
        centipawns_per_unit: f64,
        weights: Vec<f64>,
        notes: Map<String, Value>,
    ) -> Result<Self, ModelError> {
        let counted = || weights[..basis.counted()].to_vec();
        let base = |features| Model::new(features, centipawns_per_unit, counted(), notes.clone());
        let base = basis.features.map(base).transpose()?;
        if let Some(weight) = weights.iter().position(|weight| !weight.is_finite()) {
            let name = &basis.weight_names()[weight];
            return Err(ModelError::Invalid(format!("the weight {name:?} is not a number")));
        }
        Ok(Self { base, columns: basis.columns.to_vec(), weights, centipawns_per_unit, notes })
    }

    /// Reads a file with weights on columns. `None` for any other file, which may be a [`Model`].
    ///
    /// # Errors
    /// When it is such a file, and a field or a weight is wrong.
    pub fn from_columns_json(bytes: &[u8]) -> Result<Option<Self>, ModelError> {
        let value: Value = serde_json::from_slice(bytes).unwrap_or_default();
        if value["features"] != COLUMNS {
            return Ok(None);
        }
        let invalid = |cause: &dyn std::fmt::Display| ModelError::Invalid(cause.to_string());
        if value["format"] != 1 {
            return Err(invalid(&format_args!(
                "\"format\" is {}, and only 1 is known",
                value["format"]
            )));
        }
        let mut file = ColumnsFile::deserialize(value).map_err(|cause| invalid(&cause))?;
        let features = file.base.map(|name| name.parse::<FeatureSet>()).transpose();
        let columns = Column::list(&file.columns, |name| file.tapered.contains(name));
        let basis =
            Basis { features: features.map_err(|cause| invalid(&cause))?, columns: &columns };
        let take = |name: &String| {
            file.weights.remove(name).map_or(0.0, |w| w.as_f64().unwrap_or(f64::NAN))
        };
        let weights = basis.weight_names().iter().map(take).collect();
        if let Some(name) = file.weights.keys().next() {
            return Err(invalid(&format_args!("{name:?} is no weight of its base or its columns")));
        }
        file.notes.retain(|key, _| !["format", "features", "note"].contains(&key.as_str()));
        Self::new(basis, file.centipawns_per_unit, weights, file.notes).map(Some)
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        if let Some(model) = self.model() {
            return model.to_json();
        }
        let ColumnChoice { columns, tapered, .. } = self.column_choice();
        let names = self.basis().weight_names().into_iter();
        let mut file = json!({
            "format": 1,
            "features": COLUMNS,
            "note": "The engine cannot play this model, since it cannot compute the table's columns.",
            "base": self.basis().features.map(FeatureSet::name),
            "columns": columns,
            "tapered": tapered,
            "centipawns_per_unit": self.centipawns_per_unit,
            "weights": names.zip(self.weights.iter().copied()).collect::<Value>(),
        });
        for (key, note) in &self.notes {
            file[key] = note.clone();
        }
        format!("{file:#}\n")
    }

    /// The model that the engine can play, if this is one.
    pub fn model(&self) -> Option<&Model> {
        self.base.as_ref().filter(|_| self.columns.is_empty())
    }

    /// The part that is counted from the board.
    pub fn base(&self) -> Option<&Model> {
        self.base.as_ref()
    }

    /// The name of its feature set, or `columns`.
    pub fn name(&self) -> &'static str {
        self.basis().name()
    }

    /// The worth of a weight of 1.
    pub fn centipawns_per_unit(&self) -> f64 {
        self.centipawns_per_unit
    }

    /// The columns that a dataset must hold for it.
    pub fn column_choice(&self) -> ColumnChoice {
        let names = |skipped: &[Option<usize>]| {
            let kept = self.columns.iter().filter(|column| !skipped.contains(&column.phase));
            kept.map(|column| column.source.clone()).collect()
        };
        ColumnChoice { columns: names(&[Some(1)]), tapered: names(&[Some(1), None]) }
    }

    pub(crate) fn basis(&self) -> Basis<'_> {
        Basis { features: self.base.as_ref().map(Model::features), columns: &self.columns }
    }

    pub(crate) fn weights(&self) -> &[f64] {
        &self.weights
    }

    pub(crate) fn notes(&self) -> &Map<String, Value> {
        &self.notes
    }

    /// What its file says of how it was fitted.
    pub(crate) fn provenance(&self) -> &Value {
        self.notes.get("provenance").unwrap_or(&Value::Null)
    }

    /// Its score for the records of `dataset`, in centipawns from White's side.
    pub(crate) fn scorer<'a>(&'a self, dataset: &'a Dataset) -> Result<impl Scorer + 'a, FitError> {
        if let Some(base) = self.base.as_ref().filter(|_| !dataset.has_positions()) {
            let features = base.features();
            return Err(FitError::Settings(format!(
                "`{features}` needs positions, and the table has no FEN column"
            )));
        }
        let table = dataset.column_values();
        let mut shares = Vec::new();
        for (column, weight) in self.columns.iter().zip(&self.weights[self.basis().counted()..]) {
            // The two phases of a tapered column add up to the column.
            let is_part = |held: &Column| {
                held.source == column.source && column.phase.is_none_or(|p| held.phase == Some(p))
            };
            let parts = table.columns().iter().enumerate().filter(|(_, held)| is_part(held));
            let before = shares.len();
            shares.extend(parts.map(|(place, _)| (place, weight * self.centipawns_per_unit)));
            if shares.len() == before {
                return Err(FitError::Settings(format!(
                    "the data has no column {:?}",
                    column.source
                )));
            }
        }
        Ok(move |record: &Record| {
            let values = table.row(table.place(record));
            let counted = self.base.as_ref().map_or(0.0, |base| base.predict(&record.position()));
            counted + shares.iter().map(|&(place, weight)| weight * values[place]).sum::<f64>()
        })
    }
}

/// Gives a record's score.
pub(crate) trait Scorer: Fn(&Record) -> f64 + Sync {}

impl<F: Fn(&Record) -> f64 + Sync> Scorer for F {}
