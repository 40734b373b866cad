//! What the tabular formats share: CSV, JSON, Parquet, and the lists that have a position a row.
//!
//! A format splits a file into rows and cells. This module decides what the columns mean, and
//! [`TableWriter`] writes any columns as CSV or Parquet.

pub(crate) mod games;
pub(crate) mod grid;
pub(crate) mod names;
pub(crate) mod partition;
pub(crate) mod positions;
pub(crate) mod row;
mod write;

pub use self::names::is_known_column;
pub use self::row::TableRow;
pub use self::write::{TableFormat, TableWriter};
pub use crate::record::cell::{Cell, ColumnType};
