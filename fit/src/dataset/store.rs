//! The usable positions of some input.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use elbowroom_games::{InputError, Options, Reader, Sample, Samples, Score, Summary};
use rayon::slice::ParallelSliceMut;
use serde_json::{Value, json};

use super::collector::{Candidate, Collector};
use super::columns::{ColumnChoice, ColumnValues};
use super::error::DatasetError;
use super::filter::{FilterCounts, exclusion, position_key, unusable_label};
use super::grouping::Grouping;
use super::record::Record;
use super::{split, table};

/// More groups than this are too many to read in a table or a chart.
const MOST_GROUPS: usize = 64;

/// What a [`Dataset`] is to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Selection {
    /// The largest score to keep.
    pub max_cp: u16,
    /// The most positions to keep. Columns and groups take their share of this.
    pub capacity: usize,
    /// The tables' own columns to keep, if any. The tables then need no positions.
    pub columns: ColumnChoice,
    /// How to divide it.
    pub grouping: Option<Grouping>,
}

impl Selection {
    /// With no columns and no groups.
    pub fn new(max_cp: u16, capacity: usize) -> Self {
        Self { max_cp, capacity, columns: ColumnChoice::default(), grouping: None }
    }
}

/// The usable positions of some input, each once, grouped by game.
#[derive(Debug)]
pub struct Dataset {
    records: Vec<Record>,
    filter: FilterCounts,
    summary: Summary,
    reading: Value,
    max_cp: u16,
    columns: Arc<ColumnValues>,
    /// Each record's group.
    membership: Vec<u8>,
    group_names: Vec<String>,
}

impl Dataset {
    /// Reads the quiet positions whose score is within `max_cp`. When there are more than
    /// `capacity`, it keeps an even sample of whole games from the whole input.
    ///
    /// # Errors
    /// When the input cannot be read, or has no usable position.
    pub fn read(reader: &Reader, max_cp: u16, capacity: usize) -> Result<Self, DatasetError> {
        Self::select(reader, &Selection::new(max_cp, capacity))
    }

    /// As [`read`](Self::read), with columns or groups.
    ///
    /// # Errors
    /// As [`read`](Self::read), and when a column is missing, one of its cells is no number, or
    /// the input cannot be grouped.
    pub fn select(reader: &Reader, selection: &Selection) -> Result<Self, DatasetError> {
        let Selection { max_cp, capacity, grouping, columns: ref choice } = *selection;
        let too_many = |count: usize| {
            DatasetError::Unsuitable(format!(
                "{count} groups are more than the {MOST_GROUPS} allowed"
            ))
        };
        if grouping == Some(Grouping::File) && reader.paths().len() > MOST_GROUPS {
            return Err(too_many(reader.paths().len()));
        }
        let mut collector = Collector::new(max_cp, capacity);
        let summary = if choice.is_empty() {
            read_candidates(reader, grouping, Quietness::Required, |batch, left_out| {
                collector.filter.merge(left_out);
                for candidate in batch {
                    collector.offer(candidate, &[]);
                }
                ControlFlow::Continue(())
            })?
        } else {
            table::read(reader, choice, grouping, &mut collector)?
        };
        let Collector { mut records, filter, columns, groups, .. } = { collector };
        if records.is_empty() {
            return Err(DatasetError::nothing_usable(&summary, filter));
        }
        records.shrink_to_fit();
        records.par_sort_unstable();
        let present: Vec<_> =
            groups.values().copied().collect::<BTreeSet<_>>().into_iter().collect();
        if present.len() > MOST_GROUPS {
            return Err(too_many(present.len()));
        }
        let mut membership = Vec::new();
        let mut group_names = Vec::new();
        if let Some(grouping) = grouping {
            if let Some(fault) = grouping.fault(&present) {
                return Err(DatasetError::Unsuitable(format!("cannot make groups: {fault}")));
            }
            let place =
                |record: &Record| present.partition_point(|&g| g < groups[&record.key()]) as u8;
            membership = records.iter().map(place).collect();
            group_names = present.iter().map(|&group| grouping.name(group, &summary)).collect();
        }
        let columns = Arc::new(columns);
        let reading = reading_options(reader);
        Ok(Self { records, filter, summary, reading, max_cp, columns, membership, group_names })
    }

    /// What the reader found.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// What was left out, and why.
    pub fn filter(&self) -> &FilterCounts {
        &self.filter
    }

    /// Whether its rows have positions, which those of a table with its own columns need not.
    pub fn has_positions(&self) -> bool {
        self.records[0].has_position()
    }

    pub(crate) fn column_values(&self) -> &ColumnValues {
        &self.columns
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.records[..]) + self.columns.rows() * self.columns.row_bytes()
    }

    /// Each group's name, and a copy of its part.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (String, Self)> {
        (0..).zip(&self.group_names).map(|(group, name): (u8, _)| {
            let members = self.records.iter().zip(&self.membership).filter(|(_, of)| **of == group);
            let part = Self {
                records: members.map(|(record, _)| *record).collect(),
                filter: self.filter.clone(),
                summary: self.summary.clone(),
                reading: self.reading.clone(),
                columns: Arc::clone(&self.columns),
                membership: Vec::new(),
                group_names: Vec::new(),
                ..*self
            };
            (name.clone(), part)
        })
    }

    /// Whether a game's side of the split is the same whatever other games are read with it.
    pub(crate) fn splits_by_hash(&self) -> bool {
        split::has_many_games(&self.records)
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
}

/// The files that were read, without their folders: a model is the same wherever it was made.
pub(crate) fn recorded_inputs(summary: &Summary) -> Value {
    let mut files = summary.files.clone();
    for file in &mut files {
        if let Some(name) = Path::new(&file.name).file_name() {
            file.name = name.to_string_lossy().into_owned();
        }
    }
    serde_json::to_value(files).unwrap_or_default()
}

/// The reader's options, where they are not the default.
pub(crate) fn reading_options(reader: &Reader) -> Value {
    let mut reading = json!(reader.options());
    let usual = json!(Options::default());
    if let Some(options) = reading.as_object_mut() {
        options.retain(|name, value| *value != usual[name]);
    }
    reading
}

/// Which positions must be quiet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quietness {
    /// All of them, since a linear model cannot see a pending capture.
    Required,
    /// All but those of a file that was made for training a network.
    UnlessTrainingData,
}

/// Gives `take` the usable positions in the input's order, and a tally of the others.
pub(crate) fn read_candidates(
    reader: &Reader,
    grouping: Option<Grouping>,
    quietness: Quietness,
    mut take: impl FnMut(Vec<Candidate>, &FilterCounts) -> ControlFlow<()>,
) -> Result<Summary, InputError> {
    reader.read_samples_with(
        |(batch, left_out): &mut (Vec<_>, FilterCounts), game: Samples<'_>, origin| {
            let takes_any = quietness == Quietness::UnlessTrainingData && origin.is_training_data;
            for sample in game.positions {
                let reason = if takes_any {
                    unusable_label(sample.score, sample.result)
                } else {
                    exclusion(sample)
                };
                if let Some(reason) = reason {
                    left_out.add(reason);
                    continue;
                }
                let Sample { position, score, result, .. } = sample;
                let record =
                    Record::new(position, game.game, score.and_then(Score::centipawns), *result);
                let group = grouping.map(|grouping| grouping.of(&record, &origin));
                batch.push(Candidate { key: position_key(position), record, group });
            }
        },
        |(batch, left_out)| take(batch, &left_out),
    )
}
