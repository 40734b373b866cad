//! The best strategy against a random opponent: the maximum over its own moves and the mean over
//! the opponent's, with 1 for a win, ½ for a draw and the win probability at the horizon.
//!
//! Between equal values it prefers the sooner win and the later loss. It skips the rest of a move's
//! replies only once that move can no longer be the best, which changes no choice. It reports a
//! mate when every line ends in one, and otherwise the centipawns that have the same win
//! probability as its expected result.

use std::cmp::Ordering;

use elbowroom_features::win_probability;
use elbowroom_rules::Rule;
use shakmaty::Chess;

use super::tree::{Stopped, Strategy, Tree, Verdict};

/// No guess at the horizon comes nearer than this to a certain win or loss.
const LEAST_DOUBT: f64 = 1e-13;
/// More plies than any line has.
const NEVER: i32 = 1000;

/// What the player can expect from a position.
#[derive(Clone, Copy)]
pub(super) struct Expectation {
    /// One minus the expected result. Against a random opponent nearly everything is nearly won,
    /// and floats are finest near zero.
    shortfall: f64,
    /// The mean over all lines of how early the player mates, less how early it is mated.
    haste: f64,
    /// The ply at which the longest line ends.
    last_ply: i32,
}

impl Expectation {
    fn mate(ply: i32, won: bool) -> Self {
        let earliness = f64::from(NEVER - ply);
        let (shortfall, haste) = if won { (0.0, earliness) } else { (1.0, -earliness) };
        Self { shortfall, haste, last_ply: ply }
    }

    fn draw(ply: i32) -> Self {
        Self { shortfall: 0.5, haste: 0.0, last_ply: ply }
    }

    fn horizon(ply: i32, centipawns: i32) -> Self {
        let shortfall = win_probability(f64::from(-centipawns));
        Self { shortfall: shortfall.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT), ..Self::draw(ply) }
    }
}

pub(super) struct MaxAverage;

/// The player's turn.
fn maximum(tree: &mut Tree, position: &Chess, depth: u32) -> Result<Expectation, Stopped> {
    let ply = tree.ply();
    let moves = match tree.moves(position) {
        Err(Rule::Checkmate) => return Ok(Expectation::mate(ply, false)),
        Err(_) => return Ok(Expectation::draw(ply)),
        Ok(_) if depth == 0 => {
            return Ok(Expectation::horizon(ply, tree.static_eval(position)));
        }
        Ok(moves) => moves,
    };
    // Being mated on the spot is worse than anything that a move can lead to.
    let mut best = Expectation::mate(ply, false);
    for &mv in &moves {
        let value =
            tree.descend(position, mv, |tree, next| mean(tree, next, depth - 1, best.shortfall))?;
        if MaxAverage::compare(value, best).is_gt() {
            best = value;
        }
        let mates_at_once = best.shortfall == 0.0 && best.last_ply == ply + 1;
        if mates_at_once {
            break;
        }
    }
    Ok(best)
}

/// The opponent's turn. Shortfalls only add up, so once they pass `limit` the other replies cannot
/// redeem the move that led here, and are skipped.
fn mean(tree: &mut Tree, position: &Chess, depth: u32, limit: f64) -> Result<Expectation, Stopped> {
    let ply = tree.ply();
    let moves = match tree.moves(position) {
        Err(Rule::Checkmate) => return Ok(Expectation::mate(ply, true)),
        Err(_) => return Ok(Expectation::draw(ply)),
        Ok(_) if depth == 0 => {
            return Ok(Expectation::horizon(ply, -tree.static_eval(position)));
        }
        Ok(moves) => moves,
    };
    let count = moves.len() as f64;
    let mut shortfall = 0.0;
    let mut haste = 0.0;
    let mut last_ply = ply;
    for &mv in &moves {
        let value = tree.descend(position, mv, |tree, next| maximum(tree, next, depth - 1))?;
        shortfall += value.shortfall;
        haste += value.haste;
        last_ply = last_ply.max(value.last_ply);
        if shortfall / count > limit {
            break;
        }
    }
    Ok(Expectation { shortfall: shortfall / count, haste: haste / count, last_ply })
}

impl Strategy for MaxAverage {
    type Value = Expectation;

    fn value(
        &self,
        tree: &mut Tree,
        position: &Chess,
        depth_plies: u32,
        rival: Option<Expectation>,
    ) -> Result<Expectation, Stopped> {
        mean(tree, position, depth_plies, rival.map_or(1.0, |rival| rival.shortfall))
    }

    fn compare(left: Expectation, right: Expectation) -> Ordering {
        right.shortfall.total_cmp(&left.shortfall).then(left.haste.total_cmp(&right.haste))
    }

    /// A mate if every line ends in it, and otherwise the score with the same win probability.
    fn verdict(&self, value: Expectation) -> Verdict {
        if value.shortfall <= 0.0 {
            return Verdict::MateInPlies(value.last_ply);
        }
        if value.shortfall >= 1.0 {
            return Verdict::MateInPlies(-value.last_ply);
        }
        let log_odds = |chance: f64| (chance / (1.0 - chance)).ln();
        let log_odds_per_centipawn = log_odds(win_probability(1.0));
        Verdict::Centipawns((-log_odds(value.shortfall) / log_odds_per_centipawn).round() as i32)
    }
}
