//! Adam (Kingma and Ba, 2015), with decoupled weight decay.

use super::weights::{Floats, MAX_WEIGHT, Weights};

const PEAK_RATE: f64 = 0.003;
/// The share of that rate at which a trained network goes on. The whole of it would undo its training.
const RETRAINING_SHARE: f64 = 0.1;
const WEIGHT_DECAY: f32 = 0.02;
const BETA1: f32 = 0.9;
const BETA2: f32 = 0.99;
/// Gradients well below this, in centipawns squared, move a weight little. They are a rare input's.
const EPSILON: f32 = 1e-3;
/// The share of the steps over which the rate climbs to its peak, to fall evenly to 0 after it.
const WARM_UP: f64 = 0.02;

/// The weights, and all that their descent remembers.
pub(super) struct Adam {
    pub(super) weights: Weights,
    /// The running mean of the gradient.
    means: Weights,
    /// The running mean of its square.
    squares: Weights,
    peak_rate: f64,
}

impl Adam {
    pub(super) fn new(weights: Weights, are_trained: bool) -> Self {
        let peak_rate = if are_trained { PEAK_RATE * RETRAINING_SHARE } else { PEAK_RATE };
        Self { weights, means: Weights::zeros(), squares: Weights::zeros(), peak_rate }
    }

    /// Every number of its state.
    pub(super) fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let all = [&mut self.weights, &mut self.means, &mut self.squares];
        all.into_iter().flat_map(|weights| &mut weights.0).flat_map(|line| &mut line.0)
    }

    /// Takes step number `step`, from 1, of `total`. It leaves `gradient` at zero.
    #[inline(always)]
    pub(super) fn step(&mut self, gradient: &mut Weights, step: u64, total: u64) {
        let done = (step as f64 - 0.5) / total as f64;
        let rate = (self.peak_rate * (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP))) as f32;
        // Until the means have their full memory they are plain means, which need no correction.
        let fresh = |memory: f32| (1.0 - memory).max(1.0 / step as f32);
        let mean_share = fresh(BETA1);
        let square_share = fresh(BETA2);
        let moments = self.means.0.iter_mut().zip(&mut self.squares.0);
        for ((weights, slopes), (means, squares)) in
            self.weights.0.iter_mut().zip(&mut gradient.0).zip(moments)
        {
            let mut new_weights = *weights;
            let mut new_means = *means;
            let mut new_squares = *squares;
            let slopes = std::mem::replace(slopes, Floats::ZERO);
            for (unit, slope) in slopes.0.into_iter().enumerate() {
                let mean = new_means.0[unit] + mean_share * (slope - new_means.0[unit]);
                let square =
                    new_squares.0[unit] + square_share * (slope * slope - new_squares.0[unit]);
                let weight = new_weights.0[unit];
                let moved =
                    weight - rate * (mean / (square.sqrt() + EPSILON) + WEIGHT_DECAY * weight);
                new_weights.0[unit] = flush(moved.clamp(-MAX_WEIGHT, MAX_WEIGHT));
                new_means.0[unit] = flush(mean);
                new_squares.0[unit] = flush(square);
            }
            *weights = new_weights;
            *means = new_means;
            *squares = new_squares;
        }
    }
}

/// What fades for long enough becomes subnormal, and arithmetic on that is a hundred times slower.
#[inline(always)]
fn flush(value: f32) -> f32 {
    if value.abs() < 1e-15 { 0.0 } else { value }
}
