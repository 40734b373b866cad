//! Reads and writes PGN.
//!
//! pgn-reader is lenient where a fit must not be: it drops words that it cannot parse, and ends a
//! game at a blank line. So `split` finds the games, `mend` vets each main line and respells it in
//! standard PGN, and `replay` has pgn-reader parse that.

mod assemble;
mod comment;
mod delivery;
mod game;
mod mend;
mod parser;
mod replay;
mod scores;
mod split;
mod tag;
mod tree;
mod variations;
mod write;

pub(super) use self::assemble::{GameRow, assemble, has_result, opens_game};
pub use self::delivery::why_skipped;
pub(super) use self::delivery::{count_games, read_entries, read_samples, survey};
pub use self::game::Game;
pub(super) use self::mend::opens_with_move;
pub(super) use self::split::last_boundary;
pub(super) use self::tag::opens_tag;
pub use self::tree::{GameTree, MoveNotes, TreeNode};
pub use self::write::{PgnGame, tag_line};
