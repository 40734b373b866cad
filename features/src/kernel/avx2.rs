//! The AVX2 kernel.
//!
//! AVX2 has no masks. The bitboard is copied into every 64 bits of a vector, each 16-bit lane
//! keeps one bit of its quarter of the board, and `sign` turns that into the weight or zero. The
//! weights are stored in the order that this reads them, so nothing is shuffled.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_and_si256, _mm256_castsi256_pd,
    _mm256_cmpeq_epi16, _mm256_cmpeq_epi64, _mm256_load_si256, _mm256_madd_epi16,
    _mm256_movemask_epi8, _mm256_movemask_pd, _mm256_or_si256, _mm256_packs_epi16,
    _mm256_permute4x64_epi64, _mm256_set_epi64x, _mm256_set1_epi16, _mm256_set1_epi32,
    _mm256_set1_epi64x, _mm256_setzero_si256, _mm256_shuffle_epi32, _mm256_sign_epi16,
    _mm256_sllv_epi64, _mm256_srlv_epi64, _mm256_unpackhi_epi16, _mm256_unpacklo_epi16,
};
use std::mem::transmute;

use super::{GATE_ROWS, GateSums, GateWeights, Kernel, Lanes, MapWeights};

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
            let (phase, bit, quarter) = (index / 64, index % 64 / 4, index % 4);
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
    fn add_rows(
        self,
        sums: &mut GateSums,
        rows: &[GateWeights; GATE_ROWS],
        inputs: &[[u16; 2]],
        times: &[[i16; 2]],
    ) {
        let row = |input: u16| {
            std::ptr::from_ref(&rows[usize::from(input) % GATE_ROWS]).cast::<__m256i>()
        };
        // SAFETY: `self` proves AVX2. `GateWeights` is 4 aligned vectors long, and `GateSums`
        // is twice as many vectors of plain integers.
        unsafe {
            let [mut own, mut other] = transmute::<GateSums, [[__m256i; 4]; 2]>(*sums);
            for (&[first, second], &times) in inputs.iter().zip(times) {
                let times = _mm256_set1_epi32(transmute::<[i16; 2], i32>(times));
                for part in 0..4 {
                    let a = _mm256_load_si256(row(first).add(part));
                    let b = _mm256_load_si256(row(second).add(part));
                    let (low, high) = (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b));
                    own[part] = _mm256_add_epi32(own[part], _mm256_madd_epi16(low, times));
                    other[part] = _mm256_add_epi32(other[part], _mm256_madd_epi16(high, times));
                }
            }
            *sums = transmute::<[[__m256i; 4]; 2], GateSums>([own, other]);
        }
    }

    #[inline(always)]
    fn differing_counts(self, a: &[i16; 64], b: &[i16; 64]) -> u64 {
        // SAFETY: `self` proves AVX2, and any 256 bits are a valid vector.
        unsafe {
            let a = transmute::<[i16; 64], [__m256i; 4]>(*a);
            let b = transmute::<[i16; 64], [__m256i; 4]>(*b);
            let mut same = 0;
            for half in 0..2 {
                let low = _mm256_cmpeq_epi16(a[2 * half], b[2 * half]);
                let high = _mm256_cmpeq_epi16(a[2 * half + 1], b[2 * half + 1]);
                let bytes =
                    _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
                same |= u64::from(_mm256_movemask_epi8(bytes) as u32) << (32 * half);
            }
            !same
        }
    }

    #[inline(always)]
    fn differing_boards(self, a: &[u64; 8], b: &[u64; 8]) -> u8 {
        // SAFETY: `self` proves AVX2, and any 256 bits are a valid vector.
        unsafe {
            let a = transmute::<[u64; 8], [__m256i; 2]>(*a);
            let b = transmute::<[u64; 8], [__m256i; 2]>(*b);
            let low = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(a[0], b[0])));
            let high = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(a[1], b[1])));
            !(low | high << 4) as u8
        }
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
