//! Slater's (1950) statistics of mobility, on any collection of games.

mod comparison;
mod estimate;
mod events;
mod page;
mod record;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::Serialize;

pub use comparison::Comparison;
pub use estimate::Mean;

use elbowroom_games::input::{InputError, Reader, Summary};
use estimate::{Line, Sums};
use record::{Record, Snapshot};

/// The width of one row in the table of results against M.
const BAND: f64 = 0.1;

/// Which games to count, and at which moves.
#[derive(Clone, Debug, Serialize)]
pub struct Settings {
    /// Patterns for the `Event` tags to keep, where `*` is any text. None keeps every event.
    pub events: Vec<String>,
    /// Patterns for the `Event` tags to leave out.
    pub excluded_events: Vec<String>,
    /// Positions are measured after Black's move of this number.
    pub at_move: u32,
    /// The curves of winners and losers are from games that were won by this move.
    pub decided_by: u32,
}

impl Default for Settings {
    /// Slater's own: every event, move 20, and games decided by move 40.
    fn default() -> Self {
        Self { events: Vec::new(), excluded_events: Vec::new(), at_move: 20, decided_by: 40 }
    }
}

/// The statistics could not be made.
#[derive(Debug, thiserror::Error)]
pub enum SlaterError {
    /// The games could not be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A pattern selects nothing, which is most often a misspelling.
    #[error("no event matches \"{pattern}\". The events are: {events}")]
    NoSuchEvent {
        /// The pattern.
        pattern: String,
        /// The commonest events in the input.
        events: String,
    },
    /// No game is left to count.
    #[error("no game to count: {read} read, {selected} in the chosen events, none with a result")]
    NoGames {
        /// Games read.
        read: u64,
        /// Games in the chosen events.
        selected: u64,
    },
}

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
    leads: BTreeMap<(i32, i32), u64>,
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

/// Reads every game and makes the statistics.
///
/// # Errors
/// When the input cannot be read, a pattern matches no event, or no chosen game has a result.
pub fn measure(reader: &Reader, settings: &Settings) -> Result<(Statistics, Summary), SlaterError> {
    let mut tally = Tally::default();
    let summary = reader.read_games(
        |game| {
            let event = game.tag("Event").unwrap_or("?").trim().to_owned();
            let record = events::is_chosen(&event, settings).then(|| Record::of(&game, settings));
            (event, record)
        },
        |(event, record)| {
            tally.add(event, record);
            ControlFlow::Continue(())
        },
    )?;
    if tally.events.is_empty() {
        return Err(SlaterError::NoGames { read: 0, selected: 0 });
    }
    events::check_patterns(&tally.events, settings)?;
    if tally.games == tally.unfinished {
        let read = tally.events.values().sum();
        return Err(SlaterError::NoGames { read, selected: tally.games });
    }
    Ok((tally.finish(settings), summary))
}

#[derive(Default)]
struct Tally {
    events: BTreeMap<String, u64>,
    games: u64,
    unfinished: u64,
    decided: u64,
    snapshots: Vec<Snapshot>,
    /// The winners' mobility and their lead.
    by_move: BTreeMap<u32, (Sums, Sums)>,
}

impl Tally {
    fn add(&mut self, event: String, record: Option<Record>) {
        *self.events.entry(event).or_default() += 1;
        let Some(record) = record else { return };
        self.games += 1;
        let Record::Finished { snapshot, course } = record else {
            self.unfinished += 1;
            return;
        };
        self.snapshots.extend(snapshot);
        self.decided += u64::from(course.is_some());
        for step in course.into_iter().flatten() {
            let (winners, lead) = self.by_move.entry(step.number).or_default();
            winners.add(step.winner);
            lead.add(step.winner - step.loser);
        }
    }

    fn finish(mut self, settings: &Settings) -> Statistics {
        let all = &self.snapshots;
        let level: Vec<Snapshot> = all.iter().copied().filter(|game| game.material == 0).collect();
        let line = Line::through(level.iter().map(|game| (game.m(), game.value())));
        let pawn_up = |lead| {
            all.iter().filter(|game| game.material == lead).map(Snapshot::value).collect::<Sums>()
        };
        // One pawn's value to its owner, whichever side that is.
        let one_up = all.iter().filter(|game| game.material.abs() == 1);
        let pawn = one_up.map(|game| game.value() * f64::from(game.material)).collect::<Sums>();
        let weights = line.zip(pawn.mean()).map(|(line, pawn)| (line.slope, pawn.mean));
        let space = level.iter().map(|game| (game.mobility_lead().into(), game.space_lead.into()));
        let mut leads = BTreeMap::new();
        for game in &level {
            *leads.entry((game.mobility_lead(), game.space_lead)).or_default() += 1;
        }
        self.events.retain(|event, _| events::is_chosen(event, settings));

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
            space_correlation: Line::through(space).and_then(|line| line.correlation),
            decided_games: self.decided,
            by_move: by_move(&self.by_move),
            events: self.events,
            settings: settings.clone(),
            leads,
        }
    }
}

fn by_move(sums: &BTreeMap<u32, (Sums, Sums)>) -> Vec<MoveMeans> {
    let means = sums.iter().filter_map(|(&number, (winners, lead))| {
        let (winners, lead) = (winners.mean()?.mean, lead.mean()?);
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
            value: results.iter().map(|&result| f64::from(result)).collect::<Sums>().mean()?,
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
