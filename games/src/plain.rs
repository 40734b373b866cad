//! Stockfish's `.plain` training data: a name and a value on each line, and `e` after a position.

use crate::options::Unit;
use crate::record::cell::Cell;

/// Its scores are in Stockfish's internal units.
pub(crate) const UNIT: Unit = Unit::PerPawn(208);
pub(crate) const NAMES: [&str; 5] = ["fen", "move", "score", "ply", "result"];

/// The records of a text, each with its offset. One that lacks its `e` ends at the next `fen`.
pub(crate) fn records(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut ends = memchr::memmem::find_iter(text.as_bytes(), b"\nfen ").map(|at| at + 1);
    let mut start = 0;
    std::iter::from_fn(move || {
        let range = start..ends.next().unwrap_or(text.len());
        start = range.end;
        (!range.is_empty()).then(|| (range.start, &text[range]))
    })
}

/// A cell for each of [`NAMES`], unless the record is not closed by its `e`.
pub(crate) fn cells(record: &str) -> Option<Vec<Cell<'_>>> {
    let mut cells = vec![Cell::Empty; NAMES.len()];
    let mut lines = record.lines().map(str::trim_ascii).filter(|line| !line.is_empty());
    for line in lines.by_ref() {
        if line == "e" {
            return lines.next().is_none().then_some(cells);
        }
        if let Some((name, value)) = line.split_once([' ', '\t'])
            && let Some(index) = NAMES.iter().position(|known| *known == name)
        {
            cells[index] = value.into();
        }
    }
    None
}
