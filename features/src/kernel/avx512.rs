//! The AVX-512 kernel: a bitboard is the mask of two 32-lane additions.

#![allow(unsafe_code)]

mod compress;

use std::arch::x86_64::{
    __m512i, _mm512_add_epi32, _mm512_cmpneq_epi16_mask, _mm512_cmpneq_epi64_mask,
    _mm512_load_si512, _mm512_madd_epi16, _mm512_mask_add_epi16, _mm512_reduce_add_epi32,
    _mm512_set1_epi16, _mm512_set1_epi32, _mm512_setzero_si512, _mm512_unpackhi_epi16,
    _mm512_unpacklo_epi16,
};
use std::mem::transmute;

use super::{Avx2, Changes, GATE_ROWS, GateSums, GateWeights, Kernel, MapWeights};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx512 {
    avx2: Avx2,
    has_vbmi2: bool,
}

impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        let has_vbmi2 = is_x86_feature_detected!("avx512vbmi2");
        Avx2::detect().filter(|_| present).map(|avx2| Self { avx2, has_vbmi2 })
    }
}

impl Kernel for Avx512 {
    /// The opening's lower and upper half of the board, then the ending's.
    type Sum = [__m512i; 4];
    type Lanes = <Avx2 as Kernel>::Lanes;

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn call<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only where `detect` found these features.
        unsafe { call(work) }
    }

    fn arrange(by_square: &[[i16; 2]; 64]) -> MapWeights {
        MapWeights(std::array::from_fn(|index| by_square[index % 64][index / 64]))
    }

    #[inline(always)]
    fn lanes(self, boards: [u64; 4]) -> Self::Lanes {
        self.avx2.lanes(boards)
    }

    #[inline(always)]
    fn zero(self) -> Self::Sum {
        // SAFETY: `self` proves AVX-512.
        [unsafe { _mm512_setzero_si512() }; 4]
    }

    #[inline(always)]
    fn add(self, sum: &mut Self::Sum, weights: &MapWeights, squares: u64) {
        let vectors = std::ptr::from_ref(weights).cast::<__m512i>();
        for (index, total) in sum.iter_mut().enumerate() {
            let half = (squares >> (32 * (index % 2))) as u32;
            // SAFETY: `self` proves AVX-512, and `MapWeights` is four aligned vectors long.
            *total = unsafe {
                _mm512_mask_add_epi16(*total, half, *total, _mm512_load_si512(vectors.add(index)))
            };
        }
    }

    #[inline(always)]
    fn blend(self, sum: Self::Sum, opening: i16, ending: i16) -> i32 {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let mut total = _mm512_setzero_si512();
            for (lanes, share) in sum.into_iter().zip([opening, opening, ending, ending]) {
                total = _mm512_add_epi32(total, _mm512_madd_epi16(lanes, _mm512_set1_epi16(share)));
            }
            _mm512_reduce_add_epi32(total)
        }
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
            std::ptr::from_ref(&rows[usize::from(input) % GATE_ROWS]).cast::<__m512i>()
        };
        // SAFETY: `self` proves AVX-512. `GateWeights` is 2 aligned vectors long, and `GateSums`
        // is twice as many vectors of plain integers.
        unsafe {
            let [mut own, mut other] = transmute::<GateSums, [[__m512i; 2]; 2]>(*sums);
            for (&[first, second], &times) in inputs.iter().zip(times) {
                let times = _mm512_set1_epi32(transmute::<[i16; 2], i32>(times));
                for part in 0..2 {
                    let a = _mm512_load_si512(row(first).add(part));
                    let b = _mm512_load_si512(row(second).add(part));
                    let (low, high) = (_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b));
                    own[part] = _mm512_add_epi32(own[part], _mm512_madd_epi16(low, times));
                    other[part] = _mm512_add_epi32(other[part], _mm512_madd_epi16(high, times));
                }
            }
            *sums = transmute::<[[__m512i; 2]; 2], GateSums>([own, other]);
        }
    }

    #[inline(always)]
    fn list_squares<const N: usize>(
        self,
        changes: &mut Changes,
        [old, new]: [&[u64; N]; 2],
        origin: impl Fn(usize) -> usize,
    ) {
        if self.has_vbmi2 {
            // SAFETY: `self` proves the rest of the function's features.
            unsafe { compress::list_squares(self, changes, [old, new], origin) }
        } else {
            changes.push_squares(self, [old, new], origin);
        }
    }

    #[inline(always)]
    fn list_counts<const N: usize>(
        self,
        changes: &mut Changes,
        [old, new]: [&[i16; N]; 2],
        first: usize,
    ) {
        if self.has_vbmi2 {
            // SAFETY: `self` proves the rest of the function's features.
            unsafe { compress::list_counts(changes, [old, new], first) }
        } else {
            changes.push_counts(self, [old, new], first);
        }
    }

    #[inline(always)]
    fn differing_counts(self, a: &[i16; 64], b: &[i16; 64]) -> u64 {
        // SAFETY: `self` proves AVX-512, and any 512 bits are a valid vector.
        unsafe {
            let a = transmute::<[i16; 64], [__m512i; 2]>(*a);
            let b = transmute::<[i16; 64], [__m512i; 2]>(*b);
            u64::from(_mm512_cmpneq_epi16_mask(a[0], b[0]))
                | u64::from(_mm512_cmpneq_epi16_mask(a[1], b[1])) << 32
        }
    }

    #[inline(always)]
    fn differing_boards(self, a: &[u64; 8], b: &[u64; 8]) -> u8 {
        // SAFETY: `self` proves AVX-512, and any 512 bits are a valid vector.
        unsafe {
            let (a, b) = (transmute::<[u64; 8], __m512i>(*a), transmute::<[u64; 8], __m512i>(*b));
            _mm512_cmpneq_epi64_mask(a, b)
        }
    }
}
