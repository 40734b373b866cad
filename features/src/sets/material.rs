//! `material`: five piece values and the tempo, as a control.

use shakmaty::{Bitboard, Color, Role};

use super::Definition;
use crate::attack_maps::AttackMaps;
use crate::layout::{Theme, terms};
use crate::placement::Placement;
use crate::sink::{Sink, Source};
use crate::view::View;

pub(super) const DEFINITION: Definition = Definition::new(&MATERIAL);

#[inline(always)]
pub(super) fn walk(placement: &Placement, attacks: &AttackMaps, sink: &mut impl Sink) {
    material(&View::new(placement, attacks, Color::White), sink);
    material(&View::new(placement, attacks, Color::Black), sink);
}

terms! {
    MATERIAL after Theme::START: fn material(view: &View<'_>) {
        "pawn": None => count(Source::Occupant, view.our(Role::Pawn));
        "knight": None => count(Source::Occupant, view.our(Role::Knight));
        "bishop": None => count(Source::Occupant, view.our(Role::Bishop));
        "rook": None => count(Source::Occupant, view.our(Role::Rook));
        "queen": None => count(Source::Occupant, view.our(Role::Queen));
        "tempo": None => times(Bitboard::EMPTY, view.moving as i32);
    }
}
