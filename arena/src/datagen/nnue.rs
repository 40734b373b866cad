//! Evaluates the network of Stockfish 15.1, as its `export_net` writes it.
//!
//! The inputs are each piece on each square, for each of 32 places of the side's own king. They
//! feed 1,024 units for each side, whose halves are multiplied in pairs, and then layers of 16, 32
//! and 1. The inputs also give a linear term. There are eight sets of the linear term and the
//! layers, chosen by the number of men.

use arrayvec::ArrayVec;
use elbowroom_features::simd::{BLOCK, Block, RowChanges, Simd};
use shakmaty::{Bitboard, Board, Color, Piece, Role, Square};

const VERSION: u32 = 0x7af3_2f20;
/// The hash by which a file names this architecture.
const ARCHITECTURE: u32 = 0x1c10_2ef2;
const UNITS: usize = 1024;
const INPUTS: usize = 32 * INPUTS_PER_KING;
const INPUTS_PER_KING: usize = 11 * 64;
const BUCKETS: usize = 8;
/// An activation of 1.
const ONE: i32 = 127;
/// A layer's weights have this many binary places.
const WEIGHT_BITS: u32 = 6;
/// The output is in sixteenths of Stockfish's internal unit.
const OUTPUT_SCALE: i32 = 16;
/// The internal units that Stockfish 15.1 shows as a pawn.
const PAWN: i32 = 361;

type Units = [Block; UNITS / BLOCK];

/// The weights.
pub(super) struct Nnue {
    simd: Simd,
    biases: Units,
    weights: Vec<Block>,
    linear: Vec<[i32; BUCKETS]>,
    buckets: Vec<Layers>,
}

struct Layers {
    first_biases: [i32; 16],
    first: Vec<Block>,
    second_biases: [i32; 32],
    /// Of the first 16 units, and of the rest.
    second: [Vec<Block>; 2],
    output_bias: i32,
    output: [i16; 32],
}

/// What is left of a file. Each read gives nothing if the file is too short.
struct Bytes<'a>(&'a [u8]);

impl Bytes<'_> {
    fn numbers<T, const SIZE: usize, const N: usize>(
        &mut self,
        read: impl Fn([u8; SIZE]) -> T,
    ) -> Option<[T; N]> {
        let numbers = self.0.split_off(..SIZE * N)?.as_chunks().0;
        Some(std::array::from_fn(|index| read(numbers[index])))
    }

    fn word(&mut self) -> Option<u32> {
        self.numbers(u32::from_le_bytes).map(|[word]| word)
    }

    fn block(&mut self) -> Option<Block> {
        self.numbers(i16::from_le_bytes).map(Block)
    }

    /// The weights of 16 units on `N` inputs each, with zeros for further inputs up to 128.
    fn layer<const N: usize>(&mut self) -> Option<Vec<Block>> {
        let units = self.several(16, Self::small_weights::<N>)?;
        let weight = |input: usize, unit: usize| units[unit].get(input).copied().unwrap_or(0);
        let pair = |pair| Block::of_two_inputs(|input, unit| weight(2 * pair + input, unit));
        Some((0..N.max(4 * BLOCK) / 2).map(pair).collect())
    }

    fn small_weights<const N: usize>(&mut self) -> Option<[i16; N]> {
        self.numbers(|byte| i8::from_le_bytes(byte).into())
    }

    fn several<T>(
        &mut self,
        count: usize,
        read: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        (0..count).map(|_| read(self)).collect()
    }
}

impl Nnue {
    /// There is none if the file is of another architecture.
    pub(super) fn read(file: &[u8], simd: Simd) -> Option<Self> {
        let mut bytes = Bytes(file);
        if bytes.word()? != VERSION || bytes.word()? != ARCHITECTURE {
            return None;
        }
        let description = bytes.word()? as usize;
        bytes.0.split_off(..description)?;
        // Each part opens with a hash of its own shape.
        bytes.word()?;
        let biases = bytes.several(UNITS / BLOCK, Bytes::block)?.try_into().ok()?;
        let weights = bytes.several(INPUTS * UNITS / BLOCK, Bytes::block)?;
        let linear = bytes.several(INPUTS, |it| it.numbers(i32::from_le_bytes))?;
        let buckets = bytes.several(BUCKETS, Layers::read)?;
        bytes.0.is_empty().then_some(Self { simd, biases, weights, linear, buckets })
    }

    /// The score in centipawns for `mover`. The board must have both kings, and at most 32 men.
    pub(super) fn score(&self, cache: &mut Accumulators, board: &Board, mover: Color) -> i32 {
        let bucket = (board.occupied().count() - 1) / 4;
        let internal = self.simd.enable(
            #[inline(always)]
            || {
                let mut products = [Block::ZERO; UNITS / BLOCK];
                let mut linear = 0;
                let halves = products.chunks_exact_mut(UNITS / BLOCK / 2);
                for (side, products) in [mover, !mover].into_iter().zip(halves) {
                    let accumulator = cache.update(self, board, side);
                    let (low, high) = accumulator.units.split_at(UNITS / BLOCK / 2);
                    for ((products, low), high) in products.iter_mut().zip(low).zip(high) {
                        *products = multiply(low, high);
                    }
                    linear += accumulator.linear[bucket] * if side == mover { 1 } else { -1 };
                }
                (linear / 2 + self.buckets[bucket].output(self.simd, &products)) / OUTPUT_SCALE
            },
        );
        (f64::from(100 * internal) / f64::from(PAWN)).round() as i32
    }
}

#[inline(always)]
fn multiply(low: &Block, high: &Block) -> Block {
    let mut products = Block::ZERO;
    for lane in 0..BLOCK {
        products.0[lane] =
            (low.0[lane].clamp(0, ONE as i16) * high.0[lane].clamp(0, ONE as i16)) >> 7;
    }
    products
}

impl Layers {
    fn read(bytes: &mut Bytes<'_>) -> Option<Self> {
        bytes.word()?;
        Some(Self {
            first_biases: bytes.numbers(i32::from_le_bytes)?,
            first: bytes.layer::<UNITS>()?,
            second_biases: bytes.numbers(i32::from_le_bytes)?,
            second: [bytes.layer::<32>()?, bytes.layer::<32>()?],
            output_bias: bytes.word()? as i32,
            output: bytes.small_weights()?,
        })
    }

    #[inline(always)]
    fn output(&self, simd: Simd, inputs: &Units) -> i32 {
        let mut sums = simd.affine(inputs, &self.first);
        for (sum, bias) in sums.iter_mut().zip(self.first_biases) {
            *sum = sum.wrapping_add(bias);
        }
        // Fifteen of the sums go on both squared and plain. The last goes straight to the output.
        let mut first = [Block::ZERO; 4];
        for (index, &sum) in sums[..15].iter().enumerate() {
            let squared = i64::from(sum).pow(2) >> (2 * WEIGHT_BITS + 7);
            first[0].0[index] = squared.min(ONE.into()) as i16;
            first[0].0[15 + index] = (sum >> WEIGHT_BITS).clamp(0, ONE) as i16;
        }
        let second = [simd.affine(&first, &self.second[0]), simd.affine(&first, &self.second[1])];
        let mut output = self.output_bias;
        for (unit, sum) in second.as_flattened().iter().enumerate() {
            let activation =
                (sum.wrapping_add(self.second_biases[unit]) >> WEIGHT_BITS).clamp(0, ONE);
            output = output.wrapping_add(activation * i32::from(self.output[unit]));
        }
        let skipped =
            i64::from(sums[15]) * i64::from(600 * OUTPUT_SCALE) / (i64::from(ONE) << WEIGHT_BITS);
        output.wrapping_add(skipped as i32)
    }
}

/// For each side and square of its king, the sums of the board that was last scored with it there.
/// A board differs little from that one, so only the difference is summed.
pub(super) struct Accumulators(Vec<Accumulator>);

#[derive(Clone)]
struct Accumulator {
    units: Units,
    linear: [i32; BUCKETS],
    /// By side, then by kind.
    pieces: [[Bitboard; 6]; 2],
}

impl Accumulators {
    pub(super) fn new(nnue: &Nnue) -> Self {
        let pieces = [[Bitboard::EMPTY; 6]; 2];
        Self(vec![Accumulator { units: nnue.biases, linear: [0; BUCKETS], pieces }; 2 * 64])
    }

    #[inline(always)]
    fn update(&mut self, nnue: &Nnue, board: &Board, side: Color) -> &Accumulator {
        let king = board.king_of(side).unwrap_or(Square::A1);
        let accumulator = &mut self.0[64 * side as usize + king as usize];
        let mut added = ArrayVec::<u16, 32>::new();
        let mut removed = ArrayVec::<u16, 32>::new();
        for color in Color::ALL {
            for role in Role::ALL {
                let piece = role.of(color);
                let new = board.by_piece(piece);
                let old = std::mem::replace(
                    &mut accumulator.pieces[color as usize][role as usize - 1],
                    new,
                );
                for square in old & !new {
                    removed.push(input(side, king, piece, square));
                }
                for square in new & !old {
                    added.push(input(side, king, piece, square));
                }
            }
        }
        let changes = RowChanges { matrix: &nnue.weights, added: &added, removed: &removed };
        nnue.simd.accumulate(&mut accumulator.units, changes);
        for (inputs, sign) in [(added, 1), (removed, -1)] {
            for input in inputs {
                for (sum, weight) in
                    accumulator.linear.iter_mut().zip(nnue.linear[usize::from(input)])
                {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
            }
        }
        accumulator
    }
}

/// The number of a piece's input, on a board turned so that `side` plays up it with its king on
/// files e to h. The two kings share their inputs.
#[inline(always)]
fn input(side: Color, king: Square, piece: Piece, square: Square) -> u16 {
    let flip = side.fold_wb(0, 56) ^ if (king as usize) % 8 < 4 { 7 } else { 0 };
    let king = king as usize ^ flip;
    let king_bucket = 4 * (7 - king / 8) + (7 - king % 8);
    let is_theirs = piece.color != side && piece.role != Role::King;
    let plane = 2 * (piece.role as usize - 1) + usize::from(is_theirs);
    (INPUTS_PER_KING * king_bucket + 64 * plane + (square as usize ^ flip)) as u16
}
