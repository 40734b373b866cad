//! Numbers and names the terms of a feature set, from its declared families.
//!
//! A *tally* has one weight. A *map* has a weight for any square, and more that depend on its place.
//! Those are either a few smooth [factors](crate::place), or a correction for each target square
//! and one for each place near a king. Squares are named as White sees them, with the board
//! mirrored, if need be, to put that king on files e to h.

use shakmaty::{Color, File, Role, Square};

use crate::category::Category;
use crate::place::{self, FACTORS};

/// Corrections near a king run this many files and ranks each way.
const NEAR: i32 = 3;
const NEAR_SIDE: i32 = 2 * NEAR + 1;

// Labels that several feature sets use.
pub(crate) const ROLES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
pub(crate) const TARGETS: [&str; 5] = ["pawn", "knight", "bishop", "rook", "queen"];
pub(crate) const PIECES: [&str; 4] = ["knight", "bishop", "rook", "queen"];
pub(crate) const SLIDERS: [&str; 3] = ["bishop", "rook", "queen"];
pub(crate) const MINORS: [&str; 2] = ["knight", "bishop"];
pub(crate) const TURN: [&str; 2] = ["waiting", "moving"];
pub(crate) const UP_TO_THREE: [&str; 4] = ["0", "1", "2", "3"];
pub(crate) const ONE_TO_NINE: [&str; 10] = ["", "1", "2", "3", "4", "5", "6", "7", "8", "9"];

/// One weighted count of a feature set. A set with two phases has two weights for it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Term {
    /// The name in a model file, before any phase.
    pub name: String,
    /// The name that it shares with its corrections, or with the rest of its curve.
    pub group: String,
    /// The category of the squares that it counts. The tempo has none, nor has a piece value.
    pub category: Option<Category>,
    /// The kind of piece that earns it, when it is split by kind.
    pub role: Option<Role>,
    /// Whether it stands alone or corrects its group's plain term.
    pub detail: Detail,
    /// Whether a fit keeps its weights at zero or more.
    pub non_negative: bool,
}

/// How a [`Term`] relates to its group.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// A count, or a point of a curve.
    Plain,
    /// Added to the plain term on one target square, as White sees it with the king on files e-h.
    Square(Square),
    /// Added to the plain term at one place near a king.
    NearKing,
    /// Added to the plain term for each step of a smooth factor of place, of which a square has at
    /// most this many.
    Factor(u8),
}

/// How a map's worth depends on the place of its square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ByPlace {
    Corrections,
    Factors,
}

/// The king that a map is mirrored on, and whose surroundings it corrects.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Anchor {
    EnemyKing,
    OwnKing,
}

/// Tallies or maps that share a name pattern. Each `{}` takes a label from one axis.
///
/// An empty label anchors a curve: its slot has no term and is always worth nothing.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Family {
    pub(crate) pattern: &'static str,
    pub(crate) category: Option<Category>,
    /// The king of a map. A tally has none.
    pub(crate) anchor: Option<Anchor>,
    pub(crate) axes: &'static [&'static [&'static str]],
}

impl Family {
    /// 0 for tallies and 1 for maps, which are numbered apart.
    pub(crate) const fn series(&self) -> usize {
        self.anchor.is_some() as usize
    }

    pub(crate) const fn size(&self) -> usize {
        let mut size = 1;
        let mut axis = 0;
        while axis < self.axes.len() {
            size *= self.axes[axis].len();
            axis += 1;
        }
        size
    }

    /// The plain term of each slot, in order.
    fn terms(&self) -> Vec<Option<Term>> {
        let mut names = vec![Some(self.pattern.to_owned())];
        for axis in self.axes {
            let fill = |name: &Option<String>, label: &str| {
                name.as_ref().filter(|_| !label.is_empty()).map(|n| n.replacen("{}", label, 1))
            };
            names = names.iter().flat_map(|n| axis.iter().map(move |l| fill(n, l))).collect();
        }
        names.into_iter().map(|name| name.map(|name| self.term(name))).collect()
    }

    fn term(&self, name: String) -> Term {
        let head = name.split('.').next().unwrap_or_default();
        let role = ROLES.iter().position(|&role| role == head).map(|i| Role::ALL[i]);
        let fixed = self.pattern.split('.').skip(1).filter(|part| !part.contains("{}"));
        let group = std::iter::once(head).chain(fixed).collect::<Vec<_>>().join(".");
        Term {
            name,
            group,
            category: self.category,
            role,
            detail: Detail::Plain,
            non_negative: false,
        }
    }
}

/// The families that one function counts. A feature set is a chain of themes.
#[derive(Debug)]
pub(crate) struct Theme {
    pub(crate) before: Option<&'static Theme>,
    pub(crate) families: &'static [Family],
}

impl Theme {
    /// What a chain starts from.
    pub(crate) const START: Self = Self { before: None, families: &[] };

    /// The numbers of tallies and of maps up to the end of this theme.
    pub(crate) const fn end(&self) -> [usize; 2] {
        let mut end = if let Some(before) = self.before { before.end() } else { [0; 2] };
        let mut index = 0;
        while index < self.families.len() {
            end[self.families[index].series()] += self.families[index].size();
            index += 1;
        }
        end
    }

    fn chain(&self) -> Vec<Family> {
        [self.before.map(Self::chain).unwrap_or_default(), self.families.to_vec()].concat()
    }
}

/// Defines a [`Theme`] and the function that counts it, so that a term is declared where it is
/// counted. Between `let` statements, each term is a line:
///
/// ```text
/// "name.{}": Category [LABELS: index] => sink_method(arguments);
/// ```
///
/// An index past its labels takes the last. The function's first parameter is a `View`, and it
/// gains a last one, the `Sink`. A name's meaning never changes once it is released.
macro_rules! terms {
    ($($(#[$doc:meta])* $theme:ident after $before:path:
        $visibility:vis fn $function:ident($view:ident: $type:ty $(, $name:ident: $kind:ty)*) {
        $($(let $binding:pat = $value:expr;)*
            $(#[$term_doc:meta])*
            $pattern:literal: $category:ident $([$($axis:tt: $index:expr),*])?
                => $method:ident($($argument:expr),*);)*
    })*) => {$(
        pub(in crate::sets) const $theme: $crate::layout::Theme = $crate::layout::Theme {
            before: Some(&$before),
            families: &[$(terms!(@family $pattern, $category, $method $($(, $axis)*)?)),*],
        };

        $(#[$doc])*
        #[inline(always)]
        #[allow(unused_assignments, unused_mut)]
        $visibility fn $function(
            $view: $type, $($name: $kind,)* sink: &mut impl $crate::sink::Sink
        ) {
            let mut next = const { $before.end() };
            $($(let $binding = $value;)*
            let (series, size) = const {
                let family = terms!(@family $pattern, $category, $method $($(, $axis)*)?);
                (family.series(), family.size())
            };
            let mut offset = 0;
            $($(offset = offset * $axis.len() + usize::min($index, $axis.len() - 1);)*)?
            sink.$method($view.side, next[series] + offset, $($argument),*);
            next[series] += size;)*
        }
    )*};
    (@family $pattern:literal, $category:ident, $method:ident $(, $axis:tt)*) => {
        $crate::layout::Family {
            pattern: $pattern,
            category: terms!(@category $category),
            anchor: terms!(@anchor $method),
            axes: &[$(&$axis),*],
        }
    };
    (@category None) => { None };
    (@category $category:ident) => { Some($crate::category::Category::$category) };
    (@anchor map) => { Some($crate::layout::Anchor::EnemyKing) };
    (@anchor home_map) => { Some($crate::layout::Anchor::OwnKing) };
    (@anchor $tally:ident) => { None };
}

pub(crate) use terms;

/// What turns a square, by exclusive-or, into the one that names it for `side`, in a map whose
/// king is on `king`.
#[inline(always)]
pub(crate) fn orientation(side: Color, king: Square) -> u8 {
    side.fold_wb(0, 56) | if king.file() < File::E { 7 } else { 0 }
}

/// Where a map's terms are.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Map {
    /// The plain term. Its factors follow it, or else the squares' corrections and those near the king.
    pub(crate) plain: usize,
    pub(crate) anchor: Anchor,
    by_place: ByPlace,
}

impl Map {
    /// Visits each term, with its count, that `side` earns by reaching `target` with the map's king
    /// on `king`.
    #[inline]
    pub(crate) fn for_each_term(
        self,
        side: Color,
        king: Square,
        target: Square,
        mut visit: impl FnMut(usize, i16),
    ) {
        let flip = i32::from(orientation(side, king));
        let king = king as i32 ^ flip;
        let target = target as i32 ^ flip;
        let files = (target & 7) - (king & 7);
        let ranks = (target >> 3) - (king >> 3);
        visit(self.plain, 1);
        if self.by_place == ByPlace::Factors {
            let steps = place::steps(target & 7, target >> 3, files.abs().max(ranks.abs()));
            for (term, steps) in (self.plain + 1..).zip(steps) {
                visit(term, steps as i16);
            }
            return;
        }
        visit(self.plain + 1 + target as usize, 1);
        // Without a branch, which would be unpredictable.
        let is_near = files.abs() <= NEAR && ranks.abs() <= NEAR;
        let near = if is_near { (ranks + NEAR) * NEAR_SIDE + files + NEAR } else { 0 };
        visit(self.plain + 65 + near as usize, is_near.into());
    }
}

/// A feature set's terms, and the term behind each slot and map.
#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) terms: Vec<Term>,
    pub(crate) slots: Vec<Option<usize>>,
    pub(crate) maps: Vec<Map>,
}

impl Layout {
    /// `bounded` keeps the plain weight of each kind of square, and its factors, at zero or more.
    pub(crate) fn new(last: &Theme, bounded: bool, by_place: ByPlace) -> Self {
        let mut layout = Self { terms: Vec::new(), slots: Vec::new(), maps: Vec::new() };
        let mut families = last.chain();
        families.sort_by_key(Family::series);
        for family in families {
            let non_negative = bounded && family.category.is_some();
            for term in family.terms().into_iter().map(|term| Some(Term { non_negative, ..term? }))
            {
                if let Some((anchor, plain)) = family.anchor.zip(term.as_ref()) {
                    let plain = Term { group: plain.name.clone(), ..plain.clone() };
                    layout.maps.push(Map { plain: layout.terms.len(), anchor, by_place });
                    layout.add_map(&plain, by_place);
                } else {
                    layout.slots.push(term.is_some().then_some(layout.terms.len()));
                    layout.terms.extend(term);
                }
            }
        }
        layout
    }

    fn add_map(&mut self, plain: &Term, by_place: ByPlace) {
        let has_factors = by_place == ByPlace::Factors;
        let correction = |suffix: String, detail| Term {
            name: format!("{}.{suffix}", plain.name),
            detail,
            non_negative: plain.non_negative && has_factors,
            ..plain.clone()
        };
        self.terms.push(plain.clone());
        if has_factors {
            let factor = |&(name, most): &(&str, u8)| correction(name.into(), Detail::Factor(most));
            return self.terms.extend(FACTORS.iter().map(factor));
        }
        self.terms.extend(Square::ALL.map(|at| correction(at.to_string(), Detail::Square(at))));
        for ranks in -NEAR..=NEAR {
            for files in -NEAR..=NEAR {
                self.terms.push(correction(format!("near{files:+}{ranks:+}"), Detail::NearKing));
            }
        }
    }
}
