//! The report on a tuning, with each table of 64 drawn as a board, before and after.

use std::collections::BTreeMap;

use elbowroom_pages::{PageError, page};
use serde_json::{Value, json};
use shakmaty::Square;

use super::heat_maps::board;
use crate::dataset::PHASE_SUFFIXES;
use crate::tuning::arrays::Indexed;
use crate::tuning::{Status, Tuning, Weight, split_phase};

const MOVED: usize = 25;
const MOST_TABLES: usize = 96;
/// A pawn's table never has its last rank, and a trace need not name what never occurs.
const LAST_INDEX: std::ops::Range<usize> = 48..64;

/// The page.
///
/// # Errors
/// When the template cannot be filled.
pub fn render_tuning(tuning: &Tuning) -> Result<String, PageError> {
    let tables = tables(tuning);
    let context = json!({
        "tuning": { "metrics": tuning.metrics, "is_held_out": tuning.is_held_out, "gain": tuning.gain, "training": tuning.training,
            "collinear": tuning.collinear, "droppable": tuning.droppable, "warnings": tuning.warnings },
        "moved": tuning.most_moved(MOVED),
        "rare": tuning.terms(Status::Rare),
        "unseen": tuning.terms(Status::Unseen),
        "held": tuning.terms(Status::Held),
        "singles": tuning.weights.iter().filter(|it| !it.name.contains('[')).take(500).collect::<Vec<_>>(),
        "undrawn": tables.len().saturating_sub(MOST_TABLES),
        "tables": tables.into_iter().take(MOST_TABLES).map(draw).collect::<Value>(),
    });
    page::render("A tuning", include_str!("templates/tuning.html"), context)
}

type Table<'a> = (String, Vec<(usize, &'a Weight)>);

fn tables(tuning: &Tuning) -> Vec<Table<'_>> {
    let mut tables = BTreeMap::<_, Table<'_>>::new();
    for weight in &tuning.weights {
        let (term, phase) = split_phase(&weight.name);
        let mut indexed = Indexed::parse(term);
        let name = indexed.enclosing().last().unwrap_or_default()
            + phase.map_or("", |it| PHASE_SUFFIXES[it]);
        if let Some(index) = indexed.indices.pop() {
            tables
                .entry((indexed.array, indexed.indices, phase))
                .or_insert((name, Vec::new()))
                .1
                .push((index, weight));
        }
    }
    let is_board = |(_, squares): &Table<'_>| {
        squares.iter().map(|&(index, _)| index).max().is_some_and(|last| LAST_INDEX.contains(&last))
    };
    tables.into_values().filter(is_board).collect()
}

fn draw((name, squares): Table<'_>) -> Value {
    let largest =
        squares.iter().map(|(_, it)| it.start.abs().max(it.centipawns.abs())).fold(1.0, f64::max);
    let values = |value: fn(&Weight) -> f64| {
        squares.iter().map(move |&(index, it)| (Square::ALL[index], value(it)))
    };
    json!({
        "before": board(&format!("{name}, before"), values(|it| it.start), largest),
        "after": board(&format!("{name}, after"), values(|it| it.centipawns), largest),
        "name": name,
    })
}
