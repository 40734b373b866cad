//! One position of a game.

use std::str::FromStr;

use shakmaty::{Chess, Color, Position};

use super::PositionSourceError;
use crate::Game;

/// A point in a game, written `start`, `end`, `12w` or `12b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    /// Before the first move.
    Start,
    /// After this side's move of this number.
    After(u32, Color),
    /// After the last move.
    End,
}

impl FromStr for Moment {
    type Err = PositionSourceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let after = |text: &str| {
            let side = Color::from_char(text.chars().next_back()?)?;
            Some(Self::After(text[..text.len() - 1].parse().ok()?, side))
        };
        match text.to_ascii_lowercase().as_str() {
            "start" => Ok(Self::Start),
            "end" => Ok(Self::End),
            text => after(text).ok_or(PositionSourceError::BadMoment),
        }
    }
}

impl Moment {
    /// The position of `game` at this point.
    ///
    /// # Errors
    /// When the game has no such move.
    pub fn of(self, game: &Game) -> Result<Chess, PositionSourceError> {
        let wanted = match self {
            Self::Start => return Ok(game.start.clone()),
            Self::End => return Ok(game.end()),
            Self::After(number, side) => (number, side),
        };
        let turns = game.positions().map(|from| (from.fullmoves().get(), from.turn()));
        let turns: Vec<_> = turns.take(game.moves.len()).collect();
        let found = turns.iter().zip(game.positions().skip(1)).find(|(turn, _)| **turn == wanted);
        match (found, turns.first().zip(turns.last())) {
            (Some((_, position)), _) => Ok(position),
            (None, Some((&first, &last))) => {
                let written = |(number, side): (u32, Color)| format!("{number}{}", side.char());
                let [wanted, first, last] = [wanted, first, last].map(written);
                Err(PositionSourceError::NoSuchMove { wanted, first, last })
            }
            (None, None) => Err(PositionSourceError::NoMoves),
        }
    }
}
