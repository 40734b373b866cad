//! Why a position or a game cannot be had.

use elbowroom_rules::FenError;

use crate::{InputError, Place};

/// A position or a game cannot be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum PositionSourceError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("no position or moves were given")]
    Empty,
    #[error("cannot read the moves: {cause}")]
    BadMoves { cause: String },
    #[error("{place}: cannot read game {number}: {cause}")]
    BadGame { place: Place, number: u64, cause: String },
    #[error("there is no game {number} in {file}, which holds {games}")]
    NoSuchGame { file: String, number: u64, games: u64 },
    #[error("the game has no move {wanted}: it runs from {first} to {last}")]
    NoSuchMove { wanted: String, first: String, last: String },
    #[error("the game has no moves")]
    NoMoves,
    #[error("give a move number and w or b, such as 12w, or say start or end")]
    BadMoment,
}
