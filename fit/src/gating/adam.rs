//! Adam (Kingma and Ba, 2015), with decoupled weight decay (Loshchilov and Hutter, 2019).

use rayon::prelude::*;

use super::network::{Network, Row};

const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
/// Gradients well below this, in centipawns squared, move a weight little. They are a rare input's.
const FLOOR: f32 = 1e-3;
const DECAY: f32 = 0.02;
const PEAK_RATE: f64 = 0.004;
/// The share of the steps over which the rate climbs to its peak, to fall evenly to 0 after it.
const WARM_UP: f64 = 0.02;

/// The weights, and all that their descent remembers.
pub(super) struct Adam {
    pub(super) weights: Network,
    /// The running means of the gradient, and of its square.
    pub(super) moments: [Network; 2],
    pub(super) steps: u64,
}

impl Adam {
    pub(super) fn new(weights: Network, units: usize) -> Self {
        Self { weights, moments: [Network::zeros(units), Network::zeros(units)], steps: 0 }
    }

    /// Takes one of `total` steps, given the sum of the gradients of so many `positions`.
    pub(super) fn step(&mut self, gradient: &Network, positions: usize, total: u64) {
        self.steps += 1;
        let done = (self.steps as f64 - 0.5) / total as f64;
        let rate = (PEAK_RATE * (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP))) as f32;
        // Until the means have their full memory they are plain means, which need no correction.
        let fresh = |memory: f32| (1.0 - memory).max(1.0 / self.steps as f32);
        let (mean_share, square_share) = (fresh(MEAN_MEMORY), fresh(SQUARE_MEMORY));
        let [means, squares] = &mut self.moments;
        let rows = (&mut self.weights.rows, &mut means.rows, &mut squares.rows, &gradient.rows);
        let each = 1.0 / positions as f32;
        rows.into_par_iter().with_min_len(512).for_each(
            |(Row(weights), Row(means), Row(squares), Row(sums))| {
                for lane in 0..weights.len() {
                    let slope = sums[lane] * each;
                    let mean = means[lane] + mean_share * (slope - means[lane]);
                    let square = squares[lane] + square_share * (slope * slope - squares[lane]);
                    let weight = weights[lane];
                    weights[lane] =
                        flush(weight - rate * (mean / (square.sqrt() + FLOOR) + DECAY * weight));
                    (means[lane], squares[lane]) = (flush(mean), flush(square));
                }
            },
        );
    }
}

/// What fades for long enough becomes subnormal, and arithmetic on that is a hundred times slower.
#[inline(always)]
fn flush(value: f32) -> f32 {
    if value.abs() < 1e-15 { 0.0 } else { value }
}
