//! King and pawn against king, solved backwards for all squares of the lone king at once.

use std::sync::LazyLock;

use elbowroom_features::search_support::Placement;
use shakmaty::attacks::{king_attacks, pawn_attacks};
use shakmaty::{Bitboard, ByColor, Color, File, Rank, Square};

/// For one square of a white pawn: by the side to move and then by the white king's square, the
/// squares of the black king on which it loses.
type Wins = ByColor<[Bitboard; 64]>;

/// By the pawn's square.
static WINS: LazyLock<Vec<Wins>> = LazyLock::new(|| {
    let mut wins = vec![ByColor::new_with(|_| [Bitboard::EMPTY; 64]); 64];
    for pawn in Bitboard::FULL.without(Rank::First).into_iter().rev() {
        wins[pawn as usize] = solve(pawn, &wins);
    }
    wins
});

/// Whether `side` wins, when it has a pawn on `pawn` and there is nothing else but the kings.
pub(super) fn is_won(placement: &Placement, side: Color, pawn: Square) -> bool {
    let [pawn, king, lone_king] = [pawn, placement.king(side), placement.king(!side)]
        .map(|square| side.fold_wb(square, square.flip_vertical()));
    let turn = Color::from_white(placement.turn == side);
    WINS[pawn as usize].get(turn)[king as usize].contains(lone_king)
}

/// Every square that is a king's move from one of `squares`.
pub(super) fn king_steps(squares: Bitboard) -> Bitboard {
    let beside = squares.without(File::H).shift(1) | squares.without(File::A).shift(-1);
    beside | (beside | squares).shift(8) | (beside | squares).shift(-8)
}

/// `further` already holds the squares in front of `pawn`.
fn solve(pawn: Square, further: &[Wins]) -> Wins {
    let mut wins = ByColor::new_with(|_| [Bitboard::EMPTY; 64]);
    loop {
        let before = wins;
        for king in Bitboard::FULL.without(pawn) {
            let apart = !king_attacks(king).with(king);
            let legal = apart.without(pawn);
            let open = apart & !pawn_attacks(Color::White, pawn);
            if pawn.rank() == Rank::Eighth {
                // It wins unless it is taken at once. Where a queen would stalemate, a rook does not.
                let takers =
                    if apart.contains(pawn) { king_attacks(pawn) } else { Bitboard::EMPTY };
                wins.black[king as usize] = legal & !takers;
                continue;
            }
            let mut won = Bitboard::EMPTY;
            for to in king_attacks(king) {
                won |= wins.black[to as usize];
            }
            let step = Square::new(pawn as u32 + 8);
            let leap = pawn as usize + 16;
            won |= further[step as usize].black[king as usize];
            if pawn.rank() == Rank::Second && king != step {
                won |= further[leap].black[king as usize].without(step);
            }
            won &= legal & open;
            wins.white[king as usize] = won;
            // Black has a move, and none to a square that is not lost.
            wins.black[king as usize] = legal & king_steps(open) & !king_steps(open & !won);
        }
        if wins == before {
            return wins;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn as_many_positions_are_won_as_syzygy_counts() {
        let count = |turn| -> usize {
            let by_king = WINS[8..56].iter().flat_map(|wins| wins.get(turn));
            by_king.map(|lost| lost.count()).sum()
        };
        assert_eq!([count(Color::White), count(Color::Black)], [124_960, 97_604]);
    }
}
