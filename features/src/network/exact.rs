//! The network's score by a plain walk over its inputs, and each square's share of it.

use shakmaty::{Board, ByColor, Color};

use super::Network;
use super::inputs::{Input, View, inputs_of};
use crate::context_square::ContextSquare;

impl Network {
    /// The score in centipawns from White's side.
    pub(crate) fn score(&self, board: &Board, turn: Color) -> f64 {
        let accumulators = self.accumulators(board);
        let slopes = self.slopes(board, turn, &accumulators);
        let share = |side: Color| -> f64 {
            accumulators[side].iter().zip(&slopes[side]).map(|(&sum, s)| f64::from(sum) * s).sum()
        };
        share(Color::White) + share(Color::Black)
    }

    /// Each square of each piece, with its share of the [`score`](Self::score).
    pub(crate) fn shares(&self, board: &Board, turn: Color) -> Vec<ContextSquare> {
        let slopes = self.slopes(board, turn, &self.accumulators(board));
        let share = |input: Input, side: Color| -> f64 {
            let weights = self.weights_of(input.number(view(board, side)));
            weights.iter().zip(&slopes[side]).map(|(&weight, s)| f64::from(weight) * s).sum()
        };
        let mut shares = Vec::new();
        for (from, piece) in board {
            shares.extend(inputs_of(board, from, piece).map(|input| ContextSquare {
                piece: from,
                square: input.square,
                category: input.category(),
                centipawns: share(input, Color::White) + share(input, Color::Black),
            }));
        }
        shares
    }

    pub(super) fn accumulators(&self, board: &Board) -> ByColor<Vec<i32>> {
        ByColor::new_with(|side| {
            let view = view(board, side);
            let mut sums = vec![0; self.units];
            for input in board.iter().flat_map(|(from, piece)| inputs_of(board, from, piece)) {
                for (sum, &weight) in sums.iter_mut().zip(self.weights_of(input.number(view))) {
                    *sum += i32::from(weight);
                }
            }
            sums
        })
    }

    /// Each unit's centipawns for White, divided by its accumulator.
    fn slopes(
        &self,
        board: &Board,
        turn: Color,
        accumulators: &ByColor<Vec<i32>>,
    ) -> ByColor<Vec<f64>> {
        let outputs = self.outputs_of(Self::bucket(board.occupied().count()));
        let slope = |(&sum, &output): (&i32, &i16)| {
            let clipped = (f64::from(sum) / f64::from(Self::INPUT_SCALE)).clamp(0.0, 1.0);
            let centipawns = clipped * clipped * f64::from(output) / f64::from(Self::OUTPUT_SCALE);
            turn.fold_wb(centipawns, -centipawns) / f64::from(sum.max(1))
        };
        ByColor::new_with(|side| {
            accumulators[side].iter().zip(outputs[usize::from(side != turn)]).map(slope).collect()
        })
    }
}

fn view(board: &Board, side: Color) -> View {
    View::new(side, board.by_piece(side.king()))
}
