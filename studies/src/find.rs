//! Searches games in a player's words: for the motifs of a textbook, for weak squares and pins, and
//! for pieces by their worth.

mod area;
mod clause;
mod episode;
mod finding;
mod fuzzy;
mod grammar;
mod hit;
mod kinds;
mod material;
mod meaning;
mod opening;
mod page;
mod query;
mod ranking;
mod search;
mod worth;

pub use grammar::{EXAMPLES, QueryError, TERMS, glossary, help, vocabulary};
pub use hit::Hit;
pub use query::Query;
pub use search::{Found, Search};

pub(crate) use {hit::SourceGame, page::CARD};
