//! A model's error on a set of records, overall and by phase.

use rayon::prelude::*;

use super::findings::{Comparison, Metrics};
use crate::dataset::Record;
use crate::predictor::Scorer;
use crate::solver::response::Response;

/// The records of one task. Sums are merged in order, whatever the number of threads.
const CHUNK: usize = 2048;
/// How many of the worst misses are kept.
const WORST: usize = 12;
/// A score within this many centipawns of zero is level. Weights such as thirds cancel only up to
/// rounding, whose sign depends on the order of the sum.
const LEVEL: f64 = 1e-6;

/// Whether a score favours the side that `lean` does.
fn agrees(lean: f64, score: f64) -> bool {
    score.abs() > LEVEL && lean * score > 0.0
}

/// The sums behind R² and the mean absolute error.
#[derive(Clone, Copy, Default)]
struct ResidualSums {
    rows: f64,
    labels: f64,
    squared_labels: f64,
    squared_residuals: f64,
    absolute_residuals: f64,
}

impl ResidualSums {
    fn of(label: f64, predicted: f64) -> Self {
        let miss = (predicted - label).abs();
        Self {
            rows: 1.0,
            labels: label,
            squared_labels: label * label,
            squared_residuals: miss * miss,
            absolute_residuals: miss,
        }
    }

    fn merge(&mut self, other: Self) {
        self.rows += other.rows;
        self.labels += other.labels;
        self.squared_labels += other.squared_labels;
        self.squared_residuals += other.squared_residuals;
        self.absolute_residuals += other.absolute_residuals;
    }

    fn r2(self) -> Option<f64> {
        let total_squares = self.squared_labels - self.labels * self.labels / self.rows;
        (total_squares > 1e-9 * self.squared_labels)
            .then(|| 1.0 - self.squared_residuals / total_squares)
    }
}

#[derive(Clone, Copy, Default)]
struct MetricSums {
    probability: ResidualSums,
    centipawns: ResidualSums,
    /// The rows whose label favours a side, and those in which the model agrees.
    sided: u64,
    agreed: u64,
}

impl MetricSums {
    fn of(record: &Record, response: Response, predicted: f64) -> Self {
        let lean = response.target_probability(record) - 0.5;
        Self {
            probability: ResidualSums::of(lean, response.probability(predicted) - 0.5),
            centipawns: record
                .centipawns()
                .map(|cp| ResidualSums::of(cp, predicted))
                .unwrap_or_default(),
            sided: u64::from(lean != 0.0),
            agreed: u64::from(agrees(lean, predicted)),
        }
    }

    fn merge(&mut self, other: &Self) {
        self.probability.merge(other.probability);
        self.centipawns.merge(other.centipawns);
        self.sided += other.sided;
        self.agreed += other.agreed;
    }

    fn metrics(&self) -> Metrics {
        let ResidualSums { rows, absolute_residuals, .. } = self.centipawns;
        Metrics {
            positions: self.probability.rows as u64,
            r2_probability: self.probability.r2(),
            r2_centipawns: self.centipawns.r2(),
            mean_absolute_error: (rows > 0.0).then(|| absolute_residuals / rows),
            sign_agreement: (self.sided > 0).then(|| self.agreed as f64 / self.sided as f64),
        }
    }
}

/// A model's error on some records.
pub(crate) struct Measurement {
    pub(crate) overall: Metrics,
    phases: [Metrics; 3],
    /// The largest miss of each game, for the games where it is largest, worst first.
    pub(super) worst: Vec<Record>,
}

impl Measurement {
    pub(crate) fn named(&self, name: &str) -> Comparison {
        Comparison { name: name.to_owned(), overall: self.overall, phases: self.phases }
    }
}

pub(crate) fn measure(score: &impl Scorer, records: &[Record], response: Response) -> Measurement {
    let mut measurer = Measurer::default();
    measurer.add(score, records, response);
    measurer.finish()
}

/// Measures records that come a part at a time.
#[derive(Default)]
pub(crate) struct Measurer {
    overall: MetricSums,
    phases: [MetricSums; 3],
    misses: Vec<(f64, Record)>,
}

impl Measurer {
    pub(crate) fn add(&mut self, score: &impl Scorer, records: &[Record], response: Response) {
        let measure_chunk = |records: &[Record]| {
            let mut by_phase = [MetricSums::default(); 4];
            let mut misses = Vec::new();
            for record in records {
                let sums = MetricSums::of(record, response, score(record));
                // The fourth place is for rows with no phase.
                by_phase[record.phase_third().unwrap_or(3)].merge(&sums);
                if record.has_position() {
                    note_miss(&mut misses, (sums.probability.absolute_residuals, *record));
                }
            }
            keep_worst(&mut misses);
            (by_phase, misses)
        };
        for (by_phase, worst) in records.par_chunks(CHUNK).map(measure_chunk).collect::<Vec<_>>() {
            for (phase, sums) in self.phases.iter_mut().zip(&by_phase) {
                phase.merge(sums);
            }
            for sums in &by_phase {
                self.overall.merge(sums);
            }
            self.misses.extend(worst);
        }
        // A game can lie across two chunks.
        self.misses.sort_by_key(|(_, record)| record.game());
        for miss in std::mem::take(&mut self.misses) {
            note_miss(&mut self.misses, miss);
        }
        keep_worst(&mut self.misses);
    }

    pub(crate) fn finish(self) -> Measurement {
        Measurement {
            overall: self.overall.metrics(),
            phases: self.phases.each_ref().map(MetricSums::metrics),
            worst: self.misses.into_iter().map(|(_, record)| record).collect(),
        }
    }
}

/// Keeps the largest miss of each game, given misses in the order of their games.
fn note_miss(misses: &mut Vec<(f64, Record)>, miss: (f64, Record)) {
    match misses.last_mut().filter(|last| last.1.game() == miss.1.game()) {
        Some(last) if miss.0 > last.0 => *last = miss,
        Some(_) => {}
        None => misses.push(miss),
    }
}

fn keep_worst(misses: &mut Vec<(f64, Record)>) {
    misses.sort_by(|a, b| b.0.total_cmp(&a.0));
    misses.truncate(WORST);
    misses.shrink_to_fit();
}

#[cfg(test)]
mod tests {
    use super::agrees;

    #[test]
    fn a_score_that_is_level_but_for_rounding_favours_neither_side() {
        let rounding = 0.1 + 0.2 - 0.3;
        assert!(!agrees(0.2, rounding) && !agrees(-0.2, -rounding));
        assert!(agrees(0.2, 0.01) && agrees(-0.2, -0.01) && !agrees(0.2, -0.01));
    }
}
