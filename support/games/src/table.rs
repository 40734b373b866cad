//! Writes tables as CSV or Parquet: the counts of positions, or any other columns.

mod column;
mod parquet;
mod sheet;

use std::io::{self, Write};
use std::ops::Range;

use elbowroom_features::six_row;
use shakmaty::fen::Fen;
use shakmaty::{EnPassantMode, Position};

pub use self::column::ColumnType;
pub use self::sheet::{SheetWriter, TableFormat};
pub use crate::input::Cell;
use crate::input::{GameResult, Sample, Score};

const LABELS: [(&str, ColumnType); 5] = [
    ("game", ColumnType::Int64),
    ("fen", ColumnType::Text),
    ("cp", ColumnType::Int32),
    ("mate", ColumnType::Int32),
    ("result", ColumnType::Float),
];
const COUNTS: [&str; 7] = ["own", "empty", "teammate", "opponent", "xray", "dominated", "tempo"];

/// Rows that are ready to write. Building them is the costly part, and can be done on any thread.
#[derive(Debug, Default)]
pub struct Rows {
    fens: String,
    rows: Vec<Counted>,
}

#[derive(Debug)]
struct Counted {
    game: u64,
    /// Its place in `fens`.
    fen: Range<usize>,
    score: Option<Score>,
    points: Option<f64>,
    counts: [i32; 7],
}

impl Rows {
    /// Counts a position and adds its row.
    pub fn push(&mut self, game: u64, sample: &Sample) {
        let (position, start) = (&sample.position, self.fens.len());
        Fen::from_position(position, EnPassantMode::Legal).append_to_string(&mut self.fens);
        self.rows.push(Counted {
            game,
            fen: start..self.fens.len(),
            score: sample.score,
            points: sample.result.map(GameResult::points),
            counts: six_row(position.board(), position.turn()),
        });
    }

    /// Keeps the rows for which `keep` is true. It is asked once for each, in order.
    pub fn retain(&mut self, mut keep: impl FnMut() -> bool) {
        self.rows.retain(|_| keep());
    }
}

/// Writes the table of counts as its rows arrive, in constant memory.
pub struct TableWriter<W: Write>(SheetWriter<W>);

impl<W: Write> TableWriter<W> {
    /// Starts a table.
    ///
    /// # Errors
    /// When `output` cannot be written.
    pub fn new(output: W, format: TableFormat) -> io::Result<Self> {
        let columns = [&LABELS[..], &COUNTS.map(|name| (name, ColumnType::Int32))].concat();
        SheetWriter::new(output, format, &columns).map(Self)
    }

    /// Appends rows.
    ///
    /// # Errors
    /// When the output cannot be written.
    pub fn write(&mut self, Rows { fens, rows }: Rows) -> io::Result<()> {
        let integer =
            |number: Option<i32>| number.map_or(Cell::Empty, |it| Cell::Integer(it.into()));
        let mut cells = Vec::new();
        for row in rows {
            cells.clear();
            cells.extend([
                // Spark has no unsigned integers.
                Cell::Integer(row.game as i64 & i64::MAX),
                fens[row.fen].into(),
                integer(row.score.and_then(Score::centipawns)),
                integer(row.score.and_then(Score::mate_moves)),
                row.points.map_or(Cell::Empty, Cell::Float),
            ]);
            cells.extend(row.counts.map(|count| Cell::Integer(count.into())));
            self.0.push(&cells)?;
        }
        Ok(())
    }

    /// Ends the table, and returns how many rows it has.
    ///
    /// # Errors
    /// When the output cannot be written.
    pub fn finish(self) -> io::Result<u64> {
        self.0.finish()
    }
}
