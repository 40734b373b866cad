//! What a fitted model's file says about itself, after its weights.

use serde_json::{Map, Value, json};

use super::findings::{Assessment, Comparison, Rows, Worth};
use crate::rounding::significant;

/// The standard errors, the error beside the baselines, and the provenance. The weights
/// past the first `counted` are those of columns.
pub(crate) fn notes(assessment: &Assessment, counted: usize) -> Map<String, Value> {
    let by_name = |worths: &[Worth], value: fn(&Worth) -> Value| -> Value {
        let entries = worths.iter().map(|worth| (worth.name.clone(), rounded(value(worth))));
        entries.collect::<Map<_, _>>().into()
    };
    let mut notes = Map::new();
    let columns = &assessment.weights[counted..];
    if assessment.groups.is_empty() {
        let errors = by_name(&assessment.weights, |worth| standard_error(worth).into());
        notes.insert("standard_errors".into(), errors);
    } else {
        let mean = |worth: &Worth| {
            let error = standard_error(worth);
            let occurrences = worth.occurrences;
            json!({"mean": worth.value, "standard_error": error, "occurrences": occurrences})
        };
        notes.insert("categories".into(), by_name(&assessment.categories, mean));
        notes.insert("groups".into(), by_name(&assessment.groups, mean));
        if !columns.is_empty() {
            let errors = by_name(columns, |worth| standard_error(worth).into());
            notes.insert("standard_errors".into(), errors);
        }
    }
    notes.extend([errors(assessment.rows, &assessment.metrics)]);

    let mut provenance = assessment.provenance.clone();
    provenance.insert("filter".into(), json!(assessment.filter));
    if let Some(training) = &assessment.training {
        provenance.insert("games".into(), json!(training.games));
        provenance.insert("positions".into(), json!(training.positions));
        provenance.insert("converged".into(), training.converged.into());
    }
    notes.insert("provenance".into(), provenance.into());
    notes
}

/// The note of each model's error.
pub(crate) fn errors(rows: Rows, metrics: &[Comparison]) -> (String, Value) {
    let key = if rows == Rows::HeldOut { "held_out" } else { "training_error" };
    (key.into(), metrics.iter().map(|m| (m.name.clone(), rounded(json!(m.overall)))).collect())
}

/// The unit's own error is zero but for rounding, which is cut off here.
fn standard_error(worth: &Worth) -> Option<f64> {
    let is_rounding = |error: f64| error < 5e-8 * worth.value.abs();
    worth.interval.map(|i| if is_rounding(i.standard_error) { 0.0 } else { i.standard_error })
}

fn rounded(value: Value) -> Value {
    match value {
        Value::Number(number) if number.is_f64() => {
            number.as_f64().map(|x| significant(x, 4)).into()
        }
        Value::Object(map) => map.into_iter().map(|(key, value)| (key, rounded(value))).collect(),
        other => other,
    }
}
