//! The Gauss-Newton Hessian, which preconditions the descent and gives the intervals.
//!
//! It is whole for the weights that occur most, from a sample of the rows, and diagonal for the rest.

use ndarray::{Array1, Array2};

use super::matrix::{Row, Terms};
use super::objective::Objective;
use super::usage::Usage;
use crate::solver::cholesky::inverse_factor;

/// A weight joins the whole part only if the sample is likely to have it so many times.
const LEAST_SAMPLED: f64 = 8.0;

pub(super) struct Curvature {
    /// The weights of the whole part.
    common: Vec<usize>,
    /// Their lower triangle.
    products: Array2<f64>,
    /// Each weight's own entry. It is zero for one that is not fitted.
    diagonal: Vec<f64>,
    pub(super) rows: f64,
}

impl Curvature {
    /// At `weights`, with at most `most` weights in the whole part and about `sample` rows.
    pub(super) fn new(
        objective: &Objective<'_>,
        usage: &Usage,
        weights: &[f64],
        [most, sample]: [usize; 2],
    ) -> Self {
        let Objective { matrix, layout, link, games, .. } = *objective;
        let stride = (usage.rows as usize / sample.max(1)).max(1);
        let is_fitted = |&weight: &usize| layout.is_free[weight] && usage.weights[weight].rows > 0;
        let is_sampled = |&weight: &usize| {
            stride == 1 || usage.weights[weight].rows as f64 >= LEAST_SAMPLED * stride as f64
        };
        let mut common: Vec<_> = (0..weights.len()).filter(is_fitted).filter(is_sampled).collect();
        common.sort_by_key(|&weight| std::cmp::Reverse(usage.weights[weight].rows));
        common.truncate(most);
        let mut places = vec![None; weights.len()];
        for (place, &weight) in common.iter().enumerate() {
            places[weight] = Some(place);
        }

        let pairs = layout.pairs(weights);
        let size = common.len();
        let start =
            || Part { products: vec![0.0; size * size], entries: Vec::new(), met: 0, slopes: 0.0 };
        let add = |part: &mut Part, row: &Row, terms: Terms<'_>| {
            part.met += 1;
            if !(part.met - 1).is_multiple_of(stride) {
                return;
            }
            let slope = link.error(row, terms.score(row, &pairs)).1;
            part.slopes += slope * slope * stride as f64;
            part.entries.clear();
            terms.each(|column, value| {
                layout.each_weight(column, row.shares(), |weight, share| {
                    part.entries.extend(places[weight].map(|place| (place, slope * value * share)));
                });
            });
            part.entries.sort_unstable_by_key(|&(place, _)| place);
            for (count, &(place, value)) in part.entries.iter().enumerate() {
                let line = &mut part.products[place * size..][..size];
                for &(other, factor) in &part.entries[..=count] {
                    line[other] += value * factor;
                }
            }
        };
        let parts = matrix.pass_in(4, games, start, add);
        let product = |(line, place)| {
            parts.iter().map(|part| part.products[line * size + place]).sum::<f64>() * stride as f64
        };
        let mean_slope = parts.iter().map(|part| part.slopes).sum::<f64>() / usage.rows as f64;
        let own = |weight| {
            if is_fitted(&weight) {
                usage.weights[weight].squares * mean_slope.max(1e-6)
            } else {
                0.0
            }
        };
        Self {
            products: Array2::from_shape_fn((size, size), product),
            diagonal: (0..weights.len()).map(own).collect(),
            common,
            rows: usage.rows as f64,
        }
    }

    pub(super) fn whitening(&self, ridge: f64, sizes: &[f64]) -> Whitening<'_> {
        let mut products = self.products.clone();
        for (entry, &weight) in products.diag_mut().iter_mut().zip(&self.common) {
            *entry += ridge * sizes[weight];
        }
        let factor = |(&own, size): (&f64, &f64)| {
            if own > 0.0 { (own + ridge * size).sqrt().recip() } else { 0.0 }
        };
        Whitening {
            common: &self.common,
            inverse: inverse_factor(products),
            factors: self.diagonal.iter().zip(sizes).map(factor).collect(),
        }
    }
}

struct Part {
    products: Vec<f64>,
    entries: Vec<(usize, f64)>,
    met: usize,
    slopes: f64,
}

/// A change of variables, after which the penalised Hessian is near the identity.
pub(super) struct Whitening<'a> {
    common: &'a [usize],
    inverse: Array2<f64>,
    factors: Vec<f64>,
}

impl Whitening<'_> {
    fn apply(&self, vector: &[f64], whole: impl Fn(Array1<f64>) -> Array1<f64>) -> Vec<f64> {
        let mut result: Vec<_> =
            vector.iter().zip(&self.factors).map(|(value, factor)| value * factor).collect();
        for (&weight, value) in
            self.common.iter().zip(whole(self.common.iter().map(|&at| vector[at]).collect()))
        {
            result[weight] = value;
        }
        result
    }

    pub(super) fn whiten(&self, gradient: &[f64]) -> Vec<f64> {
        self.apply(gradient, |part| self.inverse.dot(&part))
    }

    pub(super) fn to_weights(&self, variables: &[f64]) -> Vec<f64> {
        self.apply(variables, |part| {
            let mut sum = Array1::zeros(part.len());
            for (line, factor) in self.inverse.rows().into_iter().zip(part) {
                sum.scaled_add(factor, &line);
            }
            sum
        })
    }

    /// The diagonal of the inverse Hessian, for the weights of the whole part.
    pub(super) fn variances(&self) -> impl Iterator<Item = (usize, f64)> {
        self.common
            .iter()
            .copied()
            .zip(self.inverse.columns().into_iter().map(|column| column.dot(&column)))
    }
}
