//! Numbers and names the terms of a feature set, from its declared families.
//!
//! A *tally* has one weight. A *map* has a weight for any square, a correction for each target
//! square, and a correction for each place near a king. Squares are named as White sees them,
//! with the board mirrored, if need be, to put that king on files e to h.

use shakmaty::{Color, File, Role, Square};

use crate::category::Category;

/// Corrections near a king run this many files and ranks each way.
const NEAR: i32 = 3;
const NEAR_SIDE: i32 = 2 * NEAR + 1;

pub(crate) const ROLE_NAMES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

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
    pub(crate) first: usize,
    pub(crate) pattern: &'static str,
    pub(crate) category: Option<Category>,
    pub(crate) anchor: Anchor,
    pub(crate) axes: &'static [&'static [&'static str]],
}

impl Family {
    pub(crate) const fn end(&self) -> usize {
        let (mut size, mut axis) = (1, 0);
        while axis < self.axes.len() {
            size *= self.axes[axis].len();
            axis += 1;
        }
        self.first + size
    }

    /// The slot or map at one index along each axis. An index past an axis takes its last label.
    #[inline(always)]
    pub(crate) fn at<const N: usize>(&self, indices: [usize; N]) -> usize {
        debug_assert_eq!(N, self.axes.len(), "{}", self.pattern);
        let mut offset = 0;
        let mut axis = 0;
        while axis < N {
            let size = self.axes[axis].len();
            offset = offset * size + indices[axis].min(size - 1);
            axis += 1;
        }
        self.first + offset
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
        let role = ROLE_NAMES.iter().position(|&role| role == head).map(|i| Role::ALL[i]);
        let fixed = self.pattern.split('.').skip(1).filter(|part| !part.contains("{}"));
        let group = std::iter::once(head).chain(fixed).collect::<Vec<_>>().join(".");
        Term { name, group, category: self.category, role, detail: Detail::Plain }
    }
}

/// Declares families as constants, numbered one after another, and `$all` as the list of them.
macro_rules! families {
    ($all:ident: $($(#[$doc:meta])* $name:ident = $pattern:literal, $category:ident
        $(, near $anchor:ident)? $(, [$($axis:expr),*])?;)*) => {
        families!(@chain 0; $([$(#[$doc])* $name, $pattern, $category, [$($anchor)?], [$($($axis),*)?]])*);
        pub(super) const $all: &[$crate::layout::Family] = &[$($name),*];
    };
    (@chain $first:expr;) => {};
    (@chain $first:expr; [$(#[$doc:meta])* $name:ident, $pattern:literal, $category:ident,
        [$($anchor:ident)?], [$($axis:expr),*]] $($rest:tt)*) => {
        $(#[$doc])*
        pub(super) const $name: $crate::layout::Family = $crate::layout::Family {
            first: $first,
            pattern: $pattern,
            category: families!(@category $category),
            anchor: [$($crate::layout::Anchor::$anchor,)? $crate::layout::Anchor::EnemyKing][0],
            axes: &[$($axis),*],
        };
        families!(@chain $name.end(); $($rest)*);
    };
    (@category None) => { None };
    (@category $category:ident) => { Some($crate::category::Category::$category) };
}

pub(crate) use families;

/// Where a map's terms are.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Map {
    /// The plain term. The squares' corrections follow it, then those near the king.
    pub(crate) plain: usize,
    pub(crate) anchor: Anchor,
}

impl Map {
    /// The corrections for `side` reaching `target`, with the map's king on `king`.
    #[inline]
    pub(crate) fn corrections(
        self,
        side: Color,
        king: Square,
        target: Square,
    ) -> (usize, Option<usize>) {
        let flip = side.fold_wb(0, 56) | if king.file() < File::E { 7 } else { 0 };
        let (king, target) = (king as i32 ^ flip, target as i32 ^ flip);
        let (files, ranks) = ((target & 7) - (king & 7), (target >> 3) - (king >> 3));
        let near = (files.abs() <= NEAR && ranks.abs() <= NEAR)
            .then(|| self.plain + 65 + ((ranks + NEAR) * NEAR_SIDE + files + NEAR) as usize);
        (self.plain + 1 + target as usize, near)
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
    pub(crate) fn new(tallies: &[Family], maps: &[Family]) -> Self {
        let mut layout = Self { terms: Vec::new(), slots: Vec::new(), maps: Vec::new() };
        for term in tallies.iter().flat_map(Family::terms) {
            layout.slots.push(term.is_some().then_some(layout.terms.len()));
            layout.terms.extend(term);
        }
        for family in maps {
            for plain in family.terms().into_iter().flatten() {
                layout.maps.push(Map { plain: layout.terms.len(), anchor: family.anchor });
                layout.add_map(&Term { group: plain.name.clone(), ..plain });
            }
        }
        layout
    }

    fn add_map(&mut self, plain: &Term) {
        let correction = |suffix: String, detail| Term {
            name: format!("{}.{suffix}", plain.name),
            detail,
            ..plain.clone()
        };
        self.terms.push(plain.clone());
        self.terms.extend(Square::ALL.map(|at| correction(at.to_string(), Detail::Square(at))));
        for ranks in -NEAR..=NEAR {
            for files in -NEAR..=NEAR {
                self.terms.push(correction(format!("near{files:+}{ranks:+}"), Detail::NearKing));
            }
        }
    }
}
