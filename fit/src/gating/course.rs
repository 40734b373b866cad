//! The epochs, pages and batches of a training run.

use std::path::Path;
use std::time::{Duration, Instant};

use elbowroom_features::Evaluator;
use elbowroom_features::training_support::Gates;
use fastrand::Rng;
use rayon::prelude::*;

use super::adam::Adam;
use super::checkpoint::Checkpoint;
use super::corpus::{Corpus, page_len};
use super::network::{Network, Objective, add_times};
use super::standard::Standard;
use super::{GatingError, Settings};
use crate::assessment::Rows;
use crate::dataset::{Record, mix};

/// The positions of one step, from few data to many.
const BATCHES: (u64, u64) = (256, 8192);
/// An epoch has this many steps, if the batches' size allows.
const STEPS: u64 = 200;
/// A batch is cut into this many parts whatever the number of threads, so that its sum is the same.
const PARTS: usize = 8;
/// The positions from which the inputs' sizes are judged, and on which each epoch is measured.
const SAMPLE: usize = 1 << 16;
/// The state is saved at the end of an epoch, and after a page once this long has passed.
const SAVE_EVERY: Duration = Duration::from_secs(10);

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

/// The state of the descent.
struct Descent<'a> {
    objective: Objective<'a>,
    standard: Standard,
    adam: Adam,
    /// The weights of `adam`, on the counts themselves.
    plain: Network,
    gradients: Vec<Network>,
}

impl Descent<'_> {
    /// Returns the sum of the squared residuals before the step.
    fn step(&mut self, batch: &[Record], total_steps: u64) -> f64 {
        let parts =
            self.gradients.par_iter_mut().zip(batch.par_chunks(batch.len().div_ceil(PARTS)));
        let pass = |(gradient, part)| self.objective.pass(&self.plain, part, Some(gradient));
        let squares: Vec<f64> = parts.map(pass).collect();
        let (sum, others) = self.gradients.split_first_mut().expect("there are parts");
        for other in others {
            (&mut sum.rows, &mut other.rows).into_par_iter().with_min_len(512).for_each(
                |(sum, other)| {
                    add_times(&mut sum.0, &other.0, 1.0);
                    other.0.fill(0.0);
                },
            );
        }
        self.standard.pull_back(sum);
        self.adam.step(sum, batch.len(), total_steps);
        sum.numbers_mut().for_each(|number| *number = 0.0);
        self.standard.to_plain(&self.adam.weights, &mut self.plain);
        squares.iter().sum()
    }

    fn error(&self, records: &[Record]) -> f64 {
        let pass = |part| self.objective.pass(&self.plain, part, None);
        let squares: Vec<f64> = records.par_chunks(SAMPLE / PARTS).map(pass).collect();
        self.objective.response.error(squares.iter().sum(), records.len())
    }
}

pub(super) fn run(
    corpus: &Corpus,
    settings: &Settings,
    base: &Evaluator,
    checkpoint: Option<&Path>,
    report: &mut dyn FnMut(&Progress),
) -> Result<Gates, GatingError> {
    let (pages, units) = (corpus.training(), settings.units);
    let random =
        |purpose: u64, number: u64| Rng::with_seed(mix(mix(mix(settings.seed) ^ purpose) ^ number));
    let sample =
        |page| corpus.load(page).map(|records| records[..records.len().min(SAMPLE)].to_vec());
    let held_out = match corpus.measured() {
        (Rows::HeldOut, pages) => Some(sample(&pages[0])?),
        _ => None,
    };
    let standard = Standard::new(base, &sample(&pages[0])?);
    let mut adam = Adam::new(standard.first_weights(units, &mut random(0, 0)), units);
    let checkpoint = checkpoint.map(|path| Checkpoint::new(path, corpus, settings));
    let pages_done = checkpoint.as_ref().map_or(Ok(0), |file| file.restore(&mut adam))?;

    let batch = (corpus.training_positions() / STEPS).clamp(BATCHES.0, BATCHES.1) as usize;
    let epoch_steps: u64 = pages.iter().map(|page| page_len(page).div_ceil(batch) as u64).sum();
    let total_steps = epoch_steps * u64::from(settings.epochs);
    let mut progress = Progress { resumed_steps: adam.steps, total_steps, ..Progress::default() };
    let (mut plain, gradients) = (Network::zeros(units), vec![Network::zeros(units); PARTS]);
    standard.to_plain(&adam.weights, &mut plain);
    let objective = Objective { base, response: settings.response(), shrink: settings.shrink };
    let mut descent = Descent { objective, standard, adam, plain, gradients };

    let (page_count, mut saved) = (pages.len() as u64, Instant::now());
    for number in pages_done..page_count * u64::from(settings.epochs) {
        let (epoch, place) = (number / page_count, number % page_count);
        let mut order: Vec<_> = pages.iter().collect();
        random(1, epoch).shuffle(&mut order);
        let mut records = corpus.load(order[place as usize])?;
        random(2, number).shuffle(&mut records);
        let (batches, mut squares) = (records.len().div_ceil(batch), 0.0);
        for index in 0..batches {
            let [start, end] = [index, index + 1].map(|index| index * records.len() / batches);
            squares += descent.step(&records[start..end], total_steps);
        }
        let ends_epoch = place + 1 == page_count;
        if let Some(checkpoint) = &checkpoint
            && (ends_epoch || saved.elapsed() >= SAVE_EVERY)
        {
            checkpoint.save(&descent.adam, number + 1)?;
            saved = Instant::now();
        }
        (progress.steps, progress.epoch) = (descent.adam.steps, epoch as u32 + 1);
        progress.training_error = objective.response.error(squares, records.len());
        progress.held_out_error =
            held_out.as_deref().filter(|_| ends_epoch).map(|records| descent.error(records));
        report(&progress);
    }
    descent.plain.to_gates(units).map_err(GatingError::Diverged)
}
