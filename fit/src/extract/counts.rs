//! The table of counts: a position, its labels and the counts of `six` on each row.

use std::io::{self, Write};
use std::ops::{ControlFlow, Range};

use elbowroom_features::six_row;
use elbowroom_games::table::{Cell, ColumnType, TableFormat, TableWriter};
use elbowroom_games::{GameResult, InputError, Reader, Samples, Score, Summary};
use shakmaty::fen::Fen;
use shakmaty::{EnPassantMode, Position};

use crate::dataset::{Exclusion, FilterCounts, Seen, position_key, unsettled};

const LABELS: [(&str, ColumnType); 5] = [
    ("game", ColumnType::Int64),
    ("fen", ColumnType::Text),
    ("cp", ColumnType::Int32),
    ("mate", ColumnType::Int32),
    ("result", ColumnType::Float),
];
const COUNTS: [&str; 7] = ["own", "empty", "teammate", "opponent", "xray", "dominated", "tempo"];

/// Why the table was not finished.
#[derive(Debug, thiserror::Error)]
pub enum CountsError {
    /// The input cannot be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The output cannot be written.
    #[error(transparent)]
    Output(#[from] io::Error),
    /// A table with no column for its labellers would pool their scores.
    #[error("the scores are from more than one labeller")]
    SeveralLabellers,
}

/// Writes a row for each quiet position once, or with `keep_all` for every labelled position.
/// With `names_labellers` it has a last column that names them. Returns how many were kept and left out, and the account of the read.
///
/// # Errors
/// When the input cannot be read, the output cannot be written, or there are several labellers and
/// no column for them.
pub fn write_counts(
    reader: &Reader,
    output: &mut dyn Write,
    format: TableFormat,
    keep_all: bool,
    names_labellers: bool,
) -> Result<(FilterCounts, Summary), CountsError> {
    let mut columns = [&LABELS[..], &COUNTS.map(|name| (name, ColumnType::Int32))].concat();
    columns.extend(names_labellers.then_some(("labeller", ColumnType::Text)));
    let mut first_labeller = None;
    let mut table = TableWriter::new(Box::new(output), format, &columns)?;
    let mut filter = FilterCounts::default();
    let mut seen = Seen::default();
    let mut written = Ok(());
    let summary = reader.read_samples(
        |batch: &mut Batch, samples| batch.add(samples, keep_all),
        |batch| {
            filter.merge(&batch.left_out);
            let mut cells = Vec::new();
            let first = batch.labellers.first();
            first_labeller = first_labeller.take().or(first.cloned());
            let is_new = |name| Some(name) != first_labeller.as_ref();
            if !names_labellers && batch.labellers.iter().any(is_new) {
                written = Err(CountsError::SeveralLabellers);
                return ControlFlow::Break(());
            }
            written = batch.rows.iter().try_for_each(|row| {
                if !keep_all && !seen.insert(row.key) {
                    filter.add(Exclusion::Repeat);
                    return Ok(());
                }
                filter.keep();
                row.fill(&mut cells, &batch.fens);
                if names_labellers {
                    let name = batch.labellers[row.labeller].as_deref();
                    cells.push(name.map_or(Cell::Empty, Cell::from));
                }
                Ok(table.push(&cells)?)
            });
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    )?;
    written?;
    table.finish()?;
    Ok((filter, summary))
}

/// The rows of one chunk, before repeats are known. Counting is the costly part, so it is done on
/// the reader's threads.
#[derive(Default)]
struct Batch {
    fens: String,
    /// Each time that the labeller changes, its name.
    labellers: Vec<Option<String>>,
    rows: Vec<Row>,
    left_out: FilterCounts,
}

struct Row {
    key: u64,
    game: u64,
    /// Its place in the batch's `fens`.
    fen: Range<usize>,
    /// Its place in the batch's `labellers`.
    labeller: usize,
    score: Option<Score>,
    points: Option<f64>,
    counts: [i32; 7],
}

impl Batch {
    fn add(&mut self, samples: Samples<'_>, keep_all: bool) {
        if self.labellers.last().map(Option::as_deref) != Some(samples.labeller) {
            self.labellers.push(samples.labeller.map(str::to_owned));
        }
        for sample in samples.positions {
            let position = &sample.position;
            let exclusion = match sample.score {
                _ if keep_all => None,
                Some(Score::Mate { .. }) => Some(Exclusion::Mate),
                _ => unsettled(position),
            };
            if let Some(exclusion) = exclusion {
                self.left_out.add(exclusion);
                continue;
            }
            let start = self.fens.len();
            Fen::from_position(position, EnPassantMode::Legal).append_to_string(&mut self.fens);
            self.rows.push(Row {
                key: position_key(position),
                game: samples.game,
                fen: start..self.fens.len(),
                labeller: self.labellers.len() - 1,
                score: sample.score,
                points: sample.result.map(GameResult::points),
                counts: six_row(position.board(), position.turn()),
            });
        }
    }
}

impl Row {
    fn fill<'a>(&self, cells: &mut Vec<Cell<'a>>, fens: &'a str) {
        let integer =
            |number: Option<i32>| number.map_or(Cell::Empty, |it| Cell::Integer(it.into()));
        cells.clear();
        cells.extend([
            // Spark has no unsigned integers.
            Cell::Integer(self.game as i64 & i64::MAX),
            fens[self.fen.clone()].into(),
            integer(self.score.and_then(Score::centipawns)),
            integer(self.score.and_then(Score::mate_moves)),
            self.points.map_or(Cell::Empty, Cell::Float),
        ]);
        cells.extend(self.counts.map(|count| Cell::Integer(count.into())));
    }
}
