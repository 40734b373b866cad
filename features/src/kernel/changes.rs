//! Lists the gates' inputs whose counts differ between two positions.

use super::{GATE_ROWS, Kernel};

/// The entries that plain code writes at once, whether or not they are there, since a loop's end
/// cannot be predicted.
const AT_ONCE: usize = 4;
/// Every square of two layers of maps could change, and a kernel writes past the end.
const ROOM: usize = 2 * GATE_ROWS;

/// Inputs, each with the change in its count.
#[derive(Debug, Clone)]
pub struct Changes {
    pub(super) inputs: Box<[u16; ROOM]>,
    pub(super) by: Box<[i16; ROOM]>,
    pub(super) len: usize,
}

impl Default for Changes {
    fn default() -> Self {
        Self { inputs: Box::new([0; ROOM]), by: Box::new([0; ROOM]), len: 0 }
    }
}

impl Changes {
    /// Empties the list, and returns what it held. A change of 0 may be added, to fill a pair.
    #[inline(always)]
    pub(crate) fn take_pairs(&mut self) -> (&[[u16; 2]], &[[i16; 2]]) {
        let len = std::mem::take(&mut self.len);
        (self.inputs[len], self.by[len]) = (0, 0);
        (self.inputs[..=len].as_chunks().0, self.by[..=len].as_chunks().0)
    }

    /// Adds an input and its change for each of `bits`.
    #[inline(always)]
    pub(crate) fn push_bits(&mut self, mut bits: u64, change: impl Fn(usize) -> (usize, i16)) {
        let mut len = self.len;
        self.len += bits.count_ones() as usize;
        loop {
            for place in len.min(ROOM - AT_ONCE)..len.min(ROOM - AT_ONCE) + AT_ONCE {
                let (input, by) = change(bits.trailing_zeros() as usize % 64);
                (self.inputs[place], self.by[place]) = (input as u16, by);
                bits &= bits.wrapping_sub(1);
            }
            len += AT_ONCE;
            if bits == 0 {
                return;
            }
        }
    }

    /// [`Kernel::list_squares`] in plain code.
    #[inline(always)]
    pub(super) fn push_squares(
        &mut self,
        kernel: impl Kernel,
        [old, new]: [&[u64]; 2],
        origin: impl Fn(usize) -> usize,
    ) {
        for board in differing_boards(kernel, old, new) {
            let (origin, now) = (origin(board), new[board]);
            let change = |square| (origin ^ square, (now >> square & 1) as i16 * 2 - 1);
            self.push_bits(old[board] ^ now, change);
        }
    }

    /// [`Kernel::list_counts`] in plain code.
    #[inline(always)]
    pub(super) fn push_counts(
        &mut self,
        kernel: impl Kernel,
        [old, new]: [&[i16]; 2],
        first: usize,
    ) {
        for (word, (old, new)) in old.as_chunks().0.iter().zip(new.as_chunks().0).enumerate() {
            let change = |bit: usize| (first + 64 * word + bit, new[bit] - old[bit]);
            self.push_bits(kernel.differing_counts(old, new), change);
        }
    }
}

/// The places at which two lists of at most 128 bitboards differ.
#[inline(always)]
pub(super) fn differing_boards(
    kernel: impl Kernel,
    old: &[u64],
    new: &[u64],
) -> impl Iterator<Item = usize> {
    let mut places = 0_u128;
    for (part, (old, new)) in old.as_chunks().0.iter().zip(new.as_chunks().0).enumerate() {
        places |= u128::from(kernel.differing_boards(old, new)) << (8 * part);
    }
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let place = (places != 0).then_some(places.trailing_zeros() as usize);
            places &= places.wrapping_sub(1);
            place
        },
    )
}
