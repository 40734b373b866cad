//! PGN: games, with scores in their comments.
//!
//! pgn-reader parses the moves. It drops a word that it cannot parse, and ends a game at a blank
//! line, so `split` finds the games and `replay` checks that nothing was dropped. A game that fails
//! that check is respelt by `lexer`, or is refused with the word that is at fault.

pub(crate) mod assemble;
mod comment;
mod cursor;
mod export;
pub(crate) mod lexer;
pub mod markup;
mod parser;
pub(crate) mod read;
mod replay;
mod scores;
pub(crate) mod split;
pub(crate) mod tag;
mod tree;
mod variations;
mod write;

pub use self::tree::{GameTree, MoveNotes, TreeNode};
pub use self::write::{PgnWriter, tag_line};
