//! `shannon`: the terms of Shannon (1950), all of which are counted by the rules.

use super::Definition;
use crate::attack_maps::AttackMaps;
use crate::layout::{Family, Theme};
use crate::placement::Placement;
use crate::shannon::{TERMS, count};
use crate::sink::Sink;

const FAMILY: Family = Family { pattern: "{}", category: None, anchor: None, axes: &[&TERMS] };

pub(super) const DEFINITION: Definition = Definition {
    by_rules: Some(|position, side, emit| count(position, side, emit)),
    ..Definition::new(&Theme { before: None, families: &[FAMILY] })
};

pub(super) fn walk(_: &Placement, _: &AttackMaps, _: &mut impl Sink) {}
