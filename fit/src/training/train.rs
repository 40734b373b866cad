//! The epochs, pages and batches of a training run.

use std::path::Path;
use std::time::{Duration, Instant};

use elbowroom_features::simd::Simd;
use elbowroom_features::training_support::Network;
use fastrand::Rng;

use super::checkpoint::Checkpoint;
use super::corpus::{Corpus, page_len};
use super::descent::Descent;
use super::{Settings, TrainingError};
use crate::assessment::Rows;
use crate::dataset::mix;

/// The positions of one step, from few data to many.
const BATCHES: (u64, u64) = (256, 16_384);
/// An epoch has this many steps, if the batches' size allows.
const STEPS: u64 = 200;
/// The held-out positions on which each epoch is measured.
const SAMPLE: usize = 1 << 18;
/// The state is saved at the end of an epoch, and after a page once this long has passed.
const SAVE_EVERY: Duration = Duration::from_secs(30);

/// How far training has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The steps taken, in this run and any that it resumes.
    pub steps: u64,
    /// The steps that were taken before this run.
    pub resumed_steps: u64,
    /// The steps that there will be.
    pub total_steps: u64,
    /// The epoch in hand, from 1.
    pub epoch: u32,
    /// The root-mean-square error in win probability on the latest page of positions.
    pub training_error: f64,
    /// The same on a sample of the held-out positions. It is measured as each epoch ends.
    pub held_out_error: Option<f64>,
}

pub(super) fn run(
    corpus: &Corpus,
    settings: &Settings,
    simd: Simd,
    checkpoint: Option<&Path>,
    report: &mut dyn FnMut(&Progress),
) -> Result<Network, TrainingError> {
    let pages = corpus.training();
    let random =
        |purpose: u64, number: u64| Rng::with_seed(mix(mix(mix(settings.seed) ^ purpose) ^ number));
    let held_out = match corpus.measured() {
        (Rows::HeldOut, pages) => Some(corpus.load(&pages[0])?),
        _ => None,
    };
    let held_out = held_out.as_deref().map(|records| &records[..records.len().min(SAMPLE)]);
    let mut descent = Descent::new(settings, simd, &mut random(0, 0));
    let checkpoint = checkpoint.map(|path| Checkpoint::new(path, corpus, settings));
    let pages_done = checkpoint.as_ref().map_or(Ok(0), |file| file.restore(&mut descent))?;

    let batch = (corpus.training_positions() / STEPS).clamp(BATCHES.0, BATCHES.1) as usize;
    let epoch_steps: u64 = pages.iter().map(|page| page_len(page).div_ceil(batch) as u64).sum();
    let total_steps = epoch_steps * u64::from(settings.epochs);
    let mut progress =
        Progress { resumed_steps: descent.steps, total_steps, ..Progress::default() };
    let page_count = pages.len() as u64;
    let mut saved = Instant::now();
    for number in pages_done..page_count * u64::from(settings.epochs) {
        let epoch = number / page_count;
        let place = number % page_count;
        let mut order: Vec<_> = pages.iter().collect();
        random(1, epoch).shuffle(&mut order);
        let mut records = corpus.load(order[place as usize])?;
        random(2, number).shuffle(&mut records);
        let batches = records.len().div_ceil(batch);
        let mut squares = 0.0;
        for index in 0..batches {
            let [start, end] = [index, index + 1].map(|index| index * records.len() / batches);
            squares += descent.step(&records[start..end], total_steps);
        }
        let ends_epoch = place + 1 == page_count;
        if let Some(checkpoint) = &checkpoint
            && (ends_epoch || saved.elapsed() >= SAVE_EVERY)
        {
            checkpoint.save(&mut descent, number + 1)?;
            saved = Instant::now();
        }
        progress.steps = descent.steps;
        progress.epoch = epoch as u32 + 1;
        progress.training_error = settings.response().error(squares, records.len());
        progress.held_out_error =
            held_out.filter(|_| ends_epoch).map(|records| descent.error(records));
        report(&progress);
    }
    descent.network().map_err(TrainingError::Diverged)
}
