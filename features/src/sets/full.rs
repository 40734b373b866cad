//! `full`: reached squares by the kind of the piece, the kind of its target and their place.
//!
//! To add a term, declare it in `terms` and send it to the sink from its theme.

mod king;
mod pawns;
mod pieces;
mod terms;
mod threats;

use shakmaty::{Bitboard, Color, Role, Square};

use crate::layout::Family;
use crate::placement::{Placement, fill_forward};
use crate::reach::{Reach, SideReach};
use crate::sink::{Sink, Source};

pub(super) const TALLIES: &[Family] = terms::TALLIES;
pub(super) const MAPS: &[Family] = terms::MAPS;

/// A position as one side sees it.
struct View<'a> {
    placement: &'a Placement,
    reach: &'a Reach,
    side: Color,
    us: &'a SideReach,
    them: &'a SideReach,
    ours: Bitboard,
    theirs: Bitboard,
    occupied: Bitboard,
    enemy_king: Square,
    /// Where the enemy has more attackers.
    outnumbered: Bitboard,
    /// Where an enemy pawn attacks now, or could after advancing.
    enemy_pawn_span: Bitboard,
    /// 1 when it is this side's move, and 0 when it is waiting.
    moving: usize,
}

impl<'a> View<'a> {
    #[inline(always)]
    fn new(placement: &'a Placement, reach: &'a Reach, side: Color) -> Self {
        let (us, them) = (reach.sides.get(side), reach.sides.get(!side));
        Self {
            placement,
            reach,
            side,
            us,
            them,
            ours: placement.side(side),
            theirs: placement.side(!side),
            occupied: placement.occupied(),
            enemy_king: placement.king(!side),
            outnumbered: them.outnumbers(us),
            enemy_pawn_span: fill_forward(!side, them.by_role.pawn),
            moving: usize::from(placement.turn == side),
        }
    }

    #[inline(always)]
    fn our(&self, role: Role) -> Bitboard {
        self.placement.pieces(self.side, role)
    }

    #[inline(always)]
    fn their(&self, role: Role) -> Bitboard {
        self.placement.pieces(!self.side, role)
    }

    /// Whichever of our pieces of one kind attack a square.
    #[inline(always)]
    fn by(&self, role: Role) -> Source {
        Source::Attackers(self.our(role))
    }
}

#[inline(always)]
pub(super) fn walk(placement: &Placement, reach: &Reach, sink: &mut impl Sink) {
    walk_side(&View::new(placement, reach, Color::White), sink);
    sink.change_sides();
    walk_side(&View::new(placement, reach, Color::Black), sink);
    sink.times(placement.turn, terms::TEMPO.first, Bitboard::EMPTY, 1);
}

#[inline(always)]
fn walk_side(view: &View<'_>, sink: &mut impl Sink) {
    sink.count(view.side, terms::OWN.first, Source::Occupant, view.ours);
    pawns::walk(view, sink);
    let siege = pieces::walk(view, sink);
    king::walk(view, siege, sink);
    threats::walk(view, sink);
}
