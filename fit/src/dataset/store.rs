//! Collects the usable positions of the input, sampling whole games when they are too many.

use std::ops::ControlFlow;
use std::path::Path;

use elbowroom_games::input::{InputError, Options, Reader, Sample, Samples, Score, Summary};
use rayon::slice::ParallelSliceMut;
use serde_json::{Value, json};

use super::filter::mix;
use super::{Exclusion, FilterCounts, Record, Seen, position_key, split, unsettled};

/// The input gave nothing to work on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatasetError {
    /// It could not be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// Every position was left out.
    #[error("{inputs}: none of the {} positions is usable ({filter})", filter.total())]
    NothingUsable {
        /// The names of the files.
        inputs: String,
        /// Why the positions were left out.
        filter: Box<FilterCounts>,
    },
}

/// The usable positions of some input, each once, grouped by game.
#[derive(Debug)]
pub struct Dataset {
    records: Vec<Record>,
    filter: FilterCounts,
    summary: Summary,
    /// The reader's options, where they are not the default.
    reading: Value,
    max_cp: u16,
}

impl Dataset {
    /// Reads the quiet positions whose score is within `max_cp`. When there are more than
    /// `capacity`, it keeps an even sample of whole games from the whole input.
    ///
    /// # Errors
    /// When the input cannot be read, or has no usable position.
    pub fn read(reader: &Reader, max_cp: u16, capacity: usize) -> Result<Self, DatasetError> {
        let mut collector = Collector {
            records: Vec::new(),
            seen: Seen::default(),
            beyond: 0,
            filter: FilterCounts::default(),
            last_ticket: u64::MAX,
            capacity,
            max_cp: f64::from(max_cp),
        };
        let summary = reader.read_samples(Batch::add, |batch| {
            collector.add(&batch);
            ControlFlow::Continue(())
        })?;
        let Collector { mut records, filter, seen, .. } = collector;
        drop(seen);
        if records.is_empty() {
            let names: Vec<_> = summary.files.iter().map(|file| file.name.as_str()).collect();
            let (inputs, filter) = (names.join(", "), Box::new(filter));
            return Err(DatasetError::NothingUsable { inputs, filter });
        }
        records.shrink_to_fit();
        records.par_sort_unstable();
        let (mut reading, usual) = (json!(reader.options()), json!(Options::default()));
        if let Some(options) = reading.as_object_mut() {
            options.retain(|name, value| *value != usual[name]);
        }
        Ok(Self { records, filter, summary, reading, max_cp })
    }

    /// What the reader found.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// What was left out, and why.
    pub fn filter(&self) -> &FilterCounts {
        &self.filter
    }

    pub(crate) fn records(&self) -> &[Record] {
        &self.records
    }

    pub(crate) fn reading(&self) -> &Value {
        &self.reading
    }

    pub(crate) fn max_cp(&self) -> u16 {
        self.max_cp
    }

    /// The held-out records, about `share` of the games, and the rest.
    pub(crate) fn split(&self, share: f64) -> (&[Record], &[Record]) {
        self.records.split_at(split::held_out(&self.records, share))
    }

    /// The files that were read, without their folders: a model is the same wherever it was made.
    pub(crate) fn inputs(&self) -> Value {
        let mut files = self.summary.files.clone();
        for file in &mut files {
            if let Some(name) = Path::new(&file.name).file_name() {
                file.name = name.to_string_lossy().into_owned();
            }
        }
        serde_json::to_value(files).unwrap_or_default()
    }
}

/// The positions of one chunk of input that pass the tests which need no other position.
#[derive(Default)]
struct Batch {
    candidates: Vec<(u64, Record)>,
    filter: FilterCounts,
}

impl Batch {
    fn add(&mut self, game: Samples<'_>) {
        for Sample { position, score, result, .. } in game.positions {
            let exclusion = match score {
                None if result.is_none() => Some(Exclusion::Unlabelled),
                Some(Score::Mate { .. }) => Some(Exclusion::Mate),
                _ => unsettled(position),
            };
            let record =
                || Record::new(position, game.game, score.and_then(Score::centipawns), *result);
            match exclusion {
                Some(reason) => self.filter.add(reason),
                None => self.candidates.push((position_key(position), record())),
            }
        }
    }
}

struct Collector {
    records: Vec<Record>,
    seen: Seen,
    /// The positions in `seen` that were scored beyond the limit, and so have no record.
    beyond: usize,
    filter: FilterCounts,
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
    fn add(&mut self, batch: &Batch) {
        self.filter.merge(&batch.filter);
        for (key, record) in &batch.candidates {
            if ticket(record) > self.last_ticket {
                self.filter.add(Exclusion::Unsampled);
            } else if !self.seen.insert(*key) {
                self.filter.add(Exclusion::Repeat);
            } else if record.centipawns().is_some_and(|score| score.abs() > self.max_cp) {
                self.filter.add(Exclusion::BeyondMaxCp);
                self.beyond += 1;
            } else {
                self.filter.keep();
                self.records.push(*record);
            }
            if self.records.len() > self.capacity || self.beyond > self.capacity / 4 {
                self.thin();
            }
        }
    }

    /// Lets go of a fifth of the games if they are too many, and forgets all that has no record.
    fn thin(&mut self) {
        let before = self.records.len();
        while self.records.len() > self.capacity && self.last_ticket > 0 {
            self.last_ticket = self.last_ticket / 5 * 4;
            self.records.retain(|record| ticket(record) <= self.last_ticket);
        }
        self.filter.unsample((before - self.records.len()) as u64);
        (self.seen, self.beyond) = (Seen::default(), 0);
        for record in &self.records {
            self.seen.insert(record.key());
        }
    }
}
