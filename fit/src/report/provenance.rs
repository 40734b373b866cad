//! Turns a fit's provenance, whatever it holds, into lists of names and values.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::assessment::status;

/// A longer list than this starts folded.
const SHORT_LIST: usize = 2;

#[derive(Serialize)]
pub(super) struct Listing {
    heading: String,
    open: bool,
    entries: Vec<(String, String)>,
}

/// One listing for the plain values, and one for each object, also within a list.
pub(super) fn listings(provenance: &Map<String, Value>) -> Vec<Listing> {
    let listing = |heading: String, open: bool, value: &Value| {
        let mut entries = Vec::new();
        flatten("", value, &mut entries);
        Listing { heading, open, entries }
    };
    let mut plain = Vec::new();
    let mut listings = Vec::new();
    for (key, value) in provenance.iter().filter(|(key, _)| *key != status::KEY) {
        match value {
            Value::Object(_) => listings.push(listing(words(key), true, value)),
            Value::Array(items) if items.iter().any(Value::is_object) => {
                for (number, item) in (1..).zip(items) {
                    let name = item.get("name").map_or_else(|| format!("{number}"), text);
                    let heading = format!("{}: {name}", words(key));
                    listings.push(listing(heading, items.len() <= SHORT_LIST, item));
                }
            }
            _ => flatten(&words(key), value, &mut plain),
        }
    }
    listings.insert(0, Listing { heading: String::new(), open: true, entries: plain });
    listings.retain(|listing| !listing.entries.is_empty());
    listings
}

/// Whose scores the labels are: Stockfish's if every input says so.
pub(super) fn labeller(provenance: &Map<String, Value>) -> &'static str {
    let all = |list: Option<&Value>, holds: &dyn Fn(&Value) -> bool| {
        list.and_then(Value::as_array)
            .is_some_and(|list| !list.is_empty() && list.iter().all(holds))
    };
    let stockfish = |name: &Value| name.as_str().is_some_and(|name| name.starts_with("Stockfish"));
    if all(provenance.get("inputs"), &|input| all(input.get("labellers"), &stockfish)) {
        "Stockfish"
    } else {
        "the engine"
    }
}

/// Lists what `value` holds under `name`. What is unset or empty is left out.
fn flatten(name: &str, value: &Value, entries: &mut Vec<(String, String)>) {
    match value {
        Value::Null => {}
        Value::Object(fields) => {
            for (key, field) in fields {
                flatten(format!("{name} {}", words(key)).trim_start(), field, entries);
            }
        }
        Value::Array(items) if items.iter().any(|item| item.is_object() || item.is_array()) => {
            for item in items {
                flatten(name, item, entries);
            }
        }
        Value::Array(items) if items.is_empty() => {}
        Value::Array(items) => {
            entries.push((name.to_owned(), items.iter().map(text).collect::<Vec<_>>().join(", ")));
        }
        _ => entries.push((name.to_owned(), text(value))),
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        _ => value.to_string(),
    }
}

fn words(key: &str) -> String {
    key.replace('_', " ")
}
