//! Picks what a person wants looked at: one game of a file, and one position of that game.

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;
use std::str::FromStr;

use elbowroom_games::input::{Entry, Game, InputError, Options, Place, Reader, Source};
use shakmaty::{Chess, Color, Position};

/// The game or position cannot be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum SubjectError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{file} holds positions, not games: give one FEN")]
    NotGames { file: String },
    #[error("{place}: cannot read game {number}: {cause}")]
    BadGame { place: Place, number: u64, cause: String },
    #[error("there is no game {number} in {file}, which holds {games}")]
    NoSuchGame { file: String, number: u64, games: u64 },
    #[error("the game has no move {wanted}: it runs from {first} to {last}")]
    NoSuchMove { wanted: MoveNumber, first: MoveNumber, last: MoveNumber },
    #[error("the game has no moves")]
    NoMoves,
    #[error("give a move number and w or b, such as 12w")]
    BadMoveNumber,
}

/// One side's move in a game, written `12w` or `12b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveNumber {
    number: u32,
    side: Color,
}

impl FromStr for MoveNumber {
    type Err = SubjectError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let side = Color::from_char(text.chars().next_back()?)?;
            Some(Self { number: text[..text.len() - 1].parse().ok()?, side })
        };
        parse().ok_or(SubjectError::BadMoveNumber)
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, self.side.char())
    }
}

/// One game of a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Chosen {
    /// The game.
    pub game: Game,
    /// The reader's doubts about it and its file.
    pub warnings: Vec<String>,
    /// Whether more games follow.
    pub has_more: bool,
}

/// Reads the game of this `number`, counting from 1.
///
/// # Errors
/// When it is missing or cannot be read: the next game never takes its place.
pub fn choose_game(path: &Path, number: u64) -> Result<Chosen, SubjectError> {
    let (mut games, mut found, mut has_more) = (0, None, false);
    let summary = Reader::new(vec![path.into()], Options::default()).read_entries(|entry| {
        match entry {
            Entry::Skipped { is_game: false, .. } => {}
            _ if found.is_some() => {
                has_more = true;
                return ControlFlow::Break(());
            }
            entry => {
                games += 1;
                found = (games == number).then_some(entry);
            }
        }
        ControlFlow::Continue(())
    })?;
    let file = path.display().to_string();
    match found {
        Some(Entry::Game(game)) => {
            let (place, mut warnings) = (format!("{}:", game.place), summary.warnings);
            warnings.extend(summary.examples.into_iter().filter(|note| note.contains(&place)));
            Ok(Chosen { game, warnings, has_more })
        }
        Some(Entry::Position { .. }) => Err(SubjectError::NotGames { file }),
        Some(Entry::Skipped { text, place, .. }) => {
            Err(SubjectError::BadGame { place, number, cause: why_skipped(text) })
        }
        None => Err(SubjectError::NoSuchGame { file, number, games }),
    }
}

/// The position of `game` after a move.
///
/// # Errors
/// When the game has no such move.
pub fn position_after(game: &Game, wanted: MoveNumber) -> Result<Chess, SubjectError> {
    let next = |from: &Chess| MoveNumber { number: from.fullmoves().get(), side: from.turn() };
    let mut positions: Vec<Chess> = game.positions().collect();
    let played: Vec<_> = positions[..game.moves.len()].iter().map(next).collect();
    match (played.iter().position(|&number| number == wanted), played.first(), played.last()) {
        (Some(index), ..) => Ok(positions.swap_remove(index + 1)),
        (None, Some(&first), Some(&last)) => Err(SubjectError::NoSuchMove { wanted, first, last }),
        _ => Err(SubjectError::NoMoves),
    }
}

/// A strict reading of a skipped game names what is wrong with it.
fn why_skipped(text: String) -> String {
    const NAME: &str = "game";
    let source = Source::Bytes { name: NAME.to_owned(), bytes: text.into_bytes().into() };
    let reader = Reader::new(vec![source], Options { strict: true, ..Options::default() });
    match reader.read_games(drop, |()| ControlFlow::Continue(())) {
        // The place in the error is within this one game, and would mislead.
        Err(error) => match error.to_string().split_once(": ") {
            Some((place, cause)) if place.starts_with(NAME) => cause.to_owned(),
            _ => error.to_string(),
        },
        Ok(_) => "it is not a whole game of standard chess or Chess960".to_owned(),
    }
}
