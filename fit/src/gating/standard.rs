//! The terms in which descent is quick: inputs of like size, centred on zero.
//!
//! Gates have no bias to absorb an input's mean. The number of men, which is the input `own`,
//! stands in for one: each other input is taken less its usual multiple of that.

use elbowroom_features::Evaluator;
use elbowroom_features::training_support::{GateRow, Gates};
use fastrand::Rng;
use shakmaty::Color;

use super::network::{BLOCK, Network, Row, add_times, inputs};
use crate::dataset::Record;

/// The centipawns of an output of 1, in standard terms.
const OUTPUT_CENTIPAWNS: f32 = 100.0;
/// The spread of a first output, in standard terms.
const FIRST_OUTPUT: f32 = 0.1;

/// Turns standard weights into those on the counts themselves, and gradients back.
pub(super) struct Standard {
    /// By input, its usual count for each man.
    per_man: Vec<f32>,
    /// By input, what its count is multiplied by once centred; and then the outputs' unit.
    factors: Vec<f32>,
    /// By input, the variance of its standard count.
    variances: Vec<f32>,
    own: usize,
    tempo: usize,
}

impl Standard {
    pub(super) fn new(base: &Evaluator, sample: &[Record]) -> Self {
        let place = |name| Gates::input_names().position(|other| other == Some(name));
        let [own, tempo] = ["own", "tempo"].map(|name| place(name).expect("`reach` has the term"));
        let (mut row, mut counts, mut sides) = (GateRow::default(), vec![0.0; inputs()], 0.0);
        let (mut squares, mut products) = (counts.clone(), counts.clone());
        for record in sample {
            if base.gate_row(&record.board(), record.turn(), &mut row).is_none() {
                continue;
            }
            for side in Color::ALL {
                for (&input, &count) in row.inputs[side].iter().zip(&row.counts[side]) {
                    counts[usize::from(input)] += f64::from(count);
                }
                let men = counts[own];
                for input in row.inputs[side].iter().map(|&input| usize::from(input)) {
                    let count = std::mem::take(&mut counts[input]);
                    squares[input] += count * count;
                    products[input] += count * men;
                }
                sides += 1.0;
            }
        }
        let (mut per_man, mut factors, mut variances) = (Vec::new(), Vec::new(), Vec::new());
        for (input, name) in Gates::input_names().enumerate() {
            // What the walk counts under no name has no weight.
            let is_used = f64::from(u8::from(name.is_some()));
            let is_centred = input != own && input != tempo;
            let slope = if is_centred { products[input] / squares[own].max(1.0) } else { 0.0 };
            let variance = (squares[input] - slope * products[input]) / f64::max(sides, 1.0);
            per_man.push(slope as f32);
            factors.push((is_used / variance.max(1.0).sqrt()) as f32);
            variances.push(variance.clamp(0.0, is_used) as f32);
        }
        factors.push(OUTPUT_CENTIPAWNS);
        Self { per_man, factors, variances, own, tempo }
    }

    /// Standard weights that give sums of about 1. The rarer an input, the nearer its are to 0.
    pub(super) fn first_weights(&self, units: usize, random: &mut Rng) -> Network {
        let total: f32 = self.variances.iter().map(|variance| variance * variance).sum();
        let spreads = self.variances.iter().map(|variance| (variance / total.max(1.0)).sqrt());
        let spreads: Vec<_> = spreads.chain([FIRST_OUTPUT]).collect();
        let mut network = Network::zeros(units);
        for unit in 0..units {
            let block = &mut network.rows[unit / BLOCK * spreads.len()..];
            for (row, spread) in block.iter_mut().zip(&spreads) {
                for half in [0, BLOCK] {
                    row.0[half + unit % BLOCK] = spread * (2.0 * random.f32() - 1.0);
                }
            }
        }
        network
    }

    /// Makes `plain` the weights on counts, and the outputs in centipawns, of `standard`.
    pub(super) fn to_plain(&self, standard: &Network, plain: &mut Network) {
        plain.rows.clone_from(&standard.rows);
        for block in plain.rows.chunks_exact_mut(self.factors.len()) {
            self.scale(block);
            let mut own = block[self.own].0;
            for (row, per_man) in block.iter().zip(&self.per_man) {
                add_times(&mut own, &row.0, -per_man);
            }
            block[self.own].0 = own;
            let (own, other) = block[self.tempo].0.split_at_mut(BLOCK);
            other.iter_mut().zip(own).for_each(|(other, own)| *other = -*own);
        }
    }

    /// Turns a gradient by the plain weights into one by the standard weights.
    pub(super) fn pull_back(&self, gradient: &mut Network) {
        for block in gradient.rows.chunks_exact_mut(self.factors.len()) {
            let own = block[self.own].0;
            for (row, per_man) in block.iter_mut().zip(&self.per_man) {
                add_times(&mut row.0, &own, -per_man);
            }
            self.scale(block);
            let (own, other) = block[self.tempo].0.split_at_mut(BLOCK);
            own.iter_mut().zip(other).for_each(|(own, other)| *own -= std::mem::take(other));
        }
    }

    fn scale(&self, block: &mut [Row]) {
        for (row, factor) in block.iter_mut().zip(&self.factors) {
            row.0 = row.0.map(|weight| weight * factor);
        }
    }
}
