//! One unit of a file, as it stands.

use shakmaty::Chess;

use super::{Game, Place};

/// A game or a row, whatever its labels.
#[derive(Clone, Debug)]
pub enum Entry {
    /// A game of a PGN file.
    Game(Game),
    /// A row of a table or a list.
    Position {
        /// The row's position.
        position: Chess,
        /// Where it is.
        place: Place,
        /// The row as written.
        text: String,
    },
    /// Something that was left out, and is counted in the summary.
    Skipped {
        /// As written.
        text: String,
        /// Where it starts.
        place: Place,
        /// Whether it comes from a PGN file.
        is_game: bool,
    },
}
