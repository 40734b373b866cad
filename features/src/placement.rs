//! The pieces on the board, as bitboards that a search can change in place.

use elbowroom_rules::pawns::forward;
use shakmaty::{Bitboard, Board, ByColor, ByRole, Color, Role, Square};

/// Where the pieces stand, and whose move it is.
#[derive(Debug, Clone, Copy)]
pub struct Placement {
    /// Both sides' pieces of each kind.
    pub by_role: ByRole<Bitboard>,
    /// Each side's pieces.
    pub by_color: ByColor<Bitboard>,
    /// The side to move.
    pub turn: Color,
}

impl Placement {
    /// The placement of `board`.
    pub fn new(board: &Board, turn: Color) -> Self {
        let (by_role, by_color) = board.clone().into_bitboards();
        Self { by_role, by_color, turn }
    }

    /// Every piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color.white | self.by_color.black
    }

    /// One side's pieces.
    #[inline(always)]
    pub fn side(&self, side: Color) -> Bitboard {
        *self.by_color.get(side)
    }

    /// One side's pieces of one kind.
    #[inline(always)]
    pub fn pieces(&self, side: Color, role: Role) -> Bitboard {
        self.side(side) & *self.by_role.get(role)
    }

    /// One side's king. A board with none is measured as if it stood on a1.
    #[inline(always)]
    pub fn king(&self, side: Color) -> Square {
        Square::new(self.pieces(side, Role::King).0.trailing_zeros() % 64)
    }
}

/// `squares` or none, without a branch.
#[inline(always)]
pub(crate) fn when(condition: bool, squares: Bitboard) -> Bitboard {
    Bitboard(squares.0 * u64::from(condition))
}

/// The squares in front of `pawns`, as `side` sees it, that come before any of `blockers`.
#[inline(always)]
pub(crate) fn roads_until(side: Color, pawns: Bitboard, blockers: Bitboard) -> Bitboard {
    let mut open = !blockers.0;
    let mut filled = (forward(side, pawns) & !blockers).0;
    for step in [8, 16, 32] {
        filled |= open & side.fold_wb(filled << step, filled >> step);
        open &= side.fold_wb(open << step, open >> step);
    }
    Bitboard(filled)
}

/// The king's moves from one square to another, from a table.
#[inline(always)]
pub(crate) fn distance(from: Square, to: Square) -> usize {
    static DISTANCES: [[u8; 64]; 64] = {
        let mut distances = [[0; 64]; 64];
        let mut index = 0;
        while index < 64 * 64 {
            let from = index / 64;
            let to = index % 64;
            distances[from][to] = Square::ALL[from].distance(Square::ALL[to]) as u8;
            index += 1;
        }
        distances
    };
    DISTANCES[from as usize][to as usize].into()
}
