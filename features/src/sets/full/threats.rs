//! Attacks on enemy pieces, by the kinds of both.

use shakmaty::{Bitboard, Role, attacks};

use super::View;
use super::terms::{FORK, LOOSE, QUEEN_HUNT, TARGET, THREAT};
use crate::sink::{Sink, Source};

#[inline(always)]
pub(super) fn walk(view: &View<'_>, sink: &mut impl Sink) {
    let (side, anyone) = (view.side, Source::Attackers(view.ours));
    sink.map(side, TARGET.first, anyone, view.theirs & view.us.once);

    let loose = view.theirs & view.us.outnumbers(view.them) & !view.them.by_role.pawn;
    threats_on(view, Role::Pawn, loose, sink);
    let endangered = threats_on(view, Role::Knight, loose, sink)
        | threats_on(view, Role::Bishop, loose, sink)
        | threats_on(view, Role::Rook, loose, sink)
        | threats_on(view, Role::Queen, loose, sink);
    sink.times(side, FORK.at([view.moving, endangered.count()]), endangered, 1);

    if let Some(queen) = view.their(Role::Queen).single_square() {
        let safe = !view.occupied & !view.outnumbered & !view.them.by_role.pawn;
        let (by, backed) = (&view.us.by_role, safe & view.us.twice);
        let leaps = attacks::knight_attacks(queen) & by.knight & safe;
        let diagonals = attacks::bishop_attacks(queen, view.occupied) & by.bishop & backed;
        let lines = attacks::rook_attacks(queen, view.occupied) & by.rook & backed;
        sink.count(side, QUEEN_HUNT.at([0]), view.by(Role::Knight), leaps);
        sink.count(side, QUEEN_HUNT.at([1]), view.by(Role::Bishop), diagonals);
        sink.count(side, QUEEN_HUNT.at([2]), view.by(Role::Rook), lines);
    }
}

/// Returns the enemy pieces of this kind that are loose or attacked by a lesser kind.
#[inline(always)]
fn threats_on(view: &View<'_>, target: Role, loose: Bitboard, sink: &mut impl Sink) -> Bitboard {
    let (targets, slot) = (view.their(target), LOOSE.at([target as usize - 1, view.moving]));
    sink.count(view.side, slot, Source::Attackers(view.ours), targets & loose);
    threat(view, Role::Pawn, target, sink);
    threat(view, Role::Knight, target, sink);
    threat(view, Role::Bishop, target, sink);
    threat(view, Role::Rook, target, sink);
    threat(view, Role::Queen, target, sink);
    threat(view, Role::King, target, sink);
    targets & (loose | view.reach.attacked_by_lesser(view.side, target))
}

#[inline(always)]
fn threat(view: &View<'_>, attacker: Role, target: Role, sink: &mut impl Sink) {
    let mut targets = view.their(target) & *view.us.by_role.get(attacker);
    if attacker >= target {
        targets &= !view.them.by_role.pawn;
    }
    let slot = THREAT.at([attacker as usize - 1, target as usize - 1, view.moving]);
    sink.count(view.side, slot, view.by(attacker), targets);
}
