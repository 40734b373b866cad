//! The squares that pawns attack, and their roads to promotion.

use shakmaty::{Bitboard, Role, Square};

use super::View;
use super::terms::{
    BACKWARD, DOUBLED, ISOLATED, OPPONENT, PASSED, PASSED_ENEMY_KING, PASSED_OWN_KING,
    PASSED_RUNAWAY, PASSED_SUPPORT, PAWN_DOMINATED, PAWN_EMPTY, PAWN_EMPTY_TWICE, PAWN_ENDING,
    PAWN_NEXT, PAWN_OUTPOST, PAWN_PUSH, PAWN_ROAD, PAWN_SHELTER, PAWN_TEAMMATE, PAWN_TWICE,
    PUSH_THREAT,
};
use crate::placement::{distance, fill_forward, forward, pawn_attacks, pawn_pushes};
use crate::sink::{Sink, Source};

#[inline(always)]
pub(super) fn walk(view: &View<'_>, sink: &mut impl Sink) {
    attacks(view, sink);
    roads(view, sink);
}

#[inline(always)]
fn attacks(view: &View<'_>, sink: &mut impl Sink) {
    let (side, pawns, source) = (view.side, view.our(Role::Pawn), view.by(Role::Pawn));
    let [west, east] = pawn_attacks(side, pawns);
    let (attacked, twice) = (west | east, west & east);
    let vacant = attacked & !view.occupied;
    sink.map(side, PAWN_EMPTY.first, source, vacant & !view.outnumbered);
    sink.map(side, PAWN_DOMINATED.first, source, vacant & view.outnumbered);
    sink.map(side, PAWN_EMPTY_TWICE.first, source, vacant & twice);
    sink.map(side, PAWN_TEAMMATE.at([0]), source, attacked & pawns);
    sink.map(side, PAWN_TEAMMATE.at([1]), source, attacked & view.ours & !pawns);
    sink.count(side, PAWN_TWICE.first, source, twice & view.occupied);
    sink.count(side, OPPONENT.at([0]), source, attacked & view.theirs);

    let outposts = attacked & !view.enemy_pawn_span;
    sink.count(side, PAWN_OUTPOST.at([0]), source, outposts & view.our(Role::Knight));
    sink.count(side, PAWN_OUTPOST.at([1]), source, outposts & view.our(Role::Bishop));
    let reach = west.count() + east.count();
    sink.times(side, PAWN_ENDING.at([ending(view)]), pawns, reach as i32);
}

/// The label of `PAWN_ENDING`.
#[inline(always)]
fn ending(view: &View<'_>) -> usize {
    let by_role = &view.placement.by_role;
    let pieces = view.occupied & !by_role.pawn & !by_role.king;
    let one_each = |pair: Bitboard| pair.count() == 2 && (pair & view.ours).count() == 1;
    if one_each(by_role.bishop) && (by_role.bishop & Bitboard::LIGHT_SQUARES).count() == 1 {
        if pieces == by_role.bishop { 2 } else { 3 }
    } else if pieces == by_role.rook && one_each(pieces) {
        4
    } else {
        usize::from(pieces.is_empty())
    }
}

#[inline(always)]
fn roads(view: &View<'_>, sink: &mut impl Sink) {
    let (side, source) = (view.side, Source::PawnBehind);
    let (pawns, enemy_pawns) = (view.our(Role::Pawn), view.their(Role::Pawn));
    let next = forward(side, pawns);
    let road = fill_forward(side, next);
    let pushes = pawn_pushes(side, pawns, view.occupied) & !view.outnumbered;
    sink.map(side, PAWN_PUSH.first, source, pushes);
    sink.map(side, PAWN_ROAD.first, source, road & !pushes);
    // Beyond a teammate pawn, the road is that pawn's too.
    let shared = fill_forward(side, forward(side, road & pawns));
    let rear = pawns & fill_forward(!side, forward(!side, pawns));
    sink.map(side, PAWN_ROAD.first, Source::Together(rear), shared);
    let [west, east] = pawn_attacks(side, forward(!side, view.us.by_role.king));
    let king_files = fill_forward(side, view.us.by_role.king | west | east);
    sink.home_map(side, PAWN_SHELTER.first, source, next & king_files);
    sink.count(side, DOUBLED.first, source, road & pawns);

    let targets = view.theirs & !enemy_pawns;
    let [west, east] = pawn_attacks(!side, targets);
    let threatening = pushes & (west | east) & !view.them.by_role.pawn;
    sink.count(side, PUSH_THREAT.at([view.moving]), source, threatening);

    let opposed = fill_forward(!side, enemy_pawns);
    let span = fill_forward(side, view.us.by_role.pawn);
    let isolated = next & !fill_forward(!side, span);
    let backward = next & !span & !isolated & (view.them.by_role.pawn | enemy_pawns);
    sink.count(side, ISOLATED.at([0]), source, isolated & opposed);
    sink.count(side, ISOLATED.at([1]), source, isolated & !opposed);
    sink.count(side, BACKWARD.at([0]), source, backward & opposed);
    sink.count(side, BACKWARD.at([1]), source, backward & !opposed);

    let passed =
        next & !(opposed | fill_forward(!side, pawns) | forward(side, view.enemy_pawn_span));
    sink.map(side, PAWN_NEXT.at([0]), source, next & enemy_pawns);
    sink.map(side, PAWN_NEXT.at([1]), source, next & view.us.by_role.pawn);
    sink.map(side, PAWN_NEXT.at([2]), source, next & !opposed & !passed);
    sink.map(side, PAWN_NEXT.at([3]), source, passed);
    for next in passed {
        passed_pawn(view, next, sink);
    }
}

#[inline(always)]
fn passed_pawn(view: &View<'_>, next: Square, sink: &mut impl Sink) {
    let side = view.side;
    let (step, pawn) = (Bitboard::from(next), forward(!side, next.into()));
    let road = fill_forward(side, step);
    let left = road.count() - 1;

    // Each state implies the ones before it, so their sum is the label.
    let hindered = view.theirs | view.outnumbered;
    let state = usize::from((step & view.theirs).is_empty())
        + usize::from((step & hindered).is_empty())
        + usize::from((road & hindered).is_empty())
        + usize::from((road & (view.theirs | view.them.once)).is_empty());
    sink.times(side, PASSED.at([left, state]), pawn, 1);
    let supported = ((step | pawn) & view.us.by_role.pawn).any();
    sink.times(side, PASSED_SUPPORT.at([left]), pawn, i32::from(supported));

    let own_king = distance(view.placement.king(side), next);
    sink.times(side, PASSED_OWN_KING.at([left, own_king]), pawn, 1);
    sink.times(side, PASSED_ENEMY_KING.at([left, distance(view.enemy_king, next)]), pawn, 1);

    let end = Square::from_coords(next.file(), (!side).backrank());
    let runs = distance(view.enemy_king, end) + view.moving > left.min(4) + 2;
    let chased = usize::from(view.them.piece_reach > 0);
    sink.times(side, PASSED_RUNAWAY.at([chased, left]), pawn, i32::from(runs));
}
