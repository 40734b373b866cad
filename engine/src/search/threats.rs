//! What the attack maps foretell of a quiet move: that it saves a piece, hangs one, or attacks one.

use elbowroom_features::search_support::AttackMaps;
use shakmaty::{Bitboard, ByRole, Role, Square, attacks};

use super::tuning::{
    check_bonus, escape_bonus, hanging_penalty, outranked_penalty, pawn_escape_bonus,
    safe_check_bonus, threat_bonus,
};
use crate::position::{Move, Position};

/// The squares that matter to one kind of the mover's pieces.
#[derive(Clone, Copy, Default)]
struct Targets {
    /// Attacked by a kind of smaller reach.
    outranked: Bitboard,
    /// Those, and the attacked squares that no teammate defends.
    hanging: Bitboard,
    checking: Bitboard,
    /// From these it attacks a piece that is loose, or of greater reach.
    threatening: Bitboard,
}

pub(super) struct Threats {
    targets: ByRole<Targets>,
    /// The mover's men that stand to be lost.
    endangered: Bitboard,
}

/// The mover's knights, bishops, rooks and queens that stand to be lost.
#[inline(always)]
pub(super) fn endangered_pieces(position: &Position, maps: &AttackMaps) -> Bitboard {
    let us = position.turn();
    let by_role = &position.placement.by_role;
    let outranked = |role| maps.attacked_by_lesser(!us, role);
    position.mover_pieces()
        & ((maps.attacked_by(!us) & !maps.attacked_by(us))
            | outranked(Role::Knight)
            | (outranked(Role::Rook) & by_role.rook)
            | (outranked(Role::Queen) & by_role.queen))
}

#[inline(always)]
fn around(squares: Bitboard, attacked: impl Fn(Square) -> Bitboard) -> Bitboard {
    let mut all = Bitboard::EMPTY;
    for square in squares {
        all |= attacked(square);
    }
    all
}

impl Threats {
    #[inline(always)]
    pub(super) fn new(position: &Position, maps: &AttackMaps) -> Self {
        let us = position.turn();
        let placement = &position.placement;
        let by_role = &placement.by_role;
        let occupied = placement.occupied();
        let king = placement.king(!us);
        let attacked = maps.attacked_by(!us);
        let defended = maps.attacked_by(us);
        let diagonals = |square| attacks::bishop_attacks(square, occupied);
        let lines = |square| attacks::rook_attacks(square, occupied);
        let pawn_steps = |square| attacks::pawn_attacks(!us, square);

        let theirs = placement.side(!us) & !by_role.pawn & !by_role.king;
        let queens = theirs & by_role.queen;
        let loose = theirs & !attacked;
        let prey = loose | queens | (theirs & by_role.rook);
        // A piece defends the square that it moves to, so a teammate makes two.
        let undefended = attacked & !maps.attacked_twice_by(us);
        let piece = |role, checking, threatening| {
            let outranked = maps.attacked_by_lesser(!us, role);
            Targets { outranked, hanging: outranked | undefended, checking, threatening }
        };
        let on_diagonal = diagonals(king);
        let on_line = lines(king);
        let targets = ByRole {
            pawn: Targets {
                outranked: Bitboard::EMPTY,
                hanging: attacked & !defended,
                checking: pawn_steps(king),
                threatening: around(theirs, pawn_steps),
            },
            knight: piece(
                Role::Knight,
                attacks::knight_attacks(king),
                around(prey, attacks::knight_attacks),
            ),
            bishop: piece(Role::Bishop, on_diagonal, around(prey, diagonals)),
            rook: piece(Role::Rook, on_line, around(loose | queens, lines)),
            queen: piece(
                Role::Queen,
                on_diagonal | on_line,
                around(loose, |square| attacks::queen_attacks(square, occupied)),
            ),
            king: Targets::default(),
        };
        let loose_pawns = by_role.pawn & attacked & !defended;
        Self { targets, endangered: endangered_pieces(position, maps) | loose_pawns }
    }

    /// What to add to a quiet move's history.
    #[inline(always)]
    pub(super) fn bonus(&self, position: &Position, mv: Move) -> i32 {
        let role = position.mover(mv);
        let targets = self.targets.get(role);
        let lands_on = |squares: Bitboard| i32::from(squares.contains(mv.to()));
        let escape = if role == Role::Pawn { pawn_escape_bonus() } else { escape_bonus() };
        escape * i32::from(self.endangered.contains(mv.from()))
            + check_bonus() * lands_on(targets.checking)
            + safe_check_bonus() * lands_on(targets.checking & !targets.hanging)
            + threat_bonus() * lands_on(targets.threatening & !targets.hanging)
            - hanging_penalty() * lands_on(targets.hanging)
            - outranked_penalty() * lands_on(targets.outranked)
    }
}

#[cfg(test)]
mod tests {
    use elbowroom_features::read_fen;

    use super::*;

    fn bonus(fen: &str, uci: &str) -> i32 {
        let position = Position::new(&read_fen(fen).unwrap());
        let maps = AttackMaps::new(&position.placement);
        let mv = position.legal_moves().into_iter().find(|mv| mv.to_uci(false) == uci).unwrap();
        Threats::new(&position, &maps).bonus(&position, mv)
    }

    #[test]
    fn each_sort_of_quiet_move_gets_its_bonus() {
        let kicked = "4k3/p7/8/4p3/3N4/8/7P/4K3 w - - 0 1";
        let guarded = "r3k3/3p4/8/3N4/8/8/7P/4K3 w - - 0 1";
        for (fen, uci, expected) in [
            (kicked, "h2h3", 0),
            (kicked, "d4f3", escape_bonus()),
            (guarded, "d5b6", threat_bonus()),
            (guarded, "d5c7", check_bonus() + safe_check_bonus() + threat_bonus()),
            (guarded, "d5e7", -hanging_penalty()),
            ("4k3/8/8/4p3/8/8/4N3/4K3 w - - 0 1", "e2d4", -hanging_penalty() - outranked_penalty()),
            ("4k3/8/8/3N4/7B/8/8/4K3 w - - 0 1", "d5e7", 0),
        ] {
            assert_eq!(bonus(fen, uci), expected, "{uci} in {fen}");
        }
    }
}
