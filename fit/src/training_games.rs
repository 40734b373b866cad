//! The games that a model was fitted to, as its file records them.
//!
//! Each game leaves one fingerprint, of 34 bits. That is its hash or, where its identity is only a
//! table's number for it, the hash of its least common position. A game counts as seen if its
//! hash, or that of any of its positions, is among the fingerprints.
//!
//! A file keeps at most 20,000, which are then an even sample. If none of the sample is among some
//! games, they are all taken as new. Otherwise only those are, whose hashes lie where the fit held
//! games out. A file from before there were fingerprints is judged likewise, by its inputs' hashes.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use elbowroom_games::FileSummary;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::dataset::{Dataset, FEW_GAMES, Record};

/// The field of a model file.
const KEY: &str = "training_games";
const MOST_FINGERPRINTS: usize = 20_000;
const BITS: u32 = 34;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TrainingGames {
    /// No game whose hash is below this was fitted.
    held_out_below: u64,
    /// Whether some games left no fingerprint.
    is_sample: bool,
    /// The inputs of a model with no fingerprints, or of one that this started from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    files: Vec<Input>,
    /// In order.
    #[serde(with = "gaps")]
    fingerprints: Vec<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Input {
    name: String,
    sha256: Option<String>,
    bytes: u64,
}

impl Input {
    /// A file that was not read to its end has no hash.
    fn is(&self, file: &FileSummary) -> bool {
        match self.sha256.as_ref().zip(file.sha256.as_ref()) {
            Some((own, other)) => own == other,
            None => self.bytes == file.bytes && Path::new(&file.name).ends_with(&self.name),
        }
    }
}

fn of_game(record: &Record) -> u64 {
    record.game() >> (Record::GAMES.ilog2() - BITS)
}

fn of_row(record: &Record) -> u64 {
    record.content_hash() >> (u64::BITS - BITS)
}

impl TrainingGames {
    /// What the `notes` of a model file say. `dataset` tells where a fit of few games cut them.
    pub(crate) fn recorded(notes: &Map<String, Value>, dataset: Option<&Dataset>) -> Self {
        if let Some(Ok(games)) = notes.get(KEY).map(Self::deserialize) {
            return games;
        }
        let provenance = notes.get("provenance").unwrap_or(&Value::Null);
        let files = Vec::<Input>::deserialize(&provenance["inputs"]).unwrap_or_default();
        let share = provenance["settings"]["holdout"].as_f64().unwrap_or(0.0).clamp(0.0, 1.0);
        let games = |side: &str| provenance["games"][side].as_u64().unwrap_or(FEW_GAMES);
        let is_same = |dataset: &&Dataset| {
            let read = &dataset.summary().files;
            read.len() == files.len() && files.iter().zip(read).all(|(it, read)| it.is(read))
        };
        let held_out_below = if files.is_empty() {
            Record::GAMES
        } else if games("training") + games("held_out") >= FEW_GAMES {
            (share * Record::GAMES as f64) as u64
        } else {
            dataset.filter(is_same).and_then(|it| it.split(share).1.first()).map_or(0, Record::game)
        };
        Self { held_out_below, is_sample: false, files, fingerprints: Vec::new() }
    }

    /// The field of a model file.
    pub(crate) fn to_note(&self) -> (String, Value) {
        (KEY.into(), json!(self))
    }

    /// Adds the games of the model that the fit started from.
    pub(crate) fn extend(&mut self, start: Self) {
        self.held_out_below = self.held_out_below.min(start.held_out_below);
        self.files.extend(start.files);
        self.fingerprints.extend(start.fingerprints);
        self.fingerprints.sort_unstable();
        self.fingerprints.dedup();
        self.is_sample |= start.is_sample || self.fingerprints.len() > MOST_FINGERPRINTS;
        // The lowest would be from the games that one fit or the other held out, so the sample
        // is drawn by the last bits.
        self.fingerprints.sort_by_key(|fingerprint| fingerprint.reverse_bits());
        self.fingerprints.truncate(MOST_FINGERPRINTS);
        self.fingerprints.sort_unstable();
    }

    /// Whether the record, or its game, left a fingerprint.
    pub(crate) fn lists(&self, record: &Record) -> bool {
        let has = |fingerprint| self.fingerprints.binary_search(&fingerprint).is_ok();
        !self.fingerprints.is_empty() && (has(of_game(record)) || has(of_row(record)))
    }

    /// A test that is passed by the games of `dataset` that the model has surely not seen.
    pub(crate) fn unseen_in(self, dataset: &Dataset) -> impl Fn(&[Record]) -> bool + use<> {
        self.unseen_among(dataset.records(), &dataset.summary().files)
    }

    /// The same, for these records of these files.
    pub(crate) fn unseen_among(
        self,
        records: &[Record],
        files: &[FileSummary],
    ) -> impl Fn(&[Record]) -> bool + use<> {
        let overlaps = self.files.iter().any(|input| files.iter().any(|file| input.is(file)))
            || (self.is_sample && self.is_met_in(records));
        move |game| {
            (!overlaps || game[0].game() < self.held_out_below)
                && !game.iter().any(|record| self.lists(record))
        }
    }

    /// Whether more fingerprints are met than chance would give.
    fn is_met_in(&self, records: &[Record]) -> bool {
        // Sixteen times the number that chance would give.
        let by_chance = (16 * records.len() * self.fingerprints.len()) >> BITS;
        let games = records.chunk_by(|a, b| a.game() == b.game());
        let mut met = games.filter(|game| game.iter().any(|record| self.lists(record)));
        met.nth(by_chance.isqrt() + by_chance / 8).is_some()
    }
}

/// Gathers the fingerprints of training records, which may come in any order.
#[derive(Debug, Default)]
pub(crate) struct Fingerprinter {
    /// By a game's hash, reversed: how common its fingerprint's position is, and the fingerprint.
    games: BTreeMap<u64, (u32, u64)>,
    /// Once there are too many games, the least key that was let go.
    cut: Option<u64>,
    lowest_game: Option<u64>,
}

impl Fingerprinter {
    pub(crate) fn of(records: &[Record], dataset: &Dataset) -> TrainingGames {
        let mut fingerprinter = Self::default();
        for game in records.chunk_by(|a, b| a.game() == b.game()) {
            let telling = if game[0].is_in_local_game() { game } else { &game[..1] };
            for record in telling {
                // Rows with no position or game may fall into other runs when they are read again.
                let key =
                    if dataset.is_anonymous() { record.content_hash() } else { record.game() };
                fingerprinter.add_under(key, record);
            }
        }
        fingerprinter.finish()
    }

    pub(crate) fn add(&mut self, record: &Record) {
        self.add_under(record.game(), record);
    }

    fn add_under(&mut self, key: u64, record: &Record) {
        self.lowest_game = Some(self.lowest_game.unwrap_or(u64::MAX).min(record.game()));
        let key = key.reverse_bits();
        if self.cut.is_some_and(|cut| key >= cut) {
            return;
        }
        let entry = if record.is_in_local_game() {
            (record.commonness(), of_row(record))
        } else {
            (0, of_game(record))
        };
        self.games.entry(key).and_modify(|kept| *kept = entry.min(*kept)).or_insert(entry);
        if self.games.len() > MOST_FINGERPRINTS {
            self.cut = self.games.pop_last().map(|(key, _)| key);
        }
    }

    pub(crate) fn finish(&self) -> TrainingGames {
        let mut fingerprints: Vec<_> = self.games.values().map(|&(_, hash)| hash).collect();
        fingerprints.sort_unstable();
        TrainingGames {
            held_out_below: self.lowest_game.unwrap_or(Record::GAMES),
            is_sample: self.cut.is_some(),
            files: Vec::new(),
            fingerprints,
        }
    }
}

/// Rising numbers as Base64 of the gaps between them, each in groups of seven bits from the lowest.
mod gaps {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{BASE64_STANDARD, Engine};

    const MORE: u8 = 0x80;

    pub(super) fn serialize<S: Serializer>(numbers: &[u64], to: S) -> Result<S::Ok, S::Error> {
        let mut bytes = Vec::new();
        let mut last = 0;
        for &number in numbers {
            let mut gap = number - std::mem::replace(&mut last, number);
            while gap >= MORE.into() {
                bytes.push(gap as u8 | MORE);
                gap >>= 7;
            }
            bytes.push(gap as u8);
        }
        to.serialize_str(&BASE64_STANDARD.encode(bytes))
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<u64>, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(from)?).map_err(D::Error::custom)?;
        let mut last = 0_u64;
        let number = |groups: &[u8]| {
            let gap = groups.iter().rev().fold(0, |gap, group| gap << 7 | u64::from(group & !MORE));
            last = last.saturating_add(gap);
            last
        };
        Ok(bytes.split_inclusive(|group| group & MORE == 0).map(number).collect())
    }
}
