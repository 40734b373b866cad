//! A position's explanation as `elbowroom explain` shows it: as JSON, or drawn on a board.

mod focus;
mod json;

pub use self::focus::Focus;
pub use self::json::to_json;
