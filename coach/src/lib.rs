//! Finds a game's inaccuracies, mistakes and blunders, and says what each one gives up.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use elbowroom_coach::{Judgement, Reviewer};
//! use elbowroom_features::Model;
//! use elbowroom_games::position_source::{game, history};
//!
//! let game = history(&game("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#")?);
//! let reviewer = Reviewer::new(&Model::hand()).with_nodes(2000);
//! let review = reviewer.review(&game, &AtomicBool::new(false), &|_done, _total| ())?;
//! assert_eq!(review.moves[5].judgement, Some(Judgement::Blunder));
//! assert_eq!(review.moves[5].reason.as_deref(), Some("allows mate in 1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod cause;
mod chances;
mod engines;
mod judge;
mod line;
mod page;
mod pgn;
pub mod player;
mod playout;
mod puzzle;
mod reason;
mod record;
mod reviewer;
mod search;
mod store;

pub use self::batch::Batch;
pub use self::cause::Cause;
pub use self::engines::ReviewError;
pub use self::judge::Attempt;
pub use self::page::to_html;
pub use self::pgn::to_pgn;
pub use self::puzzle::to_puzzles;
pub use self::record::{Judgement, Marks, MoveReview, Review};
pub use self::reviewer::{DEFAULT_NODES, Reviewer};
pub use self::store::Store;
