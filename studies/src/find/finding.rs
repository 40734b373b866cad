//! What is found in one position, and what is known of that position.

use crate::motif::{Instance, Motif, Nature, Scene};
use crate::weak::{Costs, Pin, WeakSquare};
use elbowroom_rules::{role_name, side_name};
use shakmaty::{Bitboard, Board, Color, Move, Position, Role, Square};

use super::worth::Valuer;

/// The degree from which a motif is marked.
pub(super) const MARKED: f64 = 0.8;

/// A position that is being searched.
pub(super) struct Probe<'a> {
    pub(super) scene: Scene,
    /// The move that was played from it.
    pub(super) next: Option<Move>,
    pub(super) costs: Costs,
    pub(super) valuer: &'a Valuer,
}

impl Probe<'_> {
    pub(super) fn board(&self) -> &Board {
        self.scene.position().board()
    }

    fn captured_on(&self) -> Option<Square> {
        self.scene.last_move().filter(|mv| mv.is_capture()).map(Move::to)
    }

    /// The square of a capture that `side` has just made: a piece that waits to be recaptured is
    /// no weakness.
    pub(super) fn traded(&self, side: Color) -> Bitboard {
        self.captured_on().filter(|_| self.scene.position().turn() != side).into_iter().collect()
    }

    /// Whether the position is half way through a trade, where material cannot be counted.
    pub(super) fn is_mid_trade(&self) -> bool {
        self.next.is_some_and(|next| Some(next.to()) == self.captured_on())
    }
}

/// Something that answers a query.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finding {
    pub(super) instance: Instance,
    pub(super) detail: Detail,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Detail {
    Square(WeakSquare),
    Pin(Pin),
    Motif(&'static Motif),
    Piece,
    /// The piece's worth, and what it was compared with, in centipawns.
    Worth(f64, f64),
    Material,
    Game,
}

impl From<WeakSquare> for Finding {
    fn from(found: WeakSquare) -> Self {
        Self::at(found.square, found.degree, Detail::Square(found))
    }
}

impl From<Pin> for Finding {
    fn from(pin: Pin) -> Self {
        Self::at(pin.square, pin.degree, Detail::Pin(pin))
    }
}

impl Finding {
    pub(super) fn at(square: Square, degree: f64, detail: Detail) -> Self {
        let mut instance = Instance::at(square);
        instance.degree = degree;
        Self { instance, detail }
    }

    pub(super) fn is_papers(&self) -> bool {
        matches!(self.detail, Detail::Square(_) | Detail::Pin(_))
    }

    pub(super) fn is_tactic(&self) -> bool {
        matches!(self.detail, Detail::Motif(motif) if motif.nature == Nature::Tactic)
    }

    pub(super) fn kind(&self) -> &'static str {
        match self.detail {
            Detail::Square(_) => "square",
            Detail::Pin(_) => "pin",
            Detail::Motif(motif) => motif.name,
            Detail::Piece => "piece",
            Detail::Worth(..) => "worth",
            Detail::Material => "material",
            Detail::Game => "game",
        }
    }

    pub(super) fn grade(&self) -> &'static str {
        match self.detail {
            Detail::Square(found) => found.grade().name(),
            Detail::Pin(pin) => pin.grade.name(),
            Detail::Motif(&Motif { graded: true, .. }) | Detail::Worth(..) => {
                if self.instance.degree < MARKED { "clear" } else { "marked" }
            }
            _ => "definite",
        }
    }

    /// What it is, and where: "isolated pawn on d4".
    pub(super) fn title(&self, board: &Board) -> String {
        let square = self.instance.square;
        match self.detail {
            Detail::Square(_) | Detail::Pin(_) => {
                format!("{} {} on {square}", self.grade(), self.kind())
            }
            Detail::Motif(&Motif { name, nature, roles, others, .. }) => match nature {
                Nature::Place if board.occupied().contains(square) => {
                    format!("{} ({name})", placed(board, square))
                }
                Nature::Tactic => {
                    let link =
                        if self.instance.members.contains(square) { "by" } else { "against" };
                    format!("{name} {link} the {}", placed(board, square))
                }
                _ if nature == Nature::Setting || roles.is_empty() && others.is_none() => {
                    name.to_owned()
                }
                _ if roles.is_empty() => format!("{name} at {square}"),
                _ => format!(
                    "{} on {square}",
                    name.replace("piece", board.role_at(square).map_or("piece", role_name))
                ),
            },
            Detail::Piece | Detail::Worth(..) => placed(board, square),
            Detail::Material | Detail::Game => "the position".to_owned(),
        }
    }

    /// Why it answers the query. `side` is the side that has it.
    pub(super) fn reason(&self, board: &Board, side: Color) -> String {
        let Instance { square, members, others, .. } = self.instance;
        let whose = side_name(side);
        match self.detail {
            Detail::Square(found) => found.reason(board),
            Detail::Pin(pin) => pin.reason(board),
            Detail::Motif(motif) if !motif.roles.is_empty() || motif.others.is_some() => {
                let are_pieces = !motif.roles.is_empty() && members.is_subset(board.by_color(side));
                let name = |square: Square| {
                    if are_pieces { placed(board, square) } else { square.to_string() }
                };
                let members = list(members.into_iter().map(name));
                let pieces =
                    list(others.into_iter().map(|at| format!("the {}", placed(board, at))));
                let link = motif.others.filter(|_| others.any());
                let others = link.map_or(String::new(), |link| format!(", {link} {pieces}"));
                format!("{whose}'s {members}{others}: {}.", motif.name)
            }
            Detail::Piece => format!("{whose} has a {}.", placed(board, square)),
            Detail::Worth(worth, limit) => format!(
                "{whose}'s {} is worth {worth:.0} centipawns, which is {} than {limit:.0}.",
                placed(board, square),
                if worth < limit { "less" } else { "more" },
            ),
            Detail::Motif(_) | Detail::Material | Detail::Game => {
                format!("{whose} has {}, against {}.", forces(board, side), forces(board, !side))
            }
        }
    }

    /// The lines that show it on a board.
    pub(super) fn arrows(&self, board: &Board, side: Color) -> Vec<(Square, Square)> {
        let Instance { square, members, others, .. } = self.instance;
        match self.detail {
            Detail::Square(found) => vec![(found.attacker, square)],
            Detail::Pin(pin) => vec![(pin.attacker, pin.behind)],
            Detail::Motif(motif) if motif.nature == Nature::Tactic => {
                let lines = members
                    .into_iter()
                    .flat_map(|from| others.into_iter().map(move |to| (from, to)));
                lines
                    .filter(|&(from, to)| {
                        !members.more_than_one() || board.attacks_from(from).contains(to)
                    })
                    .collect()
            }
            _ => (others.into_iter())
                .filter(|&other| {
                    board.attacks_from(other).contains(square)
                        || board.by_color(side).contains(other)
                })
                .map(|other| (other, square))
                .collect(),
        }
    }
}

/// "knight on c3".
fn placed(board: &Board, square: Square) -> String {
    board
        .role_at(square)
        .map_or(square.to_string(), |role| format!("{} on {square}", role_name(role)))
}

/// "a rook and 5 pawns".
fn forces(board: &Board, side: Color) -> String {
    let kinds = Role::ALL[..5].iter().rev().filter_map(|&role| {
        match board.by_piece(role.of(side)).count() {
            0 => None,
            1 => Some(format!("a {}", role_name(role))),
            count => Some(format!("{count} {}s", role_name(role))),
        }
    });
    Some(list(kinds)).filter(|text| !text.is_empty()).unwrap_or("a bare king".to_owned())
}

/// "a", "a and b", "a, b and c".
pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
