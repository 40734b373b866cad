//! A finished piece of the job, as the journal holds it.

use std::time::Duration;

use elbowroom_games::{Entry, Score, Verbatim};
use elbowroom_rules::fen;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position};

use super::epd;
use super::row::{Row, Text};
use crate::digest;

/// A game or a row of the input.
pub(super) struct Item {
    pub(super) entry: Entry,
    pub(super) verbatim: Verbatim,
}

/// One game, or one or more rows.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct ScoredBatch {
    /// A hash of the items, to notice a change of input.
    pub(super) source: u64,
    /// How many items. The first release wrote no count: its records hold one item, a row is in
    /// `text` with no columns of its own, and the hash leaves them out.
    pub(super) items: Option<usize>,
    pub(super) is_game: bool,
    pub(super) positions: u64,
    pub(super) unscored: u64,
    #[serde(default)]
    pub(super) in_check: u64,
    pub(super) problems: Vec<String>,
    /// A game's text.
    pub(super) text: Text,
    #[serde(default)]
    pub(super) rows: Vec<Row>,
    /// How many of the unscored positions the engine is to blame for.
    #[serde(skip)]
    pub(super) failures: u64,
    #[serde(skip)]
    pub(super) searching: Duration,
}

impl ScoredBatch {
    pub(super) fn of(items: &[Item]) -> Self {
        Self { source: fingerprint(items, true), items: Some(items.len()), ..Self::default() }
    }

    pub(super) fn is_of(&self, items: &[Item]) -> bool {
        self.source == fingerprint(items, self.items.is_some())
    }

    /// The row of a record of the first release, with its item's columns.
    pub(super) fn migrated_row(&self, items: &[Item]) -> Option<Row> {
        let (None, [Item { entry: Entry::Position { position, .. }, verbatim }]) =
            (self.items, items)
        else {
            return None;
        };
        Some(Row::new(
            position,
            first_release_score(self.text.as_str(), position.turn())?,
            verbatim,
        ))
    }
}

/// White's score in a line of CSV or EPD.
pub(super) fn first_release_score(line: &str, turn: Color) -> Option<Score> {
    if !line.ends_with(";\n") {
        let mut cells = line.split(',').skip(1).map(str::parse);
        return cells.next()?.map(Score::Centipawns).or(cells.next()?.map(Score::mate)).ok();
    }
    let ce: i32 = line.split_once(" ce ")?.1.split(';').next()?.parse().ok()?;
    let score = match epd::MATE.unsigned_abs().checked_sub(ce.unsigned_abs()) {
        Some(plies @ ..1000) => {
            Score::Mate { winner: Color::from_white(ce > 0), moves: plies.div_ceil(2) }
        }
        _ => Score::Centipawns(ce),
    };
    Some(score.seen_by(turn))
}

fn fingerprint(items: &[Item], with_columns: bool) -> u64 {
    let mut text = String::new();
    for Item { entry, verbatim } in items {
        match entry {
            Entry::Game(game) => text += &game.text,
            Entry::Position { position, .. } => text += &fen(position),
            Entry::Skipped { text: skipped, .. } => text += skipped,
        }
        for (name, value) in verbatim.fields().iter().filter(|_| with_columns) {
            text.extend(["\0", name, "\0", value]);
        }
    }
    digest::of([text])
}
