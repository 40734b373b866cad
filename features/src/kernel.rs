//! Sums a map's weights over a bitboard, sums the gates' weights over their inputs, and shifts four
//! bitboards at once, with whatever instructions the processor has.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod changes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

pub(crate) use changes::Changes;
#[cfg(target_arch = "aarch64")]
pub(crate) use neon::Neon;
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
    /// x86-64 with AVX-512 F, BW, DQ and VL as well. It uses VBMI2 where there is that too.
    Avx512,
    /// 64-bit Arm.
    Neon,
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
            #[cfg(target_arch = "aarch64")]
            Some(Self::Neon),
        ];
        detected.into_iter().flatten().collect()
    }

    /// `portable`, `avx2`, `avx512` or `neon`.
    pub const fn name(self) -> &'static str {
        ["portable", "avx2", "avx512", "neon"][self as usize]
    }
}

/// A map's weight on each square, in the opening and in the ending, as a kernel arranged them.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
pub struct MapWeights([i16; 128]);

/// The gates that are summed at once.
pub(crate) const BLOCK: usize = 32;
/// Room for the gates' inputs. A power of two needs no bounds check.
pub(crate) const GATE_ROWS: usize = 4096;

/// One input's weights in a block of gates: four units' on the side's own count, the same four's
/// on the other side's, and so on. Every kernel widens eight lanes as two fours, so each finds its
/// sums in the units' order.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
pub struct GateWeights([i16; 2 * BLOCK]);

impl GateWeights {
    /// `weight` is given 0 for the side's own count or 1 for the other's, and the unit.
    pub(crate) fn new(weight: impl Fn(usize, usize) -> i16) -> Self {
        Self(std::array::from_fn(|lane| weight(lane / 4 % 2, lane / 8 * 4 + lane % 4)))
    }
}

/// What one side's counts give each unit of a block.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
pub struct GateSums {
    /// In that side's gates.
    pub(crate) own: [i32; BLOCK],
    /// In the other side's.
    pub(crate) other: [i32; BLOCK],
}

impl GateSums {
    pub(crate) const ZERO: Self = Self { own: [0; BLOCK], other: [0; BLOCK] };
}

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

    /// Adds the row of each of `inputs`, so many `times`.
    fn add_rows(
        self,
        sums: &mut GateSums,
        rows: &[GateWeights; GATE_ROWS],
        inputs: &[[u16; 2]],
        times: &[[i16; 2]],
    );

    /// Lists each square that the new bitboards have gained or lost, with a change of 1 or -1. Its
    /// input is the `origin` of its board, exclusive-or the square. `N` is a multiple of 8.
    #[inline(always)]
    fn list_squares<const N: usize>(
        self,
        changes: &mut Changes,
        [old, new]: [&[u64; N]; 2],
        origin: impl Fn(usize) -> usize,
    ) {
        changes.push_squares(self, [old, new], origin);
    }

    /// Lists each count that has changed. Their inputs start at `first`. `N` is a multiple of 64.
    #[inline(always)]
    fn list_counts<const N: usize>(
        self,
        changes: &mut Changes,
        [old, new]: [&[i16; N]; 2],
        first: usize,
    ) {
        changes.push_counts(self, [old, new], first);
    }

    /// A bit for each place where the two differ.
    #[inline(always)]
    fn differing_counts(self, a: &[i16; 64], b: &[i16; 64]) -> u64 {
        // Multiplying gathers eight bytes of 0 or 1 into the top byte.
        let flags: [u8; 64] = std::array::from_fn(|place| u8::from(a[place] != b[place]));
        let gather =
            |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080);
        flags.as_chunks().0.iter().fold(0, |bits, bytes| bits >> 8 | gather(bytes) & 0xff << 56)
    }

    /// The same, for bitboards.
    #[inline(always)]
    fn differing_boards(self, a: &[u64; 8], b: &[u64; 8]) -> u8 {
        (0..8).fold(0, |bits, place| bits | u8::from(a[place] != b[place]) << place)
    }
}
