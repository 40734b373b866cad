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
}

/// Writes a row for each quiet position once, or with `keep_all` for every labelled position.
/// Returns how many were kept and left out, and the account of the read.
///
/// # Errors
/// When the input cannot be read or the output cannot be written.
pub fn write_counts(
    reader: &Reader,
    output: &mut dyn Write,
    format: TableFormat,
    keep_all: bool,
) -> Result<(FilterCounts, Summary), CountsError> {
    let columns = [&LABELS[..], &COUNTS.map(|name| (name, ColumnType::Int32))].concat();
    let mut table = TableWriter::new(Box::new(output), format, &columns)?;
    let mut filter = FilterCounts::default();
    let mut seen = Seen::default();
    let mut written = Ok(());
    let summary = reader.read_samples(
        |batch: &mut Batch, samples| batch.add(samples, keep_all),
        |batch| {
            filter.merge(&batch.left_out);
            let mut cells = Vec::new();
            written = batch.rows.iter().try_for_each(|row| {
                if !keep_all && !seen.insert(row.key) {
                    filter.add(Exclusion::Repeat);
                    return Ok(());
                }
                filter.keep();
                row.fill(&mut cells, &batch.fens);
                table.push(&cells)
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
    rows: Vec<Row>,
    left_out: FilterCounts,
}

struct Row {
    key: u64,
    game: u64,
    /// Its place in the batch's `fens`.
    fen: Range<usize>,
    score: Option<Score>,
    points: Option<f64>,
    counts: [i32; 7],
}

impl Batch {
    fn add(&mut self, samples: Samples<'_>, keep_all: bool) {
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
