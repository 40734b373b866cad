//! A position as a sparse row of counts.

use shakmaty::{Bitboard, ByColor, Chess, Color, Position, Square};

use crate::attack_maps::OPENING;
use crate::layout::{Anchor, Layout};
use crate::sets::FeatureSet;
use crate::sink::{Sink, Source};

/// The counts of a position, White's minus Black's. Reuse one row for many positions.
///
/// With two phases, the position's value is the sum over the entries of
/// `count * (phase * opening weight + (1 - phase) * ending weight)`.
#[derive(Debug, Clone, Default)]
pub struct Row {
    /// As [`phase`](crate::phase).
    pub phase: f64,
    /// Each term whose count is not zero, with that count, in order.
    pub entries: Vec<(u16, i16)>,
    /// All zero between positions.
    dense: Vec<i16>,
}

impl FeatureSet {
    /// Makes `row` the counts of `position`.
    pub fn row(self, position: &Chess, row: &mut Row) {
        self.signed_row(position, ByColor { white: 1, black: -1 }, row);
    }

    /// Makes `row` the counts of one side alone.
    pub fn side_row(self, position: &Chess, side: Color, row: &mut Row) {
        self.signed_row(position, ByColor::new_with(|color| i16::from(color == side)), row);
    }

    #[inline(always)]
    fn signed_row(self, position: &Chess, signs: ByColor<i16>, row: &mut Row) {
        /// Terms are scanned this many at a time, since most runs of them are all zero.
        const RUN: usize = 16;

        let layout = self.layout();
        row.dense.resize(layout.terms.len().next_multiple_of(RUN), 0);
        let mut counter = Counter { layout, signs, kings: kings(position), dense: &mut row.dense };
        row.phase = f64::from(self.walk_position(position, &mut counter)) / f64::from(OPENING);

        row.entries.clear();
        for (index, run) in row.dense.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
            let mut present = (0..RUN).fold(0_u16, |bits, i| bits | u16::from(run[i] != 0) << i);
            while present != 0 {
                let i = present.trailing_zeros() as usize;
                row.entries.push(((index * RUN + i) as u16, run[i]));
                present &= present - 1;
            }
            *run = [0; RUN];
        }
    }
}

pub(crate) fn kings(position: &Chess) -> ByColor<Square> {
    ByColor::new_with(|side| position.board().king_of(side).unwrap_or(Square::A1))
}

impl Anchor {
    /// The side whose king this is, for a map that `side` earns.
    #[inline(always)]
    pub(crate) fn owner(self, side: Color) -> Color {
        if self == Self::OwnKing { side } else { !side }
    }
}

struct Counter<'a> {
    layout: &'a Layout,
    signs: ByColor<i16>,
    kings: ByColor<Square>,
    dense: &'a mut [i16],
}

impl Sink for Counter<'_> {
    #[inline(never)]
    fn map(&mut self, side: Color, map: usize, _: Source, squares: Bitboard) {
        let map = self.layout.maps[map];
        let sign = *self.signs.get(side);
        let king = *self.kings.get(map.anchor.owner(side));
        for target in squares {
            map.for_each_term(side, king, target, |term, count| self.dense[term] += sign * count);
        }
    }

    #[inline]
    fn count(&mut self, side: Color, slot: usize, _: Source, squares: Bitboard) {
        self.times(side, slot, squares, squares.count() as i32);
    }

    #[inline]
    fn times(&mut self, side: Color, slot: usize, _: Bitboard, times: i32) {
        if let Some(term) = self.layout.slots[slot] {
            self.dense[term] += self.signs.get(side) * times as i16;
        }
    }
}
