//! Shannon's (1950) strategy: every move and every reply to a fixed depth.

use std::cmp::{Ordering, Reverse};

use elbowroom_rules::Rule;
use shakmaty::{ByRole, Chess, Move, Position};

use super::tree::{Stopped, Strategy, Task, Tree, Verdict};

/// Shannon's king term: more than all other terms together. A mate scores this less its ply.
const MATE: i32 = 1 << 30;
/// Checks that answer checks could go on for ever, so a line ends here.
const MAX_PLY: i32 = 200;

/// What a position is worth where a line ends.
pub(super) trait Measure {
    /// The value for the mover, which is minus that for the opponent, and well short of a mate's.
    fn value(&self, tree: &Tree, position: &Chess) -> i32;

    /// A value as it is reported.
    fn centipawns(&self, value: i32) -> i32;
}

/// The model's score.
pub(super) struct StaticEval;

impl Measure for StaticEval {
    fn value(&self, tree: &Tree, position: &Chess) -> i32 {
        tree.static_eval(position)
    }

    fn centipawns(&self, value: i32) -> i32 {
        value
    }
}

pub(super) struct Minimax<M> {
    measure: M,
    quiescence: bool,
    pruning: bool,
    exchange_values: ByRole<i32>,
}

impl<M: Measure> Minimax<M> {
    pub(super) fn new(measure: M, task: &Task) -> Self {
        let exchange_values = task.evaluator.exchange_values();
        Self { measure, quiescence: task.quiescence, pruning: false, exchange_values }
    }

    /// With pruning, a move is given up at the first reply that leaves it behind a move already
    /// valued. Its other replies could only lower it further, so no choice changes.
    pub(super) fn with_pruning(self, pruning: bool) -> Self {
        Self { pruning, ..self }
    }

    /// The value of the current position for its mover, if that lies between `alpha` and `beta`,
    /// or else a bound on the same side of them. Past its depth it may follow captures, promotions
    /// and answers to check until neither side wants more.
    fn negamax(
        &self,
        tree: &mut Tree,
        position: &Chess,
        depth: i32,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, Stopped> {
        // Captures are always pruned, but from a window that opens anew at each leaf.
        let (alpha, beta) = if self.pruning || depth < 0 { (alpha, beta) } else { (-MATE, MATE) };
        let mut moves = match tree.moves(position) {
            Err(Rule::Checkmate) => return Ok(tree.ply() - MATE),
            Err(_) => return Ok(0),
            Ok(_) if (depth == 0 && !self.quiescence) || tree.ply() >= MAX_PLY => {
                return Ok(self.measure.value(tree, position));
            }
            Ok(moves) => moves,
        };
        let mut best = -MATE;
        if depth <= 0 && !position.is_check() {
            best = self.measure.value(tree, position);
            moves.retain(|mv| mv.is_capture() || mv.is_promotion());
        }
        moves.sort_unstable_by_key(|&mv| self.capture_order(mv));
        for &mv in &moves {
            if best >= beta {
                break;
            }
            let window = (-beta, -alpha.max(best));
            let reply = tree
                .descend(position, mv, |tree, next| self.negamax(tree, next, depth - 1, window));
            best = best.max(-reply?);
        }
        Ok(best)
    }

    /// The largest gain first, made with the cheapest piece.
    fn capture_order(&self, mv: Move) -> (Reverse<i32>, i32) {
        let worth = |role| *self.exchange_values.get(role);
        let gain = mv.capture().map_or(0, worth) + mv.promotion().map_or(0, worth);
        (Reverse(gain), worth(mv.role()))
    }
}

impl<M: Measure> Strategy for Minimax<M> {
    type Value = i32;

    fn value(
        &self,
        tree: &mut Tree,
        position: &Chess,
        depth_plies: u32,
        rival: Option<i32>,
    ) -> Result<i32, Stopped> {
        // A move that only equals its rival still needs its exact value, to settle the tie.
        let beta = rival.map_or(MATE, |rival| 1 - rival);
        Ok(-self.negamax(tree, position, depth_plies as i32, (-MATE, beta))?)
    }

    fn compare(left: i32, right: i32) -> Ordering {
        left.cmp(&right)
    }

    fn verdict(&self, value: i32) -> Verdict {
        let plies = MATE - value.abs();
        if plies <= MAX_PLY {
            Verdict::MateInPlies(plies * value.signum())
        } else {
            Verdict::Centipawns(self.measure.centipawns(value))
        }
    }
}
