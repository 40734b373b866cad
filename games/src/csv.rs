//! Delimited text, as programs and spreadsheets save it.

mod read;
mod write;

pub(crate) use self::read::{Dialect, Records, split};
pub use self::write::as_text;
