//! The gates' inputs in one position, and how they differ from those in another.

use shakmaty::{Bitboard, ByColor, Color};

use super::inputs::{FIRST_TALLY, MAPS, SLOTS, TALLIES, is_pooled, total_of};
use crate::kernel::Kernel;
use crate::layout::{Anchor, orientation};
use crate::placement::Placement;
use crate::sets::FeatureSet;
use crate::sink::{Sink, Source};

const BOARDS: usize = MAPS.next_multiple_of(8);
/// The changes that are listed before they are passed on.
const BATCH: usize = 256;
const AT_ONCE: usize = 4;

/// One side's counts.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Counts {
    /// The slots, and the totals of the pooled maps.
    tallies: [i16; TALLIES],
    /// By map, the squares that count at least once, and at least twice.
    boards: [[u64; BOARDS]; 2],
    /// By [`Anchor`], what turns a square into the square that names it.
    flips: [u8; 2],
}

/// Squares that count once more than [`Counts`] can hold. It takes three pieces of one kind.
#[derive(Debug)]
pub(crate) struct Overlap {
    side: Color,
    map: usize,
    squares: u64,
}

impl Counts {
    pub(crate) const NONE: Self =
        Self { tallies: [0; TALLIES], boards: [[0; BOARDS]; 2], flips: [0; 2] };

    /// Whether the two name their squares alike, without which they cannot be compared.
    #[inline(always)]
    pub(crate) fn faces_like(&self, other: &Self) -> bool {
        self.flips == other.flips
    }

    /// The totals of the maps that are read square by square.
    pub(crate) fn totals(&self) -> impl Iterator<Item = (u16, i16)> {
        let [once, twice] = &self.boards;
        (0..MAPS).filter(|&map| once[map] != 0).map(|map| {
            (total_of(map) as u16, (once[map].count_ones() + twice[map].count_ones()) as i16)
        })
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
        let [once, twice] = &mut counts.boards;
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

/// Hears of inputs, each with the change in its count. Their number is even; a change may be 0.
pub(crate) trait Listener {
    fn hear(&mut self, inputs: &[u16], changes: &[i16]);
}

/// Lists the inputs whose counts have changed.
#[derive(Debug)]
pub(crate) struct Changes {
    /// With [`AT_ONCE`] more places, a write needs no bounds check.
    inputs: [u16; BATCH + AT_ONCE],
    changes: [i16; BATCH + AT_ONCE],
}

impl Changes {
    pub(crate) const NONE: Self =
        Self { inputs: [0; BATCH + AT_ONCE], changes: [0; BATCH + AT_ONCE] };

    /// Tells `listener` what turns `old` into `new`. Unless `old` is [`Counts::NONE`], the two
    /// must [face alike](Counts::faces_like).
    #[inline(always)]
    pub(crate) fn between(
        &mut self,
        kernel: impl Kernel,
        anchors: Anchors,
        [old, new]: [&Counts; 2],
        listener: &mut impl Listener,
    ) {
        let mut len = 0;
        for (old_boards, new_boards) in old.boards.iter().zip(&new.boards) {
            let mut maps = 0;
            let parts = old_boards.as_chunks().0.iter().zip(new_boards.as_chunks().0);
            for (part, (old, new)) in parts.enumerate() {
                maps |= u64::from(kernel.differing_boards(old, new)) << (8 * part);
            }
            while maps != 0 {
                let map = maps.trailing_zeros() as usize;
                maps &= maps - 1;
                let (origin, now) = (new.origin(anchors, map), new_boards[map]);
                let change = |square| (origin ^ square, (now >> square & 1) as i16 * 2 - 1);
                len = self.list(len, old_boards[map] ^ now, change, listener);
            }
        }
        let words = old.tallies.as_chunks().0.iter().zip(new.tallies.as_chunks().0);
        for (word, (old, new)) in words.enumerate() {
            let change = |bit: usize| (FIRST_TALLY + 64 * word + bit, new[bit] - old[bit]);
            len = self.list(len, kernel.differing_counts(old, new), change, listener);
        }
        self.tell(len, listener);
    }

    /// Tells `listener` of the squares of `side` that `counts` could not hold.
    #[cold]
    pub(crate) fn overlaps(
        &mut self,
        anchors: Anchors,
        (side, counts): (Color, &Counts),
        overlaps: &[Overlap],
        listener: &mut impl Listener,
    ) {
        let mut len = 0;
        for overlap in overlaps.iter().filter(|overlap| overlap.side == side) {
            let origin = counts.origin(anchors, overlap.map);
            len = self.list(len, overlap.squares, |square| (origin ^ square, 1), listener);
        }
        self.tell(len, listener);
    }

    /// Adds a change for each of `bits` to a list of `len`, and returns the new length. It writes
    /// several at a time whether or not they are there, since a loop's end cannot be predicted.
    #[inline(always)]
    fn list(
        &mut self,
        mut len: usize,
        mut bits: u64,
        change: impl Fn(usize) -> (usize, i16),
        listener: &mut impl Listener,
    ) -> usize {
        if len >= BATCH - 64 {
            self.tell(std::mem::take(&mut len), listener);
        }
        let end = len + bits.count_ones() as usize;
        loop {
            for place in (0..AT_ONCE).map(|place| len % BATCH + place) {
                let (input, by) = change(bits.trailing_zeros() as usize % 64);
                (self.inputs[place], self.changes[place]) = (input as u16, by);
                bits &= bits.wrapping_sub(1);
            }
            len += AT_ONCE;
            if bits == 0 {
                return end;
            }
        }
    }

    #[inline(always)]
    fn tell(&mut self, len: usize, listener: &mut impl Listener) {
        self.changes[len] = 0;
        let even = len.next_multiple_of(2);
        listener.hear(&self.inputs[..even], &self.changes[..even]);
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
        let mut changes = Changes::NONE;
        for side in Color::ALL {
            let (counts, mut row) =
                (&counts[side], (&mut self.inputs[side], &mut self.counts[side]));
            row.0.clear();
            row.1.clear();
            changes.between(kernel, anchors, [&Counts::NONE, counts], &mut row);
            for (input, count) in counts.totals() {
                row.hear(&[input], &[count]);
            }
            if !overlaps.is_empty() {
                changes.overlaps(anchors, (side, counts), overlaps, &mut row);
            }
            for overlap in overlaps.iter().filter(|overlap| overlap.side == side) {
                row.hear(&[total_of(overlap.map) as u16], &[overlap.squares.count_ones() as i16]);
            }
        }
    }
}

impl Listener for (&mut Vec<u16>, &mut Vec<i16>) {
    #[inline(always)]
    fn hear(&mut self, inputs: &[u16], changes: &[i16]) {
        self.0.extend_from_slice(inputs);
        self.1.extend_from_slice(changes);
    }
}
