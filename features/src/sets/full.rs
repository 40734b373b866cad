//! `full`: reached squares by the kind of the piece, the kind of its target and their place, with
//! terms that sit on no square: `cramped` and `lead` amount to piece values.

mod king;
mod pawns;
mod pieces;

use shakmaty::Color;

use super::{Definition, by_kind};
use crate::attack_maps::AttackMaps;
use crate::king_attack::KingAttack;
use crate::placement::Placement;
use crate::sink::Sink;
use crate::view::View;

/// Left free, `own` grows into a knight's fixed value, which every pawn then hands back through
/// the squares that it reaches.
pub(super) const DEFINITION: Definition =
    Definition { tapered: true, held_own: Some(100.0), ..Definition::new(&king::CHECKS) };

#[inline(always)]
pub(super) fn walk(placement: &Placement, attacks: &AttackMaps, sink: &mut impl Sink) {
    walk_side(&View::new(placement, attacks, Color::White), sink);
    sink.change_sides();
    walk_side(&View::new(placement, attacks, Color::Black), sink);
}

#[inline(always)]
fn walk_side(view: &View<'_>, sink: &mut impl Sink) {
    let mut attack = KingAttack::new(view);
    pawns::walk(view, sink);
    pieces::walk(view, &mut attack, sink);
    by_kind::walk_side(view, &attack, sink);
    let endangered = by_kind::walk_threats(view, sink);
    king::walk(view, &attack, endangered, sink);
}
