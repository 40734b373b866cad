//! Writes Parquet. The polars crates are built without optimisation, so they get whole columns.

use std::io::{self, Write};

use polars_arrow::datatypes::{ArrowDataType, Field};
use polars_parquet::write::{
    CompressionOptions, Compressor, DynIter, DynStreamingIterator, Encoding,
    FallibleStreamingIterator, FileWriter, StatisticsOptions, Version, WriteOptions,
    array_to_columns,
};
use rayon::prelude::*;

use super::encode::Column;
use crate::record::cell::{Cell, ColumnType};

/// The rows of a row group.
const GROUP_ROWS: usize = 1 << 17;

pub(crate) struct Writer<W: Write> {
    file: FileWriter<W>,
    columns: Vec<Column>,
    waiting_rows: usize,
}

impl<W: Write> Writer<W> {
    pub(crate) fn new(output: W, columns: &[(&str, ColumnType)]) -> io::Result<Self> {
        let fields = columns.iter().map(|&(name, holds)| {
            // pandas cannot filter the string views in which polars holds text.
            let stored = if holds == ColumnType::Text {
                ArrowDataType::Utf8
            } else {
                Column::new(holds).take().dtype().clone()
            };
            Field::new(name.into(), stored, true)
        });
        let options = WriteOptions {
            // The rows are in no order, so the least and greatest of a group would help no query.
            statistics: StatisticsOptions::empty(),
            version: Version::V1,
            compression: CompressionOptions::Zstd(None),
            data_page_size: None,
        };
        let file = FileWriter::try_new(output, fields.collect(), options)?;
        let columns = columns.iter().map(|&(_, holds)| Column::new(holds)).collect();
        Ok(Self { file, columns, waiting_rows: 0 })
    }

    pub(crate) fn push(&mut self, cells: &[Cell<'_>]) -> io::Result<()> {
        let mut pairs = self.columns.iter_mut().zip(cells);
        if !pairs.all(|(column, cell)| column.push(cell).is_some())
            || cells.len() != self.columns.len()
        {
            return Err(io::Error::other(format!("{cells:?} does not suit the table's columns")));
        }
        self.waiting_rows += 1;
        if self.waiting_rows >= GROUP_ROWS { self.write_group() } else { Ok(()) }
    }

    fn write_group(&mut self) -> io::Result<()> {
        let options = self.file.options();
        let fields = self.file.parquet_schema().fields();
        let arrays: Vec<_> = self.columns.iter_mut().map(Column::take).collect();
        let columns = arrays.into_par_iter().zip(fields).map(|(array, field)| {
            // A dictionary would take far longer to build, and zstd finds the same repeats.
            let encoding = [Encoding::Plain];
            let pages = array_to_columns(array, field.clone(), options, &encoding)?.into_iter();
            let pages = pages.flatten().map(|page| page.map_err(Into::into));
            let compressed = Compressor::new(pages, options.compression, Vec::new());
            Ok(DynStreamingIterator::new(compressed.map_err(Into::into)))
        });
        let group = DynIter::new(columns.collect::<Vec<_>>().into_iter());
        Ok(self.file.write(std::mem::take(&mut self.waiting_rows) as u64, group)?)
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        if self.waiting_rows > 0 {
            self.write_group()?;
        }
        Ok(self.file.end(None).map(drop)?)
    }
}
