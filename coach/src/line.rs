//! A line of play with its score.

use elbowroom_engine::Variation;
use elbowroom_features::win_probability;
use elbowroom_games::Score;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move};

/// A line keeps no more moves than this.
const MAX_PLIES: usize = 24;
/// Above every score in centipawns.
const MATE: i32 = 1_000_000;

#[derive(Clone, Debug)]
pub(super) struct ScoredLine {
    /// From White's side, at the line's start.
    pub(super) score: Score,
    pub(super) moves: Vec<Move>,
}

impl ScoredLine {
    /// What a search found for `side`.
    pub(super) fn found(variation: &Variation, side: Color) -> Self {
        let score = match variation.mate {
            Some(moves) => Score::Mate {
                winner: if moves > 0 { side } else { !side },
                moves: moves.unsigned_abs(),
            },
            None => Score::Centipawns(side.fold_wb(1, -1) * variation.centipawns),
        };
        Self { score, moves: variation.moves.clone() }
    }

    /// This line as seen one move earlier, before `mover` played `mv`.
    pub(super) fn preceded_by(&self, mv: Move, mover: Color) -> Self {
        let score = match self.score {
            Score::Mate { winner, moves } => {
                Score::Mate { winner, moves: moves + u32::from(winner == mover) }
            }
            score @ Score::Centipawns(_) => score,
        };
        Self { score, moves: [mv].iter().chain(&self.moves).take(MAX_PLIES).copied().collect() }
    }

    /// Centipawns for `side`. A mate is beyond all of them, and a quicker one further.
    pub(super) fn value(&self, side: Color) -> i32 {
        value(self.score, side)
    }

    /// If playing this line in place of `best` allows or loses a mate, the lead that the side with
    /// the mate has in the other line.
    pub(super) fn lead_without_mate(&self, best: &Self, mover: Color) -> Option<f64> {
        let mates =
            |line: &Self, side| matches!(line.score, Score::Mate { winner, .. } if winner == side);
        let lead = if mates(best, mover) && !mates(self, mover) {
            self.value(mover)
        } else if mates(self, !mover) && !mates(best, !mover) {
            best.value(!mover)
        } else {
            return None;
        };
        Some(lead.into())
    }

    /// The win probability for `side`, with a draw as half. `factor` is the model's.
    pub(super) fn chance(&self, side: Color, factor: f64) -> f64 {
        win_probability(factor * f64::from(self.value(side)))
    }
}

pub(super) fn value(score: Score, side: Color) -> i32 {
    side.fold_wb(1, -1)
        * match score {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate { winner, moves } => winner.fold_wb(1, -1) * (MATE - moves as i32),
        }
}

pub(super) fn sans(start: &Chess, moves: &[Move]) -> Vec<String> {
    let mut position = start.clone();
    let play = |&mv| SanPlus::from_move_and_play_unchecked(&mut position, mv).to_string();
    moves.iter().map(play).collect()
}
