//! Lines that start with a FEN: EPD, and the text formats of tuners.

mod read;
mod write;

pub(crate) use self::read::{ListStyle, has_operations, is_fen, other_operations, split_fen};
pub use self::write::epd;
