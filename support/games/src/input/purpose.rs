//! What a read is for.

use super::stats::ReadStats;

#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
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
    pub(super) fn needs_labels(self) -> bool {
        matches!(self, Self::Samples | Self::Table(_))
    }

    /// What counts towards the limit.
    pub(super) fn delivered(self, stats: &ReadStats) -> u64 {
        if self.needs_labels() { stats.positions } else { stats.games + stats.positions }
    }
}
