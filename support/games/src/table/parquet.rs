//! Writes Parquet. The polars crates are built without optimisation, so they get whole columns.

use std::io::{self, Write};

use polars_arrow::array::{Array, PrimitiveArray, Utf8ViewArray};
use polars_arrow::datatypes::Field;
use polars_arrow::types::NativeType;
use polars_parquet::write::{
    CompressionOptions, Compressor, DynIter, DynStreamingIterator, FallibleStreamingIterator,
    FileWriter, StatisticsOptions, Version, WriteOptions, array_to_columns, get_dtype_encoding,
};
use rayon::prelude::*;

use super::{COLUMNS, Row, Rows};
use crate::input::GameResult;

/// The rows of a row group.
const GROUP_ROWS: usize = 1 << 17;

pub(super) struct Writer<W: Write> {
    file: FileWriter<W>,
    waiting: Vec<Rows>,
    waiting_rows: usize,
}

impl<W: Write> Writer<W> {
    pub(super) fn new(output: W) -> io::Result<Self> {
        let fields = (COLUMNS.into_iter().zip(arrays(&[])))
            .map(|(name, array)| Field::new(name.into(), array.dtype().clone(), true));
        let options = WriteOptions {
            // The rows are in no order, so the least and greatest of a group would help no query.
            statistics: StatisticsOptions::empty(),
            version: Version::V1,
            compression: CompressionOptions::Zstd(None),
            data_page_size: None,
        };
        let file = FileWriter::try_new(output, fields.collect(), options)?;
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
        let (options, fields) = (self.file.options(), self.file.parquet_schema().fields());
        let columns = arrays(&self.waiting).into_par_iter().zip(fields).map(|(array, field)| {
            let encoding = get_dtype_encoding(array.dtype());
            let pages = array_to_columns(array, field.clone(), options, &encoding)?.into_iter();
            let pages = pages.flatten().map(|page| page.map_err(Into::into));
            let compressed = Compressor::new(pages, options.compression, Vec::new());
            Ok(DynStreamingIterator::new(compressed.map_err(Into::into)))
        });
        let group = DynIter::new(columns.collect::<Vec<_>>().into_iter());
        self.waiting.clear();
        Ok(self.file.write(std::mem::take(&mut self.waiting_rows) as u64, group)?)
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        if self.waiting_rows > 0 {
            self.write_group()?;
        }
        Ok(self.file.end(None).map(drop)?)
    }
}

/// One array for each of [`COLUMNS`].
fn arrays(batches: &[Rows]) -> Vec<Box<dyn Array>> {
    fn numbers<T: NativeType>(
        batches: &[Rows],
        cell: impl Fn(&Row) -> Option<T>,
    ) -> Box<dyn Array> {
        batches
            .iter()
            .flat_map(|batch| &batch.rows)
            .map(cell)
            .collect::<PrimitiveArray<T>>()
            .boxed()
    }
    let fens: Vec<&str> = (batches.iter())
        .flat_map(|batch| batch.rows.iter().map(|row| &batch.fens[row.fen.clone()]))
        .collect();
    let mut arrays = vec![
        numbers(batches, |row| Some(row.game)),
        Utf8ViewArray::from_slice_values(fens).boxed(),
        numbers(batches, |row| row.centipawns),
        numbers(batches, |row| row.mate),
        numbers(batches, |row| row.result.map(GameResult::points)),
    ];
    let counts = 0..COLUMNS.len() - arrays.len();
    arrays.extend(counts.map(|index| numbers(batches, |row| Some(row.counts[index]))));
    arrays
}
