//! Cuts a file's text into pieces that can be parsed on their own.

use std::mem;

use super::chunk::{Chunk, Edge, count_lines};
use super::layout::Layout;
use super::text::Text;
use super::{InputError, Place, limits};

/// The usual size of a chunk, and the amount of text that a file is recognised by.
pub(super) const CHUNK_BYTES: usize = 256 << 10;

pub(super) struct Chunker<'a> {
    text: Text<'a>,
    buffer: String,
    /// Where the buffer starts.
    place: Place,
    finished: bool,
}

impl<'a> Chunker<'a> {
    /// Reads the head of the file.
    pub(super) fn new(text: Text<'a>, place: Place) -> Result<Self, InputError> {
        let mut chunker = Self { text, buffer: String::new(), place, finished: false };
        chunker.fill(CHUNK_BYTES)?;
        Ok(chunker)
    }

    /// The start of the file, in whole lines if it has any.
    pub(super) fn head(&self) -> &str {
        match self.buffer.rfind('\n') {
            Some(end) if !self.text.ended || self.text.cut_short => &self.buffer[..=end],
            _ => &self.buffer,
        }
    }

    pub(super) fn is_cut_short(&self) -> bool {
        self.text.cut_short
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.ended && self.buffer.trim().is_empty()
    }

    /// Passes over a table's title and header.
    pub(super) fn skip(&mut self, bytes: usize) {
        self.take(bytes);
    }

    /// The next chunk, of about `size` bytes.
    pub(super) fn next(
        &mut self,
        layout: &Layout,
        mut size: usize,
    ) -> Result<Option<Chunk>, InputError> {
        if self.finished {
            return Ok(None);
        }
        let (end, edge) = loop {
            self.fill(size)?;
            if self.text.ended && self.buffer.len() <= size {
                self.finished = true;
                let edge = if self.text.cut_short { Edge::Cut } else { Edge::EndOfFile };
                break (self.buffer.len(), edge);
            }
            match layout.last_boundary(&self.buffer[..self.buffer.floor_char_boundary(size)]) {
                0 if size >= limits::RECORD_BYTES => {
                    return Err(InputError::TooLong { place: self.place.clone() });
                }
                0 => size *= 2,
                end => break (end, Edge::More),
            }
        };
        let start = self.place.clone();
        Ok(Some(Chunk::new(self.take(end), start, edge)))
    }

    fn take(&mut self, bytes: usize) -> String {
        let rest = self.buffer.split_off(bytes);
        let taken = mem::replace(&mut self.buffer, rest);
        self.place.line += count_lines(taken.as_bytes());
        taken
    }

    fn fill(&mut self, size: usize) -> Result<(), InputError> {
        while self.buffer.len() < size && !self.text.ended {
            self.text.read(size - self.buffer.len(), &mut self.buffer).map_err(|cause| {
                InputError::Unreadable { file: self.place.file.to_string(), cause }
            })?;
        }
        Ok(())
    }
}
