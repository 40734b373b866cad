//! The squares that pawns attack, by the pawn structure, and their roads up to the next pawn.

use elbowroom_rules::pawns::{fill_forward, forward, pawn_attacks, pawn_pushes};
use shakmaty::Role;

use crate::layout::terms;
use crate::pawn_structure::{Passer, PawnStructure, ROAD, ROAD_STATES, ending};
use crate::placement::roads_until;
use crate::sets::by_kind;
use crate::sink::{Sink, Source};
use crate::view::View;

const ENDINGS: [&str; 5] =
    ["none", "no-pieces", "opposite-bishops", "opposite-bishops-and-more", "rooks"];

#[inline(always)]
pub(super) fn walk(view: &View<'_>, sink: &mut impl Sink) {
    let structure = PawnStructure::new(view);
    by_kind::pawns(view, &structure, sink);
    attacks(view, &structure, 0, sink);
    attacks(view, &structure, 1, sink);
    roads(view, &structure, sink);
    for next in structure.passed {
        passed_pawn(view, &Passer::new(view, next), sink);
    }
}

terms! {
    /// The pawns' attacks toward the a-file (0) or the h-file (1).
    ATTACKS after by_kind::LAST: fn attacks(view: &View<'_>, structure: &PawnStructure, wing: usize) {
        let &PawnStructure { next, opposed, isolated, backward, .. } = structure;
        let by = Source::pawn_attacks(view.side)[wing];
        let of = |next| pawn_attacks(view.side, forward(!view.side, next))[wing];
        /// Each attack, by the kind of ending.
        "pawn.ending.{}": Empty [ENDINGS: ending(view)] => count(by, of(next));
        /// The attacks of a pawn with a teammate on a neighbouring file, by whether an enemy pawn
        /// is ahead of it.
        "pawn.linked.closed": Empty => count(by, of(next & !isolated & opposed));
        "pawn.linked.open": Empty => count(by, of(next & !isolated & !opposed));
        /// The same, for one that is not backward either.
        "pawn.sound.closed": Empty => count(by, of(next & !isolated & !backward & opposed));
        "pawn.sound.open": Empty => count(by, of(next & !isolated & !backward & !opposed));
        /// The attacks of a pawn with no teammate pawn ahead of it.
        "pawn.front": Empty => count(by, of(next & !structure.doubled));
    }

    ROADS after ATTACKS: fn roads(view: &View<'_>, structure: &PawnStructure) {
        let &PawnStructure { opposed, passed, pushes, .. } = structure;
        let pawns = view.our(Role::Pawn);
        let by = Source::PawnBehind;
        let road = roads_until(view.side, pawns, view.placement.by_role.pawn);
        let next = structure.next & road;
        let open = pawn_pushes(view.side, pawns, view.occupied);
        "pawn.push.dominated": Dominated => count(by, open & !pushes);
        /// The later squares on the way to promotion, up to the next pawn.
        "pawn.road": Xray => map(by, road & !open);
        /// A pawn's next square: when a teammate pawn attacks it, when no enemy pawn is ahead on
        /// the file, when the pawn is passed, and when it shelters the king.
        "pawn.next.supported": Xray => map(by, next & view.us.by_role.pawn);
        "pawn.next.open": Xray => map(by, next & !opposed & !passed);
        "pawn.next.passed": Xray => map(by, passed);
        "pawn.shelter": Xray => home_map(by, next & structure.sheltering);
        /// Each square that a pawn attacks, once, by its place near the side's own king.
        "pawn.cover": Empty => home_map(view.by(Role::Pawn), view.us.by_role.pawn);
    }

    PASSED after ROADS: fn passed_pawn(view: &View<'_>, passer: &Passer) {
        let &Passer { pawn, left, .. } = passer;
        let by = Source::Together(pawn);
        let next = forward(view.side, pawn);
        let end = fill_forward(view.side, pawn) & (!view.side).backrank();
        /// A passed pawn's promotion square, by the length of its road and what is in the way.
        "pawn.promotion.road{}.{}": Xray [ROAD: left, ROAD_STATES: passer.state] => count(by, end);
        /// The same square, when a pawn defends the passer or stands beside it.
        "pawn.promotion.supported.road{}": Xray [ROAD: left]
            => shared(by, end, passer.supported.into());
        /// And when the enemy king cannot reach it in time, by whether a piece could help.
        "pawn.promotion.runaway.{}.road{}": Xray [["alone", "chased"]: passer.chased, ROAD: left]
            => shared(by, end, passer.runs.into());
        /// Its next square, by the distance of each king.
        "pawn.passed.own-king.road{}.{}": Xray
            [ROAD: left, ["0", "1", "2", "3", "4", "5", ""]: passer.own_king] => count(by, next);
        "pawn.passed.enemy-king.road{}.{}": Xray
            [ROAD: left, ["0", "1", "2", "3", "4", "5", "6"]: passer.enemy_king] => count(by, next);
    }
}
