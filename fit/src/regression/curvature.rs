//! The loss's second derivatives, kept in the shape of an arrow.
//!
//! The *core* is the plain terms, which hold the material-like directions. Each *wing* is the
//! per-square deviations of one kind of piece. Products within a section and between a wing and
//! the core are kept; those between two wings are small once the core is accounted for.

use elbowroom_features::{Detail, FeatureSet};
use ndarray::Array2;
use rayon::prelude::*;

use super::cholesky::{invert_factor, sizes};
use super::design::{Counts, Design, Row, add, pieces, sum_rows};
use crate::dataset::spread;

/// The most terms in a wing. The cost of factoring one grows with the cube of this.
const WING_TERMS: usize = 768;
/// The curvature of a typical single occurrence of a term.
const ONE_OCCURRENCE: f64 = 0.25;

/// The terms of the core, then of each wing.
fn sections(features: FeatureSet) -> Vec<Vec<usize>> {
    let terms = features.terms();
    let (core, mut others): (Vec<_>, Vec<_>) = (0..terms.len())
        .partition(|&term| features.phases() == 1 || terms[term].detail == Detail::Plain);
    others.sort_by_key(|&term| terms[term].role);
    let mut sections = vec![core];
    for kind in others.chunk_by(|&a, &b| terms[a].role == terms[b].role) {
        // A group stays in one wing, because the ridge ties its squares together.
        let mut wing = Vec::new();
        for group in kind.chunk_by(|&a, &b| terms[a].group == terms[b].group) {
            if !wing.is_empty() && wing.len() + group.len() > WING_TERMS {
                sections.push(std::mem::take(&mut wing));
            }
            wing.extend(group);
        }
        sections.push(wing);
    }
    sections
}

/// The memory that a set's curvature takes.
pub(super) fn bytes(features: FeatureSet) -> usize {
    let sizes: Vec<_> = sections(features).iter().map(|s| s.len() * features.phases()).collect();
    let wings = sizes[1..].iter().map(|size| size * (sizes[0] + size));
    (sizes[0] * sizes[0] + wings.sum::<usize>()) * size_of::<f64>()
}

pub(super) struct Section {
    /// The weight that each row stands for.
    pub(super) weights: Vec<usize>,
    /// The columns are the core's weights and then, in a wing, its own.
    pub(super) products: Array2<f64>,
}

pub(super) struct Curvature {
    pub(super) core: Section,
    pub(super) wings: Vec<Section>,
    /// How many rows the products are summed over.
    pub(super) rows: usize,
}

impl Curvature {
    /// Sums each row's products, times its `emphasis`. A narrow design uses every row, and a wide
    /// one a sample of at most `sample_rows`.
    pub(super) fn measure(
        design: &Design<'_>,
        sample_rows: usize,
        emphasis: impl Fn(&Row<'_>) -> f64 + Sync,
    ) -> Self {
        if design.is_narrow() {
            return Self::measure_narrow(design, emphasis);
        }
        let records = spread(design.records, sample_rows);
        let sample = Design::new(design.features, design.response, &records, usize::MAX);
        let mut mixes = Vec::with_capacity(records.len());
        sample.for_each(sample.all(), |row| {
            let (emphasis, opening, ending) = (emphasis(row), row.phase, 1.0 - row.phase);
            mixes
                .push([opening * opening, opening * ending, ending * ending].map(|x| x * emphasis));
        });
        let terms = sections(design.features);
        let mut wings: Vec<_> = (0..terms.len())
            .into_par_iter()
            .with_max_len(1)
            .map(|section| {
                let before = if section == 0 { &[][..] } else { &terms[0] };
                measure_section(&sample, &mixes, before, &terms[section])
            })
            .collect();
        Self { core: wings.remove(0), wings, rows: records.len() }
    }

    fn measure_narrow(design: &Design<'_>, emphasis: impl Fn(&Row<'_>) -> f64 + Sync) -> Self {
        let width = design.width();
        let sums = sum_rows(design, design.all(), width * width, |row, sums| {
            let (emphasis, Counts::Dense(counts)) = (emphasis(row), row.counts) else { return };
            for (line, &count) in sums.chunks_exact_mut(width).zip(counts) {
                row.add_to(line, emphasis * f64::from(count));
            }
        });
        let products = Array2::from_shape_fn((width, width), |(i, j)| sums[i * width + j]);
        let core = Section { weights: (0..width).collect(), products };
        Self { core, wings: Vec::new(), rows: design.records.len() }
    }

    /// The `candidates` in the core that are linear combinations of earlier candidates.
    pub(super) fn dependent(&self, candidates: &[bool]) -> Vec<usize> {
        let Section { weights, products } = &self.core;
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

/// The products of the terms `own` with the terms `before` and with each other. `mixes` has each
/// row's factors for opening × opening, opening × ending and ending × ending.
fn measure_section(
    sample: &Design<'_>,
    mixes: &[[f64; 3]],
    before: &[usize],
    own: &[usize],
) -> Section {
    let mut columns = vec![None; sample.features.terms().len()];
    for (column, &term) in before.iter().chain(own).enumerate() {
        columns[term] = Some(column as u32);
    }
    let width = before.len() + own.len();
    let mut products = vec![[0.0; 2]; 2 * own.len() * width];
    let mut entries: Vec<(u32, f32)> = Vec::new();
    let mut users: Vec<Vec<(u32, f32)>> = vec![Vec::new(); own.len()];
    for piece in pieces(sample.all()) {
        // The rows are listed under each of their terms, so that one term's sums stay in cache.
        entries.clear();
        let mut starts = vec![0];
        sample.for_each(piece.clone(), |row| {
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
                let mix = mixes[piece.start + row].map(|factor| factor * f64::from(count));
                for &(column, other) in &entries[starts[row]..starts[row + 1]] {
                    let other = f64::from(other);
                    add(&mut opening[column as usize], [mix[0] * other, mix[1] * other]);
                    add(&mut ending[column as usize], [mix[1] * other, mix[2] * other]);
                }
            }
        }
    }
    let products = Array2::from_shape_vec((2 * own.len(), 2 * width), products.into_flattened());
    Section {
        weights: own.iter().flat_map(|term| [2 * term, 2 * term + 1]).collect(),
        products: products.expect("there are two lines of two sums for each pair of terms"),
    }
}
