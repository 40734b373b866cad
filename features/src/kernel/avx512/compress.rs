//! Lists changes with VBMI2, which packs the chosen lanes of a vector in one instruction.

use std::arch::x86_64::{
    __m512i, _mm512_add_epi16, _mm512_castsi512_si256, _mm512_cmpneq_epi16_mask,
    _mm512_cvtepi8_epi16, _mm512_mask_blend_epi16, _mm512_maskz_compress_epi8,
    _mm512_maskz_compress_epi16, _mm512_set1_epi16, _mm512_sub_epi16, _mm512_xor_si512, _pext_u64,
};
use std::mem::transmute;

use super::Avx512;
use crate::kernel::changes::{Changes, differing_boards};

const LANES: usize = 32;

/// 0 to 63, a byte each.
// SAFETY: any 512 bits are a valid vector.
const SQUARES: __m512i = unsafe {
    let (mut squares, mut square) = ([0_u8; 64], 0);
    while square < 64 {
        squares[square] = square as u8;
        square += 1;
    }
    transmute(squares)
};

/// [`Kernel::list_squares`](crate::kernel::Kernel::list_squares).
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,bmi1,bmi2,popcnt")]
pub(super) fn list_squares<const N: usize>(
    kernel: Avx512,
    changes: &mut Changes,
    [old, new]: [&[u64; N]; 2],
    origin: impl Fn(usize) -> usize,
) {
    let mut len = changes.len;
    for board in differing_boards(kernel, old, new) {
        let (origin, now) = (_mm512_set1_epi16(origin(board) as i16), new[board]);
        let mut list = |squares: u64| {
            let packed = _mm512_castsi512_si256(_mm512_maskz_compress_epi8(squares, SQUARES));
            let gained = _pext_u64(now, squares) as u32;
            let by = _mm512_mask_blend_epi16(gained, _mm512_set1_epi16(-1), _mm512_set1_epi16(1));
            write(changes, len, _mm512_xor_si512(_mm512_cvtepi8_epi16(packed), origin), by);
            len += squares.count_ones() as usize;
        };
        let squares = old[board] ^ now;
        if squares.count_ones() as usize <= LANES {
            list(squares);
        } else {
            list(squares & u64::from(u32::MAX));
            list(squares & !u64::from(u32::MAX));
        }
    }
    changes.len = len;
}

/// [`Kernel::list_counts`](crate::kernel::Kernel::list_counts).
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
pub(super) fn list_counts<const N: usize>(
    changes: &mut Changes,
    [old, new]: [&[i16; N]; 2],
    first: usize,
) {
    let lanes = _mm512_cvtepi8_epi16(_mm512_castsi512_si256(SQUARES));
    let mut inputs = _mm512_add_epi16(lanes, _mm512_set1_epi16(first as i16));
    let mut len = changes.len;
    for (&old, &new) in old.as_chunks().0.iter().zip(new.as_chunks().0) {
        // SAFETY: any 512 bits are a valid vector.
        let [old, new] = unsafe { transmute::<[[i16; LANES]; 2], [__m512i; 2]>([old, new]) };
        let differ = _mm512_cmpneq_epi16_mask(old, new);
        let by = _mm512_maskz_compress_epi16(differ, _mm512_sub_epi16(new, old));
        write(changes, len, _mm512_maskz_compress_epi16(differ, inputs), by);
        len += differ.count_ones() as usize;
        inputs = _mm512_add_epi16(inputs, _mm512_set1_epi16(LANES as i16));
    }
    changes.len = len;
}

/// Writes every lane, from the place `at`.
#[inline(always)]
fn write(changes: &mut Changes, at: usize, inputs: __m512i, by: __m512i) {
    // SAFETY: any 512 bits are valid integers.
    let (inputs, by) = unsafe {
        (transmute::<__m512i, [u16; LANES]>(inputs), transmute::<__m512i, [i16; LANES]>(by))
    };
    changes.inputs[at..][..LANES].copy_from_slice(&inputs);
    changes.by[at..][..LANES].copy_from_slice(&by);
}
