//! Which positions a fit can use, and their store.

mod filter;
mod record;
mod split;
mod store;

pub use filter::{Exclusion, FilterCounts, Seen, position_key, unsettled};
pub(crate) use record::Record;
#[cfg(test)]
pub(crate) use record::random_records;
pub(crate) use split::{count_games, game_runs, leading_games, systematic_sample};
pub use store::{Dataset, DatasetError};
