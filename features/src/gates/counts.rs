//! The gates' inputs in one position, and how they differ from those in another.

use shakmaty::{Bitboard, ByColor, Color};

use super::inputs::{FIRST_TALLY, MAPS, SLOTS, TALLIES, is_pooled, total_of};
use crate::kernel::{Changes, Kernel};
use crate::layout::{Anchor, orientation};
use crate::placement::Placement;
use crate::sets::FeatureSet;
use crate::sink::{Sink, Source};

const BOARDS: usize = MAPS.next_multiple_of(8);

/// One side's counts.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Counts {
    /// The slots, and the totals of the pooled maps.
    tallies: [i16; TALLIES],
    /// By map, the squares that count at least once, and then those that count at least twice.
    boards: [u64; 2 * BOARDS],
    /// By [`Anchor`], what turns a square into the square that names it.
    flips: [u8; 2],
}

/// Squares that count once more than [`Counts`] can hold. It takes three pieces of one kind.
#[derive(Debug)]
pub(crate) struct Overlap {
    pub(crate) side: Color,
    map: usize,
    squares: u64,
}

impl Overlap {
    /// Lists its squares, as the `counts` of the same position name them.
    #[cold]
    pub(crate) fn list(&self, anchors: Anchors, counts: &ByColor<Counts>, changes: &mut Changes) {
        let origin = counts[self.side].origin(anchors, self.map);
        changes.push_bits(self.squares, |square| (origin ^ square, 1));
    }
}

impl Counts {
    pub(crate) const NONE: Self =
        Self { tallies: [0; TALLIES], boards: [0; 2 * BOARDS], flips: [0; 2] };

    /// Whether the two name their squares alike, without which they cannot be compared.
    #[inline(always)]
    pub(crate) fn faces_like(&self, other: &Self) -> bool {
        self.flips == other.flips
    }

    /// Lists what turns `old` into these. Unless `old` is [`Counts::NONE`], the two must
    /// [face alike](Self::faces_like).
    #[inline(always)]
    pub(crate) fn list_changes(
        &self,
        kernel: impl Kernel,
        anchors: Anchors,
        old: &Self,
        changes: &mut Changes,
    ) {
        let origin = |board: usize| self.origin(anchors, board.min(board.wrapping_sub(BOARDS)));
        kernel.list_counts(changes, [&old.tallies, &self.tallies], FIRST_TALLY);
        kernel.list_squares(changes, [&old.boards, &self.boards], origin);
    }

    /// The maps that are read square by square, with their totals.
    fn totals(&self) -> impl Iterator<Item = (usize, u32)> {
        let (once, twice) = self.boards.split_at(BOARDS);
        let earned = (0..MAPS).filter(|&map| once[map] != 0);
        earned.map(|map| (map, once[map].count_ones() + twice[map].count_ones()))
    }

    /// The input of `map`'s square a1. That of any other square is this, exclusive-or the square.
    #[inline(always)]
    fn origin(&self, anchors: Anchors, map: usize) -> usize {
        64 * map + usize::from(self.flips[(anchors.0 >> map) as usize & 1])
    }
}

/// A bit for each map, set if it is anchored on the side's own king.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Anchors(u64);

impl Anchors {
    pub(crate) fn new() -> Self {
        let maps = FeatureSet::Reach.layout().maps.iter().rev();
        Self(maps.fold(0, |bits, map| 2 * bits + u64::from(map.anchor == Anchor::OwnKing)))
    }
}

/// Fills [`Counts`] from a walk of `reach`.
pub(crate) struct Counter<'a> {
    counts: &'a mut ByColor<Counts>,
    overlaps: &'a mut Vec<Overlap>,
}

impl<'a> Counter<'a> {
    /// `counts` must be [`Counts::NONE`].
    #[inline(always)]
    pub(crate) fn new(
        placement: &Placement,
        counts: &'a mut ByColor<Counts>,
        overlaps: &'a mut Vec<Overlap>,
    ) -> Self {
        let flips = |side: Color| {
            [orientation(side, placement.king(!side)), orientation(side, placement.king(side))]
        };
        (counts.white.flips, counts.black.flips) = (flips(Color::White), flips(Color::Black));
        Self { counts, overlaps }
    }

    /// White's lead in each tally times its weight, summed for each of two lists of weights.
    #[inline(always)]
    pub(crate) fn weigh_tallies(&self, weights: &[[i32; TALLIES]; 2]) -> [i32; 2] {
        let (ByColor { white, black }, mut sums) = (&*self.counts, [0_i32; 2]);
        let leads = white.tallies.iter().zip(&black.tallies).map(|(white, black)| white - black);
        for (lead, (first, second)) in leads.zip(weights[0].iter().zip(&weights[1])) {
            sums[0] = sums[0].wrapping_add(i32::from(lead) * first);
            sums[1] = sums[1].wrapping_add(i32::from(lead) * second);
        }
        sums
    }
}

impl Sink for Counter<'_> {
    #[inline(always)]
    fn map(&mut self, side: Color, map: usize, source: Source, squares: Bitboard) {
        let counts = self.counts.get_mut(side);
        let (once, twice) = counts.boards.split_at_mut(BOARDS);
        if is_pooled(map) {
            counts.tallies[SLOTS + map] += squares.count() as i16;
        } else if let Source::Piece(_) = source {
            let again = once[map] & squares.0;
            if twice[map] & again != 0 {
                self.overlaps.push(Overlap { side, map, squares: twice[map] & again });
            }
            once[map] |= squares.0;
            twice[map] |= again;
        } else {
            debug_assert_eq!(once[map], 0, "only a single piece's map is earned twice");
            once[map] = squares.0;
        }
    }

    #[inline(always)]
    fn count(&mut self, side: Color, slot: usize, _: Source, squares: Bitboard) {
        self.times(side, slot, squares, squares.count() as i32);
    }

    #[inline(always)]
    fn times(&mut self, side: Color, slot: usize, _: Bitboard, times: i32) {
        self.counts.get_mut(side).tallies[slot] += times as i16;
    }
}

/// Each side's inputs, with their counts, for a trainer. An input may be listed more than once,
/// and its counts then add up. Reuse one row for many positions.
#[derive(Debug, Clone, Default)]
pub struct GateRow {
    /// As [`phase`](crate::phase).
    pub phase: f32,
    /// The inputs, as [`Gates::input_names`](super::Gates::input_names) numbers them.
    pub inputs: ByColor<Vec<u16>>,
    /// Their counts.
    pub counts: ByColor<Vec<i16>>,
    changes: Changes,
}

impl GateRow {
    #[inline(always)]
    pub(crate) fn fill(
        &mut self,
        kernel: impl Kernel,
        anchors: Anchors,
        counts: &ByColor<Counts>,
        overlaps: &[Overlap],
    ) {
        for side in Color::ALL {
            let (inputs, times) = (&mut self.inputs[side], &mut self.counts[side]);
            inputs.clear();
            times.clear();
            let mut keep = |changes: &mut Changes| {
                let pairs = changes.take_pairs();
                inputs.extend_from_slice(pairs.0.as_flattened());
                times.extend_from_slice(pairs.1.as_flattened());
            };
            counts[side].list_changes(kernel, anchors, &Counts::NONE, &mut self.changes);
            keep(&mut self.changes);
            let overlaps = overlaps.iter().filter(|overlap| overlap.side == side);
            for overlap in overlaps.clone() {
                overlap.list(anchors, counts, &mut self.changes);
                keep(&mut self.changes);
            }
            let more = overlaps.map(|overlap| (overlap.map, overlap.squares.count_ones()));
            for (map, total) in counts[side].totals().chain(more) {
                inputs.push(total_of(map) as u16);
                times.push(total as i16);
            }
        }
    }
}
