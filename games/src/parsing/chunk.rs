//! A piece of a file that can be parsed on its own.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use crate::record::cell::Cell;
use crate::record::place::Place;

/// Whole games or whole rows.
pub(crate) struct Chunk {
    pub(crate) text: String,
    /// Where each game or row starts and what it was stored in, unless all are UTF-8.
    pub(crate) encodings: Vec<(usize, &'static Encoding)>,
    /// The rows of a Parquet file, which has no text.
    pub(crate) rows: Vec<Vec<Cell<'static>>>,
    /// The records of a bulletformat file, which has none either.
    pub(crate) packed: Vec<[u8; 32]>,
    /// Where the text starts.
    pub(crate) start: Place,
    /// The games before it in its file, where they are being counted.
    pub(crate) games_before: u64,
    pub(crate) edge: Edge,
}

impl Chunk {
    pub(crate) fn new(text: String, start: Place, edge: Edge) -> Self {
        Self {
            text,
            encodings: Vec::new(),
            rows: Vec::new(),
            packed: Vec::new(),
            start,
            games_before: 0,
            edge,
        }
    }

    /// What the game or row at `offset` was stored in.
    pub(crate) fn encoding_at(&self, offset: usize) -> &'static Encoding {
        let begun = self.encodings.partition_point(|&(start, _)| start <= offset);
        self.encodings[..begun].last().map_or(UTF_8, |&(_, encoding)| encoding)
    }
}

/// What follows a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    More,
    EndOfFile,
    /// The file is known to have been cut short here.
    Cut,
}

/// Finds the places of ever later offsets in a chunk, without counting any line twice.
pub(crate) struct Places<'a> {
    chunk: &'a Chunk,
    offset: usize,
    lines: u64,
}

impl<'a> Places<'a> {
    pub(crate) fn new(chunk: &'a Chunk) -> Self {
        Self { chunk, offset: 0, lines: 0 }
    }

    /// `offset` is that of a byte of text, or of a row of a file that has no text.
    pub(crate) fn at(&mut self, offset: usize) -> Place {
        let text = self.chunk.text.as_bytes();
        if text.is_empty() {
            self.lines = offset as u64;
        } else if offset >= self.offset {
            self.lines += count_lines(&text[self.offset..offset]);
        } else {
            self.lines -= count_lines(&text[offset..self.offset]);
        }
        self.offset = offset;
        Place { file: Arc::clone(&self.chunk.start.file), line: self.chunk.start.line + self.lines }
    }
}

pub(crate) fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}
