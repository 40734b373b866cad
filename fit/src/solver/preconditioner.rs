//! Whitens the problem: a change of variables, weights = T z, for which T Tᵀ is the inverse of the
//! penalised [`Hessian`].

use ndarray::{Array2, ArrayView2, Axis, s};
use rayon::prelude::*;

use super::cholesky::{invert_factor, sizes, subtract_square, times_transposed_triangle};
use super::hessian::{Block, Hessian};
use super::penalty::Penalty;

struct Factor {
    weights: Vec<usize>,
    /// The inverse Cholesky factor of the block's Schur complement on the core.
    inverse: Array2<f64>,
    /// A block's products with the core's whitened variables.
    overlap: Array2<f64>,
}

/// Each method takes and returns vectors as the rows of a matrix.
pub(super) struct Preconditioner {
    core: Factor,
    blocks: Vec<Factor>,
}

impl Preconditioner {
    /// For a loss over `rows` rows. Only the weights that are `free` and independent can move.
    /// The diagonal grows by the share `loading`, with which no weight depends on others.
    pub(super) fn new(
        hessian: &Hessian,
        rows: usize,
        penalty: &Penalty,
        ridge: f64,
        free: &[bool],
        loading: f64,
    ) -> Self {
        let (scale, damping) = hessian.scale_to(rows);
        let factor = |block: &Block, core: Option<&Factor>| {
            let before = core.map_or(0, |core| core.weights.len());
            let mut own =
                block.products.slice(s![.., before..]).as_standard_layout().into_owned() * scale;
            for (product, unit) in own.diag_mut().iter_mut().zip(&block.units) {
                *product += *product * loading + damping * unit;
            }
            penalty.add_to(&mut own, &block.weights, ridge);
            let sizes = sizes(&own, &block.weights, free);
            let mut overlap = Array2::zeros((0, 0));
            if let Some(core) = core {
                let products = block.products.slice(s![.., ..before]);
                overlap = times_transposed_triangle(products, core.inverse.view()) * scale;
                subtract_square(own.view_mut(), overlap.view());
            }
            invert_factor(own.view_mut(), &sizes);
            Factor { weights: block.weights.clone(), inverse: own, overlap }
        };
        let core = factor(&hessian.core, None);
        let blocks = hessian.blocks.par_iter().with_max_len(1);
        Self { blocks: blocks.map(|block| factor(block, Some(&core))).collect(), core }
    }

    /// The weights of the core that can move.
    pub(super) fn moving(&self) -> Vec<usize> {
        let pivots = self.core.weights.iter().zip(self.core.inverse.diag());
        pivots.filter(|&(_, &pivot)| pivot != 0.0).map(|(&weight, _)| weight).collect()
    }

    /// T Tᵀ g: gradients, divided by the Hessian.
    pub(super) fn solve(&self, gradients: ArrayView2<'_, f64>) -> Array2<f64> {
        self.to_weights(self.whiten(gradients).view())
    }

    /// Tᵀ g: gradients by the weights, as gradients by the whitened variables.
    pub(super) fn whiten(&self, gradients: ArrayView2<'_, f64>) -> Array2<f64> {
        let core = times_transposed(&gather(gradients, &self.core.weights), &self.core.inverse);
        let whiten_block = |block: &Factor| {
            let rest = gather(gradients, &block.weights) - times_transposed(&core, &block.overlap);
            times_transposed(&rest, &block.inverse)
        };
        let blocks: Vec<_> = self.blocks.par_iter().map(whiten_block).collect();
        let mut whitened = Array2::zeros(gradients.dim());
        scatter(&core, &self.core.weights, &mut whitened);
        for (block, part) in self.blocks.iter().zip(&blocks) {
            scatter(part, &block.weights, &mut whitened);
        }
        whitened
    }

    /// T z: steps in the whitened variables, as steps in the weights.
    pub(super) fn to_weights(&self, steps: ArrayView2<'_, f64>) -> Array2<f64> {
        let step_block = |block: &Factor| {
            let step = times(&gather(steps, &block.weights), &block.inverse);
            (times(&step, &block.overlap), step)
        };
        let blocks: Vec<_> = self.blocks.par_iter().map(step_block).collect();
        let mut weights = Array2::zeros(steps.dim());
        let mut core = gather(steps, &self.core.weights);
        for (block, (overlap, step)) in self.blocks.iter().zip(&blocks) {
            core -= overlap;
            scatter(step, &block.weights, &mut weights);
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
