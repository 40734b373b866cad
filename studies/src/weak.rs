//! Weak squares and pins, after the fuzzy model of Hakobyan and Vahradyan (2016).
//!
//! The model has fixed piece values by its own definition. They stay in this module, and no
//! mobility model reads them.
//!
//! ```
//! use elbowroom_studies::weak::{Scope, weak_squares};
//! use shakmaty::{Board, Color, Square};
//!
//! let board: Board = "6k1/pp2bppp/3p4/4p3/4P3/2N5/PPP2PPP/6K1".parse()?;
//! let found = weak_squares(&board, Color::Black, Scope::default());
//! assert_eq!(found[0].square, Square::D5);
//! # Ok::<(), shakmaty::fen::ParseFenError>(())
//! ```

mod cost;
mod exchange;
mod findings;
mod invasion;
mod moves;
mod pin;
mod reason;
mod route;
mod square;
#[cfg(test)]
mod tests;

pub use cost::{Costs, actual_cost, membership, presence};
pub use findings::Findings;
pub use moves::beyond_pawns;
pub use pin::{Pin, PinGrade, pins};
pub use route::{Route, routes};
pub use square::{Scope, SquareGrade, WeakSquare, weak_squares};

pub(crate) use {cost::nominal, exchange::material_won, moves::may_enter};
