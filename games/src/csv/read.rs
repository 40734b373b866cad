//! Splits delimited text into records and cells.
//!
//! A general CSV reader lets one stray quote swallow every row after it. Here a quoted cell may
//! span lines, but only so many, and a record never takes in a second position.

use memchr::memchr;

use crate::labels::value::trim;
use crate::limits;
use crate::record::cell::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub(crate) delimiter: char,
    /// Whether a cell may hold a game, whose tags take many lines and may have several boards.
    pub(crate) holds_games: bool,
}

/// The records of a text, each with its offset and without its line end.
pub(crate) struct Records<'a> {
    text: &'a str,
    at: usize,
    dialect: Dialect,
    /// Whether the text ended in a quoted cell.
    pub(crate) ran_out: bool,
}

impl<'a> Records<'a> {
    pub(crate) fn new(text: &'a str, dialect: Dialect) -> Self {
        Self { text, at: 0, dialect, ran_out: false }
    }

    fn line_end(&self, from: usize) -> usize {
        memchr(b'\n', &self.text.as_bytes()[from..]).map_or(self.text.len(), |length| from + length)
    }

    /// The end of the later line that closes the quoted cell which is open at `end`.
    fn closing_line(&mut self, start: usize, mut end: usize) -> Option<usize> {
        let Dialect { delimiter, holds_games } = self.dialect;
        let holds_board = |line: &str| !holds_games && line.matches('/').count() >= 7;
        let mut has_board = holds_board(&self.text[start..end]);
        for _ in 0..if holds_games { limits::GAME_CELL_LINES } else { limits::CELL_LINES } {
            if end + 1 >= self.text.len() {
                self.ran_out = true;
                return None;
            }
            let line = &self.text[end + 1..self.line_end(end + 1)];
            if has_board && holds_board(line) {
                return None;
            }
            has_board |= holds_board(line);
            end += 1 + line.len();
            let closes = memchr::memchr_iter(b'"', line.as_bytes()).count() % 2 == 1;
            if closes && split(&self.text[start..end], delimiter).is_some() {
                return Some(end);
            }
        }
        None
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let start = self.at;
        if start >= self.text.len() {
            return None;
        }
        let mut end = self.line_end(start);
        let line = &self.text[start..end];
        if line.contains('"') && split(line, self.dialect.delimiter).is_none() {
            end = self.closing_line(start, end).unwrap_or(end);
        }
        self.at = end + 1;
        Some((start, &self.text[start..end]))
    }
}

/// The trimmed and unquoted cells of a record, unless a quote is left open. It stops one cell past
/// the limit.
pub(crate) fn split(record: &str, delimiter: char) -> Option<Vec<Cell<'_>>> {
    let mut cells = Vec::with_capacity(16);
    let mut rest = Some(record);
    while let Some(text) = rest.filter(|_| cells.len() <= limits::COLUMNS) {
        let quoted = text.trim_start_matches(' ').strip_prefix('"');
        let (inside, outside) = match quoted {
            Some(quoted) => {
                closing_quote(quoted).map(|end| (&quoted[..end], &quoted[end + 1..]))?
            }
            None => ("", text),
        };
        let end = outside.bytes().position(|byte| char::from(byte) == delimiter);
        rest = end.map(|end| &outside[end + 1..]);
        let outside = trim(&outside[..end.unwrap_or(outside.len())]);
        cells.push(Cell::Text(match (trim(inside), outside) {
            ("", cell) => cell.into(),
            (cell, "") if !cell.contains('"') => cell.into(),
            (inside, outside) => (inside.replace("\"\"", "\"") + outside).into(),
        }));
    }
    Some(cells)
}

/// The offset of the first quote that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let quote = from + text[from..].find('"')?;
        if !text[quote + 1..].starts_with('"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}
