//! Zobrist keys.

use shakmaty::{Bitboard, Color, Role, Square};

/// The finaliser of `SplitMix64`, which spreads any change of input over all the bits.
const fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// By side and kind. No kind is numbered 0, so the first row serves for en passant.
static KEYS: [[u64; 64]; 16] = {
    let mut keys = [[0; 64]; 16];
    let mut index = 0;
    while index < 16 * 64 {
        keys[index / 64][index % 64] = scramble(index as u64 + 2);
        index += 1;
    }
    keys
};

pub(crate) const TURN: u64 = scramble(u64::MAX);

#[inline(always)]
pub(super) fn piece(side: Color, role: Role, square: Square) -> u64 {
    KEYS[side as usize * 8 + role as usize][square as usize]
}

#[inline(always)]
pub(super) fn en_passant(square: Square) -> u64 {
    KEYS[0][square as usize]
}

#[inline(always)]
pub(super) fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ KEYS[8][rook as usize])
}
