//! The loss's Hessian, approximated by a block arrowhead matrix.
//!
//! The *core* is the plain terms and the factors, which hold the material-like directions. Each further block is
//! the corrections of one kind of chunk. Products within a block and with the core are kept; those
//! between two other blocks are small once the core is accounted for.

use elbowroom_features::{Detail, FeatureSet};
use ndarray::{Array2, Axis, concatenate};
use rayon::prelude::*;

use super::cholesky::{invert_factor, sizes};
use super::design::{Design, Observation, add, chunks, sum_chunks};
use crate::dataset::systematic_sample;

/// The most terms in a block. The cost of factoring one grows with the cube of this.
const BLOCK_TERMS: usize = 768;
/// The curvature of a typical single occurrence of a term.
const ONE_OCCURRENCE: f64 = 0.25;

/// The terms of the core, then of each further block.
fn partition(features: FeatureSet) -> Vec<Vec<usize>> {
    let terms = features.terms();
    let (core, mut others): (Vec<_>, Vec<_>) = (0..terms.len())
        .partition(|&term| matches!(terms[term].detail, Detail::Plain | Detail::Factor(_)));
    others.sort_by_key(|&term| terms[term].role);
    let mut blocks = vec![core];
    for kind in others.chunk_by(|&a, &b| terms[a].role == terms[b].role) {
        // A group stays in one block, because the penalty ties its squares together.
        let mut block = Vec::new();
        for group in kind.chunk_by(|&a, &b| terms[a].group == terms[b].group) {
            if !block.is_empty() && block.len() + group.len() > BLOCK_TERMS {
                blocks.push(std::mem::take(&mut block));
            }
            block.extend(group);
        }
        blocks.push(block);
    }
    blocks
}

/// The memory that a set's Hessian takes.
pub(super) fn bytes(features: FeatureSet) -> usize {
    let sizes: Vec<_> = partition(features).iter().map(|s| s.len() * features.phases()).collect();
    let blocks = sizes[1..].iter().map(|size| size * (sizes[0] + size));
    (sizes[0] * sizes[0] + blocks.sum::<usize>()) * size_of::<f64>()
}

pub(super) struct Block {
    /// The weight that each row stands for.
    pub(super) weights: Vec<usize>,
    /// The columns are the core's weights and then, in any other block, its own.
    pub(super) products: Array2<f64>,
    /// For each row, the square of one occurrence: 1 for a count.
    pub(super) units: Vec<f64>,
}

pub(super) struct Hessian {
    pub(super) core: Block,
    pub(super) blocks: Vec<Block>,
    /// How many rows the products are summed over.
    pub(super) rows: usize,
}

impl Hessian {
    /// Sums each row's products, times its `working_weight`. A narrow design uses every row, and
    /// a wide one a sample of at most `sample_rows`.
    pub(super) fn measure(
        design: &Design<'_>,
        sample_rows: usize,
        working_weight: impl Fn(&Observation<'_>) -> f64 + Sync,
    ) -> Self {
        let Some(features) = design.basis.features.filter(|_| !design.basis.is_narrow()) else {
            return Self::measure_narrow(design, working_weight);
        };
        let records = systematic_sample(design.records, sample_rows);
        let sample = design.unchained(&records);
        let mut mixes = Vec::with_capacity(records.len());
        sample.for_each(sample.all(), |row| {
            let weight = working_weight(row);
            let opening = row.phase;
            let ending = 1.0 - row.phase;
            mixes.push([opening * opening, opening * ending, ending * ending].map(|x| x * weight));
        });
        let terms = partition(features);
        let mut blocks: Vec<_> = (0..terms.len())
            .into_par_iter()
            .with_max_len(1)
            .map(|block| {
                let before = if block == 0 { &[][..] } else { &terms[0] };
                measure_block(&sample, &mixes, before, &terms[block])
            })
            .collect();
        let mut hessian = Self { core: blocks.remove(0), blocks, rows: records.len() };
        if !design.basis.columns.is_empty() {
            hessian.add_columns(&sample, working_weight);
        }
        hessian
    }

    /// Puts the table's own columns at the end of the core.
    fn add_columns(
        &mut self,
        sample: &Design<'_>,
        working_weight: impl Fn(&Observation<'_>) -> f64 + Sync,
    ) {
        let counted = sample.basis.counted();
        let width = sample.basis.width();
        let lines = product_lines(sample, counted, working_weight);
        let before = self.core.weights.len();
        let widen = |block: &mut Block| {
            let (left, right) = block.products.view().split_at(Axis(1), before);
            let middle = lines.select(Axis(1), &block.weights).reversed_axes();
            block.products = concatenate![Axis(1), left, middle, right];
        };
        self.blocks.iter_mut().for_each(widen);
        let Self { core, .. } = self;
        widen(core);
        core.weights.extend(counted..width);
        core.products = concatenate![Axis(0), core.products, lines.select(Axis(1), &core.weights)];
        let squares = sample.mean_squares();
        core.units.extend(squares);
    }

    fn measure_narrow(
        design: &Design<'_>,
        working_weight: impl Fn(&Observation<'_>) -> f64 + Sync,
    ) -> Self {
        let width = design.basis.width();
        let products = product_lines(design, 0, working_weight);
        let core = Block { weights: (0..width).collect(), products, units: vec![1.0; width] };
        Self { core, blocks: Vec::new(), rows: design.records.len() }
    }

    pub(super) fn multiply(&mut self, factor: f64) {
        for block in self.blocks.iter_mut().chain([&mut self.core]) {
            block.products *= factor;
        }
    }

    /// The `candidates` in the core that are linear combinations of earlier candidates.
    pub(super) fn dependent(&self, candidates: &[bool]) -> Vec<usize> {
        let Block { weights, products, .. } = &self.core;
        let mut factor = products.clone();
        let sizes = sizes(products, weights, candidates);
        invert_factor(factor.view_mut(), &sizes);
        let passed_over = (0..weights.len()).filter(|&i| factor[[i, i]] == 0.0);
        passed_over.map(|i| weights[i]).filter(|&weight| candidates[weight]).collect()
    }

    /// The factor that brings the products to the size of `rows` rows, and what to add to their
    /// diagonal, since a rare term may be missing from a sample.
    pub(super) fn scale_to(&self, rows: usize) -> (f64, f64) {
        let scale = rows as f64 / self.rows as f64;
        (scale, (scale - 1.0).max(0.0) * ONE_OCCURRENCE)
    }
}

/// The products of each weight from `first` on with all weights. In a wide design, these must be
/// the weights of columns.
fn product_lines(
    design: &Design<'_>,
    first: usize,
    working_weight: impl Fn(&Observation<'_>) -> f64 + Sync,
) -> Array2<f64> {
    let counted = design.basis.counted();
    let width = design.basis.width();
    let add_row = |row: &Observation<'_>, sums: &mut [f64]| {
        let working_weight = working_weight(row);
        let mut add_line = |weight: usize, value: f64| {
            row.add_to(&mut sums[(weight - first) * width..][..width], working_weight * value);
        };
        if first == 0 {
            row.for_each_term(|term, count| add_line(term, count.into()));
        }
        for (weight, &value) in (counted..).zip(row.columns).filter(|&(_, &value)| value != 0.0) {
            add_line(weight, value);
        }
    };
    let sums = sum_chunks(design.all(), (width - first) * width, |part, sums| {
        design.for_each(part, |row| add_row(row, sums));
    });
    Array2::from_shape_vec((width - first, width), sums).expect("there is a line for each weight")
}

/// The products of the terms `own` with the terms `before` and with each other. `mixes` has each
/// row's factors for opening × opening, opening × ending and ending × ending.
fn measure_block(
    sample: &Design<'_>,
    mixes: &[[f64; 3]],
    before: &[usize],
    own: &[usize],
) -> Block {
    let mut columns = vec![None; sample.basis.terms().len()];
    for (column, &term) in before.iter().chain(own).enumerate() {
        columns[term] = Some(column as u32);
    }
    let width = before.len() + own.len();
    let mut products = vec![[0.0; 2]; 2 * own.len() * width];
    let mut entries: Vec<(u32, f32)> = Vec::new();
    let mut users: Vec<Vec<(u32, f32)>> = vec![Vec::new(); own.len()];
    for chunk in chunks(sample.all()) {
        // The rows are listed under each of their terms, so that one term's sums stay in cache.
        entries.clear();
        let mut starts = vec![0];
        sample.for_each(chunk.clone(), |row| {
            row.for_each_term(|term, count| {
                let Some(column) = columns[term] else { return };
                entries.push((column, count.into()));
                if let Some(line) = (column as usize).checked_sub(before.len()) {
                    users[line].push((starts.len() as u32 - 1, count.into()));
                }
            });
            starts.push(entries.len());
        });
        for (lines, users) in products.chunks_exact_mut(2 * width).zip(&mut users) {
            let (opening, ending) = lines.split_at_mut(width);
            for (row, count) in users.drain(..) {
                let row = row as usize;
                let mix = mixes[chunk.start + row].map(|factor| factor * f64::from(count));
                for &(column, other) in &entries[starts[row]..starts[row + 1]] {
                    let other = f64::from(other);
                    add(&mut opening[column as usize], [mix[0] * other, mix[1] * other]);
                    add(&mut ending[column as usize], [mix[1] * other, mix[2] * other]);
                }
            }
        }
    }
    let products = Array2::from_shape_vec((2 * own.len(), 2 * width), products.into_flattened());
    Block {
        units: vec![1.0; 2 * own.len()],
        weights: own.iter().flat_map(|term| [2 * term, 2 * term + 1]).collect(),
        products: products.expect("there are two lines of two sums for each pair of terms"),
    }
}
