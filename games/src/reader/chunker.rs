//! Cuts a file's text into pieces that can be parsed on their own.

use std::borrow::Cow;

use super::layout::Layout;
use crate::error::InputError;
use crate::limits;
use crate::parsing::chunk::{Chunk, Edge, count_lines};
use crate::record::place::Place;
use crate::source::stream::Stream;
use crate::source::text::{Lines, decode};

pub(crate) struct Chunker<'a> {
    lines: Lines<'a>,
    buffer: Vec<u8>,
    /// How much of the buffer has been handed out.
    taken: usize,
    /// Where the rest starts.
    place: Place,
    finished: bool,
}

impl<'a> Chunker<'a> {
    pub(crate) fn new(stream: Stream<'a>, place: Place) -> Self {
        Self { lines: Lines::new(stream), buffer: Vec::new(), taken: 0, place, finished: false }
    }

    /// A copy of about `size` bytes that are yet to be handed out, in whole lines if they are short.
    pub(crate) fn head(&mut self, size: usize) -> Result<Chunk, InputError> {
        self.fill(size)?;
        let rest = self.rest();
        let edge = self.edge();
        let line_end = memchr::memrchr(b'\n', rest).filter(|&end| end >= rest.len() / 2);
        let end = line_end.filter(|_| edge != Edge::EndOfFile).map_or(rest.len(), |end| end + 1);
        Ok(self.chunk(end, edge, None))
    }

    pub(crate) fn is_cut_short(&self) -> bool {
        self.lines.cut_short
    }

    /// Passes over a table's title and header. What follows their last line end must be ASCII.
    pub(crate) fn skip(&mut self, preamble: &str) {
        let lines = count_lines(preamble.as_bytes()) as usize;
        let whole =
            memchr::memchr_iter(b'\n', self.rest()).take(lines).last().map_or(0, |end| end + 1);
        let part = preamble.rsplit('\n').next().map_or(0, str::len);
        self.advance(self.rest().len().min(whole + part));
    }

    /// The next chunk, of about `size` bytes.
    pub(crate) fn next(
        &mut self,
        layout: &Layout,
        mut size: usize,
    ) -> Result<Option<Chunk>, InputError> {
        if self.finished {
            return Ok(None);
        }
        let (end, edge) = loop {
            self.fill(size)?;
            let window = outline(&self.rest()[..size.min(self.rest().len())]);
            if let Some(lines) = layout.lines_before_too_wide(&window) {
                let place = Place { line: self.place.line + lines, ..self.place.clone() };
                return Err(InputError::TooWide { place });
            }
            if self.lines.ended && self.rest().len() <= size {
                break (window.len(), self.edge());
            }
            match layout.last_boundary(&window) {
                0 if size >= limits::RECORD_BYTES => {
                    return Err(InputError::TooLong { place: self.place.clone() });
                }
                0 => size *= 2,
                end => break (end, Edge::More),
            }
        };
        self.finished = edge != Edge::More;
        let chunk = self.chunk(end, edge, Some(layout));
        self.advance(end);
        Ok(Some(chunk))
    }

    fn rest(&self) -> &[u8] {
        &self.buffer[self.taken..]
    }

    /// What follows the buffer.
    fn edge(&self) -> Edge {
        match (self.lines.ended, self.lines.cut_short) {
            (false, _) => Edge::More,
            (true, false) => Edge::EndOfFile,
            (true, true) => Edge::Cut,
        }
    }

    /// A file may join games of several encodings, so text that is not all UTF-8 is decoded by
    /// the game or row or, until its `layout` is known, by the line.
    fn chunk(&self, length: usize, edge: Edge, layout: Option<&Layout>) -> Chunk {
        let bytes = &self.rest()[..length];
        let mut chunk = Chunk::new(String::new(), self.place.clone(), edge);
        if let Ok(text) = str::from_utf8(bytes) {
            chunk.text.push_str(text);
            return chunk;
        }
        let line_starts = || memchr::memchr_iter(b'\n', bytes).map(|end| end + 1).collect();
        let starts = layout.map_or_else(line_starts, |it| it.record_starts(&outline(bytes)));
        let mut start = 0;
        for end in starts.into_iter().chain([length]) {
            let (text, encoding) = decode(&bytes[start..end]);
            chunk.encodings.push((chunk.text.len(), encoding));
            chunk.text.push_str(&text);
            start = end;
        }
        chunk
    }

    fn advance(&mut self, bytes: usize) {
        self.place.line += count_lines(&self.rest()[..bytes]);
        self.taken += bytes;
    }

    fn fill(&mut self, size: usize) -> Result<(), InputError> {
        while self.rest().len() < size && !self.lines.ended {
            self.buffer.drain(..std::mem::take(&mut self.taken));
            self.lines.read(size - self.buffer.len(), &mut self.buffer).map_err(|cause| {
                InputError::Unreadable { file: self.place.file.to_string(), cause }
            })?;
        }
        Ok(())
    }
}

/// Text with the same offsets as `bytes`, for finding boundaries, on which only ASCII bears.
fn outline(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| {
            let ascii = bytes.iter().map(|&byte| if byte.is_ascii() { byte } else { b'?' });
            String::from_utf8(ascii.collect()).unwrap_or_default().into()
        },
        Cow::from,
    )
}
