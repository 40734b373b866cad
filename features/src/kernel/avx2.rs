//! The AVX2 kernel.
//!
//! AVX2 has no masks. The bitboard is copied into every 64 bits of a vector, each 16-bit lane
//! keeps one bit of its quarter of the board, and `sign` turns that into the weight or zero. The
//! weights are stored in the order that this reads them, so nothing is shuffled.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_and_si256, _mm256_castsi256_pd,
    _mm256_castsi256_ps, _mm256_cmpeq_epi32, _mm256_cmpeq_epi64, _mm256_load_si256,
    _mm256_madd_epi16, _mm256_max_epi16, _mm256_min_epi16, _mm256_movemask_pd, _mm256_movemask_ps,
    _mm256_mulhrs_epi16, _mm256_or_si256, _mm256_permute4x64_epi64, _mm256_set_epi64x,
    _mm256_set1_epi16, _mm256_set1_epi32, _mm256_set1_epi64x, _mm256_setzero_si256,
    _mm256_shuffle_epi32, _mm256_sign_epi16, _mm256_slli_epi16, _mm256_sllv_epi64,
    _mm256_srlv_epi64, _mm256_sub_epi16,
};
use std::mem::transmute;

use super::layers::ONE;
use super::{Block, Kernel, Lanes, MapWeights, Words};

/// The lowest bit of each quarter of the board.
const QUARTERS: u64 = 0x0001_0001_0001_0001;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

impl Kernel for Avx2 {
    /// Four vectors for the opening, then four for the ending.
    type Sum = [__m256i; 8];
    type Lanes = Vector;
    type Words = Halves;

    const SUMS_AFTERWARDS: bool = true;

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn call<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only where `detect` found these features.
        unsafe { call(work) }
    }

    fn arrange(by_square: &[[i16; 2]; 64]) -> MapWeights {
        MapWeights(std::array::from_fn(|index| {
            let phase = index / 64;
            let bit = index % 64 / 4;
            let quarter = index % 4;
            let weight = by_square[16 * quarter + bit][phase];
            // Bit 15 makes its lane negative, and `sign` then negates the weight.
            if bit == 15 { -weight } else { weight }
        }))
    }

    #[inline(always)]
    fn lanes(self, boards: [u64; 4]) -> Vector {
        // SAFETY: any 256 bits are a valid vector.
        Vector(unsafe { transmute::<[u64; 4], __m256i>(boards) })
    }

    #[inline(always)]
    fn words(self, block: &Block) -> Halves {
        // SAFETY: any 512 bits are two valid vectors.
        Halves(unsafe { transmute::<Block, [__m256i; 2]>(*block) })
    }

    #[inline(always)]
    fn zero(self) -> Self::Sum {
        // SAFETY: `self` proves AVX2.
        [unsafe { _mm256_setzero_si256() }; 8]
    }

    #[inline(always)]
    fn add(self, sum: &mut Self::Sum, weights: &MapWeights, squares: u64) {
        let vectors = std::ptr::from_ref(weights).cast::<__m256i>();
        // SAFETY: `self` proves AVX2, and `MapWeights` is eight aligned vectors long.
        unsafe {
            let board = _mm256_set1_epi64x(squares as i64);
            for part in 0..4 {
                let low = QUARTERS << (4 * part);
                let bits = _mm256_set_epi64x(
                    (low << 3) as i64,
                    (low << 2) as i64,
                    (low << 1) as i64,
                    low as i64,
                );
                let chosen = _mm256_and_si256(board, bits);
                for index in [part, part + 4] {
                    let kept = _mm256_sign_epi16(_mm256_load_si256(vectors.add(index)), chosen);
                    sum[index] = _mm256_add_epi16(sum[index], kept);
                }
            }
        }
    }

    #[inline(always)]
    fn blend(self, sum: Self::Sum, opening: i16, ending: i16) -> i32 {
        // SAFETY: `self` proves AVX2, and any 256 bits are eight valid integers.
        let lanes = unsafe {
            let mut total = _mm256_setzero_si256();
            for (index, lanes) in sum.into_iter().enumerate() {
                let share = _mm256_set1_epi16(if index < 4 { opening } else { ending });
                total = _mm256_add_epi32(total, _mm256_madd_epi16(lanes, share));
            }
            transmute::<__m256i, [i32; 8]>(total)
        };
        lanes.iter().sum()
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Halves {
        // SAFETY: `self` proves AVX2, and any 32 bits are a valid integer.
        Halves([unsafe { _mm256_set1_epi32(transmute::<[i16; 2], i32>(pair)) }; 2])
    }

    #[inline(always)]
    fn nonempty_boards(self, boards: &[u64; 64]) -> u64 {
        let mut empty = 0;
        for (index, &four) in boards.as_chunks().0.iter().enumerate() {
            // SAFETY: `self` proves AVX2.
            let bits = unsafe {
                let zeros = _mm256_cmpeq_epi64(self.lanes(four).0, _mm256_setzero_si256());
                _mm256_movemask_pd(_mm256_castsi256_pd(zeros))
            };
            empty |= (bits as u64) << (4 * index);
        }
        !empty
    }
}

/// Only an [`Avx2`] makes one, so it too proves that the processor has AVX2.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Vector(__m256i);

impl Lanes for Vector {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn shift<const UP: bool>(self, by: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe {
            if UP { _mm256_sllv_epi64(self.0, by.0) } else { _mm256_srlv_epi64(self.0, by.0) }
        })
    }

    #[inline(always)]
    fn merged(self) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let pairs = self.or(Self(_mm256_shuffle_epi32::<0b01_00_11_10>(self.0)));
            pairs.or(Self(_mm256_permute4x64_epi64::<0b01_00_11_10>(pairs.0)))
        }
    }

    #[inline(always)]
    fn to_array(self) -> [u64; 4] {
        // SAFETY: any 256 bits are four valid integers.
        unsafe { transmute::<__m256i, [u64; 4]>(self.0) }
    }
}

/// Only an [`Avx2`] makes one, so it too proves that the processor has AVX2.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Halves([__m256i; 2]);

impl Words for Halves {
    #[inline(always)]
    fn add(self, Self(other): Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe {
            [_mm256_add_epi16(self.0[0], other[0]), _mm256_add_epi16(self.0[1], other[1])]
        })
    }

    #[inline(always)]
    fn sub(self, Self(other): Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe {
            [_mm256_sub_epi16(self.0[0], other[0]), _mm256_sub_epi16(self.0[1], other[1])]
        })
    }

    #[inline(always)]
    fn clipped_square(mut self) -> Self {
        for half in &mut self.0 {
            // SAFETY: `self` proves AVX2.
            *half = unsafe {
                let positive = _mm256_max_epi16(*half, _mm256_setzero_si256());
                let clipped = _mm256_min_epi16(positive, _mm256_set1_epi16(ONE));
                _mm256_mulhrs_epi16(
                    _mm256_slli_epi16::<4>(clipped),
                    _mm256_slli_epi16::<5>(clipped),
                )
            };
        }
        self
    }

    #[inline(always)]
    fn add_products(self, Self(a): Self, Self(b): Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe {
            [
                _mm256_add_epi32(self.0[0], _mm256_madd_epi16(a[0], b[0])),
                _mm256_add_epi32(self.0[1], _mm256_madd_epi16(a[1], b[1])),
            ]
        })
    }

    #[inline(always)]
    fn nonzero_pairs(self) -> u16 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let zero = _mm256_setzero_si256();
            let low = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0[0], zero)));
            let high = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0[1], zero)));
            !(low | high << 8) as u16
        }
    }

    #[inline(always)]
    fn to_block(self) -> Block {
        // SAFETY: any 512 bits are valid integers.
        unsafe { transmute::<[__m256i; 2], Block>(self.0) }
    }

    #[inline(always)]
    fn to_sums(self) -> [i32; 16] {
        // SAFETY: any 512 bits are valid integers.
        unsafe { transmute::<[__m256i; 2], [i32; 16]>(self.0) }
    }
}
