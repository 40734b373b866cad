//! Shannon's (1950) strategy: every move and every reply to a fixed depth.

use std::cmp::{Ordering, Reverse};

use elbowroom_features::Evaluator;
use elbowroom_rules::Rule;
use shakmaty::{ByRole, Chess, Move, Position};

use super::tree::{Stopped, Strategy, Tree, Verdict};

/// Shannon's king term: more than all other terms together. A mate scores this less its ply.
const MATE: i32 = 1 << 30;
/// Checks that answer checks could go on for ever, so a line ends here.
const MAX_PLY: i32 = 200;

pub(super) struct Minimax {
    quiescence: bool,
    exchange_values: ByRole<i32>,
}

impl Minimax {
    pub(super) fn new(evaluator: &Evaluator, quiescence: bool) -> Self {
        Self { quiescence, exchange_values: evaluator.exchange_values() }
    }

    /// The value of the current position for its mover, with nothing pruned.
    fn full_width(&self, tree: &mut Tree, position: &Chess, depth: u32) -> Result<i32, Stopped> {
        if depth == 0 && self.quiescence {
            return self.settle(tree, position, -MATE, MATE);
        }
        match tree.moves(position) {
            Err(Rule::Checkmate) => Ok(tree.ply() - MATE),
            Err(_) => Ok(0),
            Ok(_) if depth == 0 => Ok(tree.static_eval(position)),
            Ok(moves) => moves.iter().try_fold(-MATE, |best, &mv| {
                let reply =
                    tree.descend(position, mv, |tree, next| self.full_width(tree, next, depth - 1));
                Ok(best.max(-reply?))
            }),
        }
    }

    /// Follows captures, promotions and answers to check until neither side wants more. The window
    /// starts wide open at each leaf, so it saves work and changes no value.
    fn settle(
        &self,
        tree: &mut Tree,
        position: &Chess,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let mut moves = match tree.moves(position) {
            Err(Rule::Checkmate) => return Ok(tree.ply() - MATE),
            Err(_) => return Ok(0),
            Ok(_) if tree.ply() >= MAX_PLY => return Ok(tree.static_eval(position)),
            Ok(moves) => moves,
        };
        let mut best = -MATE;
        if !position.is_check() {
            best = tree.static_eval(position);
            moves.retain(|mv| mv.is_capture() || mv.is_promotion());
        }
        moves.sort_unstable_by_key(|&mv| self.capture_order(mv));
        for &mv in &moves {
            if best >= beta {
                break;
            }
            let alpha = alpha.max(best);
            let reply =
                tree.descend(position, mv, |tree, next| self.settle(tree, next, -beta, -alpha));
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

impl Strategy for Minimax {
    type Value = i32;

    fn value(
        &self,
        tree: &mut Tree,
        position: &Chess,
        depth_plies: u32,
        _rival: Option<i32>,
    ) -> Result<i32, Stopped> {
        Ok(-self.full_width(tree, position, depth_plies)?)
    }

    fn compare(left: i32, right: i32) -> Ordering {
        left.cmp(&right)
    }

    fn verdict(value: i32) -> Verdict {
        let plies = MATE - value.abs();
        if plies <= MAX_PLY {
            Verdict::MateInPlies(plies * value.signum())
        } else {
            Verdict::Centipawns(value)
        }
    }
}
