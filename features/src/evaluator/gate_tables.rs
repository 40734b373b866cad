//! Gates in integers. Their sums are brought up to date from an earlier position's.
//!
//! The weights are integers already, and [`Gates::new`] has bounded each sum, so the activations
//! are exact. Only the outputs are rounded.

use std::cell::Cell;

use shakmaty::{Bitboard, ByColor, Color};

use crate::gates::Gates;
use crate::gates::counts::{Anchors, Counter, Counts, Overlap};
use crate::gates::inputs::{FIRST_TALLY, INPUTS, is_pooled, total_of};
use crate::kernel::{BLOCK, Changes, GATE_ROWS, GateSums, GateWeights, Kernel};
use crate::placement::Placement;

const MAX_BLOCKS: usize = Gates::MAX_UNITS / BLOCK;
/// The largest output becomes this. With activations below 2^31 and 2^7 units, a sum of their
/// products stays below 2^63.
const OUTPUT_SCALE: f64 = (1 << 24) as f64;
/// The plies of a search that a [`Trail`] tells apart.
const PLIES: usize = 16;

const NO_COUNTS: ByColor<Counts> = ByColor { white: Counts::NONE, black: Counts::NONE };

const _: () = assert!(INPUTS <= GATE_ROWS);

#[derive(Debug)]
pub(super) struct GateTables {
    anchors: Anchors,
    blocks: Vec<Block>,
    centipawns_per_output_unit: f64,
}

/// [`BLOCK`] units.
#[derive(Debug)]
struct Block {
    /// By input. A square's weight includes that of its map's total.
    weights: Box<[GateWeights; GATE_ROWS]>,
    /// In the opening, and in the ending.
    outputs: [[i32; BLOCK]; 2],
}

/// The positions that a search has lately scored, one for each ply. A position differs little from
/// its parent, so only the inputs that have changed are summed. The scores are the same whatever
/// it holds.
#[derive(Debug)]
pub struct Trail {
    boards: [ByColor<Bitboard>; PLIES],
    /// By ply, its place in `counts` and `sums`. Positions change places, and are never copied.
    places: [usize; PLIES],
    /// The place of the position in hand.
    spare: usize,
    counts: Vec<ByColor<Counts>>,
    /// By place, then by side, then by block.
    sums: Vec<GateSums>,
    /// The ply that was scored last.
    latest: usize,
    overlaps: Vec<Overlap>,
    changes: Changes,
}

impl GateTables {
    pub(super) fn new(gates: &Gates) -> Self {
        let outputs = gates.outputs();
        let largest = outputs.as_flattened().iter().fold(1e-9_f64, |most, v| most.max(v.abs()));
        let scale = OUTPUT_SCALE / largest;
        let weight = |input: usize, reader: usize, unit: usize| {
            let of = |input| gates.weights_of(input)[reader].get(unit).copied().unwrap_or(0);
            let has_total = input < FIRST_TALLY && !is_pooled(input / 64);
            of(input) + if has_total { of(total_of(input / 64)) } else { 0 }
        };
        let block = |first: usize| {
            let mut weights = vec![GateWeights::new(|_, _| 0); GATE_ROWS];
            for (input, row) in weights[..INPUTS].iter_mut().enumerate() {
                *row = GateWeights::new(|reader, unit| weight(input, reader, first + unit));
            }
            let output = |phase: usize, unit: usize| {
                outputs.get(first + unit).map_or(0, |worth| (worth[phase] * scale).round() as i32)
            };
            Block {
                weights: weights.try_into().unwrap_or_else(|_| unreachable!("it has GATE_ROWS")),
                outputs: [0, 1].map(|phase| std::array::from_fn(|unit| output(phase, unit))),
            }
        };
        let blocks = (0..outputs.len()).step_by(BLOCK).map(block).collect();
        Self { anchors: Anchors::new(), blocks, centipawns_per_output_unit: 1.0 / scale }
    }

    /// The context in the opening and in the ending, once the trail's
    /// [counter](Trail::counter) has heard the walk.
    #[inline(always)]
    pub(super) fn context(
        &self,
        kernel: impl Kernel,
        trail: &mut Trail,
        placement: &Placement,
        ply: usize,
    ) -> [f64; 2] {
        let (from, to) = trail.advance(placement, ply);
        let Trail { counts, sums, overlaps, changes, .. } = trail;
        let blocks = self.blocks.len();
        for index in 0..2 * blocks {
            sums[2 * blocks * to + index] = sums[2 * blocks * from + index];
        }
        let sums = &mut sums[2 * blocks * to..][..2 * blocks];
        for (side, sums) in Color::ALL.into_iter().zip(sums.chunks_exact_mut(blocks)) {
            let (mut old, new) = (&counts[from][side], &counts[to][side]);
            if !old.faces_like(new) {
                old = &Counts::NONE;
                sums.fill(GateSums::ZERO);
            }
            new.list_changes(kernel, self.anchors, old, changes);
            self.add(kernel, changes, sums);
        }
        if overlaps.is_empty() {
            return self.output(sums);
        }
        let mut all = [GateSums::ZERO; 2 * MAX_BLOCKS];
        let all = &mut all[..2 * blocks];
        all.copy_from_slice(sums);
        for overlap in overlaps {
            overlap.list(self.anchors, &counts[to], changes);
            self.add(kernel, changes, &mut all[overlap.side.fold_wb(0, blocks)..]);
        }
        self.output(all)
    }

    /// Empties `changes` into one side's `sums`.
    #[inline(always)]
    fn add(&self, kernel: impl Kernel, changes: &mut Changes, sums: &mut [GateSums]) {
        let (inputs, by) = changes.take_pairs();
        for (block, sums) in self.blocks.iter().zip(sums) {
            kernel.add_rows(sums, &block.weights, inputs, by);
        }
    }

    #[inline(always)]
    fn output(&self, sums: &[GateSums]) -> [f64; 2] {
        let (white, black) = sums.split_at(self.blocks.len());
        let (mut opening, mut ending) = (0, 0);
        for ((block, white), black) in self.blocks.iter().zip(white).zip(black) {
            for unit in 0..BLOCK {
                let lead = (white.own[unit] + black.other[unit]).max(0)
                    - (black.own[unit] + white.other[unit]).max(0);
                opening += i64::from(lead) * i64::from(block.outputs[0][unit]);
                ending += i64::from(lead) * i64::from(block.outputs[1][unit]);
            }
        }
        let unit = self.centipawns_per_output_unit;
        [opening as f64 * unit, ending as f64 * unit]
    }
}

impl Trail {
    /// For a search with `tables`.
    pub(super) fn new(tables: Option<&GateTables>) -> Self {
        Self::with_plies(tables, PLIES, Changes::default())
    }

    /// Gives `work` a trail for one position.
    #[inline(always)]
    pub(super) fn single<R>(tables: Option<&GateTables>, work: impl FnOnce(&mut Self) -> R) -> R {
        // A new list is 32 kB to clear, which is too much for each score.
        thread_local!(static CHANGES: Cell<Option<Changes>> = const { Cell::new(None) });
        let mut trail = Self::with_plies(tables, 1, CHANGES.take().unwrap_or_default());
        let result = work(&mut trail);
        CHANGES.set(Some(trail.changes));
        result
    }

    /// `plies` is a power of two.
    fn with_plies(tables: Option<&GateTables>, plies: usize, changes: Changes) -> Self {
        let (places, blocks) = tables.map_or((0, 0), |tables| (plies + 1, tables.blocks.len()));
        Self {
            boards: [ByColor::default(); PLIES],
            places: std::array::from_fn(|ply| ply),
            spare: plies,
            counts: vec![NO_COUNTS; places],
            sums: vec![GateSums::ZERO; 2 * blocks * places],
            latest: 0,
            overlaps: Vec::new(),
            changes,
        }
    }

    /// Where the walk of the next position goes.
    #[inline(always)]
    pub(super) fn counter(&mut self, placement: &Placement) -> Counter<'_> {
        self.overlaps.clear();
        self.counts[self.spare] = NO_COUNTS;
        Counter::new(placement, &mut self.counts[self.spare], &mut self.overlaps)
    }

    /// Makes the position in hand that of `ply`. Returns the place to start from, which is its
    /// parent's unless the position scored last is more like it, and its own.
    #[inline(always)]
    fn advance(&mut self, placement: &Placement, ply: usize) -> (usize, usize) {
        let wrap = |ply: usize| ply & (self.counts.len() - 2) & (PLIES - 1);
        let (parent, ply) = (wrap(ply + PLIES - 1), wrap(ply));
        let distance = |ply: usize| {
            let (old, new) = (self.boards[ply], placement.by_color);
            (old.white ^ new.white).count() + (old.black ^ new.black).count()
        };
        let nearest = if distance(parent) <= distance(self.latest) { parent } else { self.latest };
        let places = (self.places[nearest], self.spare);
        std::mem::swap(&mut self.places[ply], &mut self.spare);
        (self.boards[ply], self.latest) = (placement.by_color, ply);
        places
    }
}
