//! A position's explanation, ready to show: as JSON, as whole centipawns that add up, or drawn.
//!
//! ```
//! use elbowroom::explain::Ledger;
//!
//! let ledger = Ledger::new(&elbowroom::models::load("hand")?, &shakmaty::Chess::default());
//! assert_eq!(ledger.totals.white - ledger.totals.black + ledger.tempo, ledger.score);
//! # Ok::<(), elbowroom_features::ModelError>(())
//! ```

mod focus;
mod json;
mod ledger;
mod rounding;
mod squares;

pub use self::focus::Focus;
pub use self::json::to_json;
pub use self::ledger::{Ledger, PieceLine};
pub use self::rounding::{apportion, rounded_totals};
pub use self::squares::{Target, Wording};
