//! Writes a game's variations, however deep they nest.

use super::PgnWriter;
use crate::pgn::tree::GameTree;

enum Step {
    /// The moves that follow a node: the main one, the variations, and then what follows the first.
    After(usize),
    Variation(usize),
    Close,
}

impl PgnWriter {
    /// Adds all the moves and notes of a tree, to a game that has its start and no moves.
    pub fn play_tree(&mut self, tree: &GameTree) {
        self.play_node(tree, 0);
        let mut steps = vec![Step::After(0)];
        while let Some(step) = steps.pop() {
            match step {
                Step::After(node) => {
                    let Some((&main, others)) = tree.nodes()[node].children.split_first() else {
                        continue;
                    };
                    self.play_node(tree, main);
                    steps.push(Step::After(main));
                    steps.extend(others.iter().rev().copied().map(Step::Variation));
                }
                Step::Variation(node) => {
                    self.append("(");
                    self.follows_move = false;
                    self.play_node(tree, node);
                    steps.extend([Step::Close, Step::After(node)]);
                }
                Step::Close => {
                    self.append(")");
                    self.follows_move = false;
                }
            }
        }
    }

    fn play_node(&mut self, tree: &GameTree, node: usize) {
        let node = &tree.nodes()[node];
        if let Some((parent, mv)) = node.origin {
            if !node.notes.preface.is_empty() {
                self.comment(&node.notes.preface);
            }
            self.position = tree.nodes()[parent].position.clone();
            match mv {
                Some(mv) => self.play(mv),
                None => self.append_move("--"),
            }
            for glyph in &node.notes.glyphs {
                self.append(&format!("${glyph}"));
            }
        }
        if !node.notes.comment.is_empty() {
            self.comment(&node.notes.comment);
        }
    }
}
