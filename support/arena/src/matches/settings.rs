//! The terms of a match.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::{Adjudication, Openings, Pace, Sprt};
use crate::client::Program;

/// One side of a match.
#[derive(Clone, Debug)]
pub struct Side {
    /// What plays.
    pub program: Program,
    /// Its clock or limit.
    pub pace: Pace,
}

/// What to play.
#[derive(Clone, Debug)]
pub struct Settings {
    /// A, then B. Results are for A.
    pub sides: [Side; 2],
    /// The most games to play.
    pub games: u64,
    /// Where games start.
    pub openings: Openings,
    /// Whether each opening is played twice, with colours exchanged. If not, A is always White.
    pub paired: bool,
    /// Chooses the openings, and seeds engines that have a `Seed` option.
    pub seed: u64,
    /// When to end a game before the rules do.
    pub adjudication: Adjudication,
    /// A test that ends the match once it has a verdict.
    pub sprt: Option<Sprt>,
    /// How far a side may overstep its clock.
    pub time_margin: Duration,
    /// The longest wait for a move with no clock, in place of one that suits the limit.
    pub timeout: Option<Duration>,
    /// How many games run at once.
    pub workers: NonZeroUsize,
}
