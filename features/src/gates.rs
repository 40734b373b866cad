//! The gates of model format 2: units that shift `reach`'s weights with the position.
//!
//! With `own` and `other` the two sides' counts, each side adds, for each unit,
//! `v(phase) * max(0, A·own + B·other)`. There is no bias, so in any one position the gates' share
//! of the score, its *context*, is still a weight for each square.

mod context;
mod inputs;

use inputs::INPUTS;

use crate::error::ModelError;

/// The weights of a model's gates.
#[derive(Debug, Clone, PartialEq)]
pub struct Gates {
    /// Each unit's centipawns for an activation of 1, in the opening and in the ending.
    outputs: Vec<[f64; 2]>,
    /// By input: each unit's weight on the side's own count, then each one's on the other side's.
    weights: Vec<i16>,
}

impl Gates {
    /// The most units.
    pub const MAX_UNITS: usize = 128;
    /// The largest weight on an input.
    pub const MAX_WEIGHT: i16 = i16::MAX / 2;
    /// The most centipawns for an activation of 1.
    const MAX_OUTPUT: f64 = 100.0;

    /// Makes gates. `weights` are by input, as [`input_names`](Self::input_names) numbers them:
    /// each unit's weight on the side's own count, then each unit's on the other side's.
    ///
    /// # Errors
    /// When a number is out of range, or the tempo would act as a bias.
    pub fn new(outputs: Vec<[f64; 2]>, weights: Vec<i16>) -> Result<Self, ModelError> {
        let refuse = |text: String| Err(ModelError::Invalid(format!("in \"gates\": {text}")));
        let units = outputs.len();
        if !(1..=Self::MAX_UNITS).contains(&units) {
            return refuse(format!("{units} units, where 1 to {} are allowed", Self::MAX_UNITS));
        }
        if weights.len() != 2 * units * INPUTS {
            return refuse(format!("{} weights, not {}", weights.len(), 2 * units * INPUTS));
        }
        let gates = Self { outputs, weights };
        for (input, name) in Self::input_names().enumerate() {
            let [own, other] = gates.weights_of(input);
            let (limit, name) = name.map_or((0, "an unused input"), |n| (Self::MAX_WEIGHT, n));
            if let Some(weight) = own.iter().chain(other).find(|w| !(-limit..=limit).contains(w)) {
                return refuse(format!("{name:?} has a weight of {weight}, beyond ±{limit}"));
            }
            if name == "tempo" && own.iter().zip(other).any(|(own, other)| *own != -other) {
                return refuse("\"tempo\" would be a bias: \"other\" must be minus \"own\"".into());
            }
        }
        for (unit, output) in gates.outputs.iter().enumerate() {
            if !output.iter().all(|worth| worth.abs() <= Self::MAX_OUTPUT) {
                let limit = Self::MAX_OUTPUT;
                return refuse(format!("unit {unit} has outputs of {output:?}, beyond ±{limit}"));
            }
        }
        Ok(gates)
    }

    /// The name of each input's term in `reach`. Some numbers are not used.
    pub fn input_names() -> impl ExactSizeIterator<Item = Option<&'static str>> {
        let terms = crate::FeatureSet::ReachBySquare.terms();
        inputs::numbering().terms.iter().map(|term| term.map(|term| terms[term].name.as_str()))
    }

    pub(crate) fn outputs(&self) -> &[[f64; 2]] {
        &self.outputs
    }

    /// Each unit's weight on one input: on the side's own count, and on the other side's.
    pub(crate) fn weights_of(&self, input: usize) -> [&[i16]; 2] {
        let units = self.outputs.len();
        self.weights[2 * units * input..][..2 * units].split_at(units).into()
    }
}
