//! The counts of the six categories, without a model.

use shakmaty::{Bitboard, Board, ByColor, Color, Square};

use crate::attack_maps::AttackMaps;
use crate::placement::Placement;
use crate::sets::six;
use crate::sink::{Sink, Source};

/// Each side's count in each [`Category`](crate::Category).
pub fn counts(board: &Board) -> ByColor<[i32; 6]> {
    let mut counts = ByColor::<[i32; 6]>::default();
    walk_six(board, |side, category, _, squares| {
        counts.get_mut(side)[category] += squares.count() as i32;
    });
    counts
}

/// White's counts minus Black's, then the tempo: 1 with White to move and -1 with Black.
pub fn six_row(board: &Board, turn: Color) -> [i32; 7] {
    let ByColor { white, black } = counts(board);
    std::array::from_fn(|i| if i < 6 { white[i] - black[i] } else { turn.fold_wb(1, -1) })
}

/// The squares that the piece on `from` reaches, in each [`Category`](crate::Category). An empty square has none.
pub fn reached_squares(board: &Board, from: Square) -> [Bitboard; 6] {
    let mut reached = [Bitboard::EMPTY; 6];
    walk_six(board, |side, category, source, squares| {
        for target in squares {
            if source.pieces(board, side, target).contains(from) {
                reached[category].add(target);
            }
        }
    });
    reached
}

fn walk_six(board: &Board, visit: impl FnMut(Color, usize, Source, Bitboard)) {
    struct Visitor<F>(F);

    impl<F: FnMut(Color, usize, Source, Bitboard)> Sink for Visitor<F> {
        #[inline(always)]
        fn count(&mut self, side: Color, slot: usize, source: Source, squares: Bitboard) {
            self.0(side, slot, source, squares);
        }

        fn map(&mut self, _: Color, _: usize, _: Source, _: Bitboard) {}

        fn times(&mut self, _: Color, _: usize, _: Bitboard, _: i32) {}
    }

    let placement = Placement::new(board, Color::White);
    six::walk(&placement, &AttackMaps::new(&placement), &mut Visitor(visit));
}
