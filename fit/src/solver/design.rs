//! The design matrix: one compact row for each record, kept in memory as far as a budget allows
//! and measured again from the board beyond it.

use std::ops::Range;

use elbowroom_features::{FeatureSet, Row, six_row};
use rayon::prelude::*;

use super::response::Response;
use crate::dataset::Record;

/// The rows of one task. Sums are taken over these in order, whatever the number of threads.
pub(crate) const CHUNK_ROWS: usize = 4096;
/// The chunks whose results are held at once.
const WAVE_CHUNKS: usize = 256;
/// The chunks that are built between two looks at the budget.
const BUILD_CHUNKS: usize = 16;

/// One position's counts and target.
#[derive(Clone, Copy)]
pub(crate) struct Observation<'a> {
    pub(crate) target: f64,
    pub(crate) phase: f64,
    pub(crate) counts: Counts<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Counts<'a> {
    /// Every count of a set with one phase.
    Dense(&'a [i16]),
    /// The terms of a set with two phases that count +1, that count −1, and (term, count) pairs.
    Sparse { plus: &'a [i16], minus: &'a [i16], scaled: &'a [[i16; 2]] },
}

fn index(term: i16) -> usize {
    usize::from(term as u16)
}

impl Observation<'_> {
    /// The row's score under `weights`.
    #[inline]
    pub(crate) fn dot(&self, weights: &[f64]) -> f64 {
        match self.counts {
            Counts::Dense(counts) => {
                counts.iter().zip(weights).map(|(&count, weight)| f64::from(count) * weight).sum()
            }
            Counts::Sparse { plus, minus, scaled } => {
                let pairs = weights.as_chunks().0;
                let (plus, minus) = (sum_pairs(pairs, plus), sum_pairs(pairs, minus));
                let mut sum = [plus[0] - minus[0], plus[1] - minus[1]];
                for &[term, count] in scaled {
                    add(&mut sum, pairs[index(term)].map(|weight| weight * f64::from(count)));
                }
                self.phase * sum[0] + (1.0 - self.phase) * sum[1]
            }
        }
    }

    /// Adds `factor` times the row to `sums`, which has one entry for each weight.
    #[inline]
    pub(crate) fn add_to(&self, sums: &mut [f64], factor: f64) {
        match self.counts {
            Counts::Dense(counts) => {
                for (sum, &count) in sums.iter_mut().zip(counts) {
                    *sum += factor * f64::from(count);
                }
            }
            Counts::Sparse { plus, minus, scaled } => {
                let pairs = sums.as_chunks_mut().0;
                let step = [factor * self.phase, factor * (1.0 - self.phase)];
                for &term in plus {
                    add(&mut pairs[index(term)], step);
                }
                for &term in minus {
                    add(&mut pairs[index(term)], step.map(|part| -part));
                }
                for &[term, count] in scaled {
                    add(&mut pairs[index(term)], step.map(|part| part * f64::from(count)));
                }
            }
        }
    }

    /// Visits each term whose count is not zero.
    #[inline]
    pub(crate) fn for_each_term(&self, mut visit: impl FnMut(usize, i16)) {
        match self.counts {
            Counts::Dense(counts) => {
                for (term, &count) in counts.iter().enumerate().filter(|(_, count)| **count != 0) {
                    visit(term, count);
                }
            }
            Counts::Sparse { plus, minus, scaled } => {
                for (terms, count) in [(plus, 1), (minus, -1)] {
                    for &term in terms {
                        visit(index(term), count);
                    }
                }
                for &[term, count] in scaled {
                    visit(index(term), count);
                }
            }
        }
    }
}

#[inline]
pub(crate) fn add(sum: &mut [f64; 2], part: [f64; 2]) {
    *sum = [sum[0] + part[0], sum[1] + part[1]];
}

/// Four running sums hide the latency of addition.
#[inline]
fn sum_pairs(pairs: &[[f64; 2]], terms: &[i16]) -> [f64; 2] {
    let mut sums = [[0.0; 2]; 4];
    let (fours, rest) = terms.as_chunks::<4>();
    for four in fours {
        for (sum, &term) in sums.iter_mut().zip(four) {
            add(sum, pairs[index(term)]);
        }
    }
    for &term in rest {
        add(&mut sums[0], pairs[index(term)]);
    }
    [0, 1].map(|phase| (sums[0][phase] + sums[1][phase]) + (sums[2][phase] + sums[3][phase]))
}

struct Header {
    target: f32,
    phase: f32,
    /// Where the row's values end, and the next row's begin.
    end: u32,
    plus: u16,
    minus: u16,
}

#[derive(Default)]
struct Chunk {
    headers: Vec<Header>,
    values: Vec<i16>,
}

impl Chunk {
    fn bytes(&self) -> usize {
        size_of_val(&self.headers[..]) + size_of_val(&self.values[..])
    }

    #[inline]
    fn row(&self, number: usize, dense: bool) -> Observation<'_> {
        let header = &self.headers[number];
        let start = number.checked_sub(1).map_or(0, |previous| self.headers[previous].end);
        let values = &self.values[start as usize..header.end as usize];
        let counts = if dense {
            Counts::Dense(values)
        } else {
            let (plus, values) = values.split_at(header.plus.into());
            let (minus, values) = values.split_at(header.minus.into());
            Counts::Sparse { plus, minus, scaled: values.as_chunks().0 }
        };
        Observation { target: header.target.into(), phase: header.phase.into(), counts }
    }

    /// Appends the terms that count `wanted`, without a branch for the processor to mispredict.
    fn push_terms(&mut self, entries: &[(u16, i16)], wanted: i16) -> u16 {
        let start = self.values.len();
        self.values.resize(start + entries.len(), 0);
        let (spare, mut kept) = (&mut self.values[start..], 0);
        for &(term, count) in entries {
            spare[kept] = term as i16;
            kept += usize::from(count == wanted);
        }
        self.values.truncate(start + kept);
        kept as u16
    }

    fn push_scaled(&mut self, entries: &[(u16, i16)]) {
        let start = self.values.len();
        self.values.resize(start + 2 * entries.len(), 0);
        let (spare, mut kept) = (self.values[start..].as_chunks_mut().0, 0);
        for &(term, count) in entries {
            spare[kept] = [term as i16, count];
            kept += usize::from(count.abs() != 1);
        }
        self.values.truncate(start + 2 * kept);
    }
}

/// The rows of some records under one feature set.
pub(crate) struct Design<'a> {
    pub(crate) features: FeatureSet,
    pub(crate) response: Response,
    pub(crate) records: &'a [Record],
    /// The first chunks.
    cache: Vec<Chunk>,
}

impl<'a> Design<'a> {
    /// Measures the records, and keeps rows until they take about `budget` bytes.
    pub(crate) fn new(
        features: FeatureSet,
        response: Response,
        records: &'a [Record],
        budget: usize,
    ) -> Self {
        let mut design = Self { features, response, records, cache: Vec::new() };
        let mut used = 0;
        for wave in records.chunks(BUILD_CHUNKS * CHUNK_ROWS) {
            if used >= budget {
                break;
            }
            let chunks: Vec<_> =
                wave.par_chunks(CHUNK_ROWS).map(|part| design.build(part)).collect();
            used += chunks.iter().map(Chunk::bytes).sum::<usize>();
            design.cache.extend(chunks);
        }
        design
    }

    /// Whether the set has one phase and few terms, so that its matrices are small.
    pub(crate) fn is_narrow(&self) -> bool {
        self.features.phases() == 1
    }

    /// The number of weights.
    pub(crate) fn width(&self) -> usize {
        self.features.terms().len() * self.features.phases()
    }

    pub(crate) fn all(&self) -> Range<usize> {
        0..self.records.len()
    }

    /// Visits the rows in order, on this thread.
    #[inline]
    pub(crate) fn for_each(&self, rows: Range<usize>, mut visit: impl FnMut(&Observation<'_>)) {
        let dense = self.is_narrow();
        for part in chunks(rows) {
            let built;
            let (chunk, first) = if let Some(chunk) = self.cache.get(part.start / CHUNK_ROWS) {
                (chunk, part.start % CHUNK_ROWS)
            } else {
                built = self.build(&self.records[part.clone()]);
                (&built, 0)
            };
            for number in first..first + part.len() {
                visit(&chunk.row(number, dense));
            }
        }
    }

    fn build(&self, records: &[Record]) -> Chunk {
        let mut chunk = Chunk { headers: Vec::with_capacity(records.len()), values: Vec::new() };
        let mut measured = Row::default();
        for record in records {
            let (mut plus, mut minus) = (0, 0);
            if self.features == FeatureSet::Six {
                chunk.values.extend(six_row(&record.board(), record.turn()).map(|n| n as i16));
            } else if self.is_narrow() {
                self.features.row(&record.position(), &mut measured);
                let start = chunk.values.len();
                chunk.values.resize(start + self.width(), 0);
                for &(term, count) in &measured.entries {
                    chunk.values[start + usize::from(term)] = count;
                }
            } else {
                self.features.row(&record.position(), &mut measured);
                plus = chunk.push_terms(&measured.entries, 1);
                minus = chunk.push_terms(&measured.entries, -1);
                chunk.push_scaled(&measured.entries);
            }
            let (target, phase) = (self.response.target(record) as f32, measured.phase as f32);
            let end = chunk.values.len() as u32;
            chunk.headers.push(Header { target, phase, end, plus, minus });
        }
        // A copy of the exact size leaves no holes in the heap, as shrinking in place would.
        chunk.values = chunk.values.as_slice().to_vec();
        chunk
    }
}

/// Cuts a range of rows at the edges of the chunks.
pub(crate) fn chunks(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    (rows.start / CHUNK_ROWS..rows.end.div_ceil(CHUNK_ROWS)).map(move |chunk| {
        (chunk * CHUNK_ROWS).max(rows.start)..((chunk + 1) * CHUNK_ROWS).min(rows.end)
    })
}

/// Sums `width` quantities over the rows on all threads, with the same rounding on any number.
pub(crate) fn sum_rows(
    design: &Design<'_>,
    rows: Range<usize>,
    width: usize,
    add_row: impl Fn(&Observation<'_>, &mut [f64]) + Sync,
) -> Vec<f64> {
    let mut total = vec![0.0; width];
    let sum_part = |part: &Range<usize>| {
        let mut sums = vec![0.0; width];
        design.for_each(part.clone(), |row| add_row(row, &mut sums));
        sums
    };
    for wave in chunks(rows).collect::<Vec<_>>().chunks(WAVE_CHUNKS) {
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
        let (mut random, records) = (fastrand::Rng::with_seed(1), random_records(CHUNK_ROWS + 200));
        let response = Response { loss: Loss::Linear, result_share: 0.0 };
        let rows = CHUNK_ROWS - 200..records.len();
        for features in FeatureSet::all().iter().copied() {
            let weights: Vec<_> = features.weight_names().iter().map(|_| random.f64()).collect();
            let model = Model::new(features, 1.0, weights.clone(), serde_json::Map::new()).unwrap();
            for budget in [0, usize::MAX] {
                let mut scores = Vec::new();
                let design = Design::new(features, response, &records, budget);
                design.for_each(rows.clone(), |row| scores.push(row.dot(&weights)));
                assert_eq!(scores.len(), rows.len());
                for (score, record) in scores.iter().zip(&records[rows.clone()]) {
                    assert!((score - model.predict(&record.position())).abs() < 1e-3, "{features}");
                }
            }
        }
    }
}
