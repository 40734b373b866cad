//! A position with as much of its past as the motifs need, and one side's view of it.

use elbowroom_rules::pawns::{fill_forward, forward, pawn_attacks};
use shakmaty::{
    Bitboard, Board, ByColor, CastlingSide, Chess, Color, Move, Position, Role, Square,
};

use crate::weak::nominal;

const A_FILE: u64 = 0x0101_0101_0101_0101;

/// A position in a game: the move that led to it, and where the kings have castled.
#[derive(Clone, Debug)]
pub struct Scene {
    position: Chess,
    last_move: Option<Move>,
    castled: ByColor<Option<CastlingSide>>,
}

impl Scene {
    /// The start of a game. A king that is on a wing, with no right to castle, counts as castled.
    pub fn new(position: Chess) -> Self {
        let castled = ByColor::new_with(|side| {
            wing(position.board(), side).filter(|_| !position.castles().has_color(side))
        });
        Self { position, last_move: None, castled }
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: Move) {
        if let Some(wing) = mv.castling_side() {
            self.castled[self.position.turn()] = Some(wing);
        }
        self.position.play_unchecked(mv);
        self.last_move = Some(mv);
    }

    /// The position.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The move that led to it.
    pub(crate) fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    /// The wing on which `side` has castled, while its king is still there.
    pub(super) fn castled(&self, side: Color) -> Option<CastlingSide> {
        self.castled[side].filter(|&castled| wing(self.position.board(), side) == Some(castled))
    }
}

fn wing(board: &Board, side: Color) -> Option<CastlingSide> {
    let king = board.by_piece(side.king()) & ranks(side, 1, 2);
    if king.intersects(files_from('a', 'c')) {
        Some(CastlingSide::QueenSide)
    } else {
        king.intersects(files_from('f', 'h')).then_some(CastlingSide::KingSide)
    }
}

/// The square of `squares` that is furthest from the home of `side`, and then nearest the h-file.
/// The choice is the same when the colours are swapped.
pub(crate) fn foremost(side: Color, squares: Bitboard) -> Option<Square> {
    match side {
        Color::White => squares.last(),
        Color::Black => squares.flip_vertical().last().map(Square::flip_vertical),
    }
}

/// The ranks from `first` to `last`, counted from 1 at the home of `side`.
pub(super) fn ranks(side: Color, first: u32, last: u32) -> Bitboard {
    let ranks = Bitboard(u64::MAX << (8 * (first - 1)) & u64::MAX >> (8 * (8 - last)));
    side.fold_wb(ranks, ranks.flip_vertical())
}

pub(super) const fn files_from(first: char, last: char) -> Bitboard {
    Bitboard(A_FILE * ((2 << (last as u8 - b'a')) - (1 << (first as u8 - b'a'))))
}

/// The whole files of `squares`.
pub(super) fn files(squares: Bitboard) -> Bitboard {
    fill_forward(Color::White, squares) | fill_forward(Color::Black, squares)
}

/// The squares to the left and right of `squares`.
pub(super) fn beside(squares: Bitboard) -> Bitboard {
    Bitboard((squares.0 & !A_FILE) >> 1 | (squares.0 << 1) & !A_FILE)
}

/// What pawns of `side` on `pawns` attack.
pub(super) fn guarded(side: Color, pawns: Bitboard) -> Bitboard {
    let [west, east] = pawn_attacks(side, pawns);
    west | east
}

/// The squares of the same colour as `square`.
pub(super) fn shade(square: Square) -> Bitboard {
    if square.is_light() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES }
}

/// A scene as one side sees it.
pub(super) struct View<'a> {
    pub(super) scene: &'a Scene,
    pub(super) board: &'a Board,
    pub(super) side: Color,
    pub(super) ours: Bitboard,
    pub(super) theirs: Bitboard,
    pub(super) pawns: Bitboard,
    pub(super) enemy_pawns: Bitboard,
}

impl<'a> View<'a> {
    pub(super) fn new(scene: &'a Scene, side: Color) -> Self {
        let board = scene.position.board();
        let ours = board.by_color(side);
        let theirs = board.by_color(!side);
        let pawns = ours & board.pawns();
        let enemy_pawns = theirs & board.pawns();
        Self { scene, board, side, ours, theirs, pawns, enemy_pawns }
    }

    pub(super) fn our(&self, role: Role) -> Bitboard {
        self.ours & self.board.by_role(role)
    }

    pub(super) fn their(&self, role: Role) -> Bitboard {
        self.theirs & self.board.by_role(role)
    }

    /// Both sides' knights, bishops, rooks and queens.
    pub(super) fn officers(&self) -> Bitboard {
        self.board.occupied() & !self.board.pawns() & !self.board.kings()
    }

    pub(super) fn attackers(&self, square: Square) -> Bitboard {
        self.board.attacks_to(square, !self.side, self.board.occupied())
    }

    pub(super) fn defenders(&self, square: Square) -> Bitboard {
        self.board.attacks_to(square, self.side, self.board.occupied())
    }

    /// The nominal value of the piece on `square`.
    pub(super) fn value(&self, square: Square) -> i32 {
        self.board.role_at(square).map_or(0, nominal)
    }

    pub(super) fn pawn_attacked(&self) -> Bitboard {
        guarded(!self.side, self.enemy_pawns)
    }

    /// Our pawns that cannot advance: a pawn is in the way, or only enemy pawns guard the square.
    pub(super) fn stuck_pawns(&self) -> Bitboard {
        let barred = self.pawn_attacked() & !guarded(self.side, self.pawns);
        self.pawns & forward(!self.side, self.board.pawns() | barred)
    }

    /// Where a piece can move without meeting an enemy pawn's attack.
    pub(super) fn free_squares(&self, from: Square) -> Bitboard {
        self.board.attacks_from(from) & !self.ours & !self.pawn_attacked()
    }
}
