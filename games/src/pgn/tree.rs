//! A game with its variations, comments and glyphs.

use elbowroom_rules::{after, after_pass};
use shakmaty::{Chess, Move};

/// A position of a [`GameTree`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TreeNode {
    /// The node before it and the move from there. The start has none, and a null move is `None`.
    pub origin: Option<(usize, Option<Move>)>,
    /// The position after the move.
    pub position: Chess,
    /// The nodes that follow, the main continuation first.
    pub children: Vec<usize>,
    /// What is said of the move.
    pub notes: MoveNotes,
}

/// What a PGN says of one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveNotes {
    /// The comment before the first move of a variation.
    pub preface: String,
    /// The comment after the move.
    pub comment: String,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?` and so on.
    pub glyphs: Vec<u8>,
}

/// A game's moves with all their variations. Nodes are known by number, and the start is 0.
#[derive(Clone, Debug)]
pub struct GameTree {
    nodes: Vec<TreeNode>,
}

impl GameTree {
    /// A game with no moves yet.
    pub fn new(position: Chess) -> Self {
        let (children, notes) = Default::default();
        Self { nodes: vec![TreeNode { origin: None, position, children, notes }] }
    }

    /// Every node, each after its parent.
    pub fn nodes(&self) -> &[TreeNode] {
        &self.nodes
    }

    /// Adds a legal move or a null move after the other moves of `parent`, and returns its node.
    /// A side that is in check has no null move.
    pub fn add(&mut self, parent: usize, mv: Option<Move>) -> Option<usize> {
        let id = self.nodes.len();
        let (children, notes) = Default::default();
        let before = &self.nodes[parent].position;
        let position = mv.map(|mv| after(before, mv)).or_else(|| after_pass(before))?;
        self.nodes.push(TreeNode { origin: Some((parent, mv)), position, children, notes });
        self.nodes[parent].children.push(id);
        Some(id)
    }

    /// What is said of a node's move.
    pub fn notes_mut(&mut self, node: usize) -> &mut MoveNotes {
        &mut self.nodes[node].notes
    }
}
