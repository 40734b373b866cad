//! The two costly steps of a sparse network in 16-bit integers: updating an accumulator, and the
//! layer after it.

use super::{Kernel, Simd, Words, with_kernel};

/// The numbers in a [`Block`].
pub const BLOCK: usize = 32;

/// The number at which [`Words::clipped_square`] clips.
pub(crate) const ONE: i16 = 512;
/// Its square of that number: 16 times it, by 32 times it, over 2 to the 15th.
pub(crate) const SQUARED_ONE: i16 = 4096;

/// One cache line of 16-bit numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block(pub [i16; BLOCK]);

impl Block {
    /// All zeros.
    pub const ZERO: Self = Self([0; BLOCK]);

    /// The first of `numbers`, and zeros if they are too few.
    pub fn padded(numbers: &[i16]) -> Self {
        let count = numbers.len().min(BLOCK);
        let mut block = Self::ZERO;
        block.0[..count].copy_from_slice(&numbers[..count]);
        block
    }

    /// Adds number by number. Sums wrap.
    #[inline(always)]
    pub fn add_assign(&mut self, other: &Self) {
        *self = self.add(*other);
    }

    /// Likewise, takes away.
    #[inline(always)]
    pub(crate) fn sub_assign(&mut self, other: &Self) {
        *self = self.sub(*other);
    }

    /// The weights of a layer of 16 units on two inputs, as [`Simd::affine`] takes them. `weight`
    /// is given 0 or 1 for the input, and the unit.
    pub fn of_two_inputs(weight: impl Fn(usize, usize) -> i16) -> Self {
        Self(std::array::from_fn(|lane| weight(lane % 2, lane / 2)))
    }
}

/// The rows of a matrix to add to an accumulator, and those to take from it.
#[derive(Debug, Clone, Copy)]
pub struct RowChanges<'a> {
    /// The rows one after another, each as long as the accumulator.
    pub matrix: &'a [Block],
    /// Rows, by their numbers.
    pub added: &'a [u16],
    /// Likewise.
    pub removed: &'a [u16],
}

impl RowChanges<'_> {
    /// Makes `new` the changed `old`, or changes it in place if there is none. Sums wrap, so their
    /// order does not matter.
    #[inline(always)]
    pub(crate) fn apply<K: Kernel>(self, kernel: K, old: Option<&[Block]>, new: &mut [Block]) {
        let mut done = 0;
        while done < new.len() {
            done += match (new.len() - done).min(K::BLOCKS_IN_REGISTERS) {
                16.. => self.apply_to_tile::<K, 16>(kernel, old, new, done),
                12.. => self.apply_to_tile::<K, 12>(kernel, old, new, done),
                8.. => self.apply_to_tile::<K, 8>(kernel, old, new, done),
                4.. => self.apply_to_tile::<K, 4>(kernel, old, new, done),
                _ => self.apply_to_tile::<K, 1>(kernel, old, new, done),
            };
        }
    }

    /// Keeps the `N` blocks from `first` in registers while the rows pass. Returns `N`.
    #[inline(always)]
    fn apply_to_tile<K: Kernel, const N: usize>(
        self,
        kernel: K,
        old: Option<&[Block]>,
        new: &mut [Block],
        first: usize,
    ) -> usize {
        let tile = |row: u16| &self.matrix[usize::from(row) * new.len() + first..][..N];
        let start = &old.unwrap_or(new)[first..][..N];
        let mut sums = [kernel.words(&Block::ZERO); N];
        for index in 0..N {
            sums[index] = kernel.words(&start[index]);
        }
        for &row in self.added {
            let row = tile(row);
            for index in 0..N {
                sums[index] = sums[index].add(kernel.words(&row[index]));
            }
        }
        for &row in self.removed {
            let row = tile(row);
            for index in 0..N {
                sums[index] = sums[index].sub(kernel.words(&row[index]));
            }
        }
        let new = &mut new[first..][..N];
        for index in 0..N {
            new[index] = sums[index].to_block();
        }
        N
    }
}

/// The sums of a layer of 16 units. `weights` has a block for each two `inputs`, and most inputs
/// are zero, so only the others are visited.
#[inline(always)]
pub(crate) fn affine<K: Kernel>(kernel: K, inputs: &[Block], weights: &[Block]) -> [i32; 16] {
    let mut sums = kernel.words(&Block::ZERO);
    for (inputs, weights) in inputs.as_chunks::<4>().0.iter().zip(weights.as_chunks::<64>().0) {
        let mut active = 0;
        for (index, block) in inputs.iter().enumerate() {
            active |= u64::from(kernel.words(block).nonzero_pairs()) << (16 * index);
        }
        while active != 0 {
            let index = active.trailing_zeros() as usize % 64;
            let pair = inputs[index / 16].0.as_chunks().0[index % 16];
            sums = sums.add_products(kernel.words(&weights[index]), kernel.repeat(pair));
            active &= active - 1;
        }
    }
    sums.to_sums()
}

impl Simd {
    /// Changes `accumulator` in place.
    pub fn accumulate(self, accumulator: &mut [Block], changes: RowChanges<'_>) {
        with_kernel!(self, |kernel| kernel.enable(
            #[inline(always)]
            || changes.apply(kernel, None, accumulator)
        ));
    }

    /// The sums of a layer of 16 units. `inputs` are a multiple of four blocks, and `weights` has
    /// a block [for each two](Block::of_two_inputs) of their numbers.
    pub fn affine(self, inputs: &[Block], weights: &[Block]) -> [i32; 16] {
        with_kernel!(self, |kernel| kernel.enable(
            #[inline(always)]
            || affine(kernel, inputs, weights)
        ))
    }
}
