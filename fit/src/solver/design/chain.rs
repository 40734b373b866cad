//! Neighbouring positions of a game share most of their counts, so a row is kept as its changes
//! since the one before. That makes the matrix smaller, and each pass over it faster.

use crate::dataset::Record;

/// Ordering a chain takes time with the square of its length.
const LONGEST: usize = 128;

/// The records, with each game's in an order that puts like boards together, and whether each
/// continues a chain.
pub(super) fn chains(records: &[Record]) -> Vec<(&Record, bool)> {
    let mut order = Vec::with_capacity(records.len());
    let games = records.chunk_by(|a, b| a.game() == b.game());
    for chain in games.flat_map(|game| game.chunks(LONGEST)) {
        let mut last = &chain[0];
        let mut left = chain[1..].iter().collect::<Vec<_>>();
        order.push((last, false));
        while let Some(nearest) = (0..left.len()).min_by_key(|&i| left[i].distance(last)) {
            last = left.swap_remove(nearest);
            order.push((last, true));
        }
    }
    order
}

/// Finds the changes from each row to the next.
#[derive(Default)]
pub(super) struct Differ {
    /// The last row's counts by term, and its entries.
    dense: Vec<i16>,
    last: Vec<(u16, i16)>,
    changes: Vec<(u16, i16)>,
}

impl Differ {
    pub(super) fn changes(&mut self, entries: &[(u16, i16)], terms: usize) -> &[(u16, i16)] {
        self.dense.resize(terms, 0);
        self.changes.resize(entries.len() + self.last.len(), (0, 0));
        let dense = &mut self.dense[..];
        let changes = &mut self.changes[..];
        let mut kept = 0;
        // Without a branch, which would be unpredictable.
        let mut note = |term: u16, count: i16| {
            let change = count - std::mem::take(&mut dense[usize::from(term)]);
            changes[kept] = (term, change);
            kept += usize::from(change != 0);
        };
        for &(term, count) in entries {
            note(term, count);
        }
        for &(term, _) in &self.last {
            note(term, 0);
        }
        for &(term, count) in entries {
            dense[usize::from(term)] = count;
        }
        entries.clone_into(&mut self.last);
        &self.changes[..kept]
    }
}
