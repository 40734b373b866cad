//! Reads some columns of a Parquet file, as typed cells.

use std::fs::File;
use std::io::{self, Cursor};
use std::ops::Range;

use polars_arrow::datatypes::Field;
use polars_buffer::Buffer;
use polars_parquet::read::{
    BasicDecompressor, ColumnChunkMetadata, FileMetadata, Filter, PageReader,
    column_iter_to_arrays, infer_schema, read_metadata,
};
use polars_utils::mmap::MMapSemaphore;

use super::decode::{self, Column};
use super::pages;
use super::panics::guard;
use crate::limits;
use crate::record::cell::Cell;

/// The rows that are decoded first, to recognise the file by.
const FIRST_ROWS: usize = 1 << 13;

/// What a column is read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    /// A position or a label: one short value.
    Label,
    /// Anything else, of any type.
    Other,
}

pub(crate) struct Parquet {
    bytes: Buffer<u8>,
    metadata: FileMetadata,
    fields: Vec<(Field, Use)>,
    group: usize,
    /// How many rows of this group may be decoded at once.
    slice_rows: usize,
    /// The rows of the group that `columns` still hold.
    rows: Range<usize>,
    columns: Vec<Column>,
}

impl Parquet {
    pub(crate) fn open(file: &File) -> io::Result<Self> {
        let bytes = Buffer::from_owner(MMapSemaphore::new_from_file(file)?);
        let metadata = guard(|| Ok(read_metadata(&mut Cursor::new(&bytes[..]))?))?;
        let schema = guard(|| Ok(infer_schema(&metadata)?))?;
        let fields = schema.iter_values().map(|field| (decode::as_stored(field), Use::Other));
        let fields = fields.collect();
        let columns = Vec::new();
        Ok(Self { bytes, metadata, fields, group: 0, slice_rows: 0, rows: 0..0, columns })
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.fields.iter().map(|(field, _)| field.name.to_string()).collect()
    }

    /// Keeps the columns that have a use. A list is no label, whatever its name.
    pub(crate) fn select(&mut self, use_of: impl Fn(&str) -> Option<Use>) {
        self.fields.retain_mut(|(field, used)| {
            let found =
                use_of(&field.name).filter(|&it| it == Use::Other || !field.dtype.is_nested());
            found.map(|found| *used = found).is_some()
        });
    }

    pub(crate) fn next_row(&mut self) -> io::Result<Option<Vec<Cell<'static>>>> {
        while self.rows.next().is_none() {
            let group = self.metadata.row_groups.get(self.group);
            let Some(group) = group.filter(|_| !self.fields.is_empty()) else { return Ok(None) };
            self.columns.clear();
            if self.rows.start >= group.num_rows() {
                self.group += 1;
                self.rows = 0..0;
                continue;
            }
            let mut count = self.slice_rows;
            if self.rows.start == 0 {
                let chunks = self.fields.iter().flat_map(|(field, _)| self.chunks(field));
                let stored = guard(|| chunks.map(|chunk| self.stored(chunk)).collect())?;
                self.slice_rows = pages::rows_at_once(stored, group.num_rows())?;
                count =
                    if self.group == 0 { self.slice_rows.min(FIRST_ROWS) } else { self.slice_rows };
            }
            self.rows.end = group.num_rows().min(self.rows.start + count);
            self.columns = guard(|| self.fields.iter().map(|(it, _)| self.decode(it)).collect())?;
        }
        let cells = self.columns.iter_mut().zip(&self.fields).map(|(column, (field, used))| {
            let limit =
                if *used == Use::Label { limits::LABEL_BYTES } else { limits::RECORD_BYTES };
            match column.next() {
                Some(Cell::Text(text)) if text.len() >= limit => Err(io::Error::other(format!(
                    "a cell of its column {:?} is longer than the limit of {} KB",
                    field.name,
                    limit >> 10
                ))),
                cell => cell.ok_or_else(|| io::Error::other("it is damaged: a column ends early")),
            }
        });
        cells.collect::<io::Result<_>>().map(Some)
    }

    /// The parts in which this group stores a column: one, unless it has fields of its own.
    fn chunks(&self, field: &Field) -> Vec<&ColumnChunkMetadata> {
        let chunks = self.metadata.row_groups[self.group].columns_under_root_iter(&field.name);
        chunks.into_iter().flatten().collect()
    }

    fn stored(&self, chunk: &ColumnChunkMetadata) -> io::Result<Buffer<u8>> {
        let Range { start, end } = chunk.byte_range();
        if start > end || end > self.bytes.len() as u64 {
            return Err(io::Error::other("its index lists data that it does not hold"));
        }
        Ok(self.bytes.clone().sliced(start as usize..end as usize))
    }

    fn decode(&self, field: &Field) -> io::Result<Column> {
        let mut pages = Vec::new();
        let mut types = Vec::new();
        for chunk in self.chunks(field) {
            let bytes = Cursor::new(self.stored(chunk)?);
            let reader = PageReader::new(bytes, chunk, Vec::new(), limits::PAGE_BYTES);
            pages.push(BasicDecompressor::new(reader, Vec::new()));
            types.push(&chunk.descriptor().descriptor.primitive_type);
        }
        let rows = Some(Filter::Range(self.rows.clone()));
        let (arrays, _) = column_iter_to_arrays(pages, types, field.clone(), rows)?;
        Ok(Box::new(arrays.into_iter().flat_map(decode::cells)))
    }
}
