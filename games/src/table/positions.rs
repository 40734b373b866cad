//! Tables and lists that hold one position a row.

pub(crate) mod columns;
pub(crate) mod layout;
mod read;
