//! Reads a line of the Lichess evaluation database.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use crate::fault::Fault;
use crate::labels::notation::{Notation, Written};
use crate::labels::value;
use crate::options::Unit;
use crate::parsing::row::{Row, RowLabels};

#[derive(Deserialize)]
struct Evaluated<'a> {
    #[serde(borrow)]
    fen: Cow<'a, str>,
    evals: Vec<Search>,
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

/// The first line of the deepest search; of equals, the first. Gives nothing for another object.
pub(crate) fn parse(object: &str) -> Option<Row<'_>> {
    let Evaluated { fen, evals } = serde_json::from_str(object).ok()?;
    let lines = evals.iter().filter_map(|search| Some((&search.depth, search.pvs.first()?)));
    let depth =
        |plies: &Value| Some(plies.as_f64().or_else(|| value::number(plies.as_str()?))? as u32);
    let (_, line) = lines.rev().max_by_key(|(plies, _)| depth(plies))?;
    let labels = line.score().map(|score| RowLabels {
        score: score.map(|written| (Notation::LichessDatabase, written)),
        ..RowLabels::default()
    });
    Some(Row { fen, unpacked: None, labeller: None, labels })
}

impl Pv {
    fn score(&self) -> Result<Option<Written>, Fault> {
        let text = |value: &Value| {
            let text = value.as_str().map_or_else(|| value.to_string(), |it| it.trim().to_owned());
            Some(text).filter(|text| !value::is_missing(text))
        };
        if let Some(centipawns) = self.cp.as_f64().filter(|_| self.mate.is_null()) {
            return Ok(Some(Written::Number(centipawns, Unit::Centipawns)));
        }
        let score = text(&self.cp).map(|score| value::score(&score, Unit::Centipawns));
        value::score_or_mate(score, text(&self.mate).as_deref())
    }
}
