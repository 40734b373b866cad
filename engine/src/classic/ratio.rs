//! The mobility proposal's aim: the best own / (own + opponent's), of what the two sides' squares
//! are worth. Mate is 1 or 0, and a draw is ½.
//!
//! It reports the net, in centipawns, that would give the same ratio in the position on the board.
//! A move is skipped at the first reply that leaves it behind a move already valued. That is
//! alpha-beta pruning, which changes no choice.

use elbowroom_features::explanation::StaticEval;
use shakmaty::{Chess, Color, Position};

use super::minimax::Measure;
use super::tree::{Task, Tree};

/// A ratio is counted from ½ in this many parts.
const PARTS: f64 = (1 << 29) as f64;

pub(super) struct Ratio {
    /// Both sides' worth at the root, in centipawns.
    root_total: f64,
}

impl Ratio {
    pub(super) fn new(task: &Task) -> Self {
        let root = StaticEval::of(task.evaluator.model(), task.game.position());
        Self { root_total: Color::ALL.map(|side| root.total(side).abs()).iter().sum() }
    }
}

impl Measure for Ratio {
    fn value(&self, tree: &Tree, position: &Chess) -> i32 {
        let white = StaticEval::of(tree.task.evaluator.model(), position).ratio() - 0.5;
        (position.turn().fold_wb(white, -white) * PARTS).round() as i32
    }

    /// The net, own less opponent's, that would give this ratio at the root.
    fn centipawns(&self, value: i32) -> i32 {
        (2.0 * f64::from(value) / PARTS * self.root_total).round() as i32
    }
}
