//! How a file is laid out: all that a worker must know to parse any chunk of it.

use super::purpose::Purpose;
use crate::format::Format;
use crate::labels::conventions::{self, Conventions, Overrides, RowConventions, RowEvidence};
use crate::labels::value;
use crate::options::{Labels, Options, ResultScale, Side};
use crate::parsing::chunk::Chunk;
use crate::pgn;
use crate::pgn::assemble::GameRow;
use crate::table::games::GameColumns;
use crate::table::grid::{self, Grid, Syntax};
use crate::table::partition::Partition;
use crate::table::positions::layout::RowLayout;

pub(crate) enum Layout {
    Pgn,
    /// A game a row.
    GameRows(Grid, Box<GameColumns>),
    /// A position a row.
    Rows(RowLayout),
}

impl Layout {
    pub(crate) fn grid(&self) -> Option<&Grid> {
        match self {
            Self::Pgn => None,
            Self::GameRows(grid, _) | Self::Rows(RowLayout { grid, .. }) => Some(grid),
        }
    }

    pub(crate) fn format(&self) -> Format {
        self.grid().map_or(Format::Pgn, Grid::format)
    }

    /// The stored column of positions, if one position may have several rows.
    pub(crate) fn repeated_column(&self) -> Option<usize> {
        if let Self::Rows(rows) = self { rows.repeated_column() } else { None }
    }

    /// A late offset at which `text` can be cut whatever follows it, or zero.
    pub(crate) fn last_boundary(&self, text: &str) -> usize {
        match self {
            Self::Pgn => pgn::split::last_boundary(text),
            Self::GameRows(grid, _) => grid.last_boundary(text, None),
            Self::Rows(rows) => rows.last_boundary(text),
        }
    }

    /// The offset of each game or row of `text`.
    pub(crate) fn record_starts(&self, text: &str) -> Vec<usize> {
        match self.grid() {
            Some(grid) => grid::spans(grid.syntax, text).map(|(start, _)| start).collect(),
            None => pgn::split::Splitter::new(text, true).map(|game| game.start).collect(),
        }
    }

    pub(crate) fn lines_before_too_wide(&self, text: &str) -> Option<u64> {
        let Syntax::Csv(dialect) = self.grid()?.syntax else { return None };
        grid::lines_before_too_wide(text, dialect.delimiter)
    }

    pub(crate) fn count_games(&self, chunk: &Chunk) -> u64 {
        match self {
            Self::Pgn => pgn::read::count_games(&chunk.text),
            Self::GameRows(grid, _) => grid.records(chunk, 0).count() as u64,
            Self::Rows(_) => 0,
        }
    }

    /// The games of a chunk, if they are in a table.
    pub(crate) fn game_rows<'a>(
        &'a self,
        chunk: &'a Chunk,
        conventions: &'a RowConventions,
    ) -> Option<Box<dyn Iterator<Item = GameRow> + 'a>> {
        let Self::GameRows(grid, columns) = self else { return None };
        Some(Box::new(columns.games(grid, chunk, conventions)))
    }

    /// The conventions that `head` shows, and whether more of the file could change them.
    pub(crate) fn survey(
        &self,
        head: &Chunk,
        options: &Options,
        mut given: Overrides,
        partitions: &[Partition<'_>],
    ) -> (Conventions, bool) {
        let mut evidence = RowEvidence::default();
        let (result_column, names_unit) = match self {
            Self::Pgn => (None, true),
            Self::GameRows(_, columns) => (columns.result, true),
            Self::Rows(rows) => (rows.result_column(), rows.names_unit()),
        };
        // A column that is split among folders is still judged as a whole.
        let name = self.grid().zip(result_column).and_then(|(grid, at)| grid.header.get(at));
        for partition in partitions.iter().filter(|partition| Some(&partition.name) == name) {
            for result in partition.values.iter().filter_map(|it| value::result(it).ok()?) {
                (0..conventions::MIN_EVIDENCE).for_each(|_| evidence.add_result(result));
            }
        }
        match self {
            Self::Pgn => {}
            Self::GameRows(grid, columns) => {
                // A game has no side to move.
                given.side = given.side.or(Some(Side::White));
                columns.survey(grid, head, &mut evidence);
            }
            Self::Rows(rows) => rows.survey(head, options, &mut evidence),
        }
        if self.format() == Format::Plain {
            given = Overrides {
                side: given.side.or(Some(Side::Mover)),
                scale: given.scale.or(Some(ResultScale::Signed)),
            };
        }
        let rows = evidence.judge(names_unit || options.unit.is_some(), given, options);
        let mut conventions = Conventions { rows, ..Conventions::default() };
        if !matches!(self, Self::Rows(_)) && options.labels != Labels::Results {
            conventions.comments = pgn::read::survey(head, self.game_rows(head, &conventions.rows));
        }
        let is_open =
            conventions.comments.is_open() || (given.scale.is_none() && evidence.is_open());
        (conventions, is_open)
    }

    /// Tells of a column that looks like labels and is not read.
    pub(crate) fn warning(&self, purpose: Purpose<'_>) -> Option<String> {
        match self {
            Self::Pgn => None,
            Self::GameRows(grid, columns) => columns.warning(&grid.header, purpose.needs_labels()),
            Self::Rows(rows) => rows.warning(),
        }
    }
}
