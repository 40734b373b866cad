//! Files that hold one position a row.

mod columns;
mod delivery;
pub(super) mod epd;
mod evaluations;
mod layout;
mod row;
mod table_row;

pub(super) use self::columns::Columns;
pub(super) use self::layout::{Meaning, RowLayout};
pub use self::table_row::TableRow;
