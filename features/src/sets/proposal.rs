//! `proposal`: the six categories, with x-rays by the turns that they take to open, and a piece's
//! own square apart when the enemy attacks it.

use shakmaty::{Bitboard, Color, Role, Square};

use super::{Definition, six};
use crate::attack_maps::{AttackMaps, piece_attacks};
use crate::layout::terms;
use crate::placement::Placement;
use crate::sink::{Sink, Source};
use crate::view::View;

/// An x-ray takes one turn, and two more for each piece in the way.
const TURNS: [&str; 6] = ["3", "5", "7", "9", "11", "13"];

pub(super) const DEFINITION: Definition = Definition::new(&OWN);

#[inline(always)]
pub(super) fn walk(placement: &Placement, attacks: &AttackMaps, sink: &mut impl Sink) {
    let dominated = attacks.dominated(placement);
    walk_side(&View::new(placement, attacks, Color::White), dominated.white, sink);
    walk_side(&View::new(placement, attacks, Color::Black), dominated.black, sink);
}

#[inline(always)]
fn walk_side(view: &View<'_>, dominated: Bitboard, sink: &mut impl Sink) {
    own(view, sink);
    six::reached(
        view,
        #[inline(always)]
        |by, reached, _| squares(view, by, reached, dominated, sink),
    );
    for role in [Role::Bishop, Role::Rook, Role::Queen] {
        for from in view.our(role) {
            let mut seen = view.attacks.attacks_from(from);
            let mut blockers = 0;
            while let deeper = piece_attacks(role, from, view.occupied & !seen)
                && deeper != seen
            {
                xrays(view, from, blockers, deeper & !seen, sink);
                seen = deeper;
                blockers += 1;
            }
        }
    }
}

terms! {
    SQUARES after crate::layout::Theme::START:
    fn squares(view: &View<'_>, by: Source, reached: Bitboard, dominated: Bitboard) {
        "empty": Empty => count(by, reached & !view.occupied & !dominated);
        "teammate": Teammate => count(by, reached & view.ours);
        "opponent": Opponent => count(by, reached & view.theirs);
        "dominated": Dominated => count(by, reached & !view.occupied & dominated);
    }

    XRAYS after SQUARES: fn xrays(view: &View<'_>, from: Square, depth: usize, squares: Bitboard) {
        "xray.turns{}": Xray [TURNS: depth] => count(Source::Piece(from), squares);
    }

    OWN after XRAYS: fn own(view: &View<'_>) {
        "own": Own => count(Source::Occupant, view.ours & !view.them.once);
        "own.attacked": Own => count(Source::Occupant, view.ours & view.them.once);
        "tempo": None => times(Bitboard::EMPTY, view.moving as i32);
    }
}
