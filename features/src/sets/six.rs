//! `six`: the six categories and the tempo. A category's slot is its place in a row.

use elbowroom_rules::pawns::{pawn_attacks, pawn_pushes};
use shakmaty::{Bitboard, Color, Role};

use super::Definition;
use crate::attack_maps::{AttackMaps, rays};
use crate::layout::{Theme, terms};
use crate::placement::Placement;
use crate::sink::{Sink, Source};
use crate::view::View;

pub(super) const DEFINITION: Definition = Definition::new(&TEMPO);

#[inline(always)]
pub(crate) fn walk(placement: &Placement, attacks: &AttackMaps, sink: &mut impl Sink) {
    let dominated = attacks.dominated(placement);
    walk_side(&View::new(placement, attacks, Color::White), dominated.white, sink);
    walk_side(&View::new(placement, attacks, Color::Black), dominated.black, sink);
}

#[inline(always)]
fn walk_side(view: &View<'_>, dominated: Bitboard, sink: &mut impl Sink) {
    own(view, sink);
    tempo(view, sink);
    reached(
        view,
        #[inline(always)]
        |by, reached, rays| squares(view, by, reached, rays, dominated, sink),
    );
}

/// Visits what the side's pieces reach, each with what it would reach on an empty board.
#[inline(always)]
pub(super) fn reached(view: &View<'_>, mut visit: impl FnMut(Source, Bitboard, Bitboard)) {
    let pawns = view.our(Role::Pawn);
    let [west, east] = pawn_attacks(view.side, pawns);
    let [from_east, from_west] = Source::pawn_attacks(view.side);
    let pushes = pawn_pushes(view.side, pawns, view.occupied);
    for (source, reached) in [(from_east, west), (from_west, east), (Source::PawnBehind, pushes)] {
        visit(source, reached, reached);
    }
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
        for from in view.our(role) {
            visit(Source::Piece(from), view.attacks.attacks_from(from), rays(role, from));
        }
    }
}

terms! {
    OWN after Theme::START: fn own(view: &View<'_>) {
        "own": Own => count(Source::Occupant, view.ours);
    }

    SQUARES after OWN:
    fn squares(view: &View<'_>, by: Source, reached: Bitboard, rays: Bitboard, dominated: Bitboard) {
        "empty": Empty => count(by, reached & !view.occupied & !dominated);
        "teammate": Teammate => count(by, reached & view.ours);
        "opponent": Opponent => count(by, reached & view.theirs);
        "xray": Xray => count(by, rays & !reached);
        "dominated": Dominated => count(by, reached & !view.occupied & dominated);
    }

    TEMPO after SQUARES: fn tempo(view: &View<'_>) {
        "tempo": None => times(Bitboard::EMPTY, view.moving as i32);
    }
}
