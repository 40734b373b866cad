//! What a user could change, for a front end to put in its own words.

use std::fmt;

use crate::options::{ResultScale, Side, Unit};

/// A remedy that a warning or an error offers. It displays as a clause that names no control; see
/// [`Reader::with_wording`](super::Reader::with_wording).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// Say whose side the scores are written from.
    Side(Side),
    /// Say what the scores are written in.
    Unit(Unit),
    /// Say whose side the results are written from.
    ResultSide(Side),
    /// Say which numbers stand for which result.
    ResultScale(ResultScale),
    /// Take results as the labels.
    UseResults,
    /// Have an engine add scores.
    Annotate,
}

/// How a front end words advice.
pub(crate) type Wording = fn(Advice) -> String;

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side(side) => write!(f, "set the side to {side:?}"),
            Self::Unit(unit) => write!(f, "set the unit to {unit:?}"),
            Self::ResultSide(side) => write!(f, "set the side of results to {side:?}"),
            Self::ResultScale(scale) => write!(f, "set the scale of results to {scale:?}"),
            Self::UseResults => f.write_str("take the results as labels"),
            Self::Annotate => f.write_str("have an engine add scores"),
        }
    }
}
