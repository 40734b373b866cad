//! The king's later squares, and the terms that several squares earn together.

use shakmaty::{Bitboard, Role};

use crate::king_attack::{KingAttack, QUEEN};
use crate::layout::{PIECES, TURN, terms};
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

/// How far a count is past a threshold. Sums of these, with weights of zero or more, make a curve
/// that cannot grow as the count falls.
#[inline(always)]
fn past(threshold: usize, count: usize) -> i32 {
    count.saturating_sub(threshold) as i32
}

terms! {
    ROOM after super::pieces::LEAPS: fn room(view: &View<'_>) {
        let by = Source::Together(view.our(Role::King));
        let ring = view.us.by_role.king;
        let flights = ring & view.king_footholds();
        /// Up to two squares that the king can safely move to count once more.
        "king.empty.first": Empty => shared(by, flights, flights.count().min(2) as i32);
        let second = steps(flights) & !ring;
        /// The squares that it gets to in two safe moves, and the pawns that it then attacks, when
        /// no pawn defends them.
        "king.later.move2": Xray => map(by, second & view.king_footholds());
        "king.later.opponent.pawn": Xray
            => count(by, second & view.their(Role::Pawn) & !view.them.by_role.pawn);
    }

    PRESSURE after ROOM: fn pressure(view: &View<'_>, attack: &KingAttack, forked: Bitboard) {
        let &KingAttack { queen, pieces, hits, weak, .. } = attack;
        let by = Source::Attackers(view.pieces());
        let kinds = &view.us.by_role;
        let attacked = kinds.knight | kinds.bishop | kinds.rook | kinds.queen;
        let zone = attacked & attack.zone;
        let ring = attacked & view.them.by_role.king;
        /// The attacked squares of the enemy king's zone: for each piece that attacks it, each
        /// past the first, and each past the second.
        "siege.{}.past0": Empty [QUEEN: queen] => shared(by, zone, past(0, pieces));
        "siege.{}.past1": Empty [QUEEN: queen] => shared(by, zone, past(1, pieces));
        "siege.{}.past2": Empty [QUEEN: queen] => shared(by, zone, past(2, pieces));
        /// The attacked squares next to the king: for each attack, past none, two and four.
        "pressure.{}.past0": Empty [QUEEN: queen] => shared(by, ring, past(0, hits));
        "pressure.{}.past2": Empty [QUEEN: queen] => shared(by, ring, past(2, hits));
        "pressure.{}.past4": Empty [QUEEN: queen] => shared(by, ring, past(4, hits));
        let anyone = Source::Attackers(view.ours);
        /// Those that only the king defends: once, and for each piece in the zone.
        "pressure.{}.weak": Empty [QUEEN: queen] => count(anyone, weak);
        "pressure.{}.weak.besieged": Empty [QUEEN: queen]
            => shared(anyone, weak, (weak.count() * pieces.min(3)) as i32);
        /// Two or more enemy pieces, pawns apart, that are loose or attacked by a lesser kind.
        "fork.{}": Opponent [TURN: view.moving] => shared(anyone, forked, past(1, forked.count()).min(1));
    }

    CHECKS after PRESSURE: fn checks(view: &View<'_>, role: Role, attack: &KingAttack) {
        let kind = piece_index(role);
        let squares = attack.safe_checks[piece_index(role)];
        let by = view.by(role);
        let checks = squares.count().min(2);
        /// Up to two squares from which a kind can check safely: once, and for each piece in the
        /// king's zone.
        "{}.check.{}": Empty [PIECES: kind, TURN: view.moving] => shared(by, squares, checks as i32);
        "{}.check.{}.besieged": Empty [PIECES: kind, TURN: view.moving]
            => shared(by, squares, (checks * attack.pieces.min(3)) as i32);
    }
}
