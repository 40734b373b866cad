//! What a search is asked for, and what it reports.

use elbowroom_rules::Game;

use super::clock::{Clock, Limits, Signals};
use super::score::{self, mate_in_moves};
use super::tt::Bound;
use crate::position::Move;

/// One search to be made.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) game: &'a Game,
    /// The moves to choose from: legal, and at least one.
    pub(crate) moves: &'a [Move],
    pub(crate) limits: &'a Limits,
    pub(crate) clock: &'a Clock,
    pub(crate) signals: &'a Signals,
    /// How many of the best moves get an exact score.
    pub(crate) multi_pv: usize,
    /// Without it the search is plain alpha-beta, which stops at its depth.
    pub(crate) pruning: bool,
    /// A level's nodes. Nothing may add to them: no pondering, further thread or tablebase.
    pub(crate) handicap_nodes: Option<u64>,
}

/// How far a search has come.
#[derive(Clone, Copy)]
pub(crate) struct Progress<'a> {
    /// Best first.
    pub(crate) lines: &'a [RootMove],
    /// Whether the lines were all searched to the end of one depth, and so can be compared.
    pub(crate) complete: bool,
    pub(crate) nodes: u64,
    pub(crate) tablebase_hits: u64,
    pub(crate) hashfull: usize,
}

/// A root move and what is known of it.
#[derive(Debug, Clone)]
pub(crate) struct RootMove {
    /// It starts with the root move.
    pub(crate) pv: Vec<Move>,
    /// From the last search that got past this move's alpha, or was the first.
    pub(super) score: i32,
    pub(super) bound: Bound,
    pub(crate) depth: i32,
    pub(crate) seldepth: usize,
    /// The score in the current pass, which orders the lines. A refuted move has none.
    pub(super) standing: i32,
    pub(super) nodes: u64,
    /// From the tablebases: higher is better, and a line is compared only with its equals.
    pub(super) rank: i32,
    pub(super) tablebase_score: Option<i32>,
}

impl RootMove {
    pub(super) fn new(mv: Move) -> Self {
        Self {
            pv: vec![mv],
            score: score::NONE,
            bound: Bound::Exact,
            depth: 0,
            seldepth: 0,
            standing: score::NONE,
            nodes: 0,
            rank: 0,
            tablebase_score: None,
        }
    }

    /// A line that another kind of player found.
    pub(crate) fn finished(mv: Move, score: i32, depth: u32) -> Self {
        Self { score, depth: depth as i32, seldepth: depth as usize, ..Self::new(mv) }
    }

    /// The score to show, with UCI's word for its bound if it is one.
    pub(crate) fn shown_score(&self) -> (i32, Option<&'static str>) {
        match (self.tablebase_score, self.bound) {
            (Some(known), _) if mate_in_moves(self.score).is_none() => (known, None),
            (_, Bound::Lower) => (self.score, Some("lowerbound")),
            (_, Bound::Upper) => (self.score, Some("upperbound")),
            _ => (self.score, None),
        }
    }
}
