//! Weights by name, from a model file or from a plain list in JSON or CSV.

use std::collections::{HashMap, HashSet};

use elbowroom_features::{Model, ModelError};
use elbowroom_games::csv::plain_rows;
use elbowroom_games::read_number;
use serde_json::{Map, Value};

use crate::Predictor;
use crate::dataset::PHASE_SUFFIXES;

/// Centipawns by name, in the order of their file.
#[derive(Clone, Debug, Default)]
pub struct NamedWeights {
    pub(super) list: Vec<(String, f64)>,
    places: HashMap<String, usize>,
    /// What a model file says of how it was fitted.
    pub(super) notes: Map<String, Value>,
}

/// The places of the name and the values, in a list whose header says which they are.
struct Header(Vec<usize>);

impl Header {
    fn of(cells: &[String]) -> Option<Self> {
        let place = |names: &[&str]| {
            cells.iter().position(|cell| names.iter().any(|name| cell.eq_ignore_ascii_case(name)))
        };
        let name = place(&["name", "term", "feature", "parameter"])?;
        let phases =
            place(&["opening", "middlegame", "mg"]).zip(place(&["ending", "endgame", "eg"]));
        let plain = || Some(vec![name, place(&["value", "weight", "centipawns", "cp"])?]);
        phases.map(|(opening, ending)| vec![name, opening, ending]).or_else(plain).map(Self)
    }

    /// A row's name and its values. A weight with one phase leaves the last of them empty.
    fn select<'a>(&self, cells: &'a [String]) -> Vec<&'a String> {
        let mut cells: Vec<_> = self.0.iter().filter_map(|&place| cells.get(place)).collect();
        cells.pop_if(|cell| cell.is_empty());
        cells
    }
}

fn invalid<T>(text: String) -> Result<T, ModelError> {
    Err(ModelError::Invalid(text))
}

impl NamedWeights {
    /// The weights of a model with no network.
    ///
    /// # Errors
    /// When it has one.
    pub fn of(predictor: &Predictor) -> Result<Self, ModelError> {
        if predictor.base().is_some_and(|model| model.gate_count() > 0) {
            return invalid(
                "a network has no list of weights; take a linear model, such as `reach`".into(),
            );
        }
        let mut weights = Self { notes: predictor.notes().clone(), ..Self::default() };
        for (name, weight) in predictor.basis().weight_names().into_iter().zip(predictor.weights())
        {
            weights.add(name, weight * predictor.centipawns_per_unit())?;
        }
        Ok(weights)
    }

    /// Reads a model file; a JSON object of numbers, or of lists of them; or a CSV whose rows have a
    /// name and a value, or a name and a value for each phase.
    ///
    /// # Errors
    /// When it is none of these, or gives a name twice.
    pub fn parse(bytes: &[u8]) -> Result<Self, ModelError> {
        let text = elbowroom_games::decode_text(bytes);
        let mut weights = Self::default();
        if text.trim_start().starts_with(['{', '[']) {
            let value: Value =
                serde_json::from_str(&text).or_else(|error| invalid(error.to_string()))?;
            if value["features"].is_string() {
                let columns = Predictor::from_columns_json(text.as_bytes())?;
                return Self::of(
                    &columns
                        .map_or_else(|| Model::from_json(text.as_bytes()).map(Into::into), Ok)?,
                );
            }
            let Value::Object(fields) = value else {
                return invalid("it must be an object of names and values".into());
            };
            fields.into_iter().try_for_each(|(name, value)| weights.add_json(name, value))?;
        } else {
            weights.add_rows(&text)?;
        }
        if weights.list.is_empty() {
            invalid("it has no names with values".into())
        } else {
            Ok(weights)
        }
    }

    fn add(&mut self, name: String, value: f64) -> Result<(), ModelError> {
        if self.places.insert(name.clone(), self.list.len()).is_some() {
            return invalid(format!("{name:?} is given twice"));
        } else if value.abs() > 1e30 {
            return invalid(format!("{name:?} is too large"));
        }
        self.list.push((name, value));
        Ok(())
    }

    fn add_json(&mut self, name: String, value: Value) -> Result<(), ModelError> {
        match value {
            Value::Array(items) => items
                .into_iter()
                .enumerate()
                .try_for_each(|(index, item)| self.add_json(format!("{name}[{index}]"), item)),
            Value::Object(fields) => fields
                .into_iter()
                .try_for_each(|(part, item)| self.add_json(format!("{name}.{part}"), item)),
            value => match value.as_f64().or_else(|| read_number(value.as_str()?)) {
                Some(number) => self.add(name, number),
                None => invalid(format!("{name:?} is {value}, which is no number")),
            },
        }
    }

    fn add_rows(&mut self, text: &str) -> Result<(), ModelError> {
        let mut header = None;
        for (line, cells) in plain_rows(text) {
            let filled: Vec<_> = cells.iter().filter(|cell| !cell.is_empty()).collect();
            let has_number = filled.iter().any(|cell| read_number(cell).is_some());
            if filled.is_empty() || (self.list.is_empty() && !has_number) {
                header = Header::of(&cells).or(header);
                continue;
            }
            let cells = header.as_ref().map_or(filled, |header| header.select(&cells));
            let (name, values) =
                cells.split_first().map_or(("", &[][..]), |(name, rest)| (name, rest));
            // An apostrophe keeps a spreadsheet from taking a name for a formula.
            let name = name
                .strip_prefix('\'')
                .filter(|it| it.starts_with(['=', '+', '-', '@']))
                .unwrap_or(name);
            if name.is_empty() || read_number(name).is_some() {
                return invalid(format!("line {line}: the row has no name"));
            } else if name.eq_ignore_ascii_case("total") {
                return invalid(format!("line {line}: {name:?} looks like a sum; delete that row"));
            }
            let numbers: Vec<_> = values.iter().map(|cell| read_number(cell)).collect();
            match numbers[..] {
                [Some(value)] => self.add(name.to_owned(), value)?,
                [Some(opening), Some(ending)] => {
                    self.add(format!("{name}{}", PHASE_SUFFIXES[0]), opening)?;
                    self.add(format!("{name}{}", PHASE_SUFFIXES[1]), ending)?;
                }
                _ => {
                    return invalid(format!(
                        "line {line}: {name:?} needs one number, or one for each phase, and has {values:?}"
                    ));
                }
            }
        }
        Ok(())
    }

    /// The same weights, where a name that differs from a term's only in letter case is the term's.
    pub(super) fn spelled_as(&self, terms: &[String]) -> Self {
        let unknown = terms.iter().filter(|term| !self.knows(term));
        let spellings: HashMap<_, _> = unknown.map(|term| (term.to_lowercase(), term)).collect();
        let exact: HashSet<_> = terms.iter().map(String::as_str).collect();
        let respell = |(name, value): &(String, f64)| {
            let (term, phase) = split_phase(name);
            let spelling = spellings.get(&term.to_lowercase()).filter(|_| !exact.contains(term));
            let suffix = phase.map_or("", |phase| PHASE_SUFFIXES[phase]);
            (spelling.map_or_else(|| name.clone(), |term| format!("{term}{suffix}")), *value)
        };
        let list: Vec<_> = self.list.iter().map(respell).collect();
        let places = list.iter().map(|(name, _)| name.clone()).zip(0..).collect();
        Self { list, places, notes: self.notes.clone() }
    }

    pub(super) fn get(&self, name: &str) -> Option<f64> {
        self.places.get(name).map(|&place| self.list[place].1)
    }

    /// Whether it has a weight for a phase of this term.
    pub(super) fn tapers(&self, term: &str) -> bool {
        PHASE_SUFFIXES.iter().any(|suffix| self.places.contains_key(&format!("{term}{suffix}")))
    }

    pub(super) fn knows(&self, term: &str) -> bool {
        self.places.contains_key(term) || self.tapers(term)
    }

    /// Whether it comes from a file that tuning wrote.
    pub fn is_tuned(&self) -> bool {
        self.notes.get("provenance").is_some_and(|it| it["method"] == super::METHOD)
    }
}

/// A weight's term, and its phase if it has one.
pub(crate) fn split_phase(name: &str) -> (&str, Option<usize>) {
    let strip = |(phase, suffix): (usize, &&str)| Some((name.strip_suffix(*suffix)?, Some(phase)));
    PHASE_SUFFIXES.iter().enumerate().find_map(strip).unwrap_or((name, None))
}
