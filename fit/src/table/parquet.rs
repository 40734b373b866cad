//! Parquet, in and out. This is the only module that uses polars.
//!
//! The polars crates are built without optimisation, so they are handed whole columns.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::panic::{self, AssertUnwindSafe};

use polars::io::parquet::metadata::FileMetadataRef;
use polars::io::parquet::write::BatchedWriter;
use polars::prelude::{
    Column, DataFrame, DataType, ParquetReader, ParquetWriter, PolarsError, PolarsResult,
    SerReader, StatisticsOptions,
};

use super::{COLUMNS, Row, Rows};
use crate::input::GameResult;

/// The rows of a row group that is written.
const GROUP_ROWS: usize = 1 << 17;
/// The most rows that are read at once, however large their group.
const SLICE_ROWS: usize = 1 << 20;

fn to_io(error: PolarsError) -> io::Error {
    match error {
        PolarsError::IO { error, .. } => io::Error::other(error.to_string()),
        other => io::Error::other(other.to_string()),
    }
}

pub(super) struct Writer<W: Write> {
    file: BatchedWriter<W>,
    waiting: Vec<Rows>,
    waiting_rows: usize,
}

impl<W: Write> Writer<W> {
    pub(super) fn new(output: W) -> io::Result<Self> {
        let empty = frame(&[]).map_err(to_io)?;
        // The rows are in no order, so the least and greatest of a group would help no query.
        let writer = ParquetWriter::new(output).with_statistics(StatisticsOptions::empty());
        let file = writer.batched(empty.schema()).map_err(to_io)?;
        Ok(Self { file, waiting: Vec::new(), waiting_rows: 0 })
    }

    pub(super) fn write(&mut self, rows: Rows) -> io::Result<()> {
        if !rows.rows.is_empty() {
            self.waiting_rows += rows.rows.len();
            self.waiting.push(rows);
        }
        if self.waiting_rows >= GROUP_ROWS { self.write_group() } else { Ok(()) }
    }

    fn write_group(&mut self) -> io::Result<()> {
        let group = frame(&self.waiting).map_err(to_io)?;
        self.waiting.clear();
        self.waiting_rows = 0;
        self.file.write_batch(&group).map_err(to_io)
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        if self.waiting_rows > 0 {
            self.write_group()?;
        }
        self.file.finish().map(drop).map_err(to_io)
    }
}

fn frame(batches: &[Rows]) -> PolarsResult<DataFrame> {
    fn gather<T>(batches: &[Rows], cell: impl Fn(&Row) -> T) -> Vec<T> {
        batches.iter().flat_map(|batch| &batch.rows).map(cell).collect()
    }
    let fens: Vec<&str> = (batches.iter())
        .flat_map(|batch| batch.rows.iter().map(|row| &batch.fens[row.fen.clone()]))
        .collect();
    let [game, fen, cp, mate, result, counts @ ..] = COLUMNS;
    let mut columns = vec![
        Column::new(game.into(), gather(batches, |row| row.game)),
        Column::new(fen.into(), &fens),
        Column::new(cp.into(), gather(batches, |row| row.centipawns)),
        Column::new(mate.into(), gather(batches, |row| row.mate)),
        Column::new(result.into(), gather(batches, |row| row.result.map(GameResult::points))),
    ];
    for (index, name) in counts.into_iter().enumerate() {
        columns.push(Column::new(name.into(), gather(batches, |row| row.counts[index])));
    }
    DataFrame::new(fens.len(), columns)
}

/// Some columns of a Parquet file as CSV, so that one reader interprets both kinds of table.
pub(crate) struct AsCsv {
    file: File,
    metadata: FileMetadataRef,
    names: Vec<String>,
    /// The first row and the length of each slice that is left, last first.
    slices: Vec<(usize, usize)>,
    text: Cursor<String>,
}

impl AsCsv {
    pub(crate) fn open(file: File, wanted: fn(&str) -> bool) -> io::Result<Self> {
        let mut reader = ParquetReader::new(file.try_clone()?);
        let (metadata, schema) = guard(|| Ok((reader.get_metadata()?.clone(), reader.schema()?)))?;
        let names = schema.iter_names().map(ToString::to_string);
        let names: Vec<String> = names.filter(|name| wanted(name)).collect();
        let (mut slices, mut first) = (Vec::new(), 0_usize);
        for group in metadata.row_groups.iter().filter(|_| !names.is_empty()) {
            let end = first.saturating_add(group.num_rows().min(u32::MAX as usize));
            slices
                .extend((first..end).step_by(SLICE_ROWS).map(|at| (at, SLICE_ROWS.min(end - at))));
            first = end;
        }
        slices.reverse();
        let mut header = String::new();
        for name in &names {
            append_text(&mut header, name);
            header.push(',');
        }
        header.push('\n');
        Ok(Self { file, metadata, names, slices, text: Cursor::new(header) })
    }

    fn read_slice(&self, slice: (usize, usize)) -> PolarsResult<String> {
        let mut reader = ParquetReader::new(self.file.try_clone()?);
        reader.set_metadata(self.metadata.clone());
        let frame =
            reader.with_columns(Some(self.names.clone())).with_slice(Some(slice)).finish()?;
        let columns = self.names.iter().map(|name| cells(frame.column(name)?));
        let columns = columns.collect::<PolarsResult<Vec<_>>>()?;
        let mut columns: Vec<_> = columns.iter().map(|cells| cells.split('\n')).collect();
        let mut text = String::new();
        for _ in 0..frame.height() {
            for cell in columns.iter_mut().filter_map(Iterator::next) {
                text.push_str(cell);
                text.push(',');
            }
            text.push('\n');
        }
        Ok(text)
    }
}

impl Read for AsCsv {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.text.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let Some(slice) = self.slices.pop() else { return Ok(0) };
            self.text = Cursor::default();
            self.text = Cursor::new(guard(|| self.read_slice(slice))?);
        }
    }
}

/// A column's cells, one a line.
fn cells(column: &Column) -> PolarsResult<String> {
    let mut text = String::new();

    if column.dtype().is_integer() {
        for cell in column.cast(&DataType::Int64)?.i64()?.iter() {
            let _ = cell.map(|number| write!(text, "{number}"));
            text.push('\n');
        }
    } else if column.dtype().is_float() {
        for cell in column.cast(&DataType::Float64)?.f64()?.iter() {
            let _ = cell.map(|number| write!(text, "{number:?}"));
            text.push('\n');
        }
    } else {
        for cell in column.cast(&DataType::String)?.str()?.iter() {
            append_text(&mut text, cell.unwrap_or_default());
            text.push('\n');
        }
    }
    Ok(text)
}

fn append_text(text: &mut String, cell: &str) {
    if cell.bytes().any(|byte| matches!(byte, b'"' | b',' | b'\n' | b'\r')) {
        let _ = write!(text, "\"{}\"", cell.replace('"', "\"\"").replace(['\n', '\r'], " "));
    } else {
        text.push_str(cell);
    }
}

/// polars panics on some damaged files, and on column types that this build leaves out.
fn guard<T>(read: impl FnOnce() -> PolarsResult<T>) -> io::Result<T> {
    let cause = match panic::catch_unwind(AssertUnwindSafe(read)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "it is damaged, or has a column of an unsupported type".to_owned(),
    };
    Err(io::Error::other(format!("not a whole and readable Parquet file: {cause}")))
}
