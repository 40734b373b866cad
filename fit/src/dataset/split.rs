//! Cuts records, which are sorted by a hash of their game, between games.

use std::ops::Range;

use super::Record;

/// With fewer games than this, a cut by hash could miss its share widely.
pub(crate) const FEW_GAMES: u64 = 200;

fn games(records: &[Record]) -> impl Iterator<Item = &[Record]> {
    records.chunk_by(|a, b| a.game() == b.game())
}

pub(crate) fn count_games(records: &[Record]) -> u64 {
    games(records).count() as u64
}

fn has_many_games(records: &[Record]) -> bool {
    games(records).nth(FEW_GAMES as usize - 1).is_some()
}

/// The number of records in the games to hold out, which come first. Among many games the cut is a
/// fixed hash value, so a game stays on its side whatever other files are read with it.
pub(crate) fn held_out(records: &[Record], share: f64) -> usize {
    let cut = records.partition_point(|r| r.is_held_out(share));
    if has_many_games(records) && cut < records.len() { cut } else { leading_games(records, share) }
}

/// The number of records in the first `share` of the games. At least one game is left over.
pub(crate) fn leading_games(records: &[Record], share: f64) -> usize {
    let all = count_games(records);
    let wanted = ((all as f64 * share).round() as u64).min(all.saturating_sub(1));
    games(records).take(wanted as usize).map(<[Record]>::len).sum()
}

/// Divides the records into at most `limit` runs of whole games, as many games in each.
pub(crate) fn game_runs(records: &[Record], limit: usize) -> Vec<Range<usize>> {
    let all = count_games(records) as usize;
    let mut runs = vec![0..0; all.min(limit)];
    let mut end = 0;
    for (number, game) in games(records).enumerate() {
        let run = &mut runs[number * all.min(limit) / all];
        let start = if run.end == 0 { end } else { run.start };
        end += game.len();
        *run = start..end;
    }
    runs
}

/// At most `limit` of the records, evenly spaced.
pub(crate) fn systematic_sample(records: &[Record], limit: usize) -> Vec<Record> {
    let taken = records.len().min(limit);
    (0..taken).map(|index| records[index * records.len() / taken]).collect()
}
