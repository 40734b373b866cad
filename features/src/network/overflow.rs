//! The boards on which a network's accumulators fit 16 bits.
//!
//! A trained network's sums grow with one side's material, and nine queens can take them out of
//! range. So each network has a limit of material, beyond which a board is scored exactly.

use shakmaty::{Bitboard, Board, Color};

use super::Network;
use crate::placement::Placement;

/// Boards with the most squares that promotions can give, for each kind of slider.
const CROWDED: [&str; 4] = [
    "1Q2Q2K/3Q2Q1/Q4Q2/2Q4Q/4Q3/1R4R1/2BN1B2/k3N3",
    "1R2R2K/3R2R1/R4R2/2R4R/4R3/1R4Q1/2BN1B2/k3N3",
    "1B2B2K/3B2B1/B4B2/2B4B/4Q3/1R4R1/2BN1B2/k3N3",
    "1Q2q2K/3Q2q1/q1Q2Q1q/2q1Q2Q/Q1q1q1r1/1R1q1QR1/1nBNqBb1/k1r1Nn1b",
];
/// The rest of the range is left for boards that are worse than those.
const MAX_SUM: i32 = i16::MAX as i32 / 4 * 3;
const MAX_MEN: usize = 32;

/// The least material that a board must not have.
#[derive(Debug, Clone, Copy)]
pub(super) struct MaterialLimit(usize);

impl MaterialLimit {
    /// Tries the crowded boards, and each step of turning their pieces back into pawns.
    pub(super) fn of(network: &Network) -> Self {
        let mut limit = usize::MAX;
        for mut board in CROWDED.iter().filter_map(|text| text.parse::<Board>().ok()) {
            loop {
                let material = material(&Placement::new(&board, Color::White));
                let sums = || network.accumulators(&board).into_iter().flatten();
                if material < limit && sums().any(|sum| sum.abs() > MAX_SUM) {
                    limit = material;
                }
                let pieces = board.occupied() ^ board.pawns() ^ board.kings();
                let Some(square) = pieces.last() else { break };
                let piece = board.remove_piece_at(square);
                if let Some(piece) = piece.filter(|_| !Bitboard::BACKRANKS.contains(square)) {
                    board.set_piece_at(square, piece.color.pawn());
                }
            }
        }
        Self(limit)
    }

    #[inline(always)]
    pub(super) fn admits(self, placement: &Placement) -> bool {
        material(placement) < self.0 && placement.occupied().count() <= MAX_MEN
    }
}

/// The larger of the sides' counts of men other than pawns. A queen has the rays of two.
#[inline(always)]
fn material(placement: &Placement) -> usize {
    let count = |men: Bitboard| {
        (men & !placement.by_role.pawn).count() + (men & placement.by_role.queen).count()
    };
    count(placement.by_color.white).max(count(placement.by_color.black))
}
