//! A kind of piece as a player names it.

use std::fmt;

use elbowroom_rules::role_name;
use shakmaty::{Bitboard, Board, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    One(Role),
    Minor,
    Major,
}

impl Kind {
    /// Reads "rook", "rooks", "minor" or "major".
    pub(super) fn named(word: &str) -> Option<Self> {
        match word.strip_suffix('s').unwrap_or(word) {
            "minor" => Some(Self::Minor),
            "major" => Some(Self::Major),
            name => Role::ALL.into_iter().find(|&role| role_name(role) == name).map(Self::One),
        }
    }

    pub(super) fn includes(self, role: Role) -> bool {
        match self {
            Self::One(own) => own == role,
            Self::Minor => matches!(role, Role::Knight | Role::Bishop),
            Self::Major => matches!(role, Role::Rook | Role::Queen),
        }
    }

    /// Whether it is neither a pawn nor a king.
    pub(super) fn is_officer(self) -> bool {
        !self.includes(Role::Pawn) && !self.includes(Role::King)
    }

    /// Both sides' pieces of this kind.
    pub(super) fn on(self, board: &Board) -> Bitboard {
        match self {
            Self::One(role) => board.by_role(role),
            Self::Minor => board.knights() | board.bishops(),
            Self::Major => board.rooks_and_queens(),
        }
    }

    /// Both sides' pieces of any of these kinds.
    pub(super) fn any_on(kinds: &[Self], board: &Board) -> Bitboard {
        kinds.iter().fold(Bitboard::EMPTY, |all, kind| all | kind.on(board))
    }

    /// "knight or bishop", with `word` between the names.
    pub(super) fn join(kinds: &[Self], word: &str) -> String {
        kinds.iter().map(Self::to_string).collect::<Vec<_>>().join(&format!(" {word} "))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::One(role) => role_name(role),
            Self::Minor => "minor piece",
            Self::Major => "major piece",
        })
    }
}
