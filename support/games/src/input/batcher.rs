//! Gathers the rows of a Parquet file into chunks.

use std::mem;

use super::chunk::{Chunk, Edge};
use super::parquet::Parquet;
use super::{Cell, InputError, Place};

pub(super) struct Batcher {
    file: Parquet,
    /// Rows that are read and not yet handed out, the first of them at `place`.
    rows: Vec<Vec<Cell<'static>>>,
    place: Place,
}

impl Batcher {
    pub(super) fn new(file: Parquet, place: Place) -> Self {
        Self { file, rows: Vec::new(), place }
    }

    /// Reads on until the rows in hand take about `size` bytes, and returns them.
    pub(super) fn head(&mut self, size: usize) -> Result<&[Vec<Cell<'static>>], InputError> {
        let mut bytes: usize = self.rows.iter().map(|row| size_of_row(row)).sum();
        while bytes < size
            && let Some(row) = self.read_row()?
        {
            bytes += size_of_row(&row);
            self.rows.push(row);
        }
        Ok(&self.rows)
    }

    /// The next chunk. Neighbours that agree in the column `together` stay in one chunk.
    pub(super) fn next(
        &mut self,
        together: Option<usize>,
        size: usize,
    ) -> Result<Option<Chunk>, InputError> {
        self.head(size)?;
        let mut rows = mem::take(&mut self.rows);
        while let Some((column, last)) = together.zip(rows.last())
            && let Some(row) = self.read_row()?
        {
            if row[column] != last[column] {
                self.rows.push(row);
                break;
            }
            rows.push(row);
        }
        let start = self.place.clone();
        self.place.line += rows.len() as u64;
        Ok((!rows.is_empty())
            .then(|| Chunk { rows, ..Chunk::new(String::new(), start, Edge::More) }))
    }

    fn read_row(&mut self) -> Result<Option<Vec<Cell<'static>>>, InputError> {
        let file = &self.place.file;
        self.file
            .next_row()
            .map_err(|cause| InputError::Unreadable { file: file.to_string(), cause })
    }
}

/// About the length of a row as text.
fn size_of_row(row: &[Cell<'_>]) -> usize {
    row.iter().map(|cell| if let Cell::Text(text) = cell { 4 + text.len() } else { 4 }).sum()
}
