//! Where a walk over the board sends what it finds.
//!
//! The design row, the exact prediction, the explanation and the engine's score are each a
//! [`Sink`] under the same walk, so they cannot drift apart.

use elbowroom_rules::pawns::fill_forward;
use shakmaty::{Bitboard, Board, Color, Role, Square};

use crate::kernel::{Kernel, Portable};

/// Which pieces reach a set of squares. Only an explanation looks at it.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Source {
    /// The one piece on this square.
    Piece(Square),
    /// Whichever of these pieces attack the square, in equal shares.
    Attackers(Bitboard),
    /// All of these pieces, in equal shares.
    Together(Bitboard),
    /// The pawn that stands this many squares before it, by square number.
    Pawn(i32),
    /// The nearest pawn behind it on its file.
    PawnBehind,
    /// The piece that stands on it.
    Occupant,
}

impl Source {
    /// The pawns that attack toward the a-file, and toward the h-file.
    #[inline(always)]
    pub(crate) fn pawn_attacks(side: Color) -> [Self; 2] {
        side.fold_wb([Self::Pawn(7), Self::Pawn(9)], [Self::Pawn(-9), Self::Pawn(-7)])
    }

    /// The pieces of `side` that earn `target`.
    pub(crate) fn pieces(self, board: &Board, side: Color, target: Square) -> Bitboard {
        match self {
            Self::Piece(square) => square.into(),
            Self::Together(pieces) => pieces,
            Self::Occupant => target.into(),
            Self::Pawn(step) => Bitboard::from(target).shift(-step),
            Self::Attackers(pieces) => {
                let direct = pieces & board.attacks_to(target, side, board.occupied());
                if direct.any() { direct } else { pieces }
            }
            Self::PawnBehind => {
                let behind = fill_forward(!side, target.into()).without(target);
                let pawns = behind & board.by_piece(Role::Pawn.of(side));
                side.fold_wb(pawns.isolate_last(), pawns.isolate_first())
            }
        }
    }
}

/// Receives the terms of a position. Slots and maps are numbered by a feature set's layout.
pub(crate) trait Sink {
    /// `side` earns `map`'s weight for each of `squares`.
    fn map(&mut self, side: Color, map: usize, source: Source, squares: Bitboard);

    /// As [`map`](Self::map), for a map that is declared near the side's own king.
    #[inline(always)]
    fn home_map(&mut self, side: Color, map: usize, source: Source, squares: Bitboard) {
        self.map(side, map, source, squares);
    }

    /// `side` earns `slot`'s weight once for each of `squares`.
    fn count(&mut self, side: Color, slot: usize, source: Source, squares: Bitboard);

    /// `side` earns `slot`'s weight `times` times, in equal shares for the pieces on `earners`.
    /// An earner of the other side loses its share. With no earners it is the tempo.
    fn times(&mut self, side: Color, slot: usize, earners: Bitboard, times: i32);

    /// `side` earns `slot`'s weight `times` times, in equal shares for `squares`. Unless the slot
    /// has no term, there must be a square when `times` is not zero.
    #[inline(always)]
    fn shared(&mut self, side: Color, slot: usize, _: Source, squares: Bitboard, times: i32) {
        self.times(side, slot, squares, times);
    }

    /// The instructions that the walk may use.
    #[inline(always)]
    fn kernel(&self) -> impl Kernel {
        Portable
    }

    /// White's terms are done, and Black's follow.
    #[inline(always)]
    fn change_sides(&mut self) {}
}
