//! Why a game, a row or a score is left out.

use std::fmt;

use serde::Serialize;

/// Why something was left out. It displays as a plural that follows a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "`Display` describes each")]
pub enum Cause {
    UnscoredGame,
    UnscoredRow,
    NoResult,
    Rating,
    TimeControl,
    Ply,
    BookMove,
    OtherLine,
    NotAGame,
    RepeatedGame,
    NotDecidedOnBoard,
    NotCentipawns,
    NotData,
    ResultSignal,
    UnreadScore,
    ResultsDisagree,
    Variant,
    BadFen,
    BadTag,
    UnreadableMove,
    IllegalMove,
    NullMove,
    UnclosedComment,
    UnbalancedVariation,
    OverLimit,
    CutShort,
    BadScore,
    BadRow,
}

impl Cause {
    /// Whether it is worth naming the place: not so for filters and for what is routine.
    pub(crate) fn is_notable(self) -> bool {
        self >= Self::NotCentipawns
    }

    /// Whether it stops a strict read.
    pub(crate) fn is_fault(self) -> bool {
        self >= Self::ResultsDisagree
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnscoredGame => "games with no scores",
            Self::UnscoredRow => "rows with no score",
            Self::NoResult => "games or rows with no result",
            Self::Rating => "games outside the rating range, or unrated",
            Self::TimeControl => "games at another time control, or an unknown one",
            Self::Ply => "positions outside the ply range",
            Self::BookMove => "book moves, which have no score",
            Self::OtherLine => "shallower or second-best lines of a position",
            Self::RepeatedGame => "games that repeat an earlier one",
            Self::NotAGame => "comments between games",
            Self::NotDecidedOnBoard => "results not decided on the board, such as a loss on time",
            Self::NotData => "rows that are not data, such as totals",
            Self::ResultSignal => "kings' moves to the centre, which only show the result",
            Self::NotCentipawns => "scores too large to be centipawns",
            Self::UnreadScore => "comments that look like a score and were not read",
            Self::ResultsDisagree => "results that contradict their tag",
            Self::Variant => "games of another variant",
            Self::BadFen => "games or rows with a bad FEN",
            Self::BadTag => "games with a broken tag",
            Self::UnreadableMove => "games with an unreadable move",
            Self::IllegalMove => "games with an illegal move",
            Self::NullMove => "ends of games after a null move",
            Self::UnclosedComment => "games with an unclosed comment",
            Self::UnbalancedVariation => "games with unbalanced variations",
            Self::OverLimit => "games past a size limit",
            Self::CutShort => "games or rows cut short",
            Self::BadScore => "unreadable scores",
            Self::BadRow => "unreadable rows",
        })
    }
}

/// Why a game, a row or a score cannot be used.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) cause: Cause,
    pub(crate) detail: String,
    /// Where it is in its game or row, in bytes.
    pub(crate) offset: usize,
}

impl Fault {
    pub(crate) fn new(cause: Cause, offset: usize, detail: impl Into<String>) -> Self {
        Self { cause, detail: detail.into(), offset }
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self::new(cause, 0, String::new())
    }
}

/// The start of a user's text, quoted, and safe to show on a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
