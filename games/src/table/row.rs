//! A labelled row, with columns of the caller's choice.

use std::sync::Arc;

use shakmaty::Chess;

use crate::error::InputError;
use crate::record::entry::Provenance;
use crate::record::place::Place;
use crate::record::sample::{GameResult, Score};

/// A row of a table that has a score or a result, and perhaps a position.
#[derive(Clone, Debug)]
pub struct TableRow {
    pub(crate) names: Arc<[String]>,
    /// A number for each name, or what stands in its place.
    pub(crate) numbers: Vec<Result<f64, Box<str>>>,
    pub(crate) place: Place,
    pub(crate) provenance: Provenance,
    pub(crate) position: Option<Chess>,
    pub(crate) score: Option<Score>,
    pub(crate) centipawns: Option<f64>,
    pub(crate) result: Option<GameResult>,
    pub(crate) game: Option<u64>,
    pub(crate) labeller: Option<Box<str>>,
}

impl TableRow {
    /// The names of the columns that were asked for, in the order of the file.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The value under one of [`names`](Self::names). True and false are 1 and 0.
    ///
    /// # Errors
    /// When the cell is empty or holds no number.
    pub fn number(&self, index: usize) -> Result<f64, InputError> {
        self.numbers[index].clone().map_err(|found| InputError::NotANumber {
            place: self.place.clone(),
            column: self.names[index].clone(),
            found: found.into(),
        })
    }

    /// Where the row is.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Its file.
    pub fn provenance(&self) -> Provenance {
        self.provenance
    }

    /// Its position, if the table has FENs.
    pub fn position(&self) -> Option<&Chess> {
        self.position.as_ref()
    }

    /// Its score, from White's side.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// The same before rounding, unless it is a mate.
    pub fn centipawns(&self) -> Option<f64> {
        self.centipawns
    }

    /// How its game ended.
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// Whose score it has, if the table says.
    pub fn labeller(&self) -> Option<&str> {
        self.labeller.as_deref()
    }

    /// Its `game` column, or else a hash of its position.
    pub fn game(&self) -> Option<u64> {
        self.game
    }
}
