//! Gathers the rows of a Parquet file into chunks.

use std::collections::VecDeque;

use super::read::Parquet;
use crate::error::InputError;
use crate::limits;
use crate::parsing::chunk::{Chunk, Edge};
use crate::record::cell::Cell;
use crate::record::place::Place;

pub(crate) struct RowChunker {
    file: Parquet,
    /// Rows that are read and not yet handed out, the first of them at `place`.
    rows: VecDeque<Vec<Cell<'static>>>,
    /// Their size.
    bytes: usize,
    place: Place,
}

impl RowChunker {
    pub(crate) fn new(file: Parquet, place: Place) -> Self {
        Self { file, rows: VecDeque::new(), bytes: 0, place }
    }

    /// A copy of the rows that are yet to be handed out, to about `size` bytes.
    pub(crate) fn head(&mut self, size: usize) -> Result<Chunk, InputError> {
        self.fill(size)?;
        let edge = if self.bytes < size { Edge::EndOfFile } else { Edge::More };
        let rows = self.rows.iter().cloned().collect();
        Ok(Chunk { rows, ..Chunk::new(String::new(), self.place.clone(), edge) })
    }

    /// The next chunk. Neighbours that agree in the column `together` stay in one chunk.
    pub(crate) fn next(
        &mut self,
        together: Option<usize>,
        size: usize,
    ) -> Result<Option<Chunk>, InputError> {
        let mut rows = Vec::<Vec<Cell<'static>>>::new();
        let mut bytes = 0;
        loop {
            self.fill(1)?;
            let continues = |row: &mut Vec<Cell<'static>>| {
                bytes < size
                    || together.zip(rows.last()).is_some_and(|(at, last)| row[at] == last[at])
            };
            let Some(row) = self.rows.pop_front_if(continues) else { break };
            let length = size_of_row(&row);
            self.bytes -= length;
            bytes += length;
            if bytes > size + limits::RECORD_BYTES {
                return Err(InputError::TooLong { place: self.place.clone() });
            }
            rows.push(row);
        }
        let start = self.place.clone();
        self.place.line += rows.len() as u64;
        Ok((!rows.is_empty())
            .then(|| Chunk { rows, ..Chunk::new(String::new(), start, Edge::More) }))
    }

    fn fill(&mut self, size: usize) -> Result<(), InputError> {
        let unreadable =
            |cause| InputError::Unreadable { file: self.place.file.to_string(), cause };
        while self.bytes < size
            && let Some(row) = self.file.next_row().map_err(unreadable)?
        {
            self.bytes += size_of_row(&row);
            self.rows.push_back(row);
        }
        Ok(())
    }
}

/// About the length of a row as text. No row is free, so that a chunk has a bounded number.
fn size_of_row(row: &[Cell<'_>]) -> usize {
    32 + row
        .iter()
        .map(|cell| if let Cell::Text(text) = cell { 4 + text.len() } else { 4 })
        .sum::<usize>()
}
