//! Attacks on enemy pieces, by the kinds of both.

use shakmaty::{Bitboard, Role, attacks};

use crate::layout::{ROLES, TARGETS, TURN, terms};
use crate::sink::{Sink, Source};
use crate::view::View;

/// Returns the enemy pieces, pawns apart, that are loose or attacked by a lesser kind.
#[inline(always)]
pub(in crate::sets) fn walk(view: &View<'_>, sink: &mut impl Sink) -> Bitboard {
    targets(view, sink);
    if let Some(queen) = view.their(Role::Queen).single_square() {
        hunt(view, queen, sink);
    }
    let loose = view.theirs & view.us.outnumbers(view.them) & !view.them.by_role.pawn;
    threats_on(view, Role::Pawn, loose, sink);
    threats_on(view, Role::Knight, loose, sink)
        | threats_on(view, Role::Bishop, loose, sink)
        | threats_on(view, Role::Rook, loose, sink)
        | threats_on(view, Role::Queen, loose, sink)
}

#[inline(always)]
fn threats_on(view: &View<'_>, target: Role, loose: Bitboard, sink: &mut impl Sink) -> Bitboard {
    loose_pieces(view, target, loose, sink);
    threat(view, Role::Pawn, target, sink);
    threat(view, Role::Knight, target, sink);
    threat(view, Role::Bishop, target, sink);
    threat(view, Role::Rook, target, sink);
    threat(view, Role::Queen, target, sink);
    threat(view, Role::King, target, sink);
    view.their(target) & (loose | view.attacks.attacked_by_lesser(view.side, target))
}

terms! {
    TARGET after super::PIN: fn targets(view: &View<'_>) {
        /// Each attacked enemy piece, once.
        "opponent": Opponent => map(Source::Attackers(view.ours), view.theirs & view.us.once);
    }

    LOOSE after TARGET: fn loose_pieces(view: &View<'_>, target: Role, loose: Bitboard) {
        /// Enemy pieces that are attacked more often than defended, and not defended by a pawn.
        "loose.{}.{}": Opponent [TARGETS: target as usize - 1, TURN: view.moving]
            => count(Source::Attackers(view.ours), view.their(target) & loose);
    }

    THREAT after LOOSE: fn threat(view: &View<'_>, attacker: Role, target: Role) {
        let spared = if attacker >= target { view.them.by_role.pawn } else { Bitboard::EMPTY };
        let targets = view.their(target) & *view.us.by_role.get(attacker) & !spared;
        /// Enemy pieces by the kind that attacks them. Those that a pawn defends count only for a
        /// kind of smaller reach.
        "{}.threat.{}.{}": Opponent
            [ROLES: attacker as usize - 1, TARGETS: target as usize - 1, TURN: view.moving]
            => count(view.by(attacker), targets);
    }

    HUNT after THREAT: fn hunt(view: &View<'_>, queen: shakmaty::Square) {
        let safe = !view.occupied & !view.outnumbered & !view.them.by_role.pawn;
        let by = &view.us.by_role;
        let backed = safe & view.us.twice;
        let leaps = attacks::knight_attacks(queen) & by.knight;
        let diagonals = attacks::bishop_attacks(queen, view.occupied) & by.bishop;
        let lines = attacks::rook_attacks(queen, view.occupied) & by.rook;
        /// Safe squares from which a kind would attack the enemy queen.
        "knight.hunt": Empty => count(view.by(Role::Knight), leaps & safe);
        "bishop.hunt": Empty => count(view.by(Role::Bishop), diagonals & backed);
        "rook.hunt": Empty => count(view.by(Role::Rook), lines & backed);
    }
}
