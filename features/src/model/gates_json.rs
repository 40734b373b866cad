//! The `gates` of a model file.
//!
//! Each side adds `v(phase) × max(0, A·own + B·other)` for each unit, where `own` and `other` are
//! the two sides' counts of `reach`. This model has two units:
//!
//! ```json
//! "gates": {"outputs": [[0.5, 0.25], [-2.0, -2.0]],
//!           "inputs": {"own": {"own": [30, 0], "other": [-20, 1]}, "rook.empty.h2": {"own": [0, 5], "other": [0, 0]}}}
//! ```
//!
//! `outputs` has each unit's `v` in centipawns, in the opening and in the ending, within ±100.
//! `inputs` has, by term, each unit's `A` and `B`, which are whole numbers within ±16,383. A term
//! that it lacks has no weight. The corrections near a king and those of the pieces' second moves
//! are not inputs. A unit's two weights on `tempo` must cancel, or they would make a bias. There
//! may be up to 128 units.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::json;

use super::named::Named;
use crate::error::ModelError;
use crate::gates::Gates;

#[derive(Deserialize)]
struct File {
    gates: GatesFile,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GatesFile {
    outputs: Vec<[f64; 2]>,
    inputs: Named<InputFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct InputFile {
    own: Vec<i16>,
    other: Vec<i16>,
}

/// Reads the gates from the text of a whole model file. An input that they lack has no weight.
pub(super) fn read(text: &str) -> Result<Gates, ModelError> {
    let invalid = |text: String| ModelError::Invalid(format!("in \"gates\": {text}"));
    let file: File = serde_json::from_str(text).map_err(|error| invalid(error.to_string()))?;
    let GatesFile { outputs, inputs } = file.gates;
    let units = outputs.len();
    if units > Gates::MAX_UNITS {
        return Gates::new(outputs, Vec::new());
    }
    let named = Gates::input_names().enumerate().filter_map(|(input, name)| Some((name?, input)));
    let mut places: HashMap<&str, Option<usize>> = named.map(|(n, at)| (n, Some(at))).collect();
    let mut weights = vec![0; 2 * units * Gates::input_names().len()];
    for (name, InputFile { own, other }) in inputs.0 {
        let place = places.get_mut(name.as_str());
        let place = place.ok_or_else(|| invalid(format!("no input is called {name:?}")))?;
        let input = place.take().ok_or_else(|| invalid(format!("{name:?} is given twice")))?;
        if own.len() != units || other.len() != units {
            return Err(invalid(format!(
                "{name:?} has {} weights in \"own\" and {} in \"other\", for {units} units",
                own.len(),
                other.len()
            )));
        }
        weights[2 * units * input..][..2 * units].copy_from_slice(&[own, other].concat());
    }
    Gates::new(outputs, weights)
}

/// The value of the field, with one input a line. Those with no weight are left out.
pub(super) fn write(gates: &Gates) -> String {
    let line = |(input, name): (usize, Option<&str>)| {
        let [own, other] = gates.weights_of(input);
        let name = json!(name.filter(|_| own.iter().chain(other).any(|&weight| weight != 0))?);
        Some(format!("\n      {name}: {}", json!({ "own": own, "other": other })))
    };
    let inputs: Vec<String> = Gates::input_names().enumerate().filter_map(line).collect();
    let outputs = json!(gates.outputs());
    let inputs = inputs.join(",");
    format!("{{\n    \"outputs\": {outputs},\n    \"inputs\": {{{inputs}\n    }}\n  }}")
}
