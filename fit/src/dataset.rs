//! Which positions a fit can use, and their store.

mod collector;
mod columns;
mod error;
mod filter;
mod grouping;
mod ignored;
mod labellers;
pub(crate) mod record;
mod runs;
mod split;
mod store;
pub(crate) mod table;

pub(crate) use collector::Candidate;
pub use columns::ColumnChoice;
pub(crate) use columns::{Column, ColumnValues, PHASE_SUFFIXES};
pub use error::DatasetError;
pub use filter::{Exclusion, FilterCounts, Seen, position_key, unsettled};
pub(crate) use filter::{exclusion, mix, unusable_label};
pub use grouping::Grouping;
pub use ignored::IgnoredColumns;
pub use labellers::Labeller;
pub(crate) use labellers::Labellers;
pub(crate) use record::Record;
#[cfg(test)]
pub(crate) use record::random_records;
pub(crate) use runs::Runs;
pub(crate) use split::{
    FEW_GAMES, count_games, game_runs, held_out, leading_games, systematic_sample,
};
pub use store::{Dataset, Selection};
pub(crate) use store::{Quietness, read_candidates, reading_options, recorded_inputs};
