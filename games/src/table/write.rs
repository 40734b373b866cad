//! A table with any columns.

use std::io::{self, Write};
use std::path::Path;

use crate::parquet;
use crate::record::cell::{Cell, ColumnType};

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

/// Writes a table as its rows arrive, in constant memory.
pub struct TableWriter<'a> {
    sink: Sink<'a>,
    rows: u64,
}

type Output<'a> = Box<dyn Write + 'a>;

enum Sink<'a> {
    Csv(Box<csv::Writer<Output<'a>>>),
    Parquet(Box<parquet::write::Writer<Output<'a>>>),
}

impl<'a> TableWriter<'a> {
    /// Starts a table with these names and types.
    ///
    /// # Errors
    /// When `output` cannot be written.
    pub fn new(
        output: Output<'a>,
        format: TableFormat,
        columns: &[(&str, ColumnType)],
    ) -> io::Result<Self> {
        let sink = match format {
            TableFormat::Csv => {
                let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(output);
                writer.write_record(columns.iter().map(|(name, _)| name))?;
                Sink::Csv(Box::new(writer))
            }
            TableFormat::Parquet => {
                Sink::Parquet(Box::new(parquet::write::Writer::new(output, columns)?))
            }
        };
        Ok(Self { sink, rows: 0 })
    }

    /// Appends a row. Text in a column of numbers is written to CSV as it is, and parsed for Parquet.
    ///
    /// # Errors
    /// When the output cannot be written, or the cells do not suit the columns.
    pub fn push(&mut self, cells: &[Cell<'_>]) -> io::Result<()> {
        self.rows += 1;
        match &mut self.sink {
            Sink::Csv(writer) => Ok(writer.serialize(cells)?),
            Sink::Parquet(writer) => writer.push(cells),
        }
    }

    /// Ends the table, and returns how many rows it has.
    ///
    /// # Errors
    /// When the output cannot be written.
    pub fn finish(self) -> io::Result<u64> {
        match self.sink {
            Sink::Csv(mut writer) => writer.flush()?,
            Sink::Parquet(writer) => writer.finish()?,
        }
        Ok(self.rows)
    }
}
