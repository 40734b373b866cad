//! The syntax of files that hold rows: where a record ends, and what its cells are.

use std::collections::HashMap;

use super::names;
use super::partition::Partition;
use crate::bullet::read::{self, Packed};
use crate::csv::Dialect;
use crate::fault::{Cause, Fault};
use crate::format::Format;
use crate::limits;
use crate::limits::ROWS_SAMPLED;
use crate::parsing::chunk::{Chunk, Edge, count_lines};
use crate::record::cell::Cell;
use crate::{csv, json, plain};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Csv(Dialect),
    JsonLines,
    JsonDocument,
    Plain,
    Parquet,
    Bullet,
    /// A FEN and its labels on each line, with no cells.
    List,
}

/// A row that is not yet parsed.
#[derive(Clone, Copy)]
pub(crate) struct RawRow<'a> {
    /// In its chunk.
    pub(crate) offset: usize,
    pub(crate) text: &'a str,
    /// Its cells, if it comes from Parquet.
    pub(crate) stored: &'a [Cell<'static>],
    /// Itself, if it comes from bulletformat.
    pub(crate) packed: Option<Packed>,
    /// What follows it.
    pub(crate) edge: Edge,
}

impl RawRow<'_> {
    pub(crate) fn to_text(self) -> String {
        if let Some(packed) = self.packed {
            return packed.record.position().as_ref().map(elbowroom_rules::fen).unwrap_or_default();
        }
        self.stored.iter().map(Cell::text).collect::<Vec<_>>().join(",") + self.text
    }
}

/// What tells the records that belong together.
pub(crate) type Key<'a> = &'a dyn Fn(RawRow<'_>) -> Option<String>;

pub(crate) struct Grid {
    pub(crate) syntax: Syntax,
    /// The names of the constants, then of the stored columns. Empty if the table has no header.
    pub(crate) header: Vec<String>,
    /// Columns that the file's folder gives.
    constants: Vec<Cell<'static>>,
    /// The index of each key of JSON objects, by its simplified name.
    keys: HashMap<String, usize>,
    /// The names of the columns that the first objects lack.
    expected: Vec<String>,
    /// The length of the title and header.
    pub(crate) preamble: usize,
}

impl Grid {
    pub(crate) fn new(syntax: Syntax, header: Vec<String>, preamble: usize) -> Self {
        Self {
            syntax,
            header,
            constants: Vec::new(),
            keys: HashMap::new(),
            expected: Vec::new(),
            preamble,
        }
    }

    pub(crate) fn of_plain(preamble: usize) -> Self {
        Self::new(Syntax::Plain, plain::NAMES.map(String::from).into(), preamble)
    }

    /// A grid whose columns are the keys of the first objects of `head`.
    pub(crate) fn of_json(syntax: Syntax, head: &Chunk, preamble: usize) -> Self {
        let mut grid = Self::new(syntax, Vec::new(), preamble);
        let records: Vec<_> = grid.records(head, preamble).take(ROWS_SAMPLED).collect();
        for record in records {
            // A bad row is named when it is read.
            let _ = json::members(object_in(record.text), &mut |key, _| grid.expect(key));
        }
        grid.expected.clear();
        grid
    }

    /// Gives a column to a key that JSON objects may have, though the first ones do not.
    pub(crate) fn expect(&mut self, key: &str) {
        if self.is_json() && self.header.len() < limits::COLUMNS {
            self.keys.entry(names::simplify(key)).or_insert_with(|| {
                self.header.push(key.to_owned());
                self.expected.push(key.to_owned());
                self.header.len() - self.constants.len() - 1
            });
        }
    }

    /// Adds the columns that the file's folder gives, where it has none of the same name.
    pub(crate) fn with_partitions(mut self, partitions: &[Partition<'_>]) -> Self {
        for Partition { name, value, .. } in partitions.iter().rev() {
            if !self.header.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                self.header.insert(0, name.clone());
                self.constants.insert(0, Cell::Text(value.clone().into()));
            }
        }
        self
    }

    /// The first few names of the header, less those that are only expected.
    pub(crate) fn stated_header(&self) -> Vec<String> {
        let stated = self.header.iter().filter(|name| !self.expected.contains(name));
        stated.take(30).cloned().collect()
    }

    pub(crate) fn is_json(&self) -> bool {
        matches!(self.syntax, Syntax::JsonLines | Syntax::JsonDocument)
    }

    pub(crate) fn format(&self) -> Format {
        match self.syntax {
            Syntax::Csv(_) => Format::Csv,
            Syntax::JsonLines => Format::JsonLines,
            Syntax::JsonDocument => Format::Json,
            Syntax::Plain => Format::Plain,
            Syntax::Parquet => Format::Parquet,
            Syntax::Bullet => Format::Bullet,
            Syntax::List => Format::FenLines,
        }
    }

    /// The index that a column has among those which the file stores.
    pub(crate) fn stored_index(&self, column: usize) -> Option<usize> {
        column.checked_sub(self.constants.len())
    }

    /// The records of a chunk from an offset in its text, less empty lines and remarks.
    pub(crate) fn records<'a>(
        &self,
        chunk: &'a Chunk,
        from: usize,
    ) -> impl Iterator<Item = RawRow<'a>> + use<'a> {
        let syntax = self.syntax;
        let stored = (chunk.rows.iter().enumerate()).map(|(offset, stored)| RawRow {
            offset,
            text: "",
            stored,
            packed: None,
            edge: Edge::More,
        });
        let packed = read::records(chunk).enumerate().map(|(offset, packed)| RawRow {
            offset,
            text: "",
            stored: &[],
            packed: Some(packed),
            edge: Edge::More,
        });
        let written = spans(syntax, &chunk.text[from..]).filter(move |(_, text)| {
            let text = text.trim_start_matches(|c| c <= ' ');
            match syntax {
                Syntax::Csv(dialect) => text.contains(|c| c > ' ' && c != dialect.delimiter),
                // Between the arrays of a document stand its other keys.
                Syntax::JsonDocument if text.starts_with('"') => false,
                _ => !(text.is_empty() || text.starts_with('#') || text.starts_with("//")),
            }
        });
        stored.chain(packed).chain(written.map(move |(start, text)| {
            let is_last = from + start + text.len() == chunk.text.len();
            let edge = if is_last { chunk.edge } else { Edge::More };
            RawRow { offset: from + start, text, stored: &[], packed: None, edge }
        }))
    }

    /// The cells of the first rows of `head`.
    pub(crate) fn sample<'a>(&self, head: &'a Chunk, from: usize) -> Vec<Vec<Cell<'a>>> {
        let records = self.records(head, from).take(ROWS_SAMPLED);
        records.filter_map(|record| self.cells(record).ok()?).collect()
    }

    /// Gives nothing for what is no row: empty cells, or the header once more.
    pub(crate) fn cells<'a>(&self, record: RawRow<'a>) -> Result<Option<Vec<Cell<'a>>>, Fault> {
        let bad = |detail: &str| Fault::new(Cause::BadRow, 0, detail);
        let bad_or_cut = |detail| if record.edge == Edge::More { bad(detail) } else { cut_short() };
        let header = &self.header[self.constants.len()..];
        let mut cells = match self.syntax {
            _ if record.edge == Edge::Cut => return Err(cut_short()),
            Syntax::Csv(dialect) => {
                let cells = csv::split(record.text, dialect.delimiter)
                    .ok_or_else(|| bad("a quote is never closed"))?;
                if cells.iter().map(Cell::text).eq(header.iter().map(String::as_str)) {
                    return Ok(None);
                }
                cells
            }
            Syntax::JsonLines | Syntax::JsonDocument => {
                self.members(record.text).map_err(|error| {
                    // The row's own line is named with the fault.
                    let detail = format!("bad JSON: {error}").replace("line 1 column", "column");
                    if error.is_eof() && record.edge != Edge::More {
                        cut_short()
                    } else {
                        bad(&detail)
                    }
                })?
            }
            Syntax::Plain => plain::cells(record.text)
                .ok_or_else(|| bad_or_cut("a position does not end in a line that says e"))?,
            Syntax::Parquet | Syntax::Bullet | Syntax::List => {
                record.stored.iter().map(Cell::borrowed).collect()
            }
        };
        if matches!(self.syntax, Syntax::Csv(_)) && cells.iter().all(Cell::is_empty) {
            return Ok(None);
        }
        if !self.constants.is_empty() {
            cells.splice(..0, self.constants.iter().cloned());
        }
        Ok(Some(cells))
    }

    fn members<'a>(&self, record: &'a str) -> serde_json::Result<Vec<Cell<'a>>> {
        let header = &self.header[self.constants.len()..];
        let mut cells = vec![Cell::Empty; header.len()];
        let mut next = 0;
        json::members(object_in(record), &mut |key, cell| {
            // Keys mostly come in the same order in every row.
            let mut near = (next..header.len()).take(4);
            let index = near.find(|&index| header[index] == key);
            if let Some(index) = index.or_else(|| self.keys.get(&names::simplify(key)).copied()) {
                cells[index] = cell;
                next = index + 1;
            }
        })?;
        Ok(cells)
    }

    /// Refuses a row of delimited text that has more cells than the table's `width`, or that the
    /// file ends in with fewer.
    pub(crate) fn check_width(
        &self,
        record: RawRow<'_>,
        cells: &[Cell<'_>],
        width: usize,
    ) -> Result<(), Fault> {
        let Syntax::Csv(Dialect { delimiter, .. }) = self.syntax else { return Ok(()) };
        if record.edge != Edge::More && cells.len() < width {
            return Err(cut_short());
        }
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if filled <= width {
            return Ok(());
        }
        let hint = if delimiter == ',' { "; is a decimal comma unquoted?" } else { "" };
        Err(Fault::new(
            Cause::BadRow,
            0,
            format!("{filled} cells where the table has {width} columns{hint}"),
        ))
    }

    /// The start of a late record in `text`, or zero. Records with the same `key` are not parted.
    pub(crate) fn last_boundary(&self, text: &str, key: Option<Key<'_>>) -> usize {
        let lines = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        let mut records = Vec::new();
        match self.syntax {
            Syntax::JsonDocument | Syntax::Plain => {
                records.extend(spans(self.syntax, text));
                // The last may be unfinished. It can start a chunk, unless it continues another.
                if key.is_some() {
                    records.pop();
                }
            }
            Syntax::Csv(dialect) if lines.contains('"') => {
                // A quoted cell that is still open may yet be closed, so nothing after it is certain.
                let mut iterator = csv::Records::new(lines, dialect);
                while let Some(record) = iterator.next().filter(|_| !iterator.ran_out) {
                    records.push(record);
                }
            }
            _ if key.is_none() => return lines.len(),
            _ => records.extend(spans(self.syntax, lines)),
        }
        let mut keyed =
            records.iter().rev().take_while(|_| key.is_some()).filter_map(|&(offset, text)| {
                Some((
                    offset,
                    key?(RawRow { offset, text, stored: &[], packed: None, edge: Edge::More })?,
                ))
            });
        let Some((start, last)) = keyed.next() else {
            return records.last().map_or(0, |&(start, _)| start);
        };
        keyed.take_while(|(_, key)| *key == last).last().map_or(start, |(earlier, _)| earlier)
    }
}

/// How many lines of `text` come before the first that has too many cells.
pub(crate) fn lines_before_too_wide(text: &str, delimiter: char) -> Option<u64> {
    let mut lines = spans(Syntax::List, text).filter(|(_, line)| line.len() >= limits::COLUMNS);
    let is_too_wide =
        |line| csv::split(line, delimiter).is_some_and(|cells| cells.len() > limits::COLUMNS);
    let (start, _) = lines.find(|&(_, line)| is_too_wide(line))?;
    Some(count_lines(&text.as_bytes()[..start]))
}

pub(crate) fn spans(syntax: Syntax, text: &str) -> Box<dyn Iterator<Item = (usize, &str)> + '_> {
    match syntax {
        Syntax::Csv(dialect) => Box::new(csv::Records::new(text, dialect)),
        Syntax::JsonDocument => Box::new(json::objects(text)),
        Syntax::Plain => Box::new(plain::records(text)),
        Syntax::JsonLines | Syntax::List | Syntax::Parquet | Syntax::Bullet => {
            let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
            Box::new(ends.scan(0, |next, end| {
                let start = std::mem::replace(next, end + 1);
                Some((start, &text[start..end]))
            }))
        }
    }
}

/// A line without the comma that follows its object in a series.
pub(crate) fn object_in(record: &str) -> &str {
    record.trim_matches(|c| c <= ' ').trim_end_matches(',')
}

pub(crate) fn cut_short() -> Fault {
    Fault::new(Cause::CutShort, 0, "the file ends inside this row")
}
