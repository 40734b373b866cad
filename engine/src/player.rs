//! Who chooses the move.

use std::str::FromStr;

use crate::classic::{self, Classic, classic_players};
use crate::level::Level;

pub(crate) const SEARCH: &str = "search";

/// A way of choosing moves. Any player works with any model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Player {
    /// The search, at full strength.
    #[default]
    Search,
    /// The search, weakened. It ends by itself.
    Level(Level),
    /// One of the classic players.
    Classic(Classic),
}

/// A name is no player's.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0:?} is not one of {SEARCH}, {names}", names = classic_players().collect::<Vec<_>>().join(", "))]
pub struct UnknownPlayer(String);

impl FromStr for Player {
    type Err = UnknownPlayer;

    /// Reads `search` or one of [`classic_players`], in any case.
    fn from_str(text: &str) -> Result<Self, UnknownPlayer> {
        let classics = classic::NAMES.map(|(name, classic)| (name, Self::Classic(classic)));
        let mut players = classics.into_iter().chain([(SEARCH, Self::Search)]);
        let named = players.find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map(|(_, player)| player).ok_or_else(|| UnknownPlayer(text.to_owned()))
    }
}
