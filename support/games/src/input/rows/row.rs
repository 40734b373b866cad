//! What one row says, in any syntax.

use std::borrow::Cow;

use elbowroom_rules::read_fen;
use shakmaty::Chess;

use super::value;
use crate::input::notation::Written;
use crate::input::stats::Fault;
use crate::input::{Cause, GameResult, Notation};

/// What a row says. A bad label does not keep its position from being read.
pub(super) struct Row<'a> {
    pub(super) fen: Cow<'a, str>,
    pub(super) labeller: Option<Cow<'a, str>>,
    pub(super) labels: Result<RowLabels, Fault>,
}

#[derive(Default)]
pub(super) struct RowLabels {
    pub(super) score: Option<(Notation, Written)>,
    pub(super) result: Option<GameResult>,
    pub(super) game: Option<u64>,
    /// The depth of search, where a position has a row for each line.
    pub(super) depth: Option<u32>,
}

/// How many rows show what a file's columns hold.
pub(super) const ROWS_SAMPLED: usize = 2000;

impl Row<'_> {
    pub(super) fn position(&self) -> Result<Chess, Fault> {
        if !self.fen.contains(' ') {
            return Err(value::not_a_fen(&self.fen));
        }
        read_fen(&self.fen).map_err(|error| Fault::new(Cause::BadFen, 0, error.to_string()))
    }

    pub(super) fn depth(&self) -> Option<u32> {
        self.labels.as_ref().ok()?.depth
    }
}

pub(super) fn cut_short() -> Fault {
    Fault::new(Cause::CutShort, 0, "the file ends inside this row")
}
