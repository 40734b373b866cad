//! Chooses chess moves with an Elbowroom model: the search, its levels, the classic players, the
//! UCI protocol and the exact solver.
//!
//! An [`Engine`] searches inside your program. [`serve`] speaks UCI with a [`Catalogue`] of models.
//! [`solve`] needs no model.
//!
//! ```
//! use elbowroom_engine::{Engine, Go, Stop};
//! use elbowroom_features::Model;
//! use elbowroom_rules::{Game, numbered, read_fen};
//!
//! let game = Game::new(read_fen("7k/8/5K2/8/8/8/8/6R1 w - - 0 1")?);
//! let mut go = Go::default();
//! go.depth = Some(6);
//! let mut engine = Engine::new(&Model::hand())?;
//! let analysis = engine.search(&game, &go, &Stop::default(), |so_far| println!("{so_far:?}"))?;
//! assert_eq!(analysis.lines[0].mate, Some(2));
//! assert_eq!(numbered(game.position(), &analysis.lines[0].moves), "1. Kf7 Kh7 2. Rh1#");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod classic;
mod engine;
mod level;
mod player;
mod position;
mod search;
pub mod solve;
mod syzygy;
mod uci;

pub use analysis::{Analysis, Go, Stop, Variation};
pub use classic::{Classic, classic_players};
pub use engine::{Engine, EngineError};
pub use level::Level;
pub use player::{Player, UnknownPlayer};
pub use uci::{Catalogue, run_bench, serve};

#[doc(hidden)]
pub use uci::fuzz_line;
