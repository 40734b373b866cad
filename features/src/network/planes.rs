//! Finds a position's [rows](super::rows), and those by which two positions differ.
//!
//! The occupied squares that are reached are kept as bitboards, one for each kind and direction,
//! so that no square counts twice on one of them. Kogge-Stone fills make four at a time.

use std::array::from_fn;

use elbowroom_rules::pawns::{forward, pawn_attacks};
use shakmaty::{Bitboard, Color, Role, attacks};

use super::inputs::View;
use super::rows::{
    DIRECTIONS, FIRST_BISHOP_OR_ROOK_PLANE, FIRST_QUEEN_PLANE, KING_PLANE, KNIGHT_PLANE,
    PAWN_PLANE, PIECE_PLANE, PLANES_OF_A_SIDE, PUSH_PLANE, ROWS_OF_A_PLANE,
};
use crate::kernel::{Kernel, Lanes, Simd, with_kernel};
use crate::placement::Placement;

/// A side's bitboards: 8 of bishops and rooks, 8 of queens, 8 of knights, two of pawns' attacks,
/// one of their pushes and one of the king.
const BOARDS_OF_A_SIDE: usize = 28;
/// The bitboard of the pieces themselves.
const PIECES: usize = 2 * BOARDS_OF_A_SIDE;
/// No board has more rows: each of 64 pieces has one, and at most eight for what it reaches.
const MAX_ROWS: usize = 1024;

const NOT_A: u64 = !0x0101_0101_0101_0101;
const NOT_H: u64 = !0x8080_8080_8080_8080;
const NOT_AB: u64 = NOT_A & !0x0202_0202_0202_0202;
const NOT_GH: u64 = NOT_H & !0x4040_4040_4040_4040;

/// A bitboard for each kind and direction, with room to spare.
pub(super) type Boards = [u64; 64];

/// All that decides a position's rows.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Planes {
    pub(super) boards: Boards,
    /// By square, the number of its piece as White sees it.
    pub(super) pieces: [u8; 64],
    pub(super) digits: Digits,
}

/// The four binary digits of each square's piece number, as bitboards, and the occupied squares.
#[derive(Debug, Clone, Copy)]
pub(super) struct Digits([u64; 5]);

impl Digits {
    #[inline(always)]
    pub(super) fn new(placement: &Placement) -> Self {
        let by = &placement.by_role;
        let digits = [
            placement.by_color.black,
            by.knight | by.rook | by.king,
            by.bishop | by.rook,
            by.queen | by.king,
            placement.occupied(),
        ];
        Self([digits[0].0, digits[1].0, digits[2].0, digits[3].0, digits[4].0])
    }

    /// The squares whose content differs.
    #[inline(always)]
    pub(super) fn differences(&self, other: &Self) -> u64 {
        (0..5).fold(0, |squares, digit| squares | (self.0[digit] ^ other.0[digit]))
    }
}

impl Planes {
    pub(super) const EMPTY: Self =
        Self { boards: [0; 64], pieces: [0; 64], digits: Digits([0; 5]) };

    /// Makes these the planes of `placement`, whose digits are `digits`.
    #[inline(always)]
    pub(super) fn update(&mut self, kernel: impl Kernel, placement: &Placement, digits: Digits) {
        let (white, black) = self.boards.as_chunks_mut().0.split_at_mut(BOARDS_OF_A_SIDE / 4);
        side_boards(kernel, placement, Color::White, white);
        side_boards(kernel, placement, Color::Black, black);
        black[BOARDS_OF_A_SIDE / 4] = [placement.occupied().0, 0, 0, 0];
        self.pieces = kernel.spread_bits([digits.0[0], digits.0[1], digits.0[2], digits.0[3]]);
        self.digits = digits;
    }
}

#[inline(always)]
fn side_boards(kernel: impl Kernel, placement: &Placement, side: Color, boards: &mut [[u64; 4]]) {
    let occupied = placement.occupied();
    let bishops = placement.pieces(side, Role::Bishop).0;
    let rooks = placement.pieces(side, Role::Rook).0;
    let queens = [placement.pieces(side, Role::Queen).0; 4];
    let bishops_and_rooks = [bishops, bishops, rooks, rooks];
    boards[0] = blockers::<true>(kernel, bishops_and_rooks, occupied.0);
    boards[1] = blockers::<false>(kernel, bishops_and_rooks, occupied.0);
    boards[2] = blockers::<true>(kernel, queens, occupied.0);
    boards[3] = blockers::<false>(kernel, queens, occupied.0);

    let knights = kernel.lanes([placement.pieces(side, Role::Knight).0; 4]);
    let jumps = kernel.lanes([6, 15, 17, 10]);
    let targets = kernel.lanes([occupied.0; 4]);
    let up = knights.shift::<true>(jumps).and(kernel.lanes([NOT_GH, NOT_H, NOT_A, NOT_AB]));
    let down = knights.shift::<false>(jumps).and(kernel.lanes([NOT_AB, NOT_A, NOT_H, NOT_GH]));
    boards[4] = up.and(targets).to_array();
    boards[5] = down.and(targets).to_array();

    let pawns = placement.pieces(side, Role::Pawn);
    let [west, east] = pawn_attacks(side, pawns);
    let single = forward(side, pawns);
    let third_rank = Bitboard(side.fold_wb(0xff << 16, 0xff << 40));
    let pushes = single | forward(side, single & third_rank & !occupied);
    let king = attacks::king_attacks(placement.king(side));
    boards[6] = kernel.lanes([west.0, east.0, pushes.0, king.0]).and(targets).to_array();
}

/// The first occupied square on each ray of `sliders`, in four of the [`DIRECTIONS`].
#[inline(always)]
fn blockers<const UP: bool>(kernel: impl Kernel, sliders: [u64; 4], occupied: u64) -> [u64; 4] {
    let steps = [[7, 9, 1, 8], [14, 18, 2, 16], [28, 36, 4, 32]];
    let unwrapped =
        kernel.lanes(if UP { [NOT_H, NOT_A, NOT_A, !0] } else { [NOT_A, NOT_H, NOT_H, !0] });
    let mut open = kernel.lanes([!occupied; 4]).and(unwrapped);
    let mut filled = kernel.lanes(sliders);
    for step in steps {
        let step = kernel.lanes(step);
        filled = filled.or(open.and(filled.shift::<UP>(step)));
        open = open.and(open.shift::<UP>(step));
    }
    let reached = filled.shift::<UP>(kernel.lanes(steps[0])).and(unwrapped);
    reached.and(kernel.lanes([occupied; 4])).to_array()
}

/// By [`view_number`] and by bitboard, the first row of the plane that it is seen as.
static FIRST_ROWS: [[u16; 64]; 4] = {
    let mut rows = [[0; 64]; 4];
    let mut index = 0;
    while index < 4 * 64 {
        let view = index / 64;
        let board = index % 64;
        rows[view][board] = (plane_of(board, view >= 2, view % 2 == 1) * ROWS_OF_A_PLANE) as u16;
        index += 1;
    }
    rows
};

#[inline(always)]
fn view_number(view: View) -> usize {
    2 * usize::from(view.side.is_black()) + usize::from(view.is_mirrored)
}

const fn plane_of(board: usize, is_black: bool, is_mirrored: bool) -> usize {
    if board >= PIECES {
        return PIECE_PLANE;
    }
    let number = board % BOARDS_OF_A_SIDE;
    let (files, ranks) = DIRECTIONS[number % 8];
    let files = if is_mirrored { -files } else { files };
    let ranks = if is_black { -ranks } else { ranks };
    let mut direction = 0;
    while DIRECTIONS[direction].0 != files || DIRECTIONS[direction].1 != ranks {
        direction += 1;
    }
    let plane = match number {
        0..8 => FIRST_BISHOP_OR_ROOK_PLANE + direction,
        8..16 => FIRST_QUEEN_PLANE + direction,
        16..24 => KNIGHT_PLANE,
        24 | 25 => PAWN_PLANE,
        26 => PUSH_PLANE,
        _ => KING_PLANE,
    };
    let is_theirs = (board >= BOARDS_OF_A_SIDE) != is_black;
    is_theirs as usize * PLANES_OF_A_SIDE + plane
}

/// White's view of `placement`, and Black's.
#[inline(always)]
pub(super) fn views(placement: &Placement) -> [View; 2] {
    let view = |side| View::new(side, placement.pieces(side, Role::King));
    [view(Color::White), view(Color::Black)]
}

/// Some rows, each by its number in White's view and in Black's.
#[derive(Debug)]
pub(super) struct RowList {
    rows: [[u16; MAX_ROWS]; 2],
    count: usize,
}

impl RowList {
    pub(super) const EMPTY: Self = Self { rows: [[0; MAX_ROWS]; 2], count: 0 };

    /// Makes this the list of the squares of `boards`, and empties them.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        kernel: impl Kernel,
        boards: &mut Boards,
        pieces: &[u8; 64],
        views: [View; 2],
    ) {
        let first_rows: [_; 2] = from_fn(|side| &FIRST_ROWS[view_number(views[side])]);
        // Black's view also swaps the pieces' colours.
        let flips: [u16; 2] = from_fn(|side| (views[side].flip() + 64 * side) as u16);
        let mut count = 0;
        // Most bitboards have one square. Taking one from each in turn makes the fewest branches.
        let mut unfinished = kernel.nonempty_boards(boards);
        while unfinished != 0 {
            let mut turn = std::mem::take(&mut unfinished);
            while turn != 0 {
                let board = turn.trailing_zeros() as usize % 64;
                let square = boards[board].trailing_zeros() as usize % 64;
                let rest = boards[board] & boards[board].wrapping_sub(1);
                boards[board] = rest;
                unfinished |= u64::from(rest != 0) << board;
                let place = 64 * u16::from(pieces[square]) + square as u16;
                for side in 0..2 {
                    self.rows[side][count % MAX_ROWS] =
                        first_rows[side][board] + (place ^ flips[side]);
                }
                count += 1;
                turn &= turn - 1;
            }
        }
        self.count = count;
    }

    /// In White's view for 0, and in Black's for 1.
    #[inline(always)]
    pub(super) fn seen_by(&self, side: usize) -> &[u16] {
        &self.rows[side][..self.count]
    }
}

/// The rows of one position, for a trainer. Reuse one for many positions.
#[derive(Debug)]
pub struct ActiveRows {
    planes: Planes,
    list: RowList,
}

impl Default for ActiveRows {
    fn default() -> Self {
        Self { planes: Planes::EMPTY, list: RowList::EMPTY }
    }
}

impl ActiveRows {
    /// The rows of `placement` in the mover's view, and the same in the other side's.
    pub fn of(&mut self, simd: Simd, placement: &Placement) -> [&[u16]; 2] {
        let Self { planes, list } = self;
        with_kernel!(simd, |kernel| kernel.enable(
            #[inline(always)]
            || {
                planes.update(kernel, placement, Digits::new(placement));
                list.fill(kernel, &mut planes.boards, &planes.pieces, views(placement));
            }
        ));
        let mover = usize::from(placement.turn.is_black());
        [list.seen_by(mover), list.seen_by(1 - mover)]
    }
}
