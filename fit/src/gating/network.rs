//! The gates in floating point: their error on some positions, and its gradient.
//!
//! Every sum is taken in a fixed order and no multiply is fused with an add, so each instruction
//! set gives the same bits.

use elbowroom_features::search_support::{Job, Kernel, Scorer};
use elbowroom_features::training_support::{GateRow, Gates};
use elbowroom_features::{Evaluator, ModelError};
use shakmaty::{ByColor, Color};

use crate::dataset::Record;
use crate::solver::response::Response;

/// The units that are worked on at once.
pub(super) const BLOCK: usize = 32;

/// A number for each unit of a block, and then another for each.
pub(super) type Pair = [f32; 2 * BLOCK];

/// A [`Pair`] that straddles no more cache lines than it must.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub(super) Pair);

/// Weights, or anything that there is one of for each weight.
#[derive(Clone)]
pub(super) struct Network {
    /// Block by block: each input's weights on the side's own count and on the other side's, and
    /// then the outputs, in the opening and in the ending. Spare units of the last block are 0.
    pub(super) rows: Vec<Row>,
}

/// The number of inputs, and so the place of the outputs in a block.
pub(super) fn inputs() -> usize {
    Gates::input_names().len()
}

impl Network {
    pub(super) fn zeros(units: usize) -> Self {
        Self { rows: vec![Row([0.0; 2 * BLOCK]); units.div_ceil(BLOCK) * (inputs() + 1)] }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = f32> {
        self.rows.iter().flat_map(|row| row.0)
    }

    pub(super) fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.rows.iter_mut().flat_map(|row| &mut row.0)
    }

    /// Rounds each unit's weights to the finest integers that cannot overflow.
    pub(super) fn to_gates(&self, units: usize) -> Result<Gates, ModelError> {
        let inputs = inputs();
        let (mut outputs, mut weights) = (Vec::new(), vec![0; 2 * units * inputs]);
        for unit in 0..units {
            let block = &self.rows[unit / BLOCK * (inputs + 1)..];
            let pair =
                |row: usize| [0, BLOCK].map(|half| f64::from(block[row].0[half + unit % BLOCK]));
            let largest = (0..inputs).flat_map(pair).fold(1e-6_f64, |most, w| most.max(w.abs()));
            // Rounding adds at most a half to each weight.
            let allowed = f64::from(i32::MAX) - Gates::bound(|_| [1.0; 2]);
            let scale = (f64::from(Gates::MAX_WEIGHT) / largest).min(allowed / Gates::bound(pair));
            for (input, row) in weights.chunks_exact_mut(2 * units).enumerate() {
                [row[unit], row[units + unit]] = pair(input).map(|w| (w * scale).round() as i16);
            }
            outputs.push(pair(inputs).map(|worth| crate::rounding::significant(worth / scale, 7)));
        }
        Gates::new(outputs, weights)
    }
}

/// What is minimised.
#[derive(Clone, Copy)]
pub(super) struct Objective<'a> {
    pub(super) base: &'a Evaluator,
    pub(super) response: Response,
    pub(super) shrink: f64,
}

impl Objective<'_> {
    /// The sum of the squared residuals. The sum of the loss's gradients is added to `gradient`.
    pub(super) fn pass(
        self,
        network: &Network,
        records: &[Record],
        gradient: Option<&mut Network>,
    ) -> f64 {
        self.base.run(Pass { objective: self, network, records, gradient })
    }
}

struct Pass<'a> {
    objective: Objective<'a>,
    network: &'a Network,
    records: &'a [Record],
    gradient: Option<&'a mut Network>,
}

impl Job for Pass<'_> {
    type Output = f64;

    fn run<K: Kernel>(self, scorer: Scorer<'_, K>) -> f64 {
        scorer.kernel().enable(
            #[inline(always)]
            || self.squares(),
        )
    }
}

impl Pass<'_> {
    #[inline(always)]
    fn squares(mut self) -> f64 {
        let Objective { base, response, shrink } = self.objective;
        let rows = inputs() + 1;
        let blocks = self.network.rows.chunks_exact(rows);
        let mut activations = vec![[0.0; 2 * BLOCK]; blocks.len()];
        let (mut row, mut squares) = (GateRow::default(), 0.0);
        for record in self.records {
            let Some(linear) = base.gate_row(&record.board(), record.turn(), &mut row) else {
                continue;
            };
            let mut context = 0.0;
            for (block, activations) in blocks.clone().zip(&mut activations) {
                context += f64::from(forward(block, &row, activations));
            }
            let residual = response.residual(linear + context, response.target(record));
            squares += residual.value * residual.value;
            let Some(gradient) = &mut self.gradient else { continue };
            let slope = (residual.value * residual.slope + shrink * context) as f32;
            let sums = gradient.rows.chunks_exact_mut(rows);
            for ((block, activations), sums) in blocks.clone().zip(&activations).zip(sums) {
                backward(block, &row, activations, slope, sums);
            }
        }
        squares
    }
}

/// Each unit's centipawns for an activation of 1.
#[inline(always)]
fn worths(block: &[Row], phase: f32) -> [f32; BLOCK] {
    let (outputs, mut worths) = (&block[block.len() - 1].0, [0.0; BLOCK]);
    for unit in 0..BLOCK {
        worths[unit] = outputs[unit] * phase + outputs[BLOCK + unit] * (1.0 - phase);
    }
    worths
}

/// One block's context. `activations` become White's and then Black's.
#[inline(always)]
fn forward(block: &[Row], row: &GateRow, activations: &mut Pair) -> f32 {
    let mut sums = ByColor { white: [0.0; 2 * BLOCK], black: [0.0; 2 * BLOCK] };
    for side in Color::ALL {
        let mut sum = [0.0; 2 * BLOCK];
        for (&input, &count) in row.inputs[side].iter().zip(&row.counts[side]) {
            add_times(&mut sum, &block[usize::from(input)].0, f32::from(count));
        }
        sums[side] = sum;
    }
    let mut shares = worths(block, row.phase);
    for unit in 0..BLOCK {
        activations[unit] = (sums.white[unit] + sums.black[BLOCK + unit]).max(0.0);
        activations[BLOCK + unit] = (sums.black[unit] + sums.white[BLOCK + unit]).max(0.0);
        shares[unit] *= activations[unit] - activations[BLOCK + unit];
    }
    shares.iter().sum()
}

/// Adds `slope` times the gradient of one block's context to `sums`.
#[inline(always)]
fn backward(rows: &[Row], row: &GateRow, activations: &Pair, slope: f32, sums: &mut [Row]) {
    let (worths, outputs) = (worths(rows, row.phase), &mut sums[rows.len() - 1].0);
    let mut slopes = ByColor { white: [0.0; 2 * BLOCK], black: [0.0; 2 * BLOCK] };
    for unit in 0..BLOCK {
        let (white, black) = (activations[unit], activations[BLOCK + unit]);
        outputs[unit] += slope * row.phase * (white - black);
        outputs[BLOCK + unit] += slope * (1.0 - row.phase) * (white - black);
        let white = if white > 0.0 { slope * worths[unit] } else { 0.0 };
        let black = if black > 0.0 { -slope * worths[unit] } else { 0.0 };
        (slopes.white[unit], slopes.white[BLOCK + unit]) = (white, black);
        (slopes.black[unit], slopes.black[BLOCK + unit]) = (black, white);
    }
    for side in Color::ALL {
        let slopes = slopes[side];
        for (&input, &count) in row.inputs[side].iter().zip(&row.counts[side]) {
            add_times(&mut sums[usize::from(input)].0, &slopes, f32::from(count));
        }
    }
}

#[inline(always)]
pub(super) fn add_times(sum: &mut Pair, row: &Pair, times: f32) {
    let mut total = *sum;
    for lane in 0..2 * BLOCK {
        total[lane] += times * row[lane];
    }
    *sum = total;
}
