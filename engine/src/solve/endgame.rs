//! Numbers the positions of two kings and one other man, with that man White's.

use elbowroom_rules::ignore_harmless_errors;
use shakmaty::{
    Board, CastlingMode, Chess, Color, File, FromSetup, Position, Rank, Role, Setup, Square,
};

/// The squares that the board's eight symmetries can bring any square to.
const TRIANGLE: [Square; 10] = {
    use Square::{A1, B1, B2, C1, C2, C3, D1, D2, D3, D4};
    [A1, B1, C1, D1, B2, C2, D2, C3, D3, D4]
};

/// A set of positions that play can leave only by a capture or a pawn move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Endgame {
    Piece(Role),
    Pawn(Square),
}

/// Where a position is filed.
pub(super) struct Place {
    pub ending: Endgame,
    /// White if the attacker is to move.
    pub turn: Color,
    pub index: usize,
}

/// The side with the third man.
pub(super) fn attacker(board: &Board) -> Color {
    Color::from_white(board.white().more_than_one())
}

impl Place {
    /// Files a position of up to three men, unless mate is impossible in it.
    pub(super) fn of(position: &Chess) -> Option<Self> {
        let board = position.board();
        let man = (board.pawns() | board.rooks_and_queens()).first()?;
        let attacker = attacker(board);
        let mut squares = [man, board.king_of(attacker)?, board.king_of(!attacker)?];
        let mut reflect_if = |needed: fn(Square) -> bool, reflection: fn(Square) -> Square| {
            if needed(squares[0]) {
                squares = squares.map(reflection);
            }
        };
        if attacker.is_black() {
            reflect_if(|_| true, Square::flip_vertical);
        }
        reflect_if(|man| man.file() > File::D, Square::flip_horizontal);

        let (ending, slot) = match board.role_at(man)? {
            Role::Pawn => (Endgame::Pawn(squares[0]), 0),
            role => {
                reflect_if(|man| man.rank() > Rank::Fourth, Square::flip_vertical);
                reflect_if(|man| man.rank().to_u32() > man.file().to_u32(), Square::flip_diagonal);
                (Endgame::Piece(role), TRIANGLE.iter().position(|&square| square == squares[0])?)
            }
        };
        Some(Self {
            ending,
            turn: Color::from_white(position.turn() == attacker),
            index: (slot * 64 + usize::from(squares[1])) * 64 + usize::from(squares[2]),
        })
    }
}

impl Endgame {
    /// The number of indices for each side to move.
    pub(super) fn size(self) -> usize {
        match self {
            Self::Piece(_) => TRIANGLE.len() * 64 * 64,
            Self::Pawn(_) => 64 * 64,
        }
    }

    /// The position at an index, if it is legal.
    pub(super) fn position(self, turn: Color, index: usize) -> Option<Chess> {
        let (role, square) = match self {
            Self::Piece(role) => (role, TRIANGLE[index / (64 * 64)]),
            Self::Pawn(square) => (Role::Pawn, square),
        };
        let mut board = Board::empty();
        board.set_piece_at(square, role.of(Color::White));
        board.set_piece_at(Square::ALL[index / 64 % 64], Color::White.king());
        board.set_piece_at(Square::ALL[index % 64], Color::Black.king());
        if board.occupied().count() < 3 {
            return None;
        }
        Chess::from_setup(Setup { board, turn, ..Setup::empty() }, CastlingMode::Standard)
            .or_else(ignore_harmless_errors)
            .ok()
    }
}
