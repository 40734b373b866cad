//! Gathers rows into a matrix, and tells their games apart.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::MOST_WEIGHTS;
use super::matrix::{Block, Matrix, Row, Values};
use crate::dataset::{Record, mix};

/// A block is full at this many rows.
pub(super) const BLOCK_ROWS: usize = 2048;
/// Rows that name no game are taken in runs, which grow to this length.
const LONGEST_RUN: u64 = 100;
const LARGEST_VALUE: f32 = 1e15;

/// What tells a row from others.
pub(super) struct Identity {
    pub(super) game: Option<u64>,
    /// The row's position, if it has one.
    pub(super) position: Option<Record>,
    /// Of all that the row holds. `None` stands for the hash of its terms and labels.
    pub(super) hash: Option<u64>,
    pub(super) is_held_out: Option<bool>,
}

impl Identity {
    pub(super) const fn in_game(game: Option<u64>) -> Self {
        Self { game, position: None, hash: None, is_held_out: None }
    }
}

/// A block that is being filled.
#[derive(Default)]
pub(super) struct Draft {
    rows: Vec<Row>,
    identities: Vec<Identity>,
    columns: Vec<u16>,
    values: Vec<f32>,
    /// Where each column last had a term.
    places: Vec<usize>,
}

impl Draft {
    pub(super) fn is_full(&self) -> bool {
        self.rows.len() >= BLOCK_ROWS
    }

    fn start(&self) -> usize {
        self.rows.last().map_or(0, |row| row.end as usize)
    }

    /// Adds to a term of the coming row. Gives `false` for a value that is too large or no number.
    pub(super) fn add(&mut self, column: u16, value: f32) -> bool {
        let index = usize::from(column);
        if self.places.len() <= index {
            self.places.resize(index + 1, usize::MAX);
        }
        let place = self.places[index];
        if place >= self.start() && self.columns.get(place) == Some(&column) {
            self.values[place] += value;
        } else if value != 0.0 {
            self.places[index] = self.columns.len();
            self.columns.push(column);
            self.values.push(value);
        }
        value.abs() <= LARGEST_VALUE
    }

    /// Ends the row, without the terms that have cancelled.
    pub(super) fn end_row(&mut self, row: Row, identity: Identity) {
        let mut end = self.start();
        for place in self.start()..self.columns.len() {
            self.columns[end] = self.columns[place];
            self.values[end] = self.values[place];
            end += usize::from(self.values[place] != 0.0);
        }
        self.columns.truncate(end);
        self.values.truncate(end);
        self.rows.push(Row { end: end as u32, ..row });
        self.identities.push(identity);
    }

    /// Gives each column the number that `numbers` has at its present one.
    pub(super) fn renumber(&mut self, numbers: &[u16]) {
        for column in &mut self.columns {
            *column = numbers[usize::from(*column)];
        }
    }
}

struct Game {
    /// The sum of its rows' hashes.
    identity: u64,
    rows: u64,
    /// Its least common row: how common that is, its hash, and its position if it has one.
    rarest: (u32, u64, Option<Record>),
    is_held_out: Option<bool>,
}

pub(super) struct Builder {
    matrix: Matrix,
    numbers: FxHashMap<String, u16>,
    name_hashes: Vec<u64>,
    games: Vec<Game>,
    /// The index of each game that the present file names.
    named: FxHashMap<u64, u32>,
    /// The rows that name no game, and the index of their latest run.
    unnamed: (u64, Option<u32>),
    left_out: BTreeMap<&'static str, u64>,
    spare_bytes: u64,
}

impl Builder {
    pub(super) fn new(memory: u64) -> Self {
        let (matrix, numbers, name_hashes, games, named, unnamed, left_out) = Default::default();
        Self { matrix, numbers, name_hashes, games, named, unnamed, left_out, spare_bytes: memory }
    }

    /// Starts a file, whose games are its own.
    pub(super) fn next_file(&mut self) {
        self.named.clear();
    }

    pub(super) fn leave_out(&mut self, reason: &'static str, rows: u64) {
        *self.left_out.entry(reason).or_default() += rows;
    }

    pub(super) fn lacks_phase(&mut self, place: impl FnOnce() -> String) {
        self.matrix.lacks_phase.get_or_insert_with(place);
    }

    /// The column that has this name.
    pub(super) fn column(&mut self, name: &str) -> Result<u16, String> {
        if let Some(&number) = self.numbers.get(name) {
            return Ok(number);
        }
        let number = self.matrix.names.len();
        if number == MOST_WEIGHTS {
            return Err(format!("there are more terms than the limit of {MOST_WEIGHTS} weights"));
        }
        self.numbers.insert(name.to_owned(), number as u16);
        self.name_hashes.push(mix(FxBuildHasher.hash_one(name)));
        self.matrix.names.push(name.to_owned());
        Ok(number as u16)
    }

    pub(super) fn push(&mut self, draft: Draft) -> Result<(), String> {
        let Draft { mut rows, identities, columns, values, .. } = draft;
        let games = self.games.len();
        let mut start = 0;
        for (row, identity) in rows.iter_mut().zip(identities) {
            let terms = std::mem::replace(&mut start, row.end as usize)..row.end as usize;
            let hash = identity.hash.unwrap_or_else(|| {
                let bits = |value: f32| u64::from(value.to_bits());
                let term =
                    |at: usize| mix(self.name_hashes[usize::from(columns[at])] ^ bits(values[at]));
                let labels = bits(row.centipawns) << 32 | bits(row.result);
                mix(terms.map(term).fold(labels, u64::wrapping_add))
            });
            row.game = self.game_of(identity.game);
            let game = &mut self.games[row.game as usize];
            game.identity = game.identity.wrapping_add(hash);
            game.rows += 1;
            game.is_held_out = game.is_held_out.max(identity.is_held_out);
            let rarity =
                identity.position.map_or((0, hash), |it| (it.commonness(), it.content_hash()));
            if rarity < (game.rarest.0, game.rarest.1) {
                game.rarest = (rarity.0, rarity.1, identity.position);
            }
        }
        let is_small =
            values.iter().all(|&value| f32::from(value as i8).to_bits() == value.to_bits());
        let bytes = size_of_val(&rows[..])
            + columns.len() * if is_small { 3 } else { 6 }
            + (self.games.len() - games) * 2 * size_of::<Game>();
        self.spare_bytes = (self.spare_bytes.checked_sub(bytes as u64))
            .ok_or("the rows do not fit in the memory that is allowed; raise --memory")?;
        let values = if is_small {
            Values::Small(values.iter().map(|&value| value as i8).collect())
        } else {
            Values::Any(values[..].into())
        };
        self.matrix.blocks.push(Block {
            rows: rows[..].into(),
            columns: columns[..].into(),
            values,
        });
        Ok(())
    }

    fn game_of(&mut self, name: Option<u64>) -> u32 {
        let new = self.games.len() as u32;
        let index = if let Some(name) = name {
            *self.named.entry(name).or_insert(new)
        } else {
            let (rows, run) = &mut self.unnamed;
            *rows += 1;
            let length = (*rows / LONGEST_RUN).clamp(1, LONGEST_RUN);
            *run.insert(run.filter(|&run| self.games[run as usize].rows < length).unwrap_or(new))
        };
        if index == new {
            let rarest = (u32::MAX, 0, None);
            self.games.push(Game { identity: 0, rows: 0, rarest, is_held_out: None });
        }
        index
    }

    pub(super) fn finish(mut self) -> Matrix {
        if self.unnamed.0 > 0 {
            self.matrix.warnings.push(format!(
                "{} rows name no game, so runs of rows stand in for games. If the rows were shuffled, \
                 the held-out error is too low: give each row its `game`",
                self.unnamed.0
            ));
        }
        let record = |game: &Game| {
            let bare = || Record::without_position((0, game.rarest.1), 0, (None, None), None);
            game.rarest.2.unwrap_or_else(bare).in_run(game.identity)
        };
        self.matrix.games = self.games.iter().map(record).collect();
        self.matrix.marked = self.games.iter().map(|game| game.is_held_out).collect();
        self.matrix.left_out = self.left_out.into_iter().filter(|&(_, rows)| rows > 0).collect();
        self.matrix
    }
}
