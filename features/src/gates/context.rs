//! The gates' exact share of a score.

use shakmaty::{ByColor, Chess, Color};

use super::Gates;
use super::inputs::numbering;
use crate::row::Row;
use crate::sets::FeatureSet;

/// The gates in one position.
struct Openings {
    /// For each side, the centipawns of each unit's activation, or 0 where the unit is shut.
    slopes: ByColor<Vec<f64>>,
    /// From White's side.
    context: f64,
}

impl Gates {
    /// The gates' share of the score, in centipawns from White's side.
    pub(crate) fn context(&self, position: &Chess) -> f64 {
        self.openings(position).context
    }

    /// What the gates add to each side's weight of each term, in this position.
    pub(crate) fn shifts(&self, position: &Chess) -> impl Fn(Color, usize) -> f64 {
        let openings = self.openings(position);
        move |side, term| self.shift(&openings, side, term)
    }

    fn openings(&self, position: &Chess) -> Openings {
        let units = self.outputs.len();
        let mut row = Row::default();
        let mut sums = ByColor::new_with(|_| vec![0_i64; units]);
        for side in Color::ALL {
            FeatureSet::ReachBySquare.side_row(position, side, &mut row);
            for &(term, count) in &row.entries {
                let Some(input) = numbering().inputs[usize::from(term)] else { continue };
                for (reader, weights) in [side, !side].into_iter().zip(self.weights_of(input)) {
                    for (sum, &weight) in sums[reader].iter_mut().zip(weights) {
                        *sum += i64::from(i32::from(weight) * i32::from(count));
                    }
                }
            }
        }
        let slope = |(&sum, &[opening, ending]): (&i64, &[f64; 2])| {
            if sum > 0 { ending + row.phase * (opening - ending) } else { 0.0 }
        };
        let slopes: ByColor<Vec<f64>> =
            ByColor::new_with(|side| sums[side].iter().zip(&self.outputs).map(slope).collect());
        let share = |side: Color| -> f64 {
            sums[side].iter().zip(&slopes[side]).map(|(&sum, slope)| sum as f64 * slope).sum()
        };
        Openings { context: share(Color::White) - share(Color::Black), slopes }
    }

    /// What the open gates add to the weight of one of `side`'s terms.
    fn shift(&self, openings: &Openings, side: Color, term: usize) -> f64 {
        let Some(input) = numbering().inputs[term] else { return 0.0 };
        let read_by = |reader: Color, weights: &[i16]| -> f64 {
            weights.iter().zip(&openings.slopes[reader]).map(|(&w, s)| f64::from(w) * s).sum()
        };
        let [own, other] = self.weights_of(input);
        read_by(side, own) - read_by(!side, other)
    }
}
