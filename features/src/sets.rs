//! The feature sets: the terms of each, and the walk that finds them.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use shakmaty::{Chess, Color, Position, Square};

use crate::attack_maps::AttackMaps;
use crate::layout::{ByPlace, Layout, Term, Theme};
use crate::placement::Placement;
use crate::sink::Sink;

mod blind;
mod by_kind;
mod full;
mod material;
mod proposal;
pub(crate) mod reach;
mod shannon;
pub(crate) mod six;

/// Reports each unit of one side's terms: the square of its piece, and its slot.
type CountByRules = fn(&Chess, Color, &mut dyn FnMut(Square, usize));

/// What a set's module says of it, beside its `walk`.
struct Definition {
    /// The last of its themes.
    terms: &'static Theme,
    /// Whether each term has a weight for the opening and one for the ending.
    tapered: bool,
    /// See [`FeatureSet::keeps_rule`]. A fit then keeps its plain weights at zero or more.
    keeps_rule: bool,
    held_own: Option<f64>,
    by_place: ByPlace,
    /// Counts the terms that need the legal moves.
    by_rules: Option<CountByRules>,
}

impl Definition {
    const fn new(terms: &'static Theme) -> Self {
        Self {
            terms,
            tapered: false,
            keeps_rule: false,
            held_own: None,
            by_place: ByPlace::Corrections,
            by_rules: None,
        }
    }
}

macro_rules! feature_sets {
    ($($(#[$doc:meta])* $set:ident $(| $twin:ident: $definition:path)? = $module:ident,)*) => {
        /// A way to count a position.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FeatureSet { $($(#[$doc])* $set, $(#[doc(hidden)] $twin,)?)* }

        const SETS: &[FeatureSet] = &[$(FeatureSet::$set, $(FeatureSet::$twin,)?)*];
        const NAMES: &[&str] = &[$(stringify!($module)),*];
        const DEFINITIONS: &[Definition] = &[$($module::DEFINITION, $($definition,)?)*];

        impl FeatureSet {
            /// The name in model files and on the command line.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$set $(| Self::$twin)? => stringify!($module),)* }
            }

            /// Sends a position's terms to `sink`, except those that need the rules.
            #[inline(always)]
            pub(crate) fn walk(self, placement: &Placement, attacks: &AttackMaps, sink: &mut impl Sink) {
                match self { $(Self::$set $(| Self::$twin)? => $module::walk(placement, attacks, sink),)* }
            }
        }
    };
}

feature_sets! {
    /// The six categories and the tempo.
    Six = six,
    /// Split by phase, target square, x-ray depth and nearness to a king, but never by kind.
    Blind = blind,
    /// Also split by the kinds of the piece and of its target.
    Full = full,
    /// Five piece values and the tempo: a control.
    Material = material,
    /// The terms of Shannon (1950), which include piece values.
    Shannon = shannon,
    /// Split by kind, with every centipawn on a square that a piece can get to, now or later.
    /// Its twin is that of model files which have a correction for each square.
    Reach | ReachBySquare: reach::BY_SQUARE = reach,
    /// The six categories, with x-rays by their depth, and attacked own squares apart.
    Proposal = proposal,
}

/// A name is not that of a [`FeatureSet`].
#[derive(Debug, Clone, thiserror::Error)]
#[error("unknown feature set {0:?}: use one of {names}", names = NAMES.join(", "))]
pub struct UnknownFeatureSet(String);

impl FeatureSet {
    /// The first five sets. Its length is part of its type, so see [`all`](Self::all) for the rest.
    pub const ALL: [Self; 5] = [Self::Six, Self::Blind, Self::Full, Self::Material, Self::Shannon];

    /// Every set.
    pub const fn all() -> &'static [Self] {
        SETS
    }

    /// The terms, in the order that a [`Row`](crate::Row) numbers them. Their order may change
    /// between versions; their names keep their meaning.
    pub fn terms(self) -> &'static [Term] {
        &self.layout().terms
    }

    /// The number of weights for each term: one, or one for the opening and one for the ending.
    pub const fn phases(self) -> usize {
        1 + self.definition().tapered as usize
    }

    /// The centipawns at which a fit holds `own`, in the sets where it would otherwise grow into
    /// a piece value.
    pub const fn held_own(self) -> Option<f64> {
        self.definition().held_own
    }

    /// Whether every centipawn sits on a square that a piece can really get to. Such a set counts
    /// *later* squares where the others count x-rays.
    pub const fn keeps_rule(self) -> bool {
        self.definition().keeps_rule
    }

    /// The name of each weight, at `term * phases + phase`.
    pub fn weight_names(self) -> Vec<String> {
        let suffixes: &[&str] = if self.phases() == 2 { &[".opening", ".ending"] } else { &[""] };
        let names = self.terms().iter().map(|term| term.name.as_str());
        names.flat_map(|name| suffixes.iter().map(move |suffix| [name, suffix].concat())).collect()
    }

    const fn definition(self) -> &'static Definition {
        &DEFINITIONS[self as usize]
    }

    pub(crate) fn needs_rules(self) -> bool {
        self.definition().by_rules.is_some()
    }

    pub(crate) fn layout(self) -> &'static Layout {
        static LAYOUTS: [OnceLock<Layout>; SETS.len()] = [const { OnceLock::new() }; SETS.len()];
        let definition = self.definition();
        LAYOUTS[self as usize].get_or_init(|| {
            Layout::new(definition.terms, definition.keeps_rule, definition.by_place)
        })
    }

    /// Sends all of a position's terms to `sink`, and returns its phase.
    pub(crate) fn walk_position(self, position: &Chess, sink: &mut impl Sink) -> i32 {
        let placement = Placement::new(position.board(), position.turn());
        let attacks = AttackMaps::new(&placement);
        self.walk(&placement, &attacks, sink);
        if let Some(count) = self.definition().by_rules {
            for side in Color::ALL {
                count(position, side, &mut |from, slot| sink.times(side, slot, from.into(), 1));
            }
        }
        attacks.phase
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
        let found = SETS.iter().find(|set| set.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| UnknownFeatureSet(name.to_owned()))
    }
}
