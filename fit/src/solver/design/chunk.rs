//! The rows of a few thousand records, packed.

use elbowroom_features::{FeatureSet, Row, six_row};

use super::chain::{Differ, chains};
use super::observation::{Counts, Observation};
use crate::dataset::{ColumnValues, Record};
use crate::solver::response::Response;

struct Header {
    target: f32,
    phase: f32,
    /// Where the row's values end, and the next row's begin.
    end: u32,
    plus: u16,
    minus: u16,
    follows: bool,
    /// Its place among the [`ColumnValues`].
    table_row: u32,
}

pub(super) struct Chunk {
    headers: Vec<Header>,
    values: Vec<i16>,
    dense: bool,
}

impl Chunk {
    /// With `chained`, a row of a set with two phases may follow a like one from its game.
    pub(super) fn build(
        features: Option<FeatureSet>,
        table: &ColumnValues,
        response: Response,
        records: &[Record],
        chained: bool,
    ) -> Self {
        let dense = features.is_none_or(|set| set.phases() == 1);
        let mut chunk =
            Self { headers: Vec::with_capacity(records.len()), values: Vec::new(), dense };
        let mut measured = Row::default();
        let mut differ = Differ::default();
        let order =
            if chained { chains(records) } else { records.iter().map(|r| (r, false)).collect() };
        for (record, mut follows) in order {
            let mut plus = 0;
            let mut minus = 0;
            match features {
                None => {}
                Some(FeatureSet::Six) => {
                    chunk.values.extend(six_row(&record.board(), record.turn()).map(|n| n as i16));
                }
                Some(features) if dense => {
                    features.row(&record.position(), &mut measured);
                    let start = chunk.values.len();
                    chunk.values.resize(start + features.terms().len(), 0);
                    for &(term, count) in &measured.entries {
                        chunk.values[start + usize::from(term)] = count;
                    }
                }
                Some(features) => {
                    features.row(&record.position(), &mut measured);
                    let mut entries = &measured.entries[..];
                    if chained {
                        let changes = differ.changes(entries, features.terms().len());
                        follows &= changes.len() < entries.len();
                        entries = if follows { changes } else { entries };
                    }
                    plus = chunk.push_terms(entries, 1);
                    minus = chunk.push_terms(entries, -1);
                    chunk.push_scaled(entries);
                }
            }
            let target = response.target(record) as f32;
            let phase = measured.phase as f32;
            let end = chunk.values.len() as u32;
            let table_row = table.place(record);
            chunk.headers.push(Header { target, phase, end, plus, minus, follows, table_row });
        }
        // A copy of the exact size leaves no holes in the heap, as shrinking in place would.
        chunk.values = chunk.values.as_slice().to_vec();
        chunk
    }

    /// The first row of the chain that a row belongs to.
    pub(super) fn chain_start(&self, number: usize) -> usize {
        (0..=number).rfind(|&row| !self.headers[row].follows).unwrap_or(0)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.headers[..]) + size_of_val(&self.values[..])
    }

    #[inline]
    pub(super) fn row<'a>(&'a self, number: usize, table: &'a ColumnValues) -> Observation<'a> {
        let header = &self.headers[number];
        let start = number.checked_sub(1).map_or(0, |previous| self.headers[previous].end);
        let values = &self.values[start as usize..header.end as usize];
        let counts = if self.dense {
            Counts::Dense(values)
        } else {
            let (plus, values) = values.split_at(header.plus.into());
            let (minus, values) = values.split_at(header.minus.into());
            Counts::Sparse { plus, minus, scaled: values.as_chunks().0 }
        };
        let columns = table.row(header.table_row);
        Observation {
            target: header.target.into(),
            phase: header.phase.into(),
            counts,
            follows: header.follows,
            columns,
        }
    }

    /// Appends the terms that count `wanted`, without a branch for the processor to mispredict.
    fn push_terms(&mut self, entries: &[(u16, i16)], wanted: i16) -> u16 {
        let start = self.values.len();
        self.values.resize(start + entries.len(), 0);
        let spare = &mut self.values[start..];
        let mut kept = 0;
        for &(term, count) in entries {
            spare[kept] = term as i16;
            kept += usize::from(count == wanted);
        }
        self.values.truncate(start + kept);
        kept as u16
    }

    fn push_scaled(&mut self, entries: &[(u16, i16)]) {
        let start = self.values.len();
        self.values.resize(start + 2 * entries.len(), 0);
        let spare = self.values[start..].as_chunks_mut().0;
        let mut kept = 0;
        for &(term, count) in entries {
            spare[kept] = [term as i16, count];
            kept += usize::from(count.abs() != 1);
        }
        self.values.truncate(start + 2 * kept);
    }
}
