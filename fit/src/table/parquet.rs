//! Parquet, in and out. This is the only module that uses polars.
//!
//! The polars crates are built without optimisation, so they are handed whole columns.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use polars::io::parquet::metadata::{FileMetadata, FileMetadataRef};
use polars::io::parquet::write::BatchedWriter;
use polars::prelude::{
    ArrowDataType, Column, DataFrame, DataType, ParquetReader, ParquetWriter, PolarsError,
    PolarsResult, SerReader, StatisticsOptions,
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
    columns: Vec<Wanted>,
    /// The first row and the length of each slice that is left, last first.
    slices: Vec<(usize, usize)>,
    text: Cursor<String>,
}

/// A column to read, and the type to read it as.
struct Wanted {
    name: String,
    read_as: DataType,
    /// The decimal places of a fixed-point number, which is read as an integer.
    decimals: usize,
}

impl Wanted {
    /// This build of polars lacks the narrow integers and decimals. Parquet stores those as 32- or
    /// 64-bit integers anyway, so they are read as such.
    fn new(name: &str, declared: &ArrowDataType) -> io::Result<Self> {
        use ArrowDataType as Arrow;
        let (read_as, decimals) = match *declared {
            Arrow::Int8 | Arrow::Int16 | Arrow::Int32 | Arrow::UInt8 | Arrow::UInt16 => {
                (DataType::Int32, 0)
            }
            Arrow::UInt32 => (DataType::UInt32, 0),
            Arrow::Int64 | Arrow::UInt64 => (DataType::Int64, 0),
            Arrow::Decimal(..=9, decimals) => (DataType::Int32, decimals),
            Arrow::Decimal(10..=18, decimals) => (DataType::Int64, decimals),
            Arrow::Float32 => (DataType::Float32, 0),
            Arrow::Float64 => (DataType::Float64, 0),
            Arrow::Utf8 | Arrow::LargeUtf8 | Arrow::Utf8View => (DataType::String, 0),
            Arrow::Dictionary(_, ref values, _) => return Self::new(name, values),
            _ => {
                let fault = format!("its column {name:?} holds neither numbers nor text");
                return Err(io::Error::other(fault));
            }
        };
        Ok(Self { name: name.to_owned(), read_as, decimals })
    }
}

/// Metadata by which polars sees only `columns`, with their chosen types. polars takes a schema
/// only from a file's footer, so this borrows the footer of an empty file.
fn retype(metadata: &FileMetadata, columns: &[Wanted]) -> PolarsResult<FileMetadata> {
    let empty = columns.iter().map(|it| Column::new_empty(it.name.as_str().into(), &it.read_as));
    let mut file = Cursor::new(Vec::new());
    ParquetWriter::new(&mut file).finish(&mut DataFrame::new(0, empty.collect())?)?;
    let key_value_metadata = ParquetReader::new(file).get_metadata()?.key_value_metadata.clone();
    Ok(FileMetadata { key_value_metadata, ..metadata.clone() })
}

impl AsCsv {
    pub(crate) fn open(file: File, wanted: fn(&str) -> bool) -> io::Result<Self> {
        let mut reader = ParquetReader::new(file.try_clone()?);
        let (metadata, schema) = guard(|| Ok((reader.get_metadata()?.clone(), reader.schema()?)))?;
        let fields = schema.iter_values().filter(|field| wanted(&field.name));
        let columns: Vec<Wanted> = (fields.filter(|field| field.dtype != ArrowDataType::Null))
            .map(|field| Wanted::new(&field.name, &field.dtype))
            .collect::<io::Result<_>>()?;
        let metadata = Arc::new(guard(|| retype(&metadata, &columns))?);
        let (mut slices, mut first) = (Vec::new(), 0_usize);
        for group in metadata.row_groups.iter().filter(|_| !columns.is_empty()) {
            let end = first.saturating_add(group.num_rows().min(u32::MAX as usize));
            slices
                .extend((first..end).step_by(SLICE_ROWS).map(|at| (at, SLICE_ROWS.min(end - at))));
            first = end;
        }
        slices.reverse();
        let mut header = String::new();
        for column in &columns {
            append_text(&mut header, &column.name);
            header.push(',');
        }
        header.push('\n');
        Ok(Self { file, metadata, columns, slices, text: Cursor::new(header) })
    }

    fn read_slice(&self, slice: (usize, usize)) -> PolarsResult<String> {
        let mut reader = ParquetReader::new(self.file.try_clone()?);
        reader.set_metadata(self.metadata.clone());
        let frame = reader.with_slice(Some(slice)).finish()?;
        let columns = self.columns.iter().map(|it| cells(frame.column(&it.name)?, it.decimals));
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
fn cells(column: &Column, decimals: usize) -> PolarsResult<String> {
    let mut text = String::new();

    if column.dtype().is_integer() {
        for cell in column.cast(&DataType::Int64)?.i64()?.iter() {
            let _ = cell.map(|number| match decimals {
                0 => write!(text, "{number}"),
                _ => write!(text, "{:?}", number as f64 / 10_f64.powi(decimals as i32)),
            });
            text.push('\n');
        }
    } else if column.dtype().is_float() {
        for cell in column.cast(&DataType::Float64)?.f64()?.iter() {
            let _ = cell.map(|number| write!(text, "{number:?}"));
            text.push('\n');
        }
    } else {
        for cell in column.str()?.iter() {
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

/// polars panics on some damaged files.
fn guard<T>(read: impl FnOnce() -> PolarsResult<T>) -> io::Result<T> {
    let cause = match panic::catch_unwind(AssertUnwindSafe(read)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "it is damaged".to_owned(),
    };
    Err(io::Error::other(format!("not a whole and readable Parquet file: {cause}")))
}
