//! Reads JSON Lines: the Lichess evaluation database, or flat objects named like a table's columns.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use super::row::{Row, RowLabels};
use super::value;
use crate::input::notation::Written;
use crate::input::stats::Fault;
use crate::input::{Cause, Notation, Unit};

#[derive(Deserialize)]
struct Object<'a> {
    #[serde(borrow, alias = "FEN", alias = "Fen")]
    fen: Cow<'a, str>,
    evals: Option<Vec<Search>>,
    #[serde(default, alias = "eval", alias = "evaluation", alias = "Evaluation", alias = "score")]
    cp: Value,
    #[serde(default)]
    mate: Value,
    #[serde(default, alias = "Result")]
    result: Value,
    #[serde(default)]
    game: Value,
    #[serde(default)]
    depth: Value,
}

#[derive(Deserialize)]
struct Search {
    #[serde(default)]
    depth: Value,
    pvs: Vec<Pv>,
}

#[derive(Deserialize)]
struct Pv {
    #[serde(default)]
    cp: Value,
    #[serde(default)]
    mate: Value,
}

pub(super) fn is_row(line: &str) -> bool {
    let line = line.trim_ascii_start();
    line.starts_with('{') && ["\"fen\"", "\"FEN\"", "\"Fen\""].iter().any(|key| line.contains(key))
}

pub(super) fn parse(line: &str) -> Result<Row<'_>, Fault> {
    let object: Object<'_> = serde_json::from_str(line.trim_end_matches(',')).map_err(|error| {
        // The row's own line is named with the fault.
        let message = error.to_string().replace("line 1 column", "column");
        Fault::new(Cause::BadRow, 0, format!("bad JSON: {message}"))
    })?;
    Ok(Row { labels: object.labels(), fen: object.fen, labeller: None })
}

impl Object<'_> {
    fn labels(&self) -> Result<RowLabels, Fault> {
        let (notation, written) = match self.evals.as_deref().and_then(deepest) {
            Some(line) => (Notation::LichessDatabase, score(&line.cp, &line.mate)?),
            None => (Notation::Column, score(&self.cp, &self.mate)?),
        };
        Ok(RowLabels {
            score: written.map(|written| (notation, written)),
            result: value::result(&cell(&self.result).unwrap_or_default(), false)?,
            game: cell(&self.game).as_deref().map(value::game),
            depth: depth(&self.depth),
        })
    }
}

/// The first line of the deepest search; of equals, the first.
fn deepest(searches: &[Search]) -> Option<&Pv> {
    let lines = searches.iter().filter_map(|search| Some((&search.depth, search.pvs.first()?)));
    lines.rev().max_by_key(|(plies, _)| depth(plies)).map(|(_, line)| line)
}

fn depth(plies: &Value) -> Option<u32> {
    Some(plies.as_f64().or_else(|| value::number(plies.as_str()?))? as u32)
}

fn score(centipawns: &Value, mate: &Value) -> Result<Option<Written>, Fault> {
    match (cell(centipawns), cell(mate).as_deref().map(value::mate).transpose()?) {
        (Some(score), None | Some(Written::Mate { moves: 0, .. })) => {
            value::score(&score, Unit::Centipawns).map(Some)
        }
        (_, mate) => Ok(mate),
    }
}

/// A value as a table would hold it.
fn cell(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.trim().into()).filter(|_| !value::is_missing(text)),
        other => Some(other.to_string().into()),
    }
}
