//! One row of the design matrix.

/// One position's counts and target.
#[derive(Clone, Copy)]
pub(crate) struct Observation<'a> {
    pub(crate) target: f64,
    pub(crate) phase: f64,
    pub(super) counts: Counts<'a>,
    /// Whether `counts` are the changes since the row before.
    pub(crate) follows: bool,
    /// The values of the table's own columns, whose weights come last.
    pub(crate) columns: &'a [f64],
}

#[derive(Clone, Copy)]
pub(super) enum Counts<'a> {
    /// Every count of a set with one phase.
    Dense(&'a [i16]),
    /// The terms of a set with two phases that count +1, that count −1, and (term, count) pairs.
    Sparse { plus: &'a [i16], minus: &'a [i16], scaled: &'a [[i16; 2]] },
}

fn index(term: i16) -> usize {
    usize::from(term as u16)
}

impl Observation<'_> {
    /// The score under `weights` of a row that does not follow another.
    #[inline]
    pub(crate) fn dot(&self, weights: &[f64]) -> f64 {
        debug_assert!(!self.follows);
        self.dot_after(weights, &mut [0.0; 2])
    }

    /// The row's score. `sum` has the opening's and the ending's score of the row before, and is
    /// left with this row's.
    #[inline]
    pub(super) fn dot_after(&self, weights: &[f64], sum: &mut [f64; 2]) -> f64 {
        let (weights, last) = weights.split_at(weights.len() - self.columns.len());
        let counted = match self.counts {
            Counts::Dense(counts) => {
                counts.iter().zip(weights).map(|(&count, weight)| f64::from(count) * weight).sum()
            }
            Counts::Sparse { plus, minus, scaled } => {
                let pairs = weights.as_chunks().0;
                let plus = sum_pairs(pairs, plus);
                let minus = sum_pairs(pairs, minus);
                let mut own = [plus[0] - minus[0], plus[1] - minus[1]];
                for &[term, count] in scaled {
                    add(&mut own, pairs[index(term)].map(|weight| weight * f64::from(count)));
                }
                if self.follows {
                    add(&mut own, *sum);
                }
                *sum = own;
                self.phase * own[0] + (1.0 - self.phase) * own[1]
            }
        };
        counted + self.columns.iter().zip(last).map(|(value, weight)| value * weight).sum::<f64>()
    }

    /// Adds `factor` times a row that does not follow another to `sums`, one for each weight.
    #[inline]
    pub(crate) fn add_to(&self, sums: &mut [f64], factor: f64) {
        debug_assert!(!self.follows);
        self.add_before(sums, factor, &mut [0.0; 2]);
    }

    /// As [`add_to`](Self::add_to), for rows in reverse order. `owed` has the factors of the later
    /// rows that share these counts, for the opening and the ending.
    #[inline]
    pub(super) fn add_before(&self, sums: &mut [f64], factor: f64, owed: &mut [f64; 2]) {
        let (sums, last) = sums.split_at_mut(sums.len() - self.columns.len());
        for (sum, value) in last.iter_mut().zip(self.columns) {
            *sum += factor * value;
        }
        match self.counts {
            Counts::Dense(counts) => {
                for (sum, &count) in sums.iter_mut().zip(counts) {
                    *sum += factor * f64::from(count);
                }
            }
            Counts::Sparse { plus, minus, scaled } => {
                let pairs = sums.as_chunks_mut().0;
                let step = [owed[0] + factor * self.phase, owed[1] + factor * (1.0 - self.phase)];
                for &term in plus {
                    add(&mut pairs[index(term)], step);
                }
                for &term in minus {
                    add(&mut pairs[index(term)], step.map(|part| -part));
                }
                for &[term, count] in scaled {
                    add(&mut pairs[index(term)], step.map(|part| part * f64::from(count)));
                }
                *owed = if self.follows { step } else { [0.0; 2] };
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
