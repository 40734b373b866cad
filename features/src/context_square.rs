//! One square's share of what a network or gates add to a score.

use shakmaty::Square;

use crate::category::Category;

/// The context's share of one piece's reaching one square.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ContextSquare {
    /// Where the piece stands.
    pub piece: Square,
    /// The square that it reaches.
    pub square: Square,
    /// What the square is to the piece.
    pub category: Category,
    /// Centipawns from White's side.
    pub centipawns: f64,
}
