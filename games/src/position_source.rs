//! The ways in which a person can name a position or a game. Every front end takes all of them.
//!
//! | Form | Example |
//! |---|---|
//! | A FEN | `4k3/8/8/8/8/8/8/R3K3 w - - 0 1` |
//! | The start | `startpos` |
//! | Moves, in SAN or UCI | `1. e4 e5 2. Nf3`, `e2e4 e7e5` |
//! | A position, then moves | `startpos moves e2e4`, `FEN moves Ra8+` |
//! | A file of games, or `-` | `games.pgn` |
//!
//! ```
//! use elbowroom_games::position_source::position;
//!
//! assert_eq!(position("1. e4 e5 2. Nf3")?, position("startpos moves e2e4 e7e5 g1f3")?);
//! # Ok::<(), elbowroom_games::position_source::PositionSourceError>(())
//! ```

mod error;
mod file;
mod moment;
mod typed;

use shakmaty::Chess;

pub use self::error::PositionSourceError;
pub use self::file::{Chosen, choose_game, names_a_file};
pub use self::moment::Moment;
pub use self::typed::game;

/// The position that a FEN, `startpos` or a list of moves ends in. It never opens a file.
///
/// # Errors
/// When the text is none of these.
pub fn position(text: &str) -> Result<Chess, PositionSourceError> {
    Ok(game(text)?.end())
}

/// A game as the engine and the rules take it.
pub fn history(game: &crate::Game) -> elbowroom_rules::Game {
    let mut history = elbowroom_rules::Game::new(game.start.clone());
    game.moves.iter().for_each(|&mv| history.play(mv));
    history
}
