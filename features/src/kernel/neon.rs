//! The NEON kernel. Every 64-bit Arm processor has NEON, so nothing is detected or enabled.
//!
//! A bitboard is copied into both halves of a vector, and each 16-bit lane tests one bit of its
//! quarter of the board. The weights are stored in the order that this reads them.

#![allow(unsafe_code)]

use std::arch::aarch64::{
    int16x8_t, uint64x2_t, vaddq_s16, vaddq_s32, vaddvq_s32, vandq_s16, vandq_u64, vcombine_u16,
    vdup_n_u16, vdupq_n_s16, vdupq_n_s32, vdupq_n_u64, vextq_u64, vget_low_s16, vld1q_s16,
    vmaxq_s16, vminq_s16, vmlal_high_n_s16, vmlal_n_s16, vmull_high_s16, vmull_s16, vnegq_s64,
    vorrq_u64, vpaddq_s32, vqrdmulhq_s16, vreinterpretq_s16_s32, vreinterpretq_s16_u16,
    vreinterpretq_s32_s16, vreinterpretq_s64_u64, vreinterpretq_u16_u64, vshlq_n_s16, vshlq_u64,
    vsubq_s16, vtstq_u16,
};
use std::array::from_fn;
use std::mem::transmute;

use super::layers::ONE;
use super::{Block, Kernel, Lanes, MapWeights, Portable, Words};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Neon;

impl Kernel for Neon {
    /// Eight vectors for the opening, then eight for the ending.
    type Sum = [int16x8_t; 16];
    type Lanes = Vectors;
    type Words = Quarters;

    const SUMS_AFTERWARDS: bool = true;

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        Portable.enable(work)
    }

    fn arrange(by_square: &[[i16; 2]; 64]) -> MapWeights {
        MapWeights(from_fn(|index| {
            let phase = index / 64;
            let bit = index % 64 / 4;
            let quarter = index % 4;
            by_square[16 * quarter + bit][phase]
        }))
    }

    #[inline(always)]
    fn lanes(self, boards: [u64; 4]) -> Vectors {
        // SAFETY: any 256 bits are two valid vectors.
        Vectors(unsafe { transmute::<[u64; 4], [uint64x2_t; 2]>(boards) })
    }

    #[inline(always)]
    fn zero(self) -> Self::Sum {
        // SAFETY: the target has NEON.
        [unsafe { vdupq_n_s16(0) }; 16]
    }

    #[inline(always)]
    fn add(self, sum: &mut Self::Sum, weights: &MapWeights, squares: u64) {
        let vectors = weights.0.as_chunks::<8>().0;
        // SAFETY: the target has NEON, and each load is of eight weights.
        unsafe {
            let board = vreinterpretq_u16_u64(vdupq_n_u64(squares));
            for part in 0..8 {
                let bits = vcombine_u16(vdup_n_u16(1 << (2 * part)), vdup_n_u16(2 << (2 * part)));
                let chosen = vreinterpretq_s16_u16(vtstq_u16(board, bits));
                for index in [part, part + 8] {
                    let kept = vandq_s16(vld1q_s16(vectors[index].as_ptr()), chosen);
                    sum[index] = vaddq_s16(sum[index], kept);
                }
            }
        }
    }

    #[inline(always)]
    fn blend(self, sum: Self::Sum, opening: i16, ending: i16) -> i32 {
        // SAFETY: the target has NEON.
        unsafe {
            let mut total = vdupq_n_s32(0);
            for (index, lanes) in sum.into_iter().enumerate() {
                let share = if index < 8 { opening } else { ending };
                total = vmlal_n_s16(total, vget_low_s16(lanes), share);
                total = vmlal_high_n_s16(total, lanes, share);
            }
            vaddvq_s32(total)
        }
    }

    #[inline(always)]
    fn words(self, block: &Block) -> Quarters {
        // SAFETY: any 512 bits are four valid vectors.
        Quarters(unsafe { transmute::<Block, [int16x8_t; 4]>(*block) })
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Quarters {
        self.words(&Portable.repeat(pair))
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Vectors([uint64x2_t; 2]);

impl Lanes for Vectors {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self([0, 1].map(|half| unsafe { vandq_u64(self.0[half], other.0[half]) }))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self([0, 1].map(|half| unsafe { vorrq_u64(self.0[half], other.0[half]) }))
    }

    #[inline(always)]
    fn shift<const UP: bool>(self, by: Self) -> Self {
        // SAFETY: the target has NEON.
        Self([0, 1].map(|half| unsafe {
            let by = vreinterpretq_s64_u64(by.0[half]);
            vshlq_u64(self.0[half], if UP { by } else { vnegq_s64(by) })
        }))
    }

    #[inline(always)]
    fn merged(self) -> Self {
        // SAFETY: the target has NEON.
        unsafe {
            let pairs = vorrq_u64(self.0[0], self.0[1]);
            Self([vorrq_u64(pairs, vextq_u64::<1>(pairs, pairs)); 2])
        }
    }

    #[inline(always)]
    fn to_array(self) -> [u64; 4] {
        // SAFETY: any 256 bits are four valid integers.
        unsafe { transmute::<[uint64x2_t; 2], [u64; 4]>(self.0) }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Quarters([int16x8_t; 4]);

impl Words for Quarters {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(from_fn(|part| unsafe { vaddq_s16(self.0[part], other.0[part]) }))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(from_fn(|part| unsafe { vsubq_s16(self.0[part], other.0[part]) }))
    }

    #[inline(always)]
    fn clipped_square(self) -> Self {
        // SAFETY: the target has NEON.
        Self(from_fn(|part| unsafe {
            let clipped = vminq_s16(vmaxq_s16(self.0[part], vdupq_n_s16(0)), vdupq_n_s16(ONE));
            vqrdmulhq_s16(vshlq_n_s16::<4>(clipped), vshlq_n_s16::<5>(clipped))
        }))
    }

    #[inline(always)]
    fn add_products(self, Self(a): Self, Self(b): Self) -> Self {
        // SAFETY: the target has NEON.
        Self(from_fn(|part| unsafe {
            let low = vmull_s16(vget_low_s16(a[part]), vget_low_s16(b[part]));
            let pairs = vpaddq_s32(low, vmull_high_s16(a[part], b[part]));
            vreinterpretq_s16_s32(vaddq_s32(vreinterpretq_s32_s16(self.0[part]), pairs))
        }))
    }

    #[inline(always)]
    fn nonzero_pairs(self) -> u16 {
        self.to_block().nonzero_pairs()
    }

    #[inline(always)]
    fn to_block(self) -> Block {
        // SAFETY: any 512 bits are valid integers.
        unsafe { transmute::<[int16x8_t; 4], Block>(self.0) }
    }

    #[inline(always)]
    fn to_sums(self) -> [i32; 16] {
        // SAFETY: any 512 bits are valid integers.
        unsafe { transmute::<[int16x8_t; 4], [i32; 16]>(self.0) }
    }
}
