//! Which positions a fit can use, and their store.

mod filter;
mod quiet;

pub use filter::{Exclusion, FilterCounts, Seen, position_key};
pub use quiet::unsettled;
