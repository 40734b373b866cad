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
use super::labellers::{Labeller, Labellers};
use super::record::Record;
use super::runs::cut_into_runs;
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
    /// The records that count in their own file's group alone, since another file has their
    /// positions too.
    relabelled: Vec<(Record, u8)>,
    labellers: Labellers,
    /// Whether its rows have neither positions nor games.
    is_anonymous: bool,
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
        let mut labellers = Labellers::default();
        let mut is_anonymous = false;
        let summary = if choice.is_empty() {
            collector.relabelled = (grouping == Some(Grouping::File)).then(Vec::new);
            read_candidates(
                reader,
                grouping,
                Quietness::Required,
                &mut labellers,
                |batch, left_out| {
                    collector.filter.merge(left_out);
                    for candidate in batch {
                        collector.offer(candidate, &[]);
                    }
                    ControlFlow::Continue(())
                },
            )?
        } else {
            let summary;
            (summary, is_anonymous) =
                table::read(reader, choice, grouping, &mut collector, &mut labellers)?;
            summary
        };
        let Collector { mut records, filter, columns, groups, relabelled, .. } = { collector };
        let relabelled = relabelled.unwrap_or_default();
        if records.is_empty() {
            return Err(DatasetError::nothing_usable(&summary, filter));
        }
        records.shrink_to_fit();
        if is_anonymous {
            cut_into_runs(&mut records);
        }
        records.par_sort_unstable();
        for record in &records {
            labellers.count(record);
        }
        let all_groups = groups.values().chain(relabelled.iter().map(|(_, group)| group));
        let present: Vec<_> = all_groups.copied().collect::<BTreeSet<_>>().into_iter().collect();
        if present.len() > MOST_GROUPS {
            return Err(too_many(present.len()));
        }
        let place = |group: u32| present.partition_point(|&other| other < group) as u8;
        let mut membership = Vec::new();
        let mut group_names = Vec::new();
        if let Some(grouping) = grouping {
            if let Some(fault) = grouping.fault(&present) {
                return Err(DatasetError::Unsuitable(format!("cannot make groups: {fault}")));
            }
            membership = records.iter().map(|record| place(groups[&record.key()])).collect();
            group_names = present.iter().map(|&group| grouping.name(group, &summary)).collect();
        }
        Ok(Self {
            records,
            filter,
            summary,
            reading: reading_options(reader),
            max_cp,
            columns: Arc::new(columns),
            membership,
            group_names,
            relabelled: relabelled
                .into_iter()
                .map(|(record, file)| (record, place(file)))
                .collect(),
            labellers,
            is_anonymous,
        })
    }

    /// Whose scores it has.
    pub fn labellers(&self) -> Vec<Labeller> {
        self.labellers.present()
    }

    pub(crate) fn all_labellers(&self) -> &Labellers {
        &self.labellers
    }

    /// Divides each score by the scale that its labeller has in `labellers`.
    pub(crate) fn rescale(&mut self, labellers: Labellers) {
        let relabelled = self.relabelled.iter_mut().map(|(record, _)| record);
        self.records.iter_mut().chain(relabelled).for_each(|record| labellers.rescale(record));
        self.labellers = labellers;
    }

    pub(crate) fn is_anonymous(&self) -> bool {
        self.is_anonymous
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
            let all = self.records.iter().copied().zip(self.membership.iter().copied());
            let members = all.chain(self.relabelled.iter().copied()).filter(|&(_, of)| of == group);
            let mut records: Vec<_> = members.map(|(record, _)| record).collect();
            records.sort_by_key(Record::game);
            let part = Self {
                records,
                relabelled: Vec::new(),
                labellers: self.labellers.clone(),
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
    labellers: &mut Labellers,
    mut take: impl FnMut(Vec<Candidate>, &FilterCounts) -> ControlFlow<()>,
) -> Result<Summary, InputError> {
    reader.read_samples_with(
        |(batch, left_out, met): &mut (Vec<_>, FilterCounts, Labellers),
         game: Samples<'_>,
         origin| {
            let labeller = met.number(game.labeller);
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
                let record = record.labelled_by(labeller);
                batch.push(Candidate::new(position_key(position), record, group, origin.game_id));
            }
        },
        |(mut batch, left_out, met)| {
            // Each chunk has numbered its labellers for itself.
            let numbers: Vec<_> =
                met.0.iter().map(|it| labellers.number(it.name.as_deref())).collect();
            for Candidate { record, .. } in &mut batch {
                *record = record.labelled_by(numbers[record.labeller()]);
            }
            take(batch, &left_out)
        },
    )
}
