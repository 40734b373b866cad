//! Reads JSON Lines: the Lichess evaluation database, or flat objects named like a table's columns.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use super::{Row, RowLabels, value};
use crate::input::notation::Written;
use crate::input::tally::Fault;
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
    depth: Option<u32>,
}

#[derive(Deserialize)]
struct Search {
    depth: u32,
    pvs: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    cp: Option<f64>,
    mate: Option<i16>,
}

pub(super) fn is_row(line: &str) -> bool {
    let line = line.trim_ascii_start();
    line.starts_with('{') && ["\"fen\"", "\"FEN\"", "\"Fen\""].iter().any(|key| line.contains(key))
}

pub(super) fn parse(line: &str) -> Result<Row<'_>, Fault> {
    let object: Object<'_> = serde_json::from_str(line).map_err(|error| {
        // The row's own line is named with the fault.
        let message = error.to_string().replace("line 1 column", "column");
        Fault::new(Cause::BadRow, 0, format!("bad JSON: {message}"))
    })?;
    Ok(Row { labels: object.labels(), fen: object.fen, labeller: None })
}

impl Object<'_> {
    fn labels(&self) -> Result<RowLabels, Fault> {
        let score = match (&self.evals, cell(&self.cp), cell(&self.mate)) {
            (Some(searches), ..) => deepest(searches).map(|s| (Notation::LichessDatabase, s)),
            (None, Some(score), mate) if mate.as_deref().is_none_or(|mate| mate == "0") => {
                Some((Notation::Column, value::score(&score, Unit::Centipawns)?))
            }
            (None, _, Some(mate)) => Some((Notation::Column, value::mate(&mate)?)),
            (None, _, None) => None,
        };
        Ok(RowLabels {
            score,
            result: value::result(&cell(&self.result).unwrap_or_default(), false)?,
            game: cell(&self.game).as_deref().map(value::game),
            depth: self.depth,
        })
    }
}

/// The score of the first line of the deepest search; of equals, the first.
fn deepest(searches: &[Search]) -> Option<Written> {
    let lines = searches.iter().filter_map(|search| Some((search.depth, search.pvs.first()?)));
    let (_, line) = lines.rev().max_by_key(|&(depth, _)| depth)?;
    match line.mate {
        Some(moves) => {
            Some(Written::Mate { moves: moves.unsigned_abs().into(), losing: moves < 0 })
        }
        None => Some(Written::Number(line.cp?, Unit::Centipawns)),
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
