//! Walking the game tree, and what a player must say to have values backed up it.

use std::cmp::Ordering;

use elbowroom_features::Evaluator;
use elbowroom_rules::{Game, Rule, after, continuations, key};
use shakmaty::{Chess, Move, MoveList, Position};

const NODES_BETWEEN_CHECKS: u64 = 256;

/// One move to be chosen.
pub(crate) struct Task<'a> {
    pub game: &'a Game,
    /// The moves to choose from: legal, and at least one.
    pub moves: &'a [Move],
    pub evaluator: &'a Evaluator,
    pub depth_plies: Option<u32>,
    /// Whether minimax and ratio go on past their depth to quiet positions.
    pub quiescence: bool,
    /// Whether ratio skips the moves that cannot catch up.
    pub pruning: bool,
    /// Whether a tie is settled by lot, and not by the order of `moves`.
    pub mixed: bool,
    pub seed: u64,
    /// Asked now and then, with the number of nodes so far.
    pub should_stop: &'a dyn Fn(u64) -> bool,
}

/// A score from the mover's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Centipawns(i32),
    /// Negative when the mover is mated.
    MateInPlies(i32),
}

/// A rule for backing values up the tree.
pub(super) trait Strategy {
    type Value: Copy;

    /// The worth to the root's mover of `position`, which that side has just moved into. A value
    /// below `rival` need only be reported as some value below it.
    fn value(
        &self,
        tree: &mut Tree,
        position: &Chess,
        depth_plies: u32,
        rival: Option<Self::Value>,
    ) -> Result<Self::Value, Stopped>;

    /// Orders values with the better one greater.
    fn compare(left: Self::Value, right: Self::Value) -> Ordering;

    fn verdict(&self, value: Self::Value) -> Verdict;
}

/// The walk was told to stop, and the value asked for is unknown.
pub(super) struct Stopped;

pub(super) struct Tree<'a> {
    pub task: &'a Task<'a>,
    pub nodes: u64,
    /// The keys of the game's positions and then the line's, ending with the current one.
    keys: Vec<u64>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(task: &'a Task<'a>) -> Self {
        Self { task, nodes: 0, keys: task.game.keys().to_vec() }
    }

    /// The current position's distance from the root.
    pub(super) fn ply(&self) -> i32 {
        (self.keys.len() - self.task.game.keys().len()) as i32
    }

    /// Calls `visit` on the position after a move from the current one.
    pub(super) fn descend<T>(
        &mut self,
        position: &Chess,
        mv: Move,
        visit: impl FnOnce(&mut Self, &Chess) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && (self.task.should_stop)(self.nodes) {
            return Err(Stopped);
        }
        let next = after(position, mv);
        self.keys.push(key(&next));
        let value = visit(self, &next);
        self.keys.pop();
        value
    }

    /// The current position's legal moves, or the rule that has ended the game.
    pub(super) fn moves(&self, position: &Chess) -> Result<MoveList, Rule> {
        continuations(position, &self.keys)
    }

    /// The model's score in centipawns, from the mover's side.
    pub(super) fn static_eval(&self, position: &Chess) -> i32 {
        self.task.evaluator.score(position) * position.turn().fold_wb(1, -1)
    }
}
