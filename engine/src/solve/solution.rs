//! What the solver is asked, and what it answers.

use std::io;
use std::path::PathBuf;

use shakmaty::Move;

/// The most men, kings included, that are solved without tables.
pub const MAX_MEN: usize = 3;
/// The longest draw rule, in moves. Time grows in proportion to it.
pub(super) const MAX_DRAW_MOVES: u32 = 1000;
/// The draw rule of ordinary chess, which Syzygy tables assume.
pub(super) const STANDARD_DRAW_MOVES: u32 = 50;

/// How the side that is not on move plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// It makes no mistakes.
    Best,
    /// It plays each legal move with the same chance.
    Random,
}

/// The chances of the side to move when it plays perfectly. Against the best opponent one of them
/// is 1. A chance is 0 only if the result is impossible.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    /// The chance of a win.
    pub win: f64,
    /// The chance of a draw.
    pub draw: f64,
    /// The chance of a loss.
    pub loss: f64,
    /// How far off the decision is, unless a draw is certain.
    pub distance: Option<Distance>,
}

impl Value {
    pub(super) const DRAW: Self = Self { win: 0.0, draw: 1.0, loss: 0.0, distance: None };

    /// The expected result, with 1 for a win, ½ for a draw and 0 for a loss.
    pub fn expected_result(&self) -> f64 {
        self.win + self.draw / 2.0
    }
}

/// A number of plies from the solved position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distance {
    /// To mate. Against the random opponent, the mean over the games that end in mate.
    Mate(f64),
    /// To the next capture, pawn move or mate, which is what Syzygy tables hold.
    Progress {
        /// The number of plies.
        plies: u32,
        /// Whether the tables have rounded it, so that it may be one more.
        rounded: bool,
    },
}

/// A position's value, and that of each move.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// The value for the side to move.
    pub value: Value,
    /// Every legal move with its value for the same side, best first. Among equal results a sooner
    /// win and a later loss come first.
    pub moves: Vec<(Move, Value)>,
}

/// Why a position was not solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The draw rule is zero or too long.
    #[error("the draw rule must be from 1 to {MAX_DRAW_MOVES} moves, not {0}")]
    DrawRule(u32),
    /// Neither induction nor any table given covers so many men.
    #[error("the position is too large: it has {men} men, and the limit is {limit}")]
    TooLarge {
        /// The men on the board, kings included.
        men: usize,
        /// The most that this solver can take.
        limit: usize,
    },
    /// Tables would be needed, but they answer another question.
    #[error(
        "the position is too large: beyond {MAX_MEN} men only tables can answer, and they assume \
         the best opponent and a draw after {STANDARD_DRAW_MOVES} moves"
    )]
    TablesDoNotApply,
    /// A folder of tables could not be read.
    #[error("cannot read the Syzygy tables in {}", .folder.display())]
    Folder {
        /// The folder.
        folder: PathBuf,
        /// What went wrong.
        source: io::Error,
    },
    /// A table is cut short or could not be read.
    #[error("cannot read the Syzygy table {}", .file.display())]
    Table {
        /// The table.
        file: PathBuf,
        /// What went wrong.
        source: io::Error,
    },
    /// A folder holds no tables.
    #[error("{} holds no Syzygy tables (.rtbw and .rtbz files)", .0.display())]
    NoTables(PathBuf),
    /// A table is missing or damaged, or the position has castling rights.
    #[error("the Syzygy tables cannot answer: {0}")]
    Probe(String),
    /// The result turns on one ply that the tables have rounded away, in too many lines to follow.
    #[error("the result turns on one ply of the fifty-move rule, which the tables round away")]
    Rounded,
}
