//! Which pieces are on the board: what a side has, an imbalance, or a kind of ending.

use std::fmt;

use shakmaty::{Bitboard, Board, Color, Role};

use super::finding::list;
use super::kinds::Kind;

/// So many pieces of each kind.
pub(super) type Force = Vec<(usize, Kind)>;

const PAWN: Kind = Kind::One(Role::Pawn);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Material {
    /// The side has at least these.
    Has(Force),
    /// The side has these, and the opponent those, and the other pieces match. Pawns count only if
    /// they are named.
    Imbalance(Force, Force),
    /// Kings and pawns aside, only pieces of these kinds are left. Each side has one, and each kind
    /// is there, in that number a side if the number is above 1.
    Ending(Force),
    /// Kings and pawns aside, only pieces of these kinds are left.
    Only(Vec<Kind>),
}

impl Material {
    /// The pieces of `side` that show it, if it holds.
    pub(super) fn find(&self, board: &Board, side: Color) -> Option<Bitboard> {
        let ours = board.by_color(side);
        let theirs = board.by_color(!side);
        let officers = board.occupied() & !board.pawns() & !board.kings();
        let has = |men: Bitboard, force: &Force| {
            force.iter().all(|&(count, kind)| (men & kind.on(board)).count() >= count)
        };
        let named = |force: &Force| {
            force.iter().fold(Bitboard::EMPTY, |all, (_, kind)| all | kind.on(board))
        };
        let (holds, shown) = match self {
            Self::Has(force) => (has(ours, force), named(force)),
            Self::Imbalance(own, other) => {
                let holds =
                    has(ours, own) && has(theirs, other) && rest_match(board, side, own, other);
                (holds, named(own))
            }
            Self::Ending(force) => {
                let is_there = |&(count, kind): &(usize, Kind)| match count {
                    1 => kind.on(board).any(),
                    _ => [ours, theirs].iter().all(|&men| (men & kind.on(board)).count() == count),
                };
                let holds = officers.is_subset(named(force))
                    && force.iter().all(is_there)
                    && officers.intersects(ours) == officers.intersects(theirs);
                (holds, if officers.any() { officers } else { board.pawns() })
            }
            Self::Only(kinds) => (officers.is_subset(Kind::any_on(kinds, board)), officers),
        };
        holds.then(|| if shown.intersects(ours) { shown & ours } else { board.kings() & ours })
    }
}

/// Whether the two sides have the same pieces, once the named ones are set aside. A knight matches
/// a bishop.
fn rest_match(board: &Board, side: Color, own: &Force, other: &Force) -> bool {
    let is_named = |kind| own.iter().chain(other).any(|&(_, named)| named == kind);
    let heavy: &[Kind] = if is_named(Kind::Major) {
        &[Kind::Major]
    } else {
        &[Kind::One(Role::Rook), Kind::One(Role::Queen)]
    };
    let minors = [Role::Knight, Role::Bishop].map(Kind::One);
    // "Bishop against knight" is not two of each.
    let apart =
        minors.into_iter().filter(|_| minors.into_iter().all(is_named) && !is_named(Kind::Minor));
    let pawns = Some(PAWN).filter(|&pawn| is_named(pawn));
    heavy.iter().copied().chain([Kind::Minor]).chain(apart).chain(pawns).all(|class| {
        let is_in =
            |kind: Kind| Role::ALL.iter().all(|&role| !kind.includes(role) || class.includes(role));
        let rest = |side, force: &Force| {
            let named: usize =
                force.iter().filter(|(_, kind)| is_in(*kind)).map(|(count, _)| count).sum();
            (board.by_color(side) & class.on(board)).count().checked_sub(named)
        };
        rest(side, own).is_some_and(|left| rest(!side, other) == Some(left))
    })
}

fn words(force: &Force) -> String {
    list(force.iter().map(|&(count, kind)| match count {
        1 => kind.to_string(),
        _ => format!("{count} {kind}s"),
    }))
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Has(force) => f.write_str(&words(force)),
            Self::Imbalance(own, other) if other.is_empty() => write!(f, "{} up", words(own)),
            Self::Imbalance(own, other) if own.is_empty() => write!(f, "{} down", words(other)),
            Self::Imbalance(own, other) => write!(f, "{} against {}", words(own), words(other)),
            Self::Ending(force) if force.is_empty() => f.write_str("pawn ending"),
            Self::Ending(force) => write!(f, "{} ending", words(force)),
            Self::Only(kinds) if kinds.is_empty() => f.write_str("pawn ending"),
            Self::Only(kinds) => write!(f, "no piece but a {}", Kind::join(kinds, "or")),
        }
    }
}
