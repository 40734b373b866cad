//! Brings the scores of several labellers to one scale.
//!
//! Stockfish's versions, and its static and searched scores, differ by up to a third in size. Each
//! labeller's scale is the number by which its scores must be divided so that a yardstick model
//! predicts them with the same factor as it does the chief labeller's. The better the yardstick,
//! the less it matters that the labellers scored different kinds of position.

use elbowroom_features::{Evaluator, FeatureSet, Model};

use crate::dataset::{Dataset, Labellers, Record, systematic_sample};
use crate::rounding::significant;
use crate::solver::design::Design;
use crate::solver::error::FitError;
use crate::solver::fitter::Fitter;
use crate::solver::response::Response;
use crate::solver::scaling::best_factor;
use crate::solver::settings::Settings;

/// The positions of each labeller that are used, and the fewest that give it a scale.
pub(crate) const SAMPLE: usize = 20_000;
const FEWEST: usize = 500;
const ROUNDS: usize = 4;
/// The range of a factor. Below `UNRELATED` the yardstick tells nothing of the scores.
const FACTORS: (f64, f64) = (0.01, 20.0);
const UNRELATED: f64 = 0.05;

impl Dataset {
    /// If it has several labellers, gives each a scale and divides its scores by that. Only then is
    /// `yardstick` asked for a model. Rows with no positions are measured by a fit of their columns.
    ///
    /// # Errors
    /// When the numerical method fails.
    pub fn calibrate<'a>(&mut self, yardstick: impl FnOnce() -> &'a Model) -> Result<(), FitError> {
        if self.labellers().len() < 2 {
            return Ok(());
        }
        let mut labellers = self.all_labellers().clone();
        let mut samples = vec![Vec::new(); labellers.0.len()];
        let mut met = vec![0; samples.len()];
        for record in self.records().iter().filter(|record| record.centipawns().is_some()) {
            let number = record.labeller();
            let stride = labellers.0[number].positions.div_ceil(SAMPLE as u64);
            samples[number].extend((met[number] % stride == 0).then_some(*record));
            met[number] += 1;
        }
        let scores = if self.has_positions() {
            model_scores(yardstick(), &samples)
        } else {
            column_scores(self, &samples)?
        };
        fit_scales(&mut labellers, &scores, self.max_cp())?;
        self.rescale(labellers);
        Ok(())
    }
}

/// For each labeller, the yardstick's score and the label of each of its sampled positions.
type Scores = Vec<Vec<(f64, f64)>>;

pub(crate) fn model_scores(yardstick: &Model, samples: &[Vec<Record>]) -> Scores {
    let evaluator = Evaluator::new(yardstick);
    let pair = |record: &Record| {
        Some((f64::from(evaluator.score(&record.position())), record.centipawns()?))
    };
    samples.iter().map(|records| records.iter().filter_map(pair).collect()).collect()
}

fn column_scores(dataset: &Dataset, samples: &[Vec<Record>]) -> Result<Scores, FitError> {
    let design =
        |records| Design::new(None, dataset.column_values(), Response::usual(), records, 0);
    let pooled = systematic_sample(dataset.records(), 2 * SAMPLE);
    let settings = Settings { ridge: Some(1.0), ..Settings::new(FeatureSet::Material) };
    let weights = Fitter::new(&design(&pooled), &settings, &|_, _| {})?.solve()?.weights;
    let mut scores = Vec::new();
    for records in samples {
        let mut predicted = Vec::new();
        design(records).for_each(0..records.len(), |row| predicted.push(row.dot(&weights)));
        scores.push(
            predicted.into_iter().zip(records.iter().filter_map(Record::centipawns)).collect(),
        );
    }
    Ok(scores)
}

pub(crate) fn fit_scales(
    labellers: &mut Labellers,
    scores: &Scores,
    max_cp: u16,
) -> Result<(), FitError> {
    let chief = (0..scores.len()).rev().max_by_key(|&number| labellers.0[number].positions);
    let Some(chief) = chief else { return Ok(()) };
    for (number, labeller) in labellers.0.iter_mut().enumerate() {
        labeller.scale = match scores[number].len() {
            _ if number == chief => Some(1.0),
            ..FEWEST => None,
            _ => relative_scale(&scores[number], &scores[chief], max_cp.into())?,
        };
    }
    Ok(())
}

fn relative_scale(
    scores: &[(f64, f64)],
    chief: &[(f64, f64)],
    max_cp: f64,
) -> Result<Option<f64>, FitError> {
    let response = Response::usual();
    let mut scale = 1.0_f64;
    for _ in 0..ROUNDS {
        // Both were cut off at `max_cp` in their own units, so they are compared within the lesser.
        let limit = max_cp / scale.max(1.0);
        let factor = |scores: &[(f64, f64)], scale: f64| {
            let within = scores.iter().filter(|(_, label)| label.abs() <= limit * scale);
            let rows = within.map(|&(score, label)| (score, response.probability(label / scale)));
            best_factor(rows.collect(), response, FACTORS)
        };
        let own = factor(scores, scale)?;
        let chiefs = factor(chief, 1.0)?;
        if own.min(chiefs) < UNRELATED {
            return Ok(None);
        }
        scale *= own / chiefs;
    }
    Ok(Some(significant(scale, 3)))
}
