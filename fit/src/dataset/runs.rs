//! Puts rows that name no game into runs, which then count as games.
//!
//! Neighbouring rows are often from one game, and must then be held out together. A row with a
//! position joins the run before it if it could come later in the same game. Rows with no position
//! are cut into about a hundred runs. Either way a run's ends and identity depend on what its rows
//! hold, and not on where they stand in the file.

use shakmaty::{Bitboard, Color, Rank};

use super::record::Record;

/// Boards that differ on no more squares than this are neighbours, in whichever order they come.
const NEAR: u32 = 8;
/// One in so many rows ends a run regardless, so that a sorted list is not all one run.
const MEAN_RUN_OF_FAR_ROWS: u64 = 64;
const MEAN_RUN_OF_NEAR_ROWS: u64 = 4096;
/// The number of runs to aim at without positions, and their greatest mean length.
const RUNS: usize = 100;
const LONGEST_MEAN: usize = 256;

/// Takes records with positions, in the order of their input.
#[derive(Default)]
pub(crate) struct Runs {
    /// The latest record, and the identity of its run.
    latest: Option<(Record, u64)>,
}

impl Runs {
    pub(crate) fn join(&mut self, record: Record, key: u64) -> Record {
        let continued = self.latest.filter(|(before, _)| {
            if before.distance(&record) <= NEAR {
                !key.is_multiple_of(MEAN_RUN_OF_NEAR_ROWS)
            } else {
                may_follow(before, &record) && !key.is_multiple_of(MEAN_RUN_OF_FAR_ROWS)
            }
        });
        let run = continued.map_or(key, |(_, run)| run);
        self.latest = Some((record, run));
        record.in_run(run)
    }
}

/// Whether no side has gained a man, or put a pawn back on its first square.
fn may_follow(before: &Record, record: &Record) -> bool {
    let [before, after] = [before, record].map(Record::board);
    Color::ALL.into_iter().all(|side| {
        let home = Bitboard::from_rank(side.relative_rank(Rank::Second));
        after.by_color(side).count() <= before.by_color(side).count()
            && (after.by_piece(side.pawn()) & home).is_subset(before.by_piece(side.pawn()))
    })
}

/// Puts all the `records`, which have no positions and are in the order of their input, into runs.
pub(crate) fn cut_into_runs(records: &mut [Record]) {
    let mean = (records.len() / RUNS).clamp(1, LONGEST_MEAN) as u64;
    let mut run = None;
    let mut length = 0;
    for record in records {
        let hash = record.content_hash();
        // A table of few distinct rows may have none whose hash ends a run.
        if hash.is_multiple_of(mean) || length == 4 * mean {
            run = Some(run.filter(|&last| last == hash).map_or(hash, |last: u64| last + 1));
            length = 0;
        }
        length += 1;
        *record = record.in_run(*run.get_or_insert(hash));
    }
}
