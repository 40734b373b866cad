//! Walking the game tree: the line so far, the rules that end a game, and the node count.

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Move, MoveList, Position};

use super::Task;

const NODES_BETWEEN_CHECKS: u64 = 256;
const FIFTY_MOVES_IN_PLIES: u32 = 100;

/// The walk was told to stop, and the value asked for is unknown.
pub(super) struct Stopped;

/// How the game stands in a position.
#[expect(clippy::large_enum_variant, reason = "lives on the stack for one node")]
pub(super) enum Standing {
    Mated,
    Drawn,
    Open(MoveList),
}

pub(super) struct Tree<'a> {
    pub task: &'a Task<'a>,
    pub nodes: u64,
    /// The keys of the game's positions and then the line's, ending with the current one.
    keys: Vec<u64>,
    keys_at_root: usize,
}

impl<'a> Tree<'a> {
    pub(super) fn new(task: &'a Task<'a>) -> Self {
        let keys: Vec<u64> = task.earlier.iter().chain([task.position]).map(key).collect();
        Self { task, nodes: 0, keys_at_root: keys.len(), keys }
    }

    /// The current position's distance from the root.
    pub(super) fn ply(&self) -> i32 {
        (self.keys.len() - self.keys_at_root) as i32
    }

    /// Calls `visit` on the position after a move from the current one.
    pub(super) fn descend<T>(
        &mut self,
        position: &Chess,
        step: Move,
        visit: impl FnOnce(&mut Self, &Chess) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && (self.task.should_stop)(self.nodes) {
            return Err(Stopped);
        }
        let next = after(position, step);
        self.keys.push(key(&next));
        let value = visit(self, &next);
        self.keys.pop();
        value
    }

    /// Applies the rules to the current position.
    pub(super) fn standing(&self, position: &Chess) -> Standing {
        let moves = position.legal_moves();
        if moves.is_empty() && position.is_check() {
            Standing::Mated
        } else if moves.is_empty()
            || position.halfmoves() >= FIFTY_MOVES_IN_PLIES
            || position.is_insufficient_material()
            || self.is_third_occurrence(position)
        {
            Standing::Drawn
        } else {
            Standing::Open(moves)
        }
    }

    /// The model's score in centipawns, from the mover's side.
    pub(super) fn static_score(&self, position: &Chess) -> i32 {
        self.task.evaluator.score(position) * position.turn().fold_wb(1, -1)
    }

    fn is_third_occurrence(&self, position: &Chess) -> bool {
        let reversible = self.keys.iter().rev().take(position.halfmoves() as usize + 1);
        reversible.step_by(2).filter(|&key| Some(key) == self.keys.last()).count() >= 3
    }
}

pub(super) fn after(position: &Chess, step: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(step);
    next
}

pub(super) fn key(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}
