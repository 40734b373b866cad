//! How often both sides earn each weight, which is what a mean worth is weighted by.

use elbowroom_features::{Category, FeatureSet, Model, Row, counts};
use shakmaty::{Color, Position};

use super::occurrences::CATEGORIES;
use crate::dataset::{Record, systematic_sample};

const SAMPLE: usize = 20_000;
/// Listing the squares of a position is slow.
const LISTED_SAMPLE: usize = 1000;

/// Sums over a sample of positions. A set with one phase needs none.
#[derive(Default)]
pub(crate) struct Exposure {
    /// For each weight, its term's count times its phase's share.
    pub(crate) weights: Vec<f64>,
    /// The squares of each category, and the positions for the tempo.
    pub(crate) squares: [f64; CATEGORIES],
}

impl Exposure {
    pub(crate) fn measure(features: Option<FeatureSet>, records: &[Record]) -> Self {
        let mut exposure = Self::default();
        let mut row = Row::default();
        let Some(features) = features.filter(|set| set.phases() == 2) else { return exposure };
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
        exposure.squares[Category::Xray as usize] *= later_squares_per_xray(features, records);
        Self { weights: earned.into_flattened(), ..exposure }
    }
}

/// A set that keeps the rule has more squares in the category `xray` than [`counts`] knows of.
fn later_squares_per_xray(features: FeatureSet, records: &[Record]) -> f64 {
    let ones = vec![1.0; features.terms().len() * features.phases()];
    let model =
        features.keeps_rule().then(|| Model::new(features, 1.0, ones, serde_json::Map::new()));
    let Some(Ok(model)) = model else { return 1.0 };
    let mut later = 0.0;
    let mut xrays = 0.0;
    for position in systematic_sample(records, LISTED_SAMPLE).iter().map(Record::position) {
        later += model.squares(&position).iter().filter(|at| at.category == Category::Xray).count()
            as f64;
        let counts = counts(position.board());
        xrays += f64::from(
            counts.white[Category::Xray as usize] + counts.black[Category::Xray as usize],
        );
    }
    later / f64::max(xrays, 1.0)
}
