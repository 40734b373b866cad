//! The pressure on the enemy king, and forks. These are charged to their victims.

use shakmaty::{Bitboard, Role};

use crate::king_attack::{KingAttack, QUEEN};
use crate::layout::{ONE_TO_NINE, PIECES, TURN, UP_TO_THREE, terms};
use crate::sink::Sink;
use crate::view::{View, piece_index};

#[inline(always)]
pub(super) fn walk(view: &View<'_>, attack: &KingAttack, forked: Bitboard, sink: &mut impl Sink) {
    pressure(view, attack, forked, sink);
    checks(view, Role::Knight, attack, sink);
    checks(view, Role::Bishop, attack, sink);
    checks(view, Role::Rook, attack, sink);
    checks(view, Role::Queen, attack, sink);
}

terms! {
    PRESSURE after super::pieces::SIDE:
    fn pressure(view: &View<'_>, attack: &KingAttack, forked: Bitboard) {
        let victim = view.their(Role::King);
        /// The pieces that reach the king's zone, by the squares next to it that only it defends.
        "siege.{}.pieces{}.weak{}": Empty [
            QUEEN: attack.queen,
            ["", "1", "2", "3", "4"]: attack.pieces,
            UP_TO_THREE: attack.weak.count()
        ] => times(victim, 1);
        /// The pieces' attacks on the squares next to the enemy king.
        "pressure.{}.{}": Empty [QUEEN: attack.queen, ONE_TO_NINE: attack.hits] => times(victim, 1);
        let flights = view.them.by_role.king & !view.theirs & !view.us.once;
        let checkers = attack.safe_checks.iter().filter(|checks| checks.any()).count();
        /// An enemy king with few free squares, by the kinds that can check it safely.
        "net.flights{}.checks{}": Empty
            [["0", "1", "2", ""]: flights.count(), ["0", "1", "2"]: checkers] => times(victim, 1);
        /// Two or more enemy pieces, pawns apart, that are loose or attacked by a lesser kind.
        "fork.{}.{}": Opponent [TURN: view.moving, ["", "", "2"]: forked.count()]
            => times(forked, 1);
    }

    CHECKS after PRESSURE: fn checks(view: &View<'_>, role: Role, attack: &KingAttack) {
        let kind = piece_index(role);
        /// Up to two squares from which a kind can check safely, by the pieces in the king's zone.
        "{}.check.{}.pieces{}": Empty [PIECES: kind, TURN: view.moving, UP_TO_THREE: attack.pieces]
            => times(view.our(role), attack.safe_checks[kind].count().min(2) as i32);
    }
}
