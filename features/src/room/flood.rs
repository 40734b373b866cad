//! Flood fills: every move from every square of a set.
//!
//! Sliders use the parallel prefix fill of Kogge and Stone (1973), in four lanes at once.

use shakmaty::Bitboard;

use super::Terrain;
use crate::kernel::{Kernel, Lanes};

const NOT_A: u64 = !0x0101_0101_0101_0101;
const NOT_H: u64 = !0x8080_8080_8080_8080;

/// A line through the board: the difference in number between neighbouring squares on it, and the
/// squares that a step can land on going up and going down.
type Line = (u64, u64, u64);

const DIAGONAL: Line = (9, NOT_A, NOT_H);
const ANTIDIAGONAL: Line = (7, NOT_H, NOT_A);
const FILE: Line = (8, !0, !0);
const RANK: Line = (1, NOT_A, NOT_H);

impl Terrain {
    /// What two bishops and two rooks attack on their second move and on their third, given the
    /// squares that each can stop on with its first.
    #[inline(always)]
    pub(crate) fn slides(&self, kernel: impl Kernel, exits: [u64; 4]) -> [[u64; 4]; 2] {
        let one_way = Slide::new(kernel, self, [DIAGONAL, DIAGONAL, FILE, FILE]);
        let other_way = Slide::new(kernel, self, [ANTIDIAGONAL, ANTIDIAGONAL, RANK, RANK]);
        let from = kernel.lanes(exits);
        let second = one_way.attacks(from).or(other_way.attacks(from));
        let from = second.and(kernel.lanes([self.footholds.0; 4]));
        [second.to_array(), one_way.attacks(from).or(other_way.attacks(from)).to_array()]
    }

    /// The same for a queen, which has a lane for each of her lines.
    #[inline(always)]
    pub(crate) fn queen_slides(&self, kernel: impl Kernel, exits: Bitboard) -> [Bitboard; 2] {
        let slide = Slide::new(kernel, self, [DIAGONAL, ANTIDIAGONAL, FILE, RANK]);
        let second = slide.attacks(kernel.lanes([exits.0; 4])).merged();
        let third = slide.attacks(second.and(kernel.lanes([self.footholds.0; 4]))).merged();
        [Bitboard(second.to_array()[0]), Bitboard(third.to_array()[0])]
    }
}

/// Moves along one line in each lane.
struct Slide<L> {
    /// One, two and four steps.
    steps: [L; 3],
    /// The squares that are not blockers.
    open: L,
    landing_up: L,
    landing_down: L,
}

impl<L: Lanes> Slide<L> {
    #[inline(always)]
    fn new(kernel: impl Kernel<Lanes = L>, terrain: &Terrain, [a, b, c, d]: [Line; 4]) -> Self {
        Self {
            steps: [
                kernel.lanes([a.0, b.0, c.0, d.0]),
                kernel.lanes([2 * a.0, 2 * b.0, 2 * c.0, 2 * d.0]),
                kernel.lanes([4 * a.0, 4 * b.0, 4 * c.0, 4 * d.0]),
            ],
            open: kernel.lanes([!terrain.blockers.0; 4]),
            landing_up: kernel.lanes([a.1, b.1, c.1, d.1]),
            landing_down: kernel.lanes([a.2, b.2, c.2, d.2]),
        }
    }

    #[inline(always)]
    fn attacks(&self, from: L) -> L {
        self.fill::<true>(from, self.landing_up).or(self.fill::<false>(from, self.landing_down))
    }

    #[inline(always)]
    fn fill<const UP: bool>(&self, from: L, landing: L) -> L {
        let mut filled = from;
        let mut open = self.open.and(landing);
        for step in self.steps {
            filled = filled.or(open.and(filled.shift::<UP>(step)));
            open = open.and(open.shift::<UP>(step));
        }
        filled.shift::<UP>(self.steps[0]).and(landing)
    }
}

/// What a knight would attack from any of `from`.
#[inline(always)]
pub(crate) fn leaps(from: Bitboard) -> Bitboard {
    let east = (from.0 << 1) & NOT_A;
    let west = (from.0 >> 1) & NOT_H;
    let one = east | west;
    let two = ((east << 1) & NOT_A) | ((west >> 1) & NOT_H);
    Bitboard((one << 16) | (one >> 16) | (two << 8) | (two >> 8))
}

/// `from`, and what a king would attack from any of it.
#[inline(always)]
pub(crate) fn steps(from: Bitboard) -> Bitboard {
    let row = from.0 | ((from.0 << 1) & NOT_A) | ((from.0 >> 1) & NOT_H);
    Bitboard(row | (row << 8) | (row >> 8))
}
