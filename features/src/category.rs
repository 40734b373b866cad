//! The six categories of reached square.

/// What a square is to a piece that reaches it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Category {
    /// The square that the piece stands on.
    Own,
    /// Attacked and empty, or an open pawn push, and not dominated.
    Empty,
    /// Attacked, and holds a piece of the same side.
    Teammate,
    /// Attacked, and holds an enemy piece.
    Opponent,
    /// On a slider's ray beyond the first blocker.
    Xray,
    /// As `Empty`, but more enemy pieces than own pieces attack it.
    Dominated,
}

impl Category {
    /// In the order of a row, which is also that of `category as usize`.
    pub const ALL: [Self; 6] =
        [Self::Own, Self::Empty, Self::Teammate, Self::Opponent, Self::Xray, Self::Dominated];

    /// The name in model files and tables.
    pub const fn name(self) -> &'static str {
        ["own", "empty", "teammate", "opponent", "xray", "dominated"][self as usize]
    }

    /// The worth that the proposal guessed, with an empty square at 1.
    pub const fn hand_weight(self) -> f64 {
        [1.0, 1.0, 2.0 / 3.0, 2.0, 1.0 / 3.0, 1.0 / 3.0][self as usize]
    }
}
