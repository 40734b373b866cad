//! Pawns' moves, for a whole bitboard at once.

use shakmaty::{Bitboard, Color};

/// `squares`, one rank further from `side`'s home.
#[inline(always)]
pub fn forward(side: Color, squares: Bitboard) -> Bitboard {
    Bitboard(side.fold_wb(squares.0 << 8, squares.0 >> 8))
}

/// `squares` and everything in front of them, as `side` sees it.
#[inline(always)]
pub fn fill_forward(side: Color, squares: Bitboard) -> Bitboard {
    let mut filled = squares.0;
    for step in [8, 16, 32] {
        filled |= side.fold_wb(filled << step, filled >> step);
    }
    Bitboard(filled)
}

/// What `side`'s pawns on `pawns` attack toward the a-file, and toward the h-file.
#[inline(always)]
pub fn pawn_attacks(side: Color, pawns: Bitboard) -> [Bitboard; 2] {
    const A_FILE: u64 = 0x0101_0101_0101_0101;
    let ahead = forward(side, pawns).0;
    [Bitboard((ahead & !A_FILE) >> 1), Bitboard((ahead << 1) & !A_FILE)]
}

/// The open single and double pushes of `side`'s pawns on `pawns`.
#[inline(always)]
pub fn pawn_pushes(side: Color, pawns: Bitboard, occupied: Bitboard) -> Bitboard {
    let third_rank = Bitboard(side.fold_wb(0xff << 16, 0xff << 40));
    let single = forward(side, pawns) & !occupied;
    single | (forward(side, single & third_rank) & !occupied)
}
