//! The pawns' roads to promotion, whatever stands on them.

use elbowroom_rules::pawns::{fill_forward, forward, pawn_attacks};
use shakmaty::Role;

use crate::layout::terms;
use crate::pawn_structure::{Passer, PawnStructure, ROAD, ROAD_STATES, ending};
use crate::sets::by_kind;
use crate::sink::{Sink, Source};
use crate::view::View;

const DISTANCE: [&str; 7] = ["0", "1", "2", "3", "4", "5", ""];
const ENDINGS: [&str; 5] =
    ["", "no-pieces", "opposite-bishops", "opposite-bishops-and-more", "rooks"];

#[inline(always)]
pub(super) fn walk(view: &View<'_>, sink: &mut impl Sink) {
    let structure = PawnStructure::new(view);
    by_kind::pawns(view, &structure, sink);
    let side = view.side;
    let pawns = view.our(Role::Pawn);
    let road = fill_forward(side, structure.next);
    roads(view, Source::PawnBehind, road & !structure.pushes, sink);
    // Beyond a teammate pawn, the road is that pawn's too.
    let rear = pawns & fill_forward(!side, forward(!side, pawns));
    roads(view, Source::Together(rear), fill_forward(side, forward(side, road & pawns)), sink);
    next_squares(view, &structure, sink);
    for next in structure.passed {
        passed_pawn(view, &Passer::new(view, next), sink);
    }
}

terms! {
    ROADS after by_kind::LAST: fn roads(view: &View<'_>, by: Source, road: shakmaty::Bitboard) {
        /// The squares on the way to promotion, other than pushes that are not dominated.
        "pawn.road": Xray => map(by, road);
    }

    NEXT after ROADS: fn next_squares(view: &View<'_>, structure: &PawnStructure) {
        let &PawnStructure { next, opposed, isolated, backward, passed, .. } = structure;
        let pawns = view.our(Role::Pawn);
        let by = Source::PawnBehind;
        "pawn.shelter": Xray => home_map(by, structure.sheltering);
        "pawn.next.rammed": Xray => map(by, next & view.their(Role::Pawn));
        "pawn.next.supported": Xray => map(by, next & view.us.by_role.pawn);
        "pawn.next.open": Xray => map(by, next & !opposed & !passed);
        "pawn.next.passed": Xray => map(by, passed);
        /// A teammate pawn on a pawn's road.
        "pawn.road.doubled": Xray => count(by, fill_forward(view.side, next) & pawns);
        "pawn.road.isolated.{}": Xray [["closed"]: 0] => count(by, isolated & opposed);
        "pawn.road.isolated.{}": Xray [["open"]: 0] => count(by, isolated & !opposed);
        "pawn.road.backward.{}": Xray [["closed"]: 0] => count(by, backward & opposed);
        "pawn.road.backward.{}": Xray [["open"]: 0] => count(by, backward & !opposed);
        let [west, east] = pawn_attacks(view.side, pawns);
        /// Each pawn attack, in the endings where pawns count for more or less than usual.
        "pawn.ending.{}": Empty [ENDINGS: ending(view)]
            => times(pawns, (west.count() + east.count()) as i32);
    }

    PASSED after NEXT: fn passed_pawn(view: &View<'_>, passer: &Passer) {
        let &Passer { pawn, left, .. } = passer;
        "pawn.passed.road{}.{}": Xray [ROAD: left, ROAD_STATES: passer.state] => times(pawn, 1);
        "pawn.passed.supported.road{}": Xray [ROAD: left] => times(pawn, passer.supported.into());
        "pawn.passed.own-king.road{}.{}": Xray [ROAD: left, DISTANCE: passer.own_king]
            => times(pawn, 1);
        "pawn.passed.enemy-king.road{}.{}": Xray [ROAD: left, DISTANCE: passer.enemy_king]
            => times(pawn, 1);
        "pawn.passed.runaway.{}.road{}": Xray [["alone", "chased"]: passer.chased, ROAD: left]
            => times(pawn, passer.runs.into());
    }
}
