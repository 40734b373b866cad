//! Keeps each usable position once, and samples whole games when they are too many.

use elbowroom_games::GameId;
use rustc_hash::FxHashMap;

use super::columns::ColumnValues;
use super::filter::{Exclusion, FilterCounts, Seen, mix};
use super::record::Record;
use super::runs::Runs;

/// What a caller's capacity allows for each position, at the least.
const POSITION_BYTES: usize = 80;
/// An entry of [`Collector::groups`].
const GROUP_BYTES: usize = 32;

/// A position that passed the tests which need no other position.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub(crate) key: u64,
    pub(crate) record: Record,
    pub(super) group: Option<u32>,
    /// Whether it has a position and names no game, and so is still to be put in a run.
    pub(crate) needs_run: bool,
}

impl Candidate {
    pub(super) fn new(key: u64, record: Record, group: Option<u32>, game_id: GameId) -> Self {
        let record = if game_id == GameId::Hash { record } else { record.in_local_game() };
        Self { key, record, group, needs_run: game_id == GameId::Missing && record.has_position() }
    }
}

pub(super) struct Collector {
    pub(super) records: Vec<Record>,
    pub(super) filter: FilterCounts,
    pub(super) columns: ColumnValues,
    /// Each record's group, by its key.
    pub(super) groups: FxHashMap<u64, u32>,
    /// If groups are files, the records that repeat another file's position, with their group.
    pub(super) relabelled: Option<Vec<(Record, u32)>>,
    seen: Seen,
    runs: Runs,
    /// The positions in `seen` that were scored beyond the limit, and so have no record.
    beyond: usize,
    /// A game is in the sample while its [`ticket`] is at most this.
    last_ticket: u64,
    capacity: usize,
    max_cp: f64,
}

/// A game's place in the queue for the sample, unrelated to its side of the split.
fn ticket(record: &Record) -> u64 {
    mix(record.game())
}

impl Collector {
    pub(super) fn new(max_cp: u16, capacity: usize) -> Self {
        Self {
            records: Vec::new(),
            filter: FilterCounts::default(),
            columns: ColumnValues::default(),
            groups: FxHashMap::default(),
            relabelled: None,
            seen: Seen::default(),
            runs: Runs::default(),
            beyond: 0,
            last_ticket: u64::MAX,
            capacity,
            max_cp: f64::from(max_cp),
        }
    }

    /// `values` are those of the table's own columns, if any are read.
    pub(super) fn offer(&mut self, candidate: Candidate, values: &[f64]) {
        let Candidate { key, mut record, group, needs_run } = candidate;
        if needs_run && !self.seen.contains(key) {
            record = self.runs.join(record, key);
        }
        let is_beyond = record.centipawns().is_some_and(|score| score.abs() > self.max_cp);
        if ticket(&record) > self.last_ticket {
            self.filter.add(Exclusion::Unsampled);
        } else if !self.seen.insert(key) {
            self.filter.add(Exclusion::Repeat);
            if let Some((relabelled, file)) = self.relabelled.as_mut().zip(group)
                && self.groups.get(&key) != Some(&file)
                && !is_beyond
                && self.seen.insert(mix(key ^ u64::from(file)))
            {
                let record = if needs_run { self.runs.join(record, key) } else { record };
                relabelled.push((record, file));
            }
        } else if is_beyond {
            self.filter.add(Exclusion::BeyondMaxCp);
            self.beyond += 1;
        } else {
            self.filter.keep();
            self.records.push(record);
            self.groups.extend(group.map(|group| (key, group)));
            if !values.is_empty() {
                self.columns.push(&record, values);
            }
        }
        let capacity = match self.columns.row_bytes() + group.map_or(0, |_| GROUP_BYTES) {
            0 => self.capacity,
            extra => self.capacity.saturating_mul(POSITION_BYTES) / (POSITION_BYTES + extra),
        };
        if self.kept() > capacity || self.beyond > capacity / 4 {
            self.thin(capacity);
        }
    }

    fn kept(&self) -> usize {
        self.records.len() + self.relabelled.as_ref().map_or(0, Vec::len)
    }

    /// Lets go of a fifth of the games if they are too many, and forgets all that has no record.
    fn thin(&mut self, capacity: usize) {
        let before = self.records.len();
        while self.kept() > capacity && self.last_ticket > 0 {
            self.last_ticket = self.last_ticket / 5 * 4;
            self.records.retain(|record| ticket(record) <= self.last_ticket);
            if let Some(relabelled) = &mut self.relabelled {
                relabelled.retain(|(record, _)| ticket(record) <= self.last_ticket);
            }
        }
        self.filter.unsample((before - self.records.len()) as u64);
        self.seen = Seen::default();
        self.beyond = 0;
        for record in &self.records {
            self.seen.insert(record.key());
        }
        self.groups.retain(|&key, _| self.seen.contains(key));
        self.columns.retain(&self.records);
    }
}
