//! Chooses chess moves with an Elbowroom model: the search, the UCI protocol, the classic players
//! and the exact solver.
//!
//! An engine is a [`Catalogue`] of models, handed to [`serve`] to speak UCI or to [`run_bench`] to
//! search fixed positions. [`solve`] needs no model.
//!
//! ```
//! use elbowroom_engine::{Catalogue, run_bench};
//! use elbowroom_features::Model;
//!
//! let catalogue = Catalogue { default: "hand", load: |_| Ok(Model::hand()) };
//! // Searches three plies deep, and prints `N nodes M nps`.
//! run_bench(catalogue, &["3".to_owned()])?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod players;
mod position;
mod search;
pub mod solve;
mod uci;

pub use players::classic_players;
pub use uci::{Catalogue, run_bench, serve};

#[doc(hidden)]
pub use uci::fuzz_line;
