//! Tells a file's layout from its first lines.

use shakmaty::uci::UciMove;

use super::layout::Layout;
use super::purpose::Purpose;
use crate::csv::{self, Dialect};
use crate::epd::{self, ListStyle};
use crate::fault::excerpt;
use crate::labels::value;
use crate::limits::ROWS_SAMPLED;
use crate::parquet::read::{Parquet, Use};
use crate::parsing::chunk::Chunk;
use crate::record::cell::Cell;
use crate::table::games::GameColumns;
use crate::table::grid::{Grid, Syntax};
use crate::table::names::{self, FEN, LIKELY_MOVES, MOVES, RESULT, SCORE};
use crate::table::partition::Partition;
use crate::table::positions::columns::Columns;
use crate::table::positions::layout::{Meaning, RowLayout};
use crate::{json, pgn};

/// How far down a file its first game, header or position may be.
const LINES_SEARCHED: usize = 1000;
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// The header of Lichess's puzzles, which its older dumps lack.
const PUZZLE_COLUMNS: [&str; 11] = [
    "PuzzleId",
    "FEN",
    "Moves",
    "Rating",
    "RatingDeviation",
    "Popularity",
    "NbPlays",
    "Themes",
    "GameUrl",
    "OpeningTags",
    "OpeningVariation",
];

/// A layout, if the file has one. The error is a question that the file leaves open.
type Recognised = Result<Option<Layout>, String>;

#[derive(Clone, Copy)]
pub(crate) struct Detector<'a> {
    pub(crate) purpose: Purpose<'a>,
    pub(crate) partitions: &'a [Partition<'a>],
}

impl Detector<'_> {
    /// The first line that belongs to some format decides. `miss` is told why a file that looks
    /// like a table is none.
    pub(crate) fn of_text(self, head: &Chunk, miss: &mut Option<String>) -> Recognised {
        let mut offset = 0;
        let mut tried_document = false;
        let mut tried_json = false;
        for line in head.text.split_inclusive('\n').take(LINES_SEARCHED) {
            // Within a series of objects, a line that opens with an array is one of them.
            if !(tried_document || tried_json)
                && let Some(start) = json::document_start(&head.text[offset..])
            {
                tried_document = true;
                let grid = Grid::of_json(Syntax::JsonDocument, head, offset + start);
                if let Some(layout) = self.interpret(grid, head, miss)? {
                    return Ok(Some(layout));
                }
            }
            let start = line.trim_start();
            let is_object =
                start.strip_prefix('{').is_some_and(|it| it.trim_start().starts_with('"'));
            let layout = if pgn::tag::opens_tag(start.as_bytes()) {
                Some(Layout::Pgn)
            } else if is_object && !std::mem::replace(&mut tried_json, true) {
                self.interpret(Grid::of_json(Syntax::JsonLines, head, 0), head, miss)?
            } else if line.strip_prefix("fen ").is_some_and(|fen| epd::is_fen(fen.trim())) {
                self.interpret(Grid::of_plain(offset), head, miss)?
            } else if is_object {
                None
            } else {
                self.of_line(head, offset, line, miss)?
            };
            if layout.is_some() {
                return Ok(layout);
            }
            offset += line.len();
        }
        Ok(pgn::lexer::opens_with_move(&head.text).then_some(Layout::Pgn))
    }

    /// The layout, if `line`, at `offset` in `head`, is a table's header or row, or a list's row.
    fn of_line(
        self,
        head: &Chunk,
        offset: usize,
        line: &str,
        miss: &mut Option<String>,
    ) -> Recognised {
        for delimiter in DELIMITERS {
            let Some(cells) = csv::split(line, delimiter) else { continue };
            let has = |kinds: &[names::Names]| {
                cells
                    .iter()
                    .map(Cell::text)
                    .any(|cell| cell.len() < 20 && names::is_among(kinds, &cell))
            };
            let fen = cells.iter().position(|cell| epd::is_fen(&value::text(cell.borrowed())));
            let is_header = has(&[FEN, MOVES, LIKELY_MOVES])
                || (matches!(self.purpose, Purpose::Table(_)) && has(&[SCORE, RESULT]));
            let syntax = |holds_games| Syntax::Csv(Dialect { delimiter, holds_games });
            if is_header && fen.is_none() {
                let header: Vec<String> = cells.iter().map(|cell| cell.text().into()).collect();
                let grid = Grid::new(syntax(may_hold_games(&header)), header, offset + line.len());
                if let Some(layout) = self.interpret(grid, head, miss)? {
                    return Ok(Some(layout));
                }
            } else if fen == Some(1) && is_lichess_puzzle(&cells) {
                let header = PUZZLE_COLUMNS.map(String::from).into();
                return self.interpret(Grid::new(syntax(false), header, offset), head, miss);
            } else if let Some(fen) = fen
                && (cells.len() > 1 || line.trim_start().starts_with('"'))
                && delimiter != '|'
                && !epd::has_operations(line)
            {
                let grid = Grid::new(syntax(false), Vec::new(), 0);
                let columns = Columns::by_content(&grid.sample(head, offset), fen, cells.len())?;
                return Ok(Some(Layout::Rows(RowLayout {
                    grid,
                    meaning: Meaning::Table(columns.into()),
                })));
            }
        }
        Ok(epd::split_fen(line).map(|_| {
            let style = ListStyle::of(head.text[offset..].lines().take(ROWS_SAMPLED));
            Layout::Rows(RowLayout {
                grid: Grid::new(Syntax::List, Vec::new(), 0),
                meaning: Meaning::List(style),
            })
        }))
    }

    /// Leaves a Parquet file with the columns that may be needed.
    pub(crate) fn select(self, file: &mut Parquet) {
        let header = file.names();
        let holds_games = may_hold_games(&header);
        let has_scores = names::first(&header, SCORE).is_some();
        file.select(|name| {
            if names::is_known_column(name)
                && !(holds_games && names::is_among(&[LIKELY_MOVES], name))
            {
                return Some(Use::Label);
            }
            let is_wanted = match self.purpose {
                Purpose::Verbatim => true,
                Purpose::Table(wanted) => wanted(name),
                _ => holds_games || (!has_scores && names::looks_like_scores(name)),
            };
            is_wanted.then_some(Use::Other)
        });
    }

    /// What the rows of a table with a header hold.
    pub(crate) fn interpret(
        self,
        grid: Grid,
        head: &Chunk,
        miss: &mut Option<String>,
    ) -> Recognised {
        let mut grid = grid.with_partitions(self.partitions);
        let rows = grid.sample(head, grid.preamble);
        let wants_table = matches!(self.purpose, Purpose::Table(_));
        if !wants_table
            && let Some(columns) =
                GameColumns::recognise(&mut grid, &rows, matches!(self.purpose, Purpose::Games))
        {
            return Ok(Some(Layout::GameRows(grid, columns.into())));
        }
        let columns = Columns::by_name(&mut grid, &rows, !wants_table)?;
        if columns.is_none() && miss.is_none() {
            *miss = explain_miss(&grid, head);
        }
        if let Syntax::Csv(dialect) = &mut grid.syntax {
            dialect.holds_games = false;
        }
        Ok(columns.map(|it| Layout::Rows(RowLayout { grid, meaning: Meaning::Table(it.into()) })))
    }
}

fn is_lichess_puzzle(cells: &[Cell<'_>]) -> bool {
    let is_move = |word: &str| word.parse::<UciMove>().is_ok();
    cells.len() >= 8 && cells[2].text().contains(' ') && cells[2].text().split(' ').all(is_move)
}

fn may_hold_games(header: &[String]) -> bool {
    let has = |kind| names::first(header, kind).is_some();
    has(MOVES) || (has(LIKELY_MOVES) && !has(FEN))
}

fn explain_miss(grid: &Grid, head: &Chunk) -> Option<String> {
    if grid.is_json() && grid.header.is_empty() {
        return Some(grid.cells(grid.records(head, grid.preamble).next()?).err()?.detail);
    }
    let column = names::first(&grid.header, FEN).or_else(|| names::first(&grid.header, MOVES))?;
    Some(format!("its first rows have none in the column {}", excerpt(&grid.header[column])))
}
