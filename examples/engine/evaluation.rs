//! The evaluation. One walk over the board gives both the score and the trace.

use std::fmt;

use shakmaty::{Bitboard, Chess, Color, Position, Role, Square, attacks};

use self::weights::S;

#[expect(unreachable_pub, reason = "the files are in the form that `export` writes")]
mod weights {
    #[cfg(not(tuned))]
    include!("guesses.rs");
    #[cfg(tuned)]
    include!("../../target/example/tuned.rs");
}

#[derive(Clone, Copy)]
pub(crate) enum Term {
    Material(usize),
    Psqt(usize, usize),
    Mobility(usize),
    Passed(usize),
    Doubled,
    OpenFile,
    BishopPair,
    Tempo,
}

impl Term {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        ((0..5).map(Self::Material))
            .chain((0..6 * 64).map(|index| Self::Psqt(index / 64, index % 64)))
            .chain((0..4).map(Self::Mobility))
            .chain((0..8).map(Self::Passed))
            .chain([Self::Doubled, Self::OpenFile, Self::BishopPair, Self::Tempo])
    }

    pub(crate) fn weight(self) -> S {
        match self {
            Self::Material(kind) => weights::MATERIAL[kind],
            Self::Psqt(kind, square) => weights::PSQT[kind][square],
            Self::Mobility(kind) => weights::MOBILITY[kind],
            Self::Passed(rank) => weights::PASSED[rank],
            Self::Doubled => weights::DOUBLED,
            Self::OpenFile => weights::OPEN_FILE,
            Self::BishopPair => weights::BISHOP_PAIR,
            Self::Tempo => weights::TEMPO,
        }
    }
}

/// A term's name in the trace is its place in the source.
impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Material(kind) => write!(out, "MATERIAL[{kind}]"),
            Self::Psqt(kind, square) => write!(out, "PSQT[{kind}][{square}]"),
            Self::Mobility(kind) => write!(out, "MOBILITY[{kind}]"),
            Self::Passed(rank) => write!(out, "PASSED[{rank}]"),
            Self::Doubled => out.write_str("DOUBLED"),
            Self::OpenFile => out.write_str("OPEN_FILE"),
            Self::BishopPair => out.write_str("BISHOP_PAIR"),
            Self::Tempo => out.write_str("TEMPO"),
        }
    }
}

/// From 24 in the opening to 0.
pub(crate) fn phase(position: &Chess) -> i32 {
    let board = position.board();
    let minors = (board.knights() | board.bishops()).count();
    (minors + 2 * board.rooks().count() + 4 * board.queens().count()).min(24) as i32
}

/// Calls `count` with each term, and its count from White's side.
pub(crate) fn terms(position: &Chess, mut count: impl FnMut(Term, i32)) {
    let board = position.board();
    count(Term::Tempo, position.turn().fold_wb(1, -1));
    for (square, piece) in board {
        let side = piece.color;
        let sign = side.fold_wb(1, -1);
        let kind = piece.role as usize - 1;
        let own_view = |squares: Bitboard| side.fold_wb(squares, squares.flip_vertical());
        let place = side.fold_wb(square, square.flip_vertical());
        let pawns = |side: Color| own_view(board.by_piece(side.pawn()));
        let file = Bitboard::from_file(place.file());
        count(Term::Psqt(kind, place as usize), sign);
        if piece.role == Role::King {
            continue;
        }
        count(Term::Material(kind), sign);
        if piece.role == Role::Pawn {
            let ahead =
                |from: Square| Bitboard(Bitboard::from_file(Square::A1.file()).0 << from as u32);
            let guards =
                attacks::pawn_attacks(Color::White, place).with(place.offset(8).unwrap_or(place));
            if guards.into_iter().all(|from| !ahead(from).intersects(pawns(!side))) {
                count(Term::Passed(place.rank() as usize), sign);
            }
            if (ahead(place) & pawns(side)).more_than_one() {
                count(Term::Doubled, sign);
            }
            continue;
        }
        let moves = (board.attacks_from(square) & !board.by_color(side)).count();
        count(Term::Mobility(kind - 1), sign * moves as i32);
        if piece.role == Role::Rook && !file.intersects(pawns(side)) {
            count(Term::OpenFile, sign);
        }
    }
    for side in Color::ALL.into_iter().filter(|side| board.by_piece(side.bishop()).more_than_one())
    {
        count(Term::BishopPair, side.fold_wb(1, -1));
    }
}

/// Centipawns for the side to move.
pub(crate) fn score(position: &Chess) -> i32 {
    let mut sum = S(0, 0);
    terms(position, |term, count| {
        sum = S(sum.0 + count * term.weight().0, sum.1 + count * term.weight().1);
    });
    let phase = phase(position);
    position.turn().fold_wb(1, -1) * (sum.0 * phase + sum.1 * (24 - phase)) / 24
}
