//! Searches games for weak squares and pins.

mod episode;
mod grammar;
mod hit;
mod query;
mod search;

pub use grammar::{QueryError, TERMS};
pub use hit::Hit;
pub use query::Query;
pub use search::{Found, Search};
