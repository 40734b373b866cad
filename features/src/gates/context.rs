//! The gates' exact share of a score, and the squares that it sits on.

use shakmaty::{ByColor, Chess, Color, Position, Square};

use super::Gates;
use super::inputs::numbering;
use crate::category::Category;
use crate::model::Model;
use crate::row::Row;
use crate::sets::FeatureSet;

/// What the gates make of one piece's reaching one square.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ContextSquare {
    /// Where the piece stands.
    pub piece: Square,
    /// The square that it reaches.
    pub square: Square,
    /// What the square is to the piece.
    pub category: Category,
    /// Centipawns from White's side.
    pub centipawns: f64,
}

/// The gates in one position.
struct Openings {
    /// For each side, the centipawns of each unit's activation, or 0 where the unit is shut.
    slopes: ByColor<Vec<f64>>,
    /// From White's side.
    context: f64,
}

impl Gates {
    fn openings(&self, position: &Chess) -> Openings {
        let (units, mut row) = (self.outputs.len(), Row::default());
        let mut sums = ByColor::new_with(|_| vec![0_i64; units]);
        for side in Color::ALL {
            FeatureSet::Reach.side_row(position, side, &mut row);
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

impl Model {
    /// The gates' share of the score, in centipawns from White's side. Without gates it is 0.
    pub fn context(&self, position: &Chess) -> f64 {
        self.gates().map_or(0.0, |gates| gates.openings(position).context)
    }

    /// The squares that the [`context`](Self::context) sits on, those that move it most first,
    /// and what the gates add to the tempo. Together they add up to it.
    pub fn context_squares(&self, position: &Chess) -> (Vec<ContextSquare>, f64) {
        let Some(gates) = self.gates() else { return (Vec::new(), 0.0) };
        let openings = gates.openings(position);
        let credits = self.credits_by(position, &|side, term| gates.shift(&openings, side, term));
        let mut squares = Vec::new();
        for (piece, man) in position.board() {
            squares.extend(credits.squares_of(piece).map(|(square, category, worth)| {
                let centipawns = man.color.fold_wb(worth, -worth);
                ContextSquare { piece, square, category, centipawns }
            }));
        }
        squares.sort_by(|a, b| b.centipawns.abs().total_cmp(&a.centipawns.abs()));
        (squares, credits.tempo)
    }
}
