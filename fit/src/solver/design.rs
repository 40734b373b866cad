//! The design matrix: one compact row for each record, kept in memory as far as a budget allows
//! and measured again from the board beyond it.

mod chain;
mod chunk;
mod observation;

use std::ops::Range;

use elbowroom_features::FeatureSet;
use rayon::prelude::*;

use self::chunk::Chunk;
pub(crate) use self::observation::{Observation, add};
use super::basis::Basis;
use super::response::Response;
use crate::dataset::{ColumnValues, Record};

/// The rows of one task. Sums are taken over these in order, whatever the number of threads.
pub(crate) const CHUNK_ROWS: usize = 4096;
/// The most chunks whose sums are held at once, and the most sums.
const WAVE_CHUNKS: usize = 256;
const WAVE_SUMS: usize = 8_000_000;
/// The chunks that are built between two looks at the budget.
const BUILD_CHUNKS: usize = 16;

/// The rows of some records under one basis.
pub(crate) struct Design<'a> {
    pub(crate) basis: Basis<'a>,
    table: &'a ColumnValues,
    pub(crate) response: Response,
    pub(crate) records: &'a [Record],
    /// Whether a row may be the changes since the one before.
    chained: bool,
    /// The first chunks.
    cache: Vec<Chunk>,
}

impl<'a> Design<'a> {
    /// Measures the records, and keeps rows until they take about `budget` bytes.
    pub(crate) fn new(
        features: Option<FeatureSet>,
        table: &'a ColumnValues,
        response: Response,
        records: &'a [Record],
        budget: usize,
    ) -> Self {
        let basis = Basis { features, columns: table.columns() };
        let chained = !basis.is_narrow();
        Self { basis, table, response, records, chained, cache: Vec::new() }.cached(budget)
    }

    fn cached(mut self, budget: usize) -> Self {
        let mut used = 0;
        for wave in self.records.chunks(BUILD_CHUNKS * CHUNK_ROWS) {
            if used >= budget {
                break;
            }
            let chunks: Vec<_> = wave.par_chunks(CHUNK_ROWS).map(|part| self.build(part)).collect();
            used += chunks.iter().map(Chunk::bytes).sum::<usize>();
            self.cache.extend(chunks);
        }
        self
    }

    /// The rows of a feature set alone.
    pub(crate) fn of_set(
        features: FeatureSet,
        response: Response,
        records: &'a [Record],
        budget: usize,
    ) -> Self {
        Self::new(Some(features), ColumnValues::none(), response, records, budget)
    }

    /// The rows of a sample, each on its own and in order.
    pub(crate) fn unchained<'b>(&'b self, records: &'b [Record]) -> Design<'b> {
        Design { records, chained: false, cache: Vec::new(), ..*self }.cached(usize::MAX)
    }

    pub(super) fn mean_squares(&self) -> Vec<f64> {
        self.table.mean_squares()
    }

    pub(crate) fn all(&self) -> Range<usize> {
        0..self.records.len()
    }

    /// Gives `visit` the rows of each chunk in turn, on this thread. Those before its second
    /// argument are not among `rows`, and only start the first one's chain.
    fn for_each_part(&self, rows: Range<usize>, mut visit: impl FnMut(&[Observation<'_>], usize)) {
        for part in chunks(rows) {
            let number = part.start / CHUNK_ROWS;
            let mut first = part.start % CHUNK_ROWS;
            let built;
            let chunk = if let Some(chunk) = self.cache.get(number) {
                chunk
            } else {
                let whole = part.start - first..self.records.len().min((number + 1) * CHUNK_ROWS);
                let range = if self.chained { whole } else { part.clone() };
                first = part.start - range.start;
                built = self.build(&self.records[range]);
                &built
            };
            let numbers = chunk.chain_start(first)..first + part.len();
            let lead = first - numbers.start;
            visit(&numbers.map(|number| chunk.row(number, self.table)).collect::<Vec<_>>(), lead);
        }
    }

    /// Visits the rows on this thread. If the design is chained, `rows` must start a chunk.
    pub(crate) fn for_each(&self, rows: Range<usize>, mut visit: impl FnMut(&Observation<'_>)) {
        self.for_each_part(rows, |rows, _| rows.iter().for_each(&mut visit));
    }

    /// The sum of the squared residuals under `weights`, on this thread. Half its gradient is
    /// added to `gradient`, unless that is empty.
    pub(crate) fn residuals(
        &self,
        rows: Range<usize>,
        weights: &[f64],
        gradient: &mut [f64],
    ) -> f64 {
        let mut squares = 0.0;
        self.for_each_part(rows, |rows, lead| {
            let mut sum = [0.0; 2];
            let mut owed = [0.0; 2];
            let mut factors = vec![0.0; rows.len()];
            for (number, (row, factor)) in rows.iter().zip(&mut factors).enumerate() {
                let residual = self.response.residual(row.dot_after(weights, &mut sum), row.target);
                if number >= lead {
                    squares += residual.value * residual.value;
                    *factor = residual.value * residual.slope;
                }
            }
            if !gradient.is_empty() {
                for (row, &factor) in rows.iter().zip(&factors).rev() {
                    row.add_before(gradient, factor, &mut owed);
                }
            }
        });
        squares
    }

    fn build(&self, records: &[Record]) -> Chunk {
        Chunk::build(self.basis.features, self.table, self.response, records, self.chained)
    }
}

/// Cuts a range of rows at the edges of the chunks.
pub(crate) fn chunks(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    (rows.start / CHUNK_ROWS..rows.end.div_ceil(CHUNK_ROWS)).map(move |chunk| {
        (chunk * CHUNK_ROWS).max(rows.start)..((chunk + 1) * CHUNK_ROWS).min(rows.end)
    })
}

/// Sums `width` quantities over the rows on all threads, with the same rounding on any number.
pub(crate) fn sum_chunks(
    rows: Range<usize>,
    width: usize,
    add_part: impl Fn(Range<usize>, &mut [f64]) + Sync,
) -> Vec<f64> {
    let mut total = vec![0.0; width];
    let sum_part = |part: &Range<usize>| {
        let mut sums = vec![0.0; width];
        add_part(part.clone(), &mut sums);
        sums
    };
    for wave in chunks(rows).collect::<Vec<_>>().chunks((WAVE_SUMS / width).clamp(2, WAVE_CHUNKS)) {
        for sums in wave.par_iter().map(sum_part).collect::<Vec<_>>() {
            for (total, sum) in total.iter_mut().zip(sums) {
                *total += sum;
            }
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use elbowroom_features::Model;

    use super::*;
    use crate::dataset::random_records;
    use crate::solver::response::Loss;

    #[test]
    fn kept_and_recounted_rows_both_give_the_models_score() {
        let mut random = fastrand::Rng::with_seed(1);
        let records = random_records(CHUNK_ROWS + 200);
        let response = Response { loss: Loss::Linear, ..Response::usual() };
        for &features in FeatureSet::all() {
            let mut draw = || {
                let weights = features.weight_names().iter().map(|_| random.f64()).collect();
                Model::new(features, 1.0, weights, serde_json::Map::new()).unwrap()
            };
            let model = draw();
            let direction = draw();
            let mut squares = 0.0;
            let mut slope = 0.0;
            let mut scores = Vec::new();
            for record in &records {
                scores.push(model.predict(&record.position()));
                let residual = scores[scores.len() - 1] - record.centipawns().unwrap();
                squares += residual * residual;
                slope += residual * direction.predict(&record.position());
            }
            for budget in [0, usize::MAX] {
                let design = Design::of_set(features, response, &records, budget);
                let mut expected = scores.iter();
                design.unchained(&records).for_each(design.all(), |row| {
                    assert!((row.dot(model.weights()) - expected.next().unwrap()).abs() < 1e-3);
                });
                assert_eq!(expected.len(), 0);

                // The cut is in the middle of a game.
                let mut gradient = vec![0.0; model.weights().len()];
                let parts = [0..1234, 1234..records.len()];
                let found: f64 = parts
                    .map(|rows| design.residuals(rows, model.weights(), &mut gradient))
                    .iter()
                    .sum();
                let along: f64 = gradient.iter().zip(direction.weights()).map(|(g, d)| g * d).sum();
                assert!((found / squares - 1.0).abs() < 1e-6, "{features}");
                assert!((along - slope).abs() < 1e-6 * squares, "{features}");
            }
        }
    }
}
