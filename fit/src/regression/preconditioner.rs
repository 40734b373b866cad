//! A change of variables, weights = T z, in which the loss is nearly a round bowl: T Tᵀ is the
//! inverse of the [`Curvature`] plus the ridge.

use ndarray::{Array2, ArrayView2, Axis, s};
use rayon::prelude::*;

use super::cholesky::{invert_factor, sizes, subtract_square, times_transposed_triangle};
use super::curvature::{Curvature, Section};
use super::penalty::Penalty;

struct Factor {
    weights: Vec<usize>,
    /// The inverse Cholesky factor of what the core leaves unexplained in this section.
    inverse: Array2<f64>,
    /// A wing's products with the core's round variables.
    overlap: Array2<f64>,
}

/// Each method takes and returns vectors as the rows of a matrix.
pub(super) struct Preconditioner {
    core: Factor,
    wings: Vec<Factor>,
}

impl Preconditioner {
    /// For a loss over `rows` rows. Only the weights that are `free` and independent can move.
    pub(super) fn new(
        curvature: &Curvature,
        rows: usize,
        penalty: &Penalty,
        ridge: f64,
        free: &[bool],
    ) -> Self {
        let (scale, damping) = curvature.scale_to(rows);
        let factor = |section: &Section, core: Option<&Factor>| {
            let before = core.map_or(0, |core| core.weights.len());
            let mut own = &section.products.slice(s![.., before..]) * scale;
            own.diag_mut().mapv_inplace(|product| product + damping);
            penalty.add_to(&mut own, &section.weights, ridge);
            let sizes = sizes(&own, &section.weights, free);
            let mut overlap = Array2::zeros((0, 0));
            if let Some(core) = core {
                let products = section.products.slice(s![.., ..before]);
                overlap = times_transposed_triangle(products, core.inverse.view()) * scale;
                subtract_square(own.view_mut(), overlap.view());
            }
            invert_factor(own.view_mut(), &sizes);
            Factor { weights: section.weights.clone(), inverse: own, overlap }
        };
        let core = factor(&curvature.core, None);
        let wings = curvature.wings.par_iter().with_max_len(1);
        Self { wings: wings.map(|wing| factor(wing, Some(&core))).collect(), core }
    }

    /// The weights of the core that cannot move.
    pub(super) fn stuck(&self) -> Vec<usize> {
        let pivots = self.core.weights.iter().zip(self.core.inverse.diag());
        pivots.filter(|&(_, &pivot)| pivot == 0.0).map(|(&weight, _)| weight).collect()
    }

    /// Tᵀ g: gradients by the weights, as gradients by the round variables.
    pub(super) fn to_round(&self, gradients: ArrayView2<'_, f64>) -> Array2<f64> {
        let core = times_transposed(&gather(gradients, &self.core.weights), &self.core.inverse);
        let round_wing = |wing: &Factor| {
            let rest = gather(gradients, &wing.weights) - times_transposed(&core, &wing.overlap);
            times_transposed(&rest, &wing.inverse)
        };
        let wings: Vec<_> = self.wings.par_iter().map(round_wing).collect();
        let mut round = Array2::zeros(gradients.dim());
        scatter(&core, &self.core.weights, &mut round);
        for (wing, part) in self.wings.iter().zip(&wings) {
            scatter(part, &wing.weights, &mut round);
        }
        round
    }

    /// T z: steps in the round variables, as steps in the weights.
    pub(super) fn to_weights(&self, steps: ArrayView2<'_, f64>) -> Array2<f64> {
        let step_wing = |wing: &Factor| {
            let step = times(&gather(steps, &wing.weights), &wing.inverse);
            (times(&step, &wing.overlap), step)
        };
        let wings: Vec<_> = self.wings.par_iter().map(step_wing).collect();
        let mut weights = Array2::zeros(steps.dim());
        let mut core = gather(steps, &self.core.weights);
        for (wing, (overlap, step)) in self.wings.iter().zip(&wings) {
            core -= overlap;
            scatter(step, &wing.weights, &mut weights);
        }
        scatter(&times(&core, &self.core.inverse), &self.core.weights, &mut weights);
        weights
    }
}

fn gather(vectors: ArrayView2<'_, f64>, columns: &[usize]) -> Array2<f64> {
    Array2::from_shape_fn((vectors.nrows(), columns.len()), |(i, j)| vectors[[i, columns[j]]])
}

fn scatter(part: &Array2<f64>, columns: &[usize], vectors: &mut Array2<f64>) {
    for ((i, j), &value) in part.indexed_iter() {
        vectors[[i, columns[j]]] = value;
    }
}

// For one vector, a general matrix product would spend its time repacking the matrix.

fn times(vectors: &Array2<f64>, matrix: &Array2<f64>) -> Array2<f64> {
    if vectors.nrows() != 1 {
        return vectors.dot(matrix);
    }
    let mut product = Array2::zeros((1, matrix.ncols()));
    for (&factor, line) in vectors.iter().zip(matrix.rows()) {
        product.row_mut(0).scaled_add(factor, &line);
    }
    product
}

fn times_transposed(vectors: &Array2<f64>, matrix: &Array2<f64>) -> Array2<f64> {
    if vectors.nrows() == 1 {
        matrix.dot(&vectors.row(0)).insert_axis(Axis(0))
    } else {
        vectors.dot(&matrix.t())
    }
}
