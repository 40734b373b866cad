//! Which labels some positions have.

use super::findings::Target;
use crate::dataset::Record;

#[derive(Debug, Default)]
pub(crate) struct Labels {
    positions: u64,
    unscored: u64,
    unfinished: u64,
}

impl Labels {
    pub(crate) fn count(&mut self, record: &Record) {
        self.positions += 1;
        self.unscored += u64::from(record.centipawns().is_none());
        self.unfinished += u64::from(record.points().is_none());
    }

    /// The target, and warnings about the positions that have another.
    pub(crate) fn describe(&self, result_share: f64) -> (Target, Vec<String>) {
        let Self { positions, unscored, unfinished } = self;
        let mut warnings = Vec::new();
        if 0 < *unscored && unscored < positions {
            warnings.push(format!("{unscored} positions have no score, so their result stands in"));
        }
        if result_share > 0.0 && *unfinished > 0 {
            warnings
                .push(format!("{unfinished} positions have no result to blend with their score"));
        }
        let target = match result_share {
            _ if unscored == positions => Target::Result,
            share if share > 0.0 => Target::Blend(share),
            _ => Target::Score,
        };
        (target, warnings)
    }
}
