//! What a read is for.

use crate::parsing::stats::ReadStats;

#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    Samples,
    Games,
    Entries,
    /// Entries, with all the columns of their rows.
    Verbatim,
    /// Labelled rows, with the columns whose names pass the test.
    Table(&'a (dyn Fn(&str) -> bool + Sync)),
}

impl Purpose<'_> {
    /// Whether only labelled positions or rows are delivered.
    pub(crate) fn needs_labels(self) -> bool {
        matches!(self, Self::Samples | Self::Table(_))
    }

    /// What counts towards the limit.
    pub(crate) fn delivered(self, stats: &ReadStats) -> u64 {
        if self.needs_labels() { stats.positions } else { stats.games + stats.positions }
    }
}
