//! The kinds of mistake.

use serde::{Deserialize, Serialize};

/// The one thing that a marked move is put down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "`title` describes each")]
pub enum Cause {
    HangingPiece,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    RemovedDefender,
    TrappedPiece,
    Promotion,
    LostPawn,
    LostMaterial,
    AllowedMate,
    MissedMate,
    MissedCapture,
    MissedTactic,
    Draw,
    KingSafety,
    PawnStructure,
    PieceActivity,
    Trade,
    LostTime,
    /// There was a better move, and nothing simple is wrong with this one.
    Other,
}

impl Cause {
    /// Such as `Allowing forks`.
    pub const fn title(self) -> &'static str {
        self.words().0
    }

    /// What to do about it.
    pub const fn advice(self) -> &'static str {
        self.words().1
    }

    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::HangingPiece => {
                ("Leaving pieces hanging", "Before you move, ask what it leaves undefended.")
            }
            Self::Fork => (
                "Allowing forks",
                "Look for a square from which two of your pieces can be hit at once.",
            ),
            Self::Pin => {
                ("Walking into pins", "Notice when a piece shares a line with your king or queen.")
            }
            Self::Skewer => {
                ("Allowing skewers", "Keep your king and heavy pieces off one open line.")
            }
            Self::DiscoveredAttack => {
                ("Allowing discovered attacks", "Look at what stands behind each enemy piece.")
            }
            Self::RemovedDefender => (
                "Relying on a defender that can be removed",
                "Ask whether each defender can be taken or lured away.",
            ),
            Self::TrappedPiece => {
                ("Getting pieces trapped", "Count a piece's ways back before it goes deep.")
            }
            Self::Promotion => {
                ("Letting pawns promote", "Count the moves that a passed pawn needs.")
            }
            Self::LostPawn => ("Dropping pawns", "Count the attackers and defenders of each pawn."),
            Self::LostMaterial => {
                ("Losing material in exchanges", "Follow each series of captures to its end.")
            }
            Self::AllowedMate => ("Allowing mate", "Look at every check that your move allows."),
            Self::MissedMate => ("Missing mates", "Look at every check that you have."),
            Self::MissedCapture => (
                "Missing free material",
                "Look at every capture that you have, before any other move.",
            ),
            Self::MissedTactic => {
                ("Missing tactics", "Look for your checks, captures and threats, in that order.")
            }
            Self::Draw => (
                "Misjudging draws",
                "Check for stalemate and repetition when the game seems decided.",
            ),
            Self::KingSafety => {
                ("Exposing the king", "Castle, and keep the pawns in front of the king at home.")
            }
            Self::PawnStructure => {
                ("Damaging the pawns", "Ask what pawns each side is left with after a trade.")
            }
            Self::PieceActivity => {
                ("Placing pieces badly", "Count the squares that a piece has before and after.")
            }
            Self::Trade => {
                ("Trading the wrong pieces", "When you are behind, keep pieces on the board.")
            }
            Self::LostTime => (
                "Letting the opponent gain time",
                "Ask whether your piece can be chased from its square.",
            ),
            Self::Other => (
                "Passing over a stronger move",
                "Compare your move with the better one in each diagram.",
            ),
        }
    }
}
