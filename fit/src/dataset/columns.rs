//! A table's own numeric columns, kept beside the records.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::record::Record;

pub(crate) const PHASE_SUFFIXES: [&str; 2] = [".opening", ".ending"];

/// Which of a table's columns to weigh. In each name, `*` stands for any text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ColumnChoice {
    /// The columns.
    pub columns: Vec<String>,
    /// Columns that get one weight for the opening and one for the ending.
    pub tapered: Vec<String>,
}

impl ColumnChoice {
    pub(crate) fn patterns(&self) -> impl Iterator<Item = &String> {
        self.columns.iter().chain(&self.tapered)
    }

    /// Whether it names no column.
    pub fn is_empty(&self) -> bool {
        self.columns.is_empty() && self.tapered.is_empty()
    }
}

/// What one weight multiplies: a table's column, or its share in one phase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Column {
    pub(crate) source: String,
    /// 0 for the opening and 1 for the ending, if the column is tapered.
    pub(crate) phase: Option<usize>,
}

impl Column {
    /// One for each of `names`, and two for each that is tapered.
    pub(crate) fn list(names: &[String], is_tapered: impl Fn(&str) -> bool) -> Vec<Self> {
        let phases = |name: &str| if is_tapered(name) { &[Some(0), Some(1)][..] } else { &[None] };
        let mut columns = Vec::new();
        for name in names {
            columns.extend(phases(name).iter().map(|&phase| Self { source: name.clone(), phase }));
        }
        columns
    }

    pub(crate) fn weight_name(&self) -> String {
        [&*self.source, self.phase.map_or("", |phase| PHASE_SUFFIXES[phase])].concat()
    }
}

/// The value of each [`Column`] for each record.
#[derive(Debug, Default)]
pub(crate) struct ColumnValues {
    columns: Vec<Column>,
    /// Each record's row, by its key.
    places: FxHashMap<u64, u32>,
    values: Vec<f64>,
}

impl ColumnValues {
    pub(super) fn new(columns: Vec<Column>) -> Self {
        Self { columns, ..Self::default() }
    }

    pub(crate) fn none() -> &'static Self {
        static NONE: LazyLock<ColumnValues> = LazyLock::new(ColumnValues::default);
        &NONE
    }

    pub(crate) fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub(super) fn rows(&self) -> usize {
        self.values.len().checked_div(self.columns.len()).unwrap_or(0)
    }

    /// The bytes that a row takes, with its entry in the index.
    pub(super) fn row_bytes(&self) -> usize {
        if self.columns.is_empty() { 0 } else { size_of::<f64>() * self.columns.len() + 32 }
    }

    pub(super) fn push(&mut self, record: &Record, values: &[f64]) {
        self.places.insert(record.key(), self.rows() as u32);
        self.values.extend(values);
    }

    /// Forgets all rows but those of `records`, which must be in the order that they came in.
    pub(super) fn retain(&mut self, records: &[Record]) {
        if self.columns.is_empty() {
            return;
        }
        let width = self.columns.len();
        let old_places = std::mem::take(&mut self.places);
        for (place, record) in records.iter().enumerate() {
            let start = old_places[&record.key()] as usize * width;
            self.values.copy_within(start..start + width, place * width);
            self.places.insert(record.key(), place as u32);
        }
        self.values.truncate(records.len() * width);
    }

    pub(crate) fn place(&self, record: &Record) -> u32 {
        if self.columns.is_empty() { 0 } else { self.places[&record.key()] }
    }

    #[inline]
    pub(crate) fn row(&self, place: u32) -> &[f64] {
        &self.values[place as usize * self.columns.len()..][..self.columns.len()]
    }

    /// Each column's mean square, over the rows in which it is not zero.
    pub(crate) fn mean_squares(&self) -> Vec<f64> {
        let mut sums = vec![(0.0, 0.0); self.columns.len()];
        for row in self.values.chunks_exact(self.columns.len().max(1)) {
            for ((squares, rows), &value) in sums.iter_mut().zip(row) {
                *squares += value * value;
                *rows += f64::from(value != 0.0);
            }
        }
        sums.into_iter().map(|(squares, rows)| squares / f64::max(rows, 1.0)).collect()
    }
}
