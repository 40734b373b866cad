//! Scores a position in 16-bit integers, by updating the accumulators of one that was scored before.

use std::fmt;

use super::Network;
use super::inputs::View;
use super::overflow::MaterialLimit;
use super::planes::{Boards, Digits, Planes, RowList, views};
use super::rows::{ROWS, sum_rows};
use crate::huge_pages::ask_for_huge_pages;
use crate::kernel::layers::{BLOCK, Block, RowChanges, SQUARED_ONE};
use crate::kernel::{Kernel, Words};
use crate::placement::Placement;

/// The positions that a stack remembers. Deeper plies share their places with shallower ones.
const PLIES: usize = 64;
/// A sum of the output layer is in this many parts of a centipawn.
const CENTIPAWN: i64 = SQUARED_ONE as i64 * Network::OUTPUT_SCALE as i64;

/// A network as rows. Its units are filled up to whole blocks with units that do nothing.
pub(crate) struct Compiled {
    /// The length of an accumulator.
    blocks: usize,
    rows: Vec<Block>,
    /// By bucket, then the mover's units and the other side's.
    outputs: Vec<Block>,
    limit: MaterialLimit,
}

impl fmt::Debug for Compiled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Compiled").field("blocks", &self.blocks).finish_non_exhaustive()
    }
}

/// What one search remembers of the positions that it has scored, by their ply. Any of them gives
/// the same score, so nothing need be undone.
#[derive(Debug)]
pub struct AccumulatorStack {
    /// One more than the plies: the new position is made in the spare one.
    entries: Vec<Entry>,
    /// Each entry's accumulators, White's and then Black's.
    accumulators: Vec<Block>,
    /// Each ply's entry.
    places: [u8; PLIES],
    spare: u8,
    added: RowList,
    removed: RowList,
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    planes: Planes,
    views: [View; 2],
}

impl AccumulatorStack {
    /// Outside a search it has one ply, and each position is updated from the one before it.
    pub(crate) fn new(network: Option<&Compiled>, is_for_search: bool) -> Self {
        let plies = if is_for_search { PLIES } else { 1 };
        let (entries, blocks) = network.map_or((0, 0), |network| (plies + 1, network.blocks));
        Self {
            entries: vec![Entry { planes: Planes::EMPTY, views: [View::PLAIN; 2] }; entries],
            accumulators: vec![Block::ZERO; entries * 2 * blocks],
            places: std::array::from_fn(|ply| (ply % plies) as u8),
            spare: plies as u8,
            added: RowList::EMPTY,
            removed: RowList::EMPTY,
        }
    }

    /// The entry of this ply or of one of the two before it, whichever is most like `digits`.
    #[inline(always)]
    fn nearest(&self, digits: &Digits, ply: usize) -> usize {
        let mut least = u32::MAX;
        for back in 0..3 {
            let place = self.places[(ply + PLIES - back) % PLIES];
            let differences = self.entries[usize::from(place)].planes.digits.differences(digits);
            least = least.min(differences.count_ones() << 8 | u32::from(place));
        }
        least as usize % 256
    }
}

impl Compiled {
    pub(super) fn new(network: &Network) -> Self {
        let blocks = network.units.div_ceil(BLOCK);
        let mut rows = Vec::with_capacity(ROWS * blocks);
        ask_for_huge_pages(&mut rows);
        rows.resize(ROWS * blocks, Block::ZERO);
        for block in 0..blocks {
            sum_rows(
                |input| Block::padded(&network.weights_of(input)[block * BLOCK..]),
                |row, sum| rows[row * blocks + block] = sum,
            );
        }
        let outputs = network.output_weights.chunks(network.units);
        let outputs = outputs.flat_map(|weights| weights.chunks(BLOCK).map(Block::padded));
        Self { blocks, rows, outputs: outputs.collect(), limit: MaterialLimit::of(network) }
    }

    /// The score in centipawns from White's side, unless the sums could leave 16 bits.
    #[inline(always)]
    pub(crate) fn score<K: Kernel>(
        &self,
        kernel: K,
        placement: &Placement,
        stack: &mut AccumulatorStack,
        ply: usize,
    ) -> Option<i32> {
        if !self.limit.admits(placement) {
            return None;
        }
        let place = self.update(kernel, placement, stack, ply);
        let accumulators = &stack.accumulators[place * 2 * self.blocks..][..2 * self.blocks];
        let bucket = Network::bucket(placement.occupied().count());
        let mut sums = kernel.words(&Block::ZERO);
        for side in 0..2 {
            let turn = side ^ usize::from(placement.turn.is_black());
            let outputs = &self.outputs[(2 * bucket + turn) * self.blocks..][..self.blocks];
            for (units, outputs) in accumulators[side * self.blocks..].iter().zip(outputs) {
                let activations = kernel.words(units).clipped_square();
                sums = sums.add_products(activations, kernel.words(outputs));
            }
        }
        let total: i64 = sums.to_sums().iter().map(|&sum| i64::from(sum)).sum();
        let for_mover = ((total + CENTIPAWN / 2).div_euclid(CENTIPAWN)) as i32;
        Some(placement.turn.fold_wb(for_mover, -for_mover))
    }

    /// Makes `placement` the entry of `ply`, and returns that entry's place.
    #[inline(always)]
    fn update<K: Kernel>(
        &self,
        kernel: K,
        placement: &Placement,
        stack: &mut AccumulatorStack,
        ply: usize,
    ) -> usize {
        let digits = Digits::new(placement);
        let from = stack.nearest(&digits, ply);
        let to = usize::from(stack.spare);
        let AccumulatorStack { entries, accumulators, places, spare, added, removed } = stack;
        std::mem::swap(&mut places[ply % PLIES], spare);
        let [old, new] = entries.get_disjoint_mut([from, to]).expect("no ply has the spare entry");
        let length = 2 * self.blocks;
        let [old_sums, new_sums] = accumulators
            .get_disjoint_mut([from * length..(from + 1) * length, to * length..(to + 1) * length])
            .expect("each entry has its own accumulators");

        new.planes.update(kernel, placement, digits);
        new.views = views(placement);
        let unchanged = !old.planes.digits.differences(&digits);
        let mut gained: Boards = [0; 64];
        let mut lost: Boards = [0; 64];
        for board in 0..64 {
            let before = old.planes.boards[board];
            let after = new.planes.boards[board];
            let kept = before & after & unchanged;
            gained[board] = after ^ kept;
            lost[board] = before ^ kept;
        }
        added.fill(kernel, &mut gained, &new.planes.pieces, new.views);
        removed.fill(kernel, &mut lost, &old.planes.pieces, new.views);
        for side in 0..2 {
            let changes = RowChanges {
                matrix: &self.rows,
                added: added.seen_by(side),
                removed: removed.seen_by(side),
            };
            let units = side * self.blocks..(side + 1) * self.blocks;
            changes.apply(kernel, Some(&old_sums[units.clone()]), &mut new_sums[units]);
        }
        // An empty board looks the same in every view.
        if old.views != new.views && old.planes.boards != Planes::EMPTY.boards {
            kernel.enable(
                #[inline(always)]
                || self.refresh(kernel, old.views, new, new_sums, added),
            );
        }
        to
    }

    /// Sums anew the accumulator of each side whose king has changed wings.
    #[inline(always)]
    fn refresh<K: Kernel>(
        &self,
        kernel: K,
        old_views: [View; 2],
        new: &Entry,
        accumulators: &mut [Block],
        list: &mut RowList,
    ) {
        list.fill(kernel, &mut new.planes.boards.clone(), &new.planes.pieces, new.views);
        for (side, sums) in accumulators.chunks_exact_mut(self.blocks).enumerate() {
            if old_views[side] != new.views[side] {
                sums.fill(Block::ZERO);
                let changes =
                    RowChanges { matrix: &self.rows, added: list.seen_by(side), removed: &[] };
                changes.apply(kernel, None, sums);
            }
        }
    }
}
