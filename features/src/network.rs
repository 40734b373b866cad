//! An efficiently updatable network whose only inputs are squares: the one that a piece stands on,
//! those that it reaches, and those that it x-rays.
//!
//! Each side's view of the inputs is summed into an accumulator. A squared clipped `ReLU` follows,
//! and then one of eight output buckets, chosen by the number of men. There are no biases, so the
//! score splits exactly among the squares.
//!
//! Each side sees the board as if it were White with its king on files e to h. `dominated` needs no
//! input, since the hidden layer can compare the two sides' reach.

mod accumulator;
mod exact;
pub(crate) mod inputs;
mod overflow;
mod planes;
pub(crate) mod rows;

use std::fmt;
use std::sync::OnceLock;

pub use accumulator::AccumulatorStack;
pub(crate) use accumulator::Compiled;
pub use planes::ActiveRows;

use crate::error::ModelError;

/// The weights of a network, in integers.
pub struct Network {
    units: usize,
    /// By input, then by unit.
    input_weights: Vec<i16>,
    /// By bucket, then the mover's units and the other side's.
    output_weights: Vec<i16>,
    compiled: OnceLock<Compiled>,
}

impl Network {
    /// The number of inputs.
    pub const INPUTS: usize = inputs::INPUTS;
    /// The number of output buckets.
    pub const BUCKETS: usize = 8;
    /// The most hidden units.
    pub const MAX_UNITS: usize = 1024;
    /// The sum of input weights at which a unit's activation reaches 1.
    pub const INPUT_SCALE: i16 = crate::kernel::layers::ONE;
    /// The output weight that gives a centipawn for an activation of 1.
    pub const OUTPUT_SCALE: i16 = 8;
    /// The largest output weight. No sum of the output layer can then leave 32 bits.
    pub(crate) const MAX_OUTPUT_WEIGHT: i16 = 4095;

    /// Makes a network. `input_weights` are by input, then by unit. `output_weights` are by
    /// bucket: those of the mover's units, then those of the other side's.
    ///
    /// # Errors
    /// When a count or a weight is out of range.
    pub fn new(
        units: usize,
        input_weights: Vec<i16>,
        output_weights: Vec<i16>,
    ) -> Result<Self, ModelError> {
        let refuse = |text: String| Err(ModelError::Invalid(format!("in \"network\": {text}")));
        if !(1..=Self::MAX_UNITS).contains(&units) {
            return refuse(format!("{units} units, where 1 to {} are allowed", Self::MAX_UNITS));
        }
        for (name, found, needed) in [
            ("inputs", input_weights.len(), Self::INPUTS * units),
            ("outputs", output_weights.len(), Self::BUCKETS * 2 * units),
        ] {
            if found != needed {
                return refuse(format!(
                    "\"{name}\" has {found} weights, and {units} units need {needed}"
                ));
            }
        }
        let limit = Self::MAX_OUTPUT_WEIGHT;
        if let Some(weight) = output_weights.iter().find(|w| !(-limit..=limit).contains(w)) {
            return refuse(format!("\"outputs\" has a weight of {weight}, beyond ±{limit}"));
        }
        Ok(Self { units, input_weights, output_weights, compiled: OnceLock::new() })
    }

    /// The number of hidden units for each side.
    pub fn units(&self) -> usize {
        self.units
    }

    /// As [`new`](Self::new) takes them.
    pub fn input_weights(&self) -> &[i16] {
        &self.input_weights
    }

    /// As [`new`](Self::new) takes them.
    pub fn output_weights(&self) -> &[i16] {
        &self.output_weights
    }

    /// The output bucket of a board with so many men.
    #[inline(always)]
    pub fn bucket(men: usize) -> usize {
        (men.saturating_sub(1) / 4).min(Self::BUCKETS - 1)
    }

    /// Each unit's weight on one input.
    fn weights_of(&self, input: usize) -> &[i16] {
        &self.input_weights[input * self.units..][..self.units]
    }

    /// The output weights of the mover's units, and of the other side's.
    fn outputs_of(&self, bucket: usize) -> [&[i16]; 2] {
        self.output_weights[2 * bucket * self.units..][..2 * self.units].split_at(self.units).into()
    }

    /// The form that a search uses.
    pub(crate) fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| Compiled::new(self))
    }
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        self.input_weights == other.input_weights && self.output_weights == other.output_weights
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Network").field("units", &self.units).finish_non_exhaustive()
    }
}
