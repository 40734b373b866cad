//! Writes rows of counts as CSV or Parquet.

mod parquet;

use std::fmt::Write as _;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use elbowroom_features::six_row;
use shakmaty::fen::Fen;
use shakmaty::{EnPassantMode, Position};

use crate::input::{GameResult, Sample, Score};

/// The names of the columns, in order. The last seven are the counts.
const COLUMNS: [&str; 12] = [
    "game",
    "fen",
    "cp",
    "mate",
    "result",
    "own",
    "empty",
    "teammate",
    "opponent",
    "xray",
    "dominated",
    "tempo",
];

/// A kind of file that a table can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    /// Commas, a header, and an empty cell for a missing value.
    Csv,
    /// Apache Parquet, compressed with zstd.
    Parquet,
}

impl TableFormat {
    /// The format that a file's extension asks for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "csv" => Some(Self::Csv),
            "parquet" | "pq" => Some(Self::Parquet),
            _ => None,
        }
    }
}

/// Rows that are ready to write. Building them is the costly part, and can be done on any thread.
#[derive(Debug, Default)]
pub struct Rows {
    fens: String,
    rows: Vec<Row>,
}

#[derive(Debug)]
struct Row {
    game: i64,
    /// Its place in `fens`.
    fen: Range<usize>,
    centipawns: Option<i32>,
    /// In moves, negative if Black mates.
    mate: Option<i32>,
    result: Option<GameResult>,
    counts: [i32; 7],
}

impl Rows {
    /// Counts a position and adds its row.
    pub fn push(&mut self, game: u64, sample: &Sample) {
        let (position, start) = (&sample.position, self.fens.len());
        Fen::from_position(position, EnPassantMode::Legal).append_to_string(&mut self.fens);
        self.rows.push(Row {
            // Spark has no unsigned integers.
            game: (game & u64::MAX >> 1) as i64,
            fen: start..self.fens.len(),
            centipawns: sample.score.and_then(Score::centipawns),
            mate: match sample.score {
                Some(Score::Mate { winner, moves }) => Some(moves as i32 * winner.fold_wb(1, -1)),
                _ => None,
            },
            result: sample.result,
            counts: six_row(position.board(), position.turn()),
        });
    }

    /// Keeps the rows for which `keep` is true. It is asked once for each, in order.
    pub fn retain(&mut self, mut keep: impl FnMut() -> bool) {
        self.rows.retain(|_| keep());
    }

    /// No cell needs quotes, and none holds text from the input: the FEN is written afresh.
    fn append_csv(&self, text: &mut String) {
        for row in &self.rows {
            let _ = write!(text, "{},{}", row.game, &self.fens[row.fen.clone()]);
            for cell in [row.centipawns, row.mate] {
                append_cell(text, cell);
            }
            text.push_str(match row.result {
                Some(GameResult::WhiteWins) => ",1.0",
                Some(GameResult::Draw) => ",0.5",
                Some(GameResult::BlackWins) => ",0.0",
                None => ",",
            });
            for count in row.counts {
                append_cell(text, Some(count));
            }
            text.push('\n');
        }
    }
}

fn append_cell(text: &mut String, cell: Option<i32>) {
    text.push(',');
    if let Some(number) = cell {
        let _ = write!(text, "{number}");
    }
}

/// Writes a table as its rows arrive, in constant memory.
pub struct TableWriter<W: Write> {
    sink: Sink<W>,
    rows: u64,
}

enum Sink<W: Write> {
    Csv(W, String),
    Parquet(Box<parquet::Writer<W>>),
}

impl<W: Write> TableWriter<W> {
    /// Starts a table.
    ///
    /// # Errors
    /// When `output` cannot be written.
    pub fn new(mut output: W, format: TableFormat) -> io::Result<Self> {
        let sink = match format {
            TableFormat::Csv => {
                writeln!(output, "{}", COLUMNS.join(","))?;
                Sink::Csv(output, String::new())
            }
            TableFormat::Parquet => Sink::Parquet(Box::new(parquet::Writer::new(output)?)),
        };
        Ok(Self { sink, rows: 0 })
    }

    /// Appends rows.
    ///
    /// # Errors
    /// When the output cannot be written.
    pub fn write(&mut self, rows: Rows) -> io::Result<()> {
        self.rows += rows.rows.len() as u64;
        match &mut self.sink {
            Sink::Csv(output, text) => {
                text.clear();
                rows.append_csv(text);
                output.write_all(text.as_bytes())
            }
            Sink::Parquet(writer) => writer.write(rows),
        }
    }

    /// Ends the table, and returns how many rows it has.
    ///
    /// # Errors
    /// When the output cannot be written.
    pub fn finish(self) -> io::Result<u64> {
        match self.sink {
            Sink::Csv(mut output, _) => output.flush()?,
            Sink::Parquet(writer) => writer.finish()?,
        }
        Ok(self.rows)
    }
}
