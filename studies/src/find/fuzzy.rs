//! The weak squares and pins of the paper, narrowed as a query asks.

use std::fmt;

use crate::weak::{self, PinGrade, Scope, SquareGrade};
use elbowroom_rules::role_name;
use shakmaty::{Bitboard, Board, Color, Move, Role};

use super::finding::{Finding, Probe};

/// Which weak squares, or which pins.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Pattern {
    pub(super) subject: Subject,
    /// Where the square, or the pinned piece, may be. Empty is anywhere.
    pub(super) squares: Bitboard,
    /// The furthest that it may be from the defender's king.
    pub(super) king_distance: Option<u32>,
    /// What may stand on it, what may attack it, and what a pin may expose. Empty is anything.
    pub(super) targets: Vec<Role>,
    pub(super) attackers: Vec<Role>,
    pub(super) behind: Vec<Role>,
    /// Whether a piece must bear on the square, which a pawn that can only push there does not.
    pub(super) attacked: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    Square {
        least: SquareGrade,
        kind: SquareKind,
    },
    /// No grades is any grade.
    Pin {
        grades: Vec<PinGrade>,
    },
}

impl Default for Subject {
    fn default() -> Self {
        Self::Square { least: SquareGrade::Weak, kind: SquareKind::Any }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum SquareKind {
    #[default]
    Any,
    Empty,
    Occupied,
    /// Empty, and out of reach of the defender's pawns for good.
    Hole,
}

impl Pattern {
    /// Whether it asks for squares, and not for the pieces on them.
    pub(super) fn is_of_squares(&self) -> bool {
        matches!(self.subject, Subject::Square { .. }) && self.targets.is_empty()
    }

    /// Whether this piece can make use of a finding. A weak square that was asked for with a kind
    /// of piece must be taken by that kind; anything may win a pinned piece.
    pub(super) fn is_exploited_by(&self, mv: Move) -> bool {
        let any_piece = self.attackers.is_empty() || matches!(self.subject, Subject::Pin { .. });
        any_piece || self.attackers.contains(&mv.role())
    }

    /// Adds the findings against `side` that lie `within` these squares.
    pub(super) fn find(
        &self,
        probe: &Probe,
        side: Color,
        within: Bitboard,
        out: &mut Vec<Finding>,
    ) {
        let board = probe.board();
        let costs = probe.costs;
        let traded = probe.traded(side);
        let mut squares = within & of_kinds(board, &self.targets);
        if self.squares.any() {
            squares &= self.squares;
        }
        if let Some((king, distance)) = board.king_of(side).zip(self.king_distance) {
            squares &= (0..distance).fold(Bitboard::from(king), |zone, _| widen(zone));
        }
        let attackers = of_kinds(board, &self.attackers);

        match &self.subject {
            Subject::Pin { grades } => {
                let behind = of_kinds(board, &self.behind);
                let pins = weak::pins(board, side).into_iter().filter(|pin| {
                    squares.contains(pin.square)
                        && attackers.contains(pin.attacker)
                        && behind.contains(pin.behind)
                        && (grades.is_empty() || grades.contains(&pin.grade))
                });
                out.extend(pins.map(Finding::from));
            }
            Subject::Square { least, kind } => {
                squares &= match kind {
                    SquareKind::Any => !traded,
                    SquareKind::Occupied => board.occupied() & !traded,
                    SquareKind::Empty => !board.occupied(),
                    SquareKind::Hole => !board.occupied() & weak::beyond_pawns(board, side),
                };
                let found = weak::weak_squares(board, side, Scope { squares, attackers, costs });
                let found = found.into_iter().filter(|found| {
                    found.grade() >= *least
                        && (!self.attacked
                            || board.attacks_to(found.square, !side, board.occupied()).any())
                });
                out.extend(found.map(Finding::from));
            }
        }
    }
}

/// The pieces of these kinds, or every square if no kind is named.
fn of_kinds(board: &Board, roles: &[Role]) -> Bitboard {
    let pieces = roles.iter().map(|&role| board.by_role(role));
    pieces.reduce(|a, b| a | b).unwrap_or(Bitboard::FULL)
}

fn widen(zone: Bitboard) -> Bitboard {
    zone.into_iter().fold(zone, |zone, square| zone | shakmaty::attacks::king_attacks(square))
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.attacked {
            f.write_str("attack on ")?;
        }
        match &self.subject {
            Subject::Square { least, kind } => {
                let noun = match kind {
                    SquareKind::Any => "square",
                    SquareKind::Empty => "empty square",
                    SquareKind::Occupied => "occupied square",
                    SquareKind::Hole => "hole",
                };
                write!(f, "{} {noun}", least.name().replace('-', " "))?;
                write_roles(f, " holding", &self.targets)?;
            }
            Subject::Pin { grades } if grades.is_empty() => {
                f.write_str("pin")?;
                write_roles(f, " of", &self.targets)?;
            }
            Subject::Pin { grades } => {
                let grades: Vec<_> = grades.iter().map(|grade| grade.name()).collect();
                write!(f, "{} pin", grades.join(" or "))?;
                write_roles(f, " of", &self.targets)?;
            }
        }
        if self.squares.any() {
            let squares: Vec<_> = self.squares.into_iter().map(|sq| sq.to_string()).collect();
            write!(f, " on {}", squares.join(" or "))?;
        }
        if let Some(distance) = self.king_distance {
            f.write_str(if distance == 1 { " next to the king" } else { " near the king" })?;
        }
        write_roles(f, " by", &self.attackers)?;
        write_roles(f, " to", &self.behind)
    }
}

fn write_roles(f: &mut fmt::Formatter<'_>, lead: &str, roles: &[Role]) -> fmt::Result {
    let chosen = Role::ALL.into_iter().filter(|role| roles.contains(role));
    let names: Vec<_> = chosen.map(role_name).collect();
    if names.is_empty() { Ok(()) } else { write!(f, "{lead} a {}", names.join(" or ")) }
}
