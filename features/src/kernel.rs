//! Sums a map's weights over a bitboard, and shifts four bitboards at once, with whatever
//! instructions the processor has.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

pub(crate) use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub(crate) use {avx2::Avx2, avx512::Avx512};

/// The instructions that scoring uses. Every path gives the same scores.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum CodePath {
    /// Any processor.
    Portable,
    /// x86-64 with AVX2, BMI2 and POPCNT.
    Avx2,
    /// x86-64 with AVX-512 F, BW, DQ and VL as well.
    Avx512,
}

impl CodePath {
    /// The paths that this processor can run, from the slowest to the fastest.
    pub fn available() -> Vec<Self> {
        let detected = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(|_| Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(|_| Self::Avx512),
        ];
        detected.into_iter().flatten().collect()
    }

    /// `portable`, `avx2` or `avx512`.
    pub const fn name(self) -> &'static str {
        ["portable", "avx2", "avx512"][self as usize]
    }
}

/// A map's weight on each square, in the opening and in the ending, as a kernel arranged them.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
pub struct MapWeights([i16; 128]);

/// Four bitboards. Each operation works lane by lane.
pub trait Lanes: Copy {
    /// The squares of both.
    #[must_use]
    fn and(self, other: Self) -> Self;

    /// The squares of either.
    #[must_use]
    fn or(self, other: Self) -> Self;

    /// Shifted toward h8 if `UP`, and toward a1 if not, by less than 64.
    #[must_use]
    fn shift<const UP: bool>(self, by: Self) -> Self;

    /// The union of the four, in every lane.
    #[must_use]
    fn merged(self) -> Self;

    /// The four.
    fn to_array(self) -> [u64; 4];
}

/// One instruction set. Holding a value of the type proves that the processor has it.
pub trait Kernel: Copy + Send + Sync {
    /// Running totals. No square's total may leave the range of an `i16`.
    type Sum: Copy;

    /// Four bitboards in its registers.
    type Lanes: Lanes;

    /// Whether to list the maps during the walk and sum them after it. That pays where the totals
    /// would not stay in registers through the walk.
    const SUMS_AFTERWARDS: bool = false;

    /// Calls `work` with the instruction set enabled. Only code that is inlined into `work`
    /// gains from it, so mark the closure and what it calls `#[inline(always)]`.
    fn enable<R>(self, work: impl FnOnce() -> R) -> R;

    /// Lays out each square's opening and ending weight for [`add`](Self::add).
    fn arrange(by_square: &[[i16; 2]; 64]) -> MapWeights;

    /// Loads four bitboards.
    fn lanes(self, boards: [u64; 4]) -> Self::Lanes;

    /// Totals of nothing.
    fn zero(self) -> Self::Sum;

    /// Adds the weights of `squares`.
    fn add(self, sum: &mut Self::Sum, weights: &MapWeights, squares: u64);

    /// The opening total times `opening`, plus the ending total times `ending`.
    fn blend(self, sum: Self::Sum, opening: i16, ending: i16) -> i32;
}
