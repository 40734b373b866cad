//! The figures of the study.
//!
//! A figure that the games cannot support is `null`. A *mean* is `{mean, error, games}`.
//!
//! | Field | Holds |
//! |---|---|
//! | `games`, `unfinished_games` | games in the chosen events, and those of them with no result |
//! | `measured_games`, `level_games` | games that reach the move, and those that are level there |
//! | `slope`, `intercept`, `slope_error`, `intercept_error` | the line |
//! | `bands` | the level games by M to the nearest tenth: `{m, white_wins, draws, black_wins, value}`, where `value` is a mean |
//! | `white_pawn_up`, `black_pawn_up` | f(P), as means |
//! | `misclassified_level`, `misclassified_all` | `{chance, mobility, with_material}` |
//! | `space_correlation` | the correlation |
//! | `decided_games`, `by_move` | `{move, winners, losers, lead}` for every move, where `lead` is a mean |
//! | `comparison` | `{figure, value, error, slater, agrees}`; his figure agrees when it is inside the 95% interval |
//! | `events`, `settings` | the games in each chosen event, and the options used |

use std::collections::BTreeMap;

use serde::Serialize;

use super::settings::Settings;
use crate::estimate::Mean;

/// Everything that the paper measures. A figure that the games cannot support is `None`.
///
/// A result is +1 when White wins, 0 for a draw and −1 when Black wins, and f(P) is its mean.
/// M is (W − B) / (W + B), for the two sides' mobilities.
#[derive(Clone, Debug, Serialize)]
pub struct Statistics {
    /// Games in the chosen events.
    pub games: u64,
    /// Of those, the games with no result. They are in no other figure.
    pub unfinished_games: u64,
    /// Games that reach the measured move.
    pub measured_games: u64,
    /// Of those, the games with level material there.
    pub level_games: u64,
    /// The slope of f(P) against M, by least squares over the level games.
    pub slope: Option<f64>,
    /// That line's value at M = 0.
    pub intercept: Option<f64>,
    /// The slope's standard error.
    pub slope_error: Option<f64>,
    /// The intercept's standard error.
    pub intercept_error: Option<f64>,
    /// The level games' results, by M.
    pub bands: Vec<Band>,
    /// f(P) with White one pawn up.
    pub white_pawn_up: Option<Mean>,
    /// f(P) with Black one pawn up.
    pub black_pawn_up: Option<Mean>,
    /// Misclassification among the level games.
    pub misclassified_level: Option<Misclassification>,
    /// Misclassification among all measured games.
    pub misclassified_all: Option<Misclassification>,
    /// The correlation of White's lead in space with its lead in mobility, in the level games.
    pub space_correlation: Option<f64>,
    /// Games that were won by the deciding move.
    pub decided_games: u64,
    /// Mobility in those games, move by move.
    pub by_move: Vec<MoveMeans>,
    /// How many games each chosen event has.
    pub events: BTreeMap<String, u64>,
    /// The settings that were used.
    pub settings: Settings,
    /// How many level games have each lead in mobility and in space.
    #[serde(skip)]
    pub(super) leads: BTreeMap<(i32, i32), u64>,
}

/// The level games whose M rounds to one tenth.
#[derive(Clone, Debug, Serialize)]
pub struct Band {
    /// That tenth.
    pub m: f64,
    /// Games that White won.
    pub white_wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games that Black won.
    pub black_wins: u64,
    /// f(P).
    pub value: Mean,
}

/// The mean absolute error, in points per hundred games, of ranking the games and dealing out the
/// wins, draws and losses in that order.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Misclassification {
    /// In random order.
    pub chance: f64,
    /// Ranked by M.
    pub mobility: f64,
    /// Ranked by the sum of the measured values of M and of the material lead.
    pub with_material: Option<f64>,
}

/// Mobility after Black's move of one number, in the decided games that lasted so long.
#[derive(Clone, Debug, Serialize)]
pub struct MoveMeans {
    /// The move.
    #[serde(rename = "move")]
    pub number: u32,
    /// The winners' mean.
    pub winners: f64,
    /// The losers' mean.
    pub losers: f64,
    /// The winner's lead.
    pub lead: Mean,
}
