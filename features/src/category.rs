//! The six categories of reached square, and their counts.

use shakmaty::{Bitboard, Board, ByColor, Color, Square};

use crate::placement::Placement;
use crate::reach::Reach;
use crate::sets::six;
use crate::sink::{Sink, Source};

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

/// Each side's count in each [`Category`].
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

/// The squares that the piece on `from` reaches, in each [`Category`]. An empty square has none.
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
    six::walk(&placement, &Reach::new(&placement), &mut Visitor(visit));
}
