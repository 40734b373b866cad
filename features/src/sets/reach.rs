//! `reach`: every centipawn sits on a square that a piece can really get to, now or later.
//!
//! No term pays for a square that is missing, and none knows what an empty board would allow.
//! The macro `terms!` in [`layout`](crate::layout) explains how a term is written.

mod king;
mod pawns;
mod pieces;

use std::ops::Range;

use shakmaty::Color;

use super::{Definition, by_kind};
use crate::attack_maps::AttackMaps;
use crate::king_attack::KingAttack;
use crate::layout::ByPlace;
use crate::placement::Placement;
use crate::room::Terrain;
use crate::sink::Sink;
use crate::view::View;

/// `own` is held at about one empty square.
pub(super) const DEFINITION: Definition = Definition {
    tapered: true,
    keeps_rule: true,
    held_own: Some(15.0),
    by_place: ByPlace::Factors,
    ..Definition::new(&king::CHECKS)
};
/// The same squares, in a model file that corrects each place on its own.
pub(super) const BY_SQUARE: Definition =
    Definition { by_place: ByPlace::Corrections, ..DEFINITION };

/// The numbers of its tallies and of its maps.
pub(crate) const SIZE: [usize; 2] = king::CHECKS.end();
/// The maps of the squares that take a knight, bishop, rook or queen two moves.
pub(crate) const SECOND_MOVES: Range<usize> = pieces::FILE.end()[1]..pieces::LATER.end()[1];

#[inline(always)]
pub(crate) fn walk(placement: &Placement, attacks: &AttackMaps, sink: &mut impl Sink) {
    walk_side(&View::new(placement, attacks, Color::White), sink);
    sink.change_sides();
    walk_side(&View::new(placement, attacks, Color::Black), sink);
}

#[inline(always)]
fn walk_side(view: &View<'_>, sink: &mut impl Sink) {
    let terrain = Terrain::new(view);
    let mut attack = KingAttack::new(view);
    pawns::walk(view, sink);
    pieces::walk(view, &terrain, &mut attack, sink);
    by_kind::walk_side(view, &attack, sink);
    let endangered = by_kind::walk_threats(view, sink);
    king::walk(view, &attack, endangered, sink);
}
