//! Measures a chess position by the squares that its pieces reach.
//!
//! A [`FeatureSet`] turns a position into a [`Row`] of counts, a [`Model`] weighs them, and an
//! [`Evaluator`] does both at a search's speed. All three, and a model's [`Breakdown`], come from
//! one walk over the board.
//!
//! ```
//! use elbowroom_features::{Evaluator, Model, read_fen, six_row};
//! use shakmaty::Position;
//!
//! let position = read_fen("4k3/8/8/8/8/8/8/R3K3 b - - 0 1")?;
//! assert_eq!(six_row(position.board(), position.turn()), [1, 10, 1, 0, 3, 0, -1]);
//! assert_eq!(Evaluator::new(&Model::hand()).score(&position), 190);
//! # Ok::<(), elbowroom_features::FenError>(())
//! ```

mod attack_maps;
mod breakdown;
mod category;
mod context;
mod context_square;
mod error;
mod evaluator;
pub mod explanation;
mod gates;
mod huge_pages;
mod kernel;
mod king_attack;
mod layout;
mod model;
mod network;
mod pawn_structure;
mod place;
mod placement;
mod removal;
mod room;
mod row;
mod sets;
pub mod shannon;
mod sink;
mod six_counts;
mod square_worth;
mod tactic;
mod view;

pub use attack_maps::phase;
pub use breakdown::{Breakdown, PieceWorth};
pub use category::Category;
pub use context_square::ContextSquare;
pub use elbowroom_rules::{FenError, read_fen, win_probability};
pub use error::ModelError;
pub use evaluator::Evaluator;
pub use kernel::CodePath;
pub use layout::{Detail, Term};
pub use model::Model;
pub use removal::without_piece;
pub use row::Row;
pub use sets::{FeatureSet, UnknownFeatureSet};
pub use six_counts::{counts, reached_squares, six_row};
pub use square_worth::SquareWorth;
pub use tactic::{Tactic, exchange_gain, pending_tactic};

/// What Elbowroom's search shares with the evaluation. It is no part of the stable interface.
#[doc(hidden)]
pub mod search_support {
    pub use crate::attack_maps::AttackMaps;
    pub use crate::evaluator::{KernelJob, Scorer};
    pub use crate::huge_pages::ask_for_huge_pages;
    pub use crate::kernel::Kernel;
    pub use crate::network::AccumulatorStack;
    pub use crate::placement::Placement;
}

/// Vector instructions, chosen at run time. They are no part of the stable interface.
#[doc(hidden)]
pub mod simd {
    pub use crate::kernel::Simd;
    pub use crate::kernel::layers::{BLOCK, Block, RowChanges};
}

/// What Elbowroom's trainer shares with the network. It is no part of the stable interface.
#[doc(hidden)]
pub mod training_support {
    pub use crate::gates::Gates;
    pub use crate::network::rows::{ROWS, RowGroup, row_groups, sum_rows};
    pub use crate::network::{ActiveRows, Network};
}
