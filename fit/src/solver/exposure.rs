//! How often both sides earn each weight, which is what a mean worth is weighted by.

use elbowroom_features::{FeatureSet, Row, counts};
use shakmaty::{Color, Position};

use super::occurrences::CATEGORIES;
use crate::dataset::{Record, systematic_sample};

const SAMPLE: usize = 20_000;

/// Sums over a sample of positions. A set with one phase needs none.
#[derive(Default)]
pub(crate) struct Exposure {
    /// For each weight, its term's count times its phase's share.
    pub(crate) weights: Vec<f64>,
    /// The squares of each category, and the positions for the tempo.
    pub(crate) squares: [f64; CATEGORIES],
}

impl Exposure {
    pub(crate) fn measure(features: FeatureSet, records: &[Record]) -> Self {
        let (mut exposure, mut row) = (Self::default(), Row::default());
        if features.phases() == 1 {
            return exposure;
        }
        let mut earned = vec![[0.0; 2]; features.terms().len()];
        for position in systematic_sample(records, SAMPLE).iter().map(Record::position) {
            let counts = counts(position.board());
            for side in Color::ALL {
                features.side_row(&position, side, &mut row);
                for &(term, count) in &row.entries {
                    earned[usize::from(term)][0] += f64::from(count) * row.phase;
                    earned[usize::from(term)][1] += f64::from(count) * (1.0 - row.phase);
                }
                for (sum, &count) in exposure.squares.iter_mut().zip(counts.get(side)) {
                    *sum += f64::from(count);
                }
            }
            exposure.squares[CATEGORIES - 1] += 1.0;
        }
        Self { weights: earned.into_flattened(), ..exposure }
    }
}
