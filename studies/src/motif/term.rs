//! What a motif is, and what is reported when one is found.

use shakmaty::{Bitboard, Color, Role, Square};

use super::scene::{Scene, View};

/// What a motif means for the side that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Nature {
    /// It tells against that side.
    Weakness,
    /// It is a lasting advantage.
    Asset,
    /// It is a blow struck at enemy pieces.
    Tactic,
    /// It says where a piece or another motif stands.
    Place,
    /// It belongs to both sides alike.
    Setting,
}

/// One term of the vocabulary.
#[derive(Debug)]
#[non_exhaustive]
pub struct Motif {
    /// Its name.
    pub name: &'static str,
    /// Its other names, separated by commas. The words of a name may come in any order.
    pub synonyms: &'static str,
    /// When it holds, and its degree if it has one.
    pub definition: &'static str,
    /// Whom it favours.
    pub nature: Nature,
    /// The kinds of piece that it is said of. None, if it is about squares.
    pub roles: &'static [Role],
    /// Whether it is a matter of degree. If not, every degree is 1.
    pub graded: bool,
    /// Whether its squares make a line, which lies on a file or a rank only if they all do.
    pub is_line: bool,
    /// The words that introduce [`Instance::others`], if it has any.
    pub others: Option<&'static str>,
    /// Whether it has [`Instance::aims`].
    pub exploitable: bool,
    pub(super) finder: fn(&View<'_>, &mut Vec<Instance>),
}

/// One occurrence of a motif.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// The member that stands for it.
    pub square: Square,
    /// The pieces, or the squares, that make it.
    pub members: Bitboard,
    /// The other pieces concerned: a tactic's targets, or those that bear on a weakness.
    pub others: Bitboard,
    /// Where the side that it favours must move to exploit it.
    pub aims: Bitboard,
    /// From 0 to 1.
    pub degree: f64,
}

impl Motif {
    /// What a table's entries leave unsaid.
    pub(super) const fn of(nature: Nature, roles: &'static [Role]) -> Self {
        Self {
            name: "",
            synonyms: "",
            definition: "",
            nature,
            roles,
            graded: false,
            is_line: false,
            others: None,
            exploitable: matches!(nature, Nature::Weakness | Nature::Tactic),
            finder: |_, _| {},
        }
    }

    /// Adds to `found` each instance that `side` has, whoever is to move.
    pub fn find(&self, scene: &Scene, side: Color, found: &mut Vec<Instance>) {
        (self.finder)(&View::new(scene, side), found);
    }
}

impl PartialEq for Motif {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Instance {
    /// One piece or square, with degree 1, which is exploited by moving onto it.
    pub fn at(square: Square) -> Self {
        let members = square.into();
        Self { square, members, others: Bitboard::EMPTY, aims: members, degree: 1.0 }
    }

    /// Several pieces or squares, if there are any. The foremost for `side` stands for them.
    pub fn group(side: Color, members: Bitboard) -> Option<Self> {
        Some(Self { members, aims: members, ..Self::at(super::scene::foremost(side, members)?) })
    }

    pub(super) fn graded(self, degree: f64) -> Self {
        Self { degree: degree.min(1.0), ..self }
    }

    pub(super) fn with(self, others: Bitboard) -> Self {
        Self { others, ..self }
    }

    pub(super) fn aimed_at(self, aims: Bitboard) -> Self {
        Self { aims, ..self }
    }
}

/// One instance for each square.
pub(super) fn each(squares: Bitboard) -> impl Iterator<Item = Instance> {
    squares.into_iter().map(Instance::at)
}

pub(super) const PAWN: &[Role] = &[Role::Pawn];
pub(super) const KNIGHT: &[Role] = &[Role::Knight];
pub(super) const BISHOP: &[Role] = &[Role::Bishop];
pub(super) const KING: &[Role] = &[Role::King];
pub(super) const SLIDERS: &[Role] = &[Role::Bishop, Role::Rook, Role::Queen];
pub(super) const OFFICERS: &[Role] = &[Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
pub(super) const ANY: &[Role] = &Role::ALL;
