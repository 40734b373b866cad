//! The feature sets: the terms of each, and the walk that finds them.

mod blind;
mod full;
mod material;
pub(crate) mod six;

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use shakmaty::{Chess, Color, Position};

use crate::layout::{Family, Layout, Term};
use crate::placement::Placement;
use crate::reach::Reach;
use crate::shannon;
use crate::sink::Sink;

/// A way to count a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FeatureSet {
    /// The six categories and the tempo.
    Six,
    /// Split by phase, target square, x-ray depth and nearness to a king, but never by kind.
    Blind,
    /// Also split by the kinds of the piece and of its target.
    Full,
    /// Five piece values and the tempo: a control.
    Material,
    /// The terms of Shannon (1950), which include piece values.
    Shannon,
}

/// A name is not that of a [`FeatureSet`].
#[derive(Debug, Clone, thiserror::Error)]
#[error("unknown feature set {0:?}: use six, blind, full, material or shannon")]
pub struct UnknownFeatureSet(String);

const SHANNON: Family = Family {
    first: 0,
    pattern: "{}",
    category: None,
    anchor: crate::layout::Anchor::EnemyKing,
    axes: &[&shannon::TERMS],
};

impl FeatureSet {
    /// Every set.
    pub const ALL: [Self; 5] = [Self::Six, Self::Blind, Self::Full, Self::Material, Self::Shannon];

    /// The name in model files and on the command line.
    pub const fn name(self) -> &'static str {
        ["six", "blind", "full", "material", "shannon"][self as usize]
    }

    /// The terms, in the order that a [`Row`](crate::Row) numbers them. Their order may change
    /// between versions; their names keep their meaning.
    pub fn terms(self) -> &'static [Term] {
        &self.layout().terms
    }

    /// The number of weights for each term: one, or one for the opening and one for the ending.
    pub const fn phases(self) -> usize {
        if matches!(self, Self::Blind | Self::Full) { 2 } else { 1 }
    }

    /// The name of each weight, at `term * phases + phase`.
    pub fn weight_names(self) -> Vec<String> {
        let suffixes: &[&str] = if self.phases() == 2 { &[".opening", ".ending"] } else { &[""] };
        let names = self.terms().iter().map(|term| term.name.as_str());
        names.flat_map(|name| suffixes.iter().map(move |suffix| [name, suffix].concat())).collect()
    }

    pub(crate) fn layout(self) -> &'static Layout {
        static LAYOUTS: [OnceLock<Layout>; 5] = [const { OnceLock::new() }; 5];
        LAYOUTS[self as usize].get_or_init(|| match self {
            Self::Six => Layout::new(six::TALLIES, &[]),
            Self::Blind => Layout::new(blind::TALLIES, blind::MAPS),
            Self::Full => Layout::new(full::TALLIES, full::MAPS),
            Self::Material => Layout::new(material::TALLIES, &[]),
            Self::Shannon => Layout::new(&[SHANNON], &[]),
        })
    }

    /// Sends a position's terms to `sink`. Shannon's need the rules: see [`Self::walk_position`].
    #[inline(always)]
    pub(crate) fn walk(self, placement: &Placement, reach: &Reach, sink: &mut impl Sink) {
        match self {
            Self::Full => full::walk(placement, reach, sink),
            Self::Blind => blind::walk(placement, reach, sink),
            Self::Six => six::walk(placement, reach, sink),
            Self::Material => material::walk(placement, sink),
            Self::Shannon => {}
        }
    }

    /// Sends a position's terms to `sink`, and returns its phase.
    pub(crate) fn walk_position(self, position: &Chess, sink: &mut impl Sink) -> i32 {
        let placement = Placement::new(position.board(), position.turn());
        let reach = Reach::new(&placement);
        self.walk(&placement, &reach, sink);
        if self == Self::Shannon {
            for side in Color::ALL {
                shannon::count(position, side, |from, term| sink.times(side, term, from.into(), 1));
            }
        }
        reach.phase
    }
}

impl fmt::Display for FeatureSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for FeatureSet {
    type Err = UnknownFeatureSet;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|set| set.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownFeatureSet(name.to_owned()))
    }
}
