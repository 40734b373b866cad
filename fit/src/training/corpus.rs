//! Any number of positions, each once, in pages that are each a fair sample of them all.
//!
//! Positions are dealt into shards by their hash. A repeat then lies in the same shard as the first
//! of its kind, and one shard at a time is enough to find it.

use std::ops::ControlFlow;
use std::path::Path;

use elbowroom_games::{Reader, Summary};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::TrainingError;
use super::labeller_samples::LabellerSamples;
use super::settings::Settings;
use super::spool::{RUN, Run, Spool};
use crate::assessment::labels::Labels;
use crate::assessment::{Rows, Target};
use crate::dataset::{
    Candidate, DatasetError, Exclusion, FilterCounts, Labeller, Labellers, Quietness, Record, Runs,
    Seen, read_candidates, reading_options, recorded_inputs,
};
use crate::regression::FitError;
use crate::training_games::{Fingerprinter, TrainingGames};

const SHARDS: usize = 1024;
/// A page is closed once it has this many records.
const PAGE: usize = 1 << 18;

/// Some of the positions.
pub(super) type Page = Vec<Run>;

/// The usable positions of some input, however many they are.
#[derive(Debug)]
pub struct Corpus {
    spool: Spool,
    training: Vec<Page>,
    held_out: Vec<Page>,
    labels: Labels,
    /// Of all the records, in order.
    digest: Sha256,
    filter: FilterCounts,
    summary: Summary,
    reading: Value,
    labellers: Labellers,
    /// The games of the network that training starts from, which are never held out.
    start_games: Option<TrainingGames>,
    games: Fingerprinter,
}

impl Corpus {
    /// Reads the quiet positions, and all those of bulletformat files, which were chosen for
    /// training when they were made. Those that pass the memory limit are kept in a file in `folder`,
    /// which has no name and goes when the program does.
    ///
    /// # Errors
    /// When the settings are wrong, the input cannot be read or leaves nothing to train on, or the
    /// file cannot be written.
    pub fn read(
        reader: &Reader,
        settings: &Settings,
        folder: &Path,
    ) -> Result<Self, TrainingError> {
        Self::read_as(reader, settings, folder, true)
    }

    /// As [`read`](Self::read), but as a run that trained gates did, with no runs of rows and no
    /// labellers' scales. Only that corpus opens its checkpoint.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn read_for_gates(
        reader: &Reader,
        settings: &Settings,
        folder: &Path,
    ) -> Result<Self, TrainingError> {
        Self::read_as(reader, settings, folder, false)
    }

    fn read_as(
        reader: &Reader,
        settings: &Settings,
        folder: &Path,
        is_for_network: bool,
    ) -> Result<Self, TrainingError> {
        settings.check()?;
        let mut labellers = Labellers::default();
        let mut runs_of_rows = Runs::default();
        let mut samples = LabellerSamples::default();
        let mut spool = Spool::new(folder, settings.memory - settings.working_bytes());
        let mut shards: Vec<(Vec<Run>, Vec<Record>)> = Vec::new();
        shards.resize_with(SHARDS, Default::default);
        let mut filter = FilterCounts::default();
        let mut dealt = Ok(());
        let summary = read_candidates(
            reader,
            None,
            Quietness::UnlessTrainingData,
            &mut labellers,
            |batch, left_out| {
                filter.merge(left_out);
                dealt = batch.into_iter().try_for_each(
                    |Candidate { key, mut record, needs_run, .. }| {
                        if needs_run && is_for_network {
                            record = runs_of_rows.join(record, key);
                        }
                        samples.offer(key, record);
                        let (runs, latest) = &mut shards[(key >> 32) as usize % SHARDS];
                        latest.push(record);
                        if latest.len() == RUN {
                            runs.push(spool.keep(latest)?);
                            latest.clear();
                        }
                        Ok::<_, TrainingError>(())
                    },
                );
                if dealt.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        dealt?;
        let summary = summary.map_err(DatasetError::from)?;
        let reading = reading_options(reader);
        if is_for_network {
            samples.calibrate(&mut labellers, settings)?;
        }
        let start = Some(&settings.base).filter(|base| base.network().is_some());
        let mut corpus = Self {
            spool,
            training: Vec::new(),
            held_out: Vec::new(),
            labels: Labels::default(),
            digest: Sha256::default(),
            filter,
            summary,
            reading,
            labellers,
            start_games: start.map(|start| TrainingGames::recorded(start.notes(), None)),
            games: Fingerprinter::default(),
        };
        for (runs, latest) in shards {
            let mut records = Vec::new();
            runs.into_iter().try_for_each(|run| corpus.spool.take(run, &mut records))?;
            records.extend(latest);
            corpus.admit(records, settings)?;
        }
        if corpus.filter.kept() == 0 {
            return Err(DatasetError::nothing_usable(&corpus.summary, corpus.filter).into());
        }
        if corpus.training.is_empty() {
            let holdout = settings.holdout;
            let cause = format!("a holdout of {holdout} leaves no game to train on");
            return Err(FitError::Settings(cause).into());
        }
        Ok(corpus)
    }

    /// What the reader found.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// What was left out, and why.
    pub fn filter(&self) -> &FilterCounts {
        &self.filter
    }

    /// Whose scores it has.
    pub fn labellers(&self) -> Vec<Labeller> {
        self.labellers.present()
    }

    pub(super) fn training_games(&self) -> TrainingGames {
        let mut games = self.games.finish();
        if let Some(start) = &self.start_games {
            games.extend(start.clone());
        }
        games
    }

    /// The positions to train on.
    pub fn training_positions(&self) -> u64 {
        count(&self.training)
    }

    /// Whether some of the positions are on disk.
    pub fn is_streamed(&self) -> bool {
        self.spool.has_written()
    }

    /// Sifts one shard, and divides it between training and measuring.
    fn admit(&mut self, records: Vec<Record>, settings: &Settings) -> Result<(), TrainingError> {
        let mut seen = Seen::default();
        let mut training = Vec::new();
        let mut held_out = Vec::new();
        for mut record in records {
            if !seen.insert(record.key()) {
                self.filter.add(Exclusion::Repeat);
            } else if record.centipawns().is_some_and(|cp| cp.abs() > f64::from(settings.max_cp)) {
                self.filter.add(Exclusion::BeyondMaxCp);
            } else {
                self.filter.keep();
                self.labels.count(&record);
                self.labellers.count(&record);
                self.labellers.rescale(&mut record);
                self.digest.update(record.digested_bytes());
                let is_seen = || self.start_games.as_ref().is_some_and(|it| it.lists(&record));
                if record.is_held_out(settings.holdout) && !is_seen() {
                    held_out.push(record);
                } else {
                    self.games.add(&record);
                    training.push(record);
                }
            }
        }
        for (pages, records) in [(&mut self.training, training), (&mut self.held_out, held_out)] {
            for records in records.chunks(RUN) {
                let run = self.spool.keep(records)?;
                match pages.last_mut().filter(|page| page_len(page) < PAGE) {
                    Some(page) => page.push(run),
                    None => pages.push(vec![run]),
                }
            }
        }
        Ok(())
    }

    pub(super) fn training(&self) -> &[Page] {
        &self.training
    }

    /// The pages on which the error is measured.
    pub(super) fn measured(&self) -> (Rows, &[Page]) {
        if self.held_out.is_empty() {
            (Rows::Training, &self.training)
        } else {
            (Rows::HeldOut, &self.held_out)
        }
    }

    pub(super) fn load(&self, page: &Page) -> Result<Vec<Record>, TrainingError> {
        let mut records = Vec::with_capacity(page_len(page));
        page.iter().try_for_each(|run| self.spool.load(run, &mut records))?;
        Ok(records)
    }

    /// What the positions teach, and warnings about those that teach something else.
    pub(super) fn describe_labels(&self, result_share: f64) -> (Target, Vec<String>) {
        self.labels.describe(result_share)
    }

    pub(super) fn digest(&self) -> Sha256 {
        self.digest.clone()
    }

    pub(super) fn provenance(&self) -> Value {
        let skipped = self.summary.skipped.iter().map(|(cause, &n)| (cause.to_string(), n));
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "inputs": recorded_inputs(&self.summary),
            "labellers": self.labellers(),
            "skipped": skipped.collect::<Value>(),
            "reading": self.reading,
            "filter": self.filter,
            "positions": {"training": count(&self.training), "held_out": count(&self.held_out)},
        })
    }
}

pub(super) fn page_len(page: &Page) -> usize {
    page.iter().map(Run::len).sum()
}

fn count(pages: &[Page]) -> u64 {
    pages.iter().map(|page| page_len(page) as u64).sum()
}
