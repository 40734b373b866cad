//! How the rows of one file of positions are written.

use super::columns::Columns;
use crate::epd::ListStyle;
use crate::fault::{Cause, Fault};
use crate::json::lichess;
use crate::labels::conventions::{RowConventions, RowEvidence};
use crate::options::Options;
use crate::parsing::chunk::{Chunk, Edge};
use crate::parsing::row::Row;
use crate::record::cell::Cell;
use crate::table::grid::{self, Grid, RawRow};

pub(crate) struct RowLayout {
    pub(crate) grid: Grid,
    pub(crate) meaning: Meaning,
}

pub(crate) enum Meaning {
    Table(Box<Columns>),
    List(ListStyle),
    /// The records of bulletformat.
    Packed,
}

/// A row, and its cells if it has any.
pub(crate) type Parsed<'a> = (Row<'a>, Vec<Cell<'a>>);

impl RowLayout {
    pub(crate) fn columns(&self) -> Option<&Columns> {
        if let Meaning::Table(columns) = &self.meaning { Some(columns) } else { None }
    }

    pub(crate) fn has_positions(&self) -> bool {
        self.columns().is_none_or(|columns| columns.fen.is_some())
    }

    /// Whether the file says what its scores are written in.
    pub(crate) fn names_unit(&self) -> bool {
        self.columns().is_some_and(|columns| columns.unit.is_some())
    }

    pub(crate) fn result_column(&self) -> Option<usize> {
        self.columns()?.result
    }

    /// The stored column of positions, if a position may have a row for each line of a search.
    pub(crate) fn repeated_column(&self) -> Option<usize> {
        let columns = self.columns()?;
        self.grid.stored_index(columns.depth.and(columns.fen)?)
    }

    pub(crate) fn warning(&self) -> Option<String> {
        self.columns()?.warning(&self.grid.header)
    }

    /// The start of a late row in `text` that does not continue the row before it, or zero.
    pub(crate) fn last_boundary(&self, text: &str) -> usize {
        let conventions = RowConventions::default();
        let fen =
            |record: RawRow<'_>| Some(self.parse(record, &conventions).ok()??.0.fen.into_owned());
        self.grid.last_boundary(text, self.repeated_column().and(Some(&fen)))
    }

    /// Adds what the rows of `head` show, until that is enough.
    pub(crate) fn survey(&self, head: &Chunk, options: &Options, evidence: &mut RowEvidence) {
        let conventions = RowConventions::default();
        for (_, parsed) in self.rows(head, &conventions) {
            if let Ok((Row { fen, labels: Ok(labels), .. }, _)) = parsed {
                evidence.add(
                    &fen,
                    labels.score.map(|(_, written)| written),
                    labels.result,
                    options,
                );
            }
            if evidence.is_enough() {
                return;
            }
        }
    }

    pub(crate) fn rows<'a>(
        &self,
        chunk: &'a Chunk,
        conventions: &RowConventions,
    ) -> impl Iterator<Item = (RawRow<'a>, Result<Parsed<'a>, Fault>)> {
        let records = self.grid.records(chunk, 0);
        records.filter_map(|record| Some((record, self.parse(record, conventions).transpose()?)))
    }

    /// Gives nothing for what is no row.
    fn parse<'a>(
        &self,
        record: RawRow<'a>,
        conventions: &RowConventions,
    ) -> Result<Option<Parsed<'a>>, Fault> {
        let columns = match &self.meaning {
            _ if record.edge == Edge::Cut => return Err(grid::cut_short()),
            Meaning::List(style) => {
                return Ok(Some((
                    style.parse(record.text.trim_matches(|c| c <= ' '))?,
                    Vec::new(),
                )));
            }
            Meaning::Packed => return Ok(record.packed.map(|it| (it.row(), Vec::new()))),
            Meaning::Table(columns) => columns,
        };
        if let Some(row) =
            columns.searches.and_then(|_| lichess::parse(grid::object_in(record.text)))
        {
            return Ok(Some((row, Vec::new())));
        }
        let Some(cells) = self.grid.cells(record)? else { return Ok(None) };
        columns.check_is_data(&cells)?;
        let mut row = columns.row(&cells, conventions.scores_are_pawns);
        match self.grid.check_width(record, &cells, columns.width) {
            Err(fault) if fault.cause == Cause::CutShort => return Err(fault),
            Err(fault) => row.labels = Err(fault),
            Ok(()) => {}
        }
        Ok(Some((row, cells)))
    }
}
