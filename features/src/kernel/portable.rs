//! The kernel for any processor: a loop over the set bits.

use std::array::from_fn;

use super::{BLOCK, GATE_ROWS, GateSums, GateWeights, Kernel, Lanes, MapWeights};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Portable;

impl Kernel for Portable {
    type Sum = [i32; 2];
    type Lanes = [u64; 4];

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn call<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        call(work)
    }

    fn arrange(by_square: &[[i16; 2]; 64]) -> MapWeights {
        MapWeights(from_fn(|index| by_square[index / 2][index % 2]))
    }

    #[inline(always)]
    fn lanes(self, boards: [u64; 4]) -> Self::Lanes {
        boards
    }

    #[inline(always)]
    fn zero(self) -> Self::Sum {
        [0; 2]
    }

    #[inline(always)]
    fn add(self, sum: &mut Self::Sum, weights: &MapWeights, mut squares: u64) {
        while squares != 0 {
            let square = squares.trailing_zeros() as usize;
            sum[0] += i32::from(weights.0[2 * square]);
            sum[1] += i32::from(weights.0[2 * square + 1]);
            squares &= squares - 1;
        }
    }

    #[inline(always)]
    fn blend(self, sum: Self::Sum, opening: i16, ending: i16) -> i32 {
        sum[0] * i32::from(opening) + sum[1] * i32::from(ending)
    }

    #[inline(always)]
    fn add_rows(
        self,
        sums: &mut GateSums,
        rows: &[GateWeights; GATE_ROWS],
        inputs: &[[u16; 2]],
        times: &[[i16; 2]],
    ) {
        let mut lanes = [0; 2 * BLOCK];
        for (&input, &times) in inputs.as_flattened().iter().zip(times.as_flattened()) {
            for (lane, weight) in lanes.iter_mut().zip(rows[usize::from(input) % GATE_ROWS].0) {
                *lane += i32::from(weight) * i32::from(times);
            }
        }
        for unit in 0..BLOCK {
            sums.own[unit] += lanes[unit / 4 * 8 + unit % 4];
            sums.other[unit] += lanes[unit / 4 * 8 + unit % 4 + 4];
        }
    }
}

impl Lanes for [u64; 4] {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        from_fn(|lane| self[lane] & other[lane])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        from_fn(|lane| self[lane] | other[lane])
    }

    #[inline(always)]
    fn shift<const UP: bool>(self, by: Self) -> Self {
        from_fn(|lane| if UP { self[lane] << by[lane] } else { self[lane] >> by[lane] })
    }

    #[inline(always)]
    fn merged(self) -> Self {
        [self[0] | self[1] | self[2] | self[3]; 4]
    }

    #[inline(always)]
    fn to_array(self) -> [u64; 4] {
        self
    }
}
