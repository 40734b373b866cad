//! One unit of a file, as it stands.

use std::borrow::Cow;

use encoding_rs::Encoding;
use shakmaty::Chess;

use super::game::Game;
use super::place::Place;
use crate::options::Speed;

/// A game or a row, whatever its labels.
#[derive(Clone, Debug)]
pub enum Entry {
    /// A game. One from a table is written out as PGN.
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

/// What it takes to pass a game or a row on as it came.
#[derive(Clone, Debug)]
pub struct Verbatim {
    pub(crate) encoding: &'static Encoding,
    pub(crate) fields: Vec<(String, String)>,
}

impl Verbatim {
    /// The bytes of `text` in the encoding that the game or row came in. For UTF-16 that is UTF-8.
    pub fn encode<'a>(&self, text: &'a str) -> Cow<'a, [u8]> {
        self.encoding.encode(text).0
    }

    /// The names and values of a row's columns or operations, less its position and what belongs to
    /// its score. A result that was written in another way than as White's points is given as those.
    pub fn fields(&self) -> &[(String, String)] {
        &self.fields
    }
}

/// Where a game's positions come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Provenance {
    /// The index of the file in the summary.
    pub file: usize,
    /// White's rating and Black's.
    pub ratings: [Option<u32>; 2],
    /// The class of the time control.
    pub speed: Option<Speed>,
    /// Whether the file is bulletformat, whose maker has chosen its positions to train a network on.
    pub is_training_data: bool,
    /// What the game's identity is made from.
    pub game_id: GameId,
}

/// What a game's identity is made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameId {
    /// A hash of its content, which means the same game in any file.
    #[default]
    Hash,
    /// A name or a small number, which another table may give to another game.
    Label,
    /// Nothing, since the row names no game.
    Missing,
}
