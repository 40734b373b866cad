//! The king's later squares, and the terms that several squares earn together.

use shakmaty::{Bitboard, Role};

use crate::king_attack::{KingAttack, QUEEN};
use crate::layout::{ONE_TO_NINE, PIECES, TURN, UP_TO_THREE, terms};
use crate::room::steps;
use crate::sink::{Sink, Source};
use crate::view::{View, piece_index};

#[inline(always)]
pub(super) fn walk(view: &View<'_>, attack: &KingAttack, forked: Bitboard, sink: &mut impl Sink) {
    room(view, sink);
    pressure(view, attack, forked, sink);
    checks(view, Role::Knight, attack, sink);
    checks(view, Role::Bishop, attack, sink);
    checks(view, Role::Rook, attack, sink);
    checks(view, Role::Queen, attack, sink);
}

terms! {
    ROOM after super::pieces::LEAPS: fn room(view: &View<'_>) {
        let (ring, safe) = (view.us.by_role.king, view.king_footholds());
        /// The squares that the king gets to in two moves, both of them safe.
        "king.later.move2": Xray => map(Source::Together(view.our(Role::King)), steps(ring & safe) & safe & !ring);
    }

    PRESSURE after ROOM: fn pressure(view: &View<'_>, attack: &KingAttack, forked: Bitboard) {
        let (by, pieces) = (Source::Attackers(view.pieces()), &view.us.by_role);
        let attacked = pieces.knight | pieces.bishop | pieces.rook | pieces.queen;
        /// The attacked squares of the enemy king's zone, by the pieces that attack them and the
        /// squares next to the king that only it defends.
        "siege.{}.pieces{}.weak{}": Empty [
            QUEEN: attack.queen,
            ["", "1", "2", "3", "4"]: attack.pieces,
            UP_TO_THREE: attack.weak.count()
        ] => shared(by, attacked & attack.zone, 1);
        /// The attacked squares next to the enemy king, by the number of attacks.
        "pressure.{}.{}": Empty [QUEEN: attack.queen, ONE_TO_NINE: attack.hits]
            => shared(by, attacked & view.them.by_role.king, 1);
        /// Two or more enemy pieces, pawns apart, that are loose or attacked by a lesser kind.
        "fork.{}.{}": Opponent [TURN: view.moving, ["", "", "2"]: forked.count()]
            => shared(Source::Attackers(view.ours), forked, 1);
    }

    CHECKS after PRESSURE: fn checks(view: &View<'_>, role: Role, attack: &KingAttack) {
        let (kind, squares) = (piece_index(role), attack.safe_checks[piece_index(role)]);
        /// Up to two squares from which a kind can check safely, by the pieces in the king's zone.
        "{}.check.{}.pieces{}": Empty [PIECES: kind, TURN: view.moving, UP_TO_THREE: attack.pieces]
            => shared(view.by(role), squares, squares.count().min(2) as i32);
    }
}
