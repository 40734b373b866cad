//! Writes a position as a line of EPD.

use shakmaty::fen::Epd;
use shakmaty::{Chess, EnPassantMode, Position};

/// The start of an EPD line: four fields, then the move counters as `hmvc` and `fmvn`.
pub fn epd(position: &Chess) -> String {
    let fields = Epd::from_position(position, EnPassantMode::Legal);
    format!("{fields} hmvc {}; fmvn {};", position.halfmoves(), position.fullmoves())
}
