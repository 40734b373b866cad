//! Slater's (1950) statistics of mobility, on any collection of games.
//!
//! | Term | Meaning |
//! |---|---|
//! | result | +1 when White wins, 0 for a draw, −1 when Black wins |
//! | f(P) | the mean result of a set of games |
//! | mobility | a side's legal moves as if it were to move, as for Shannon |
//! | M | (W − B) / (W + B), for White's and Black's mobility |
//! | level | equal material at 1, 3, 3, 5 and 9 |
//! | the line | least squares of the result on M, one point for each level game |
//! | space | the squares that a side attacks in the opponent's half |
//! | misclassification | rank the games, deal out their wins, draws and losses in that order, and take the mean absolute error × 100. Ties are averaged over every order, and "chance" is all games tied |
//!
//! Where the paper is unclear:
//!
//! - The available text lacks its tables and M's denominator. W + B is what M's limits of ±1 imply.
//! - "The 20th move" is the position after Black's. Both sides' mobility is counted there, and
//!   likewise for each move of the winners' and losers' curves.
//! - It does not say which games were classified, so both the level games and all games are given.
//! - "Combined by simple addition" is slope × M + pawn × material lead. The pawn is the mean result
//!   of the side that is one pawn up.
//! - The correlation is between White's lead in space and its lead in mobility, in the level games.
//!
//! It dates one of its events, a world championship, to 1933, when there was none. That of 1935 is
//! taken to be meant.

mod comparison;
mod page;
mod record;
mod settings;
mod statistics;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

pub use comparison::Comparison;
use elbowroom_games::{Reader, Summary};
use record::{GameMobility, Mobilities, Snapshot};
pub use settings::{Settings, SlaterError};
use settings::{check_patterns, is_chosen};
pub use statistics::{Band, Misclassification, MoveMeans, Statistics};

pub use crate::estimate::Mean;
use crate::estimate::{self, Moments, Regression};

/// The width of one row in the table of results against M.
const BAND: f64 = 0.1;

/// Reads every game and makes the statistics.
///
/// # Errors
/// When the input cannot be read, a pattern matches no event, or no chosen game has a result.
pub fn measure(reader: &Reader, settings: &Settings) -> Result<(Statistics, Summary), SlaterError> {
    let mut totals = Totals::default();
    let summary = reader.read_distinct_games(
        |game, _| {
            let event = game.tag("Event").unwrap_or("?").trim().to_owned();
            let record = is_chosen(&event, settings).then(|| GameMobility::of(&game, settings));
            (event, record)
        },
        |(event, record)| {
            totals.add(event, record);
            ControlFlow::Continue(())
        },
    )?;
    if !totals.events.is_empty() {
        check_patterns(&totals.events, settings)?;
    }
    if totals.games == totals.unfinished {
        let read = totals.events.values().sum();
        return Err(SlaterError::NoGames { read, selected: totals.games });
    }
    Ok((totals.finish(settings), summary))
}

#[derive(Default)]
struct Totals {
    events: BTreeMap<String, u64>,
    games: u64,
    unfinished: u64,
    decided: u64,
    snapshots: Vec<Snapshot>,
    /// The winners' mobility and their lead.
    by_move: BTreeMap<u32, (Moments, Moments)>,
}

impl Totals {
    fn add(&mut self, event: String, record: Option<GameMobility>) {
        *self.events.entry(event).or_default() += 1;
        let Some(record) = record else { return };
        self.games += 1;
        let GameMobility::Finished { snapshot, course } = record else {
            self.unfinished += 1;
            return;
        };
        self.snapshots.extend(snapshot);
        self.decided += u64::from(course.is_some());
        for Mobilities { number, winner, loser } in course.into_iter().flatten() {
            let (winners, lead) = self.by_move.entry(number).or_default();
            winners.add(winner);
            lead.add(winner - loser);
        }
    }

    fn finish(mut self, settings: &Settings) -> Statistics {
        let all = &self.snapshots;
        let level: Vec<Snapshot> = all.iter().copied().filter(|game| game.material == 0).collect();
        let line = Regression::through(level.iter().map(|game| (game.m(), game.value())));
        let pawn_up = |lead| {
            all.iter()
                .filter(|game| game.material == lead)
                .map(Snapshot::value)
                .collect::<Moments>()
        };
        // One pawn's value to its owner, whichever side that is.
        let one_up = all.iter().filter(|game| game.material.abs() == 1);
        let pawn = one_up.map(|game| game.value() * f64::from(game.material)).collect::<Moments>();
        let weights = line.zip(pawn.mean()).map(|(line, pawn)| (line.slope, pawn.mean));
        let space = level.iter().map(|game| (game.mobility_lead().into(), game.space_lead.into()));
        let mut leads = BTreeMap::new();
        for game in &level {
            *leads.entry((game.mobility_lead(), game.space_lead)).or_default() += 1;
        }
        self.events.retain(|event, _| is_chosen(event, settings));

        Statistics {
            games: self.games,
            unfinished_games: self.unfinished,
            measured_games: all.len() as u64,
            level_games: level.len() as u64,
            slope: line.map(|line| line.slope),
            intercept: line.map(|line| line.intercept),
            slope_error: line.and_then(|line| line.slope_error),
            intercept_error: line.and_then(|line| line.intercept_error),
            bands: bands(&level),
            white_pawn_up: pawn_up(1).mean(),
            black_pawn_up: pawn_up(-1).mean(),
            misclassified_level: misclassification(&level, None),
            misclassified_all: misclassification(all, weights),
            space_correlation: Regression::through(space).and_then(|line| line.correlation),
            decided_games: self.decided,
            by_move: by_move(&self.by_move),
            events: self.events,
            settings: settings.clone(),
            leads,
        }
    }
}

fn by_move(sums: &BTreeMap<u32, (Moments, Moments)>) -> Vec<MoveMeans> {
    let means = sums.iter().filter_map(|(&number, (winners, lead))| {
        let winners = winners.mean()?.mean;
        let lead = lead.mean()?;
        Some(MoveMeans { number, winners, losers: winners - lead.mean, lead })
    });
    means.collect()
}

fn bands(level: &[Snapshot]) -> Vec<Band> {
    let mut results: BTreeMap<i32, Vec<i8>> = BTreeMap::new();
    for game in level {
        results.entry((game.m() / BAND).round() as i32).or_default().push(game.result);
    }
    let bands = results.into_iter().filter_map(|(band, results)| {
        let count = |result| results.iter().filter(|&&other| other == result).count() as u64;
        Some(Band {
            m: f64::from(band) / BAND.recip(),
            white_wins: count(1),
            draws: count(0),
            black_wins: count(-1),
            value: results.iter().map(|&result| f64::from(result)).collect::<Moments>().mean()?,
        })
    });
    bands.collect()
}

/// `weights` are the values of a unit of M and of a pawn.
fn misclassification(games: &[Snapshot], weights: Option<(f64, f64)>) -> Option<Misclassification> {
    let ranked_by = |rank: &dyn Fn(&Snapshot) -> f64| {
        estimate::misclassified(games.iter().map(|game| (rank(game), game.result)).collect())
    };
    (!games.is_empty()).then(|| Misclassification {
        chance: ranked_by(&|_| 0.0),
        mobility: ranked_by(&Snapshot::m),
        with_material: weights.map(|(mobility, pawn)| {
            ranked_by(&|game| mobility * game.m() + pawn * f64::from(game.material))
        }),
    })
}
