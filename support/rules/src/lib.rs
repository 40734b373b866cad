//! The rules of chess that shakmaty leaves to its caller: a game's history and its draws, lenient
//! positions, move numbers, pawns' moves in bulk, the exchange on a square, and the curve from a
//! score to an expected result.
//!
//! ```
//! use elbowroom_rules::{Game, Rule, numbered, read_fen};
//! use shakmaty::uci::UciMove;
//!
//! let mut game = Game::new(read_fen("7k/8/6K1/8/8/8/8/R7 w - - 99 120")?);
//! game.play("a1a2".parse::<UciMove>()?.to_move(game.position())?);
//! assert_eq!(numbered(game.start(), game.moves()), "120. Ra2");
//! assert_eq!(game.ending().map(|(rule, _)| rule), Some(Rule::FiftyMoves));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exchange;
mod fen;
mod game;
mod moves;
pub mod pawns;
mod win_probability;

pub use exchange::{Exchange, Stakes, board_after};
pub use fen::{FenError, fen, ignore_harmless_errors, read_fen};
pub use game::{Game, Rule, continuations, key};
pub use moves::{after, after_pass, landing, move_number, numbered, role_name, san, side_name};
pub use win_probability::win_probability;
