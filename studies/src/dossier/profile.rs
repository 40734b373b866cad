//! The dossier's figures.
//!
//! As JSON they are `{player, names, games, games_as_white, score, too_few_games, by_colour,
//! habits, weaknesses}`.
//!
//! Each of `weaknesses` is `{name, query, conceded, exploited}`. The last two are `{games, chances,
//! opponents_games, opponents_chances, difference, low, high, p, is_habit, score, examples}`, where
//! `examples` are hits and `score` is `{mean, low, high, games}`. Each of `habits` has those fields
//! after `weakness`, `verb` and `direction`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::comparison::{Comparison, Marks, compare, is_stratified};
use super::survey::{Survey, Surveyed, WEAKNESSES};
use crate::estimate::{Moments, margin};
use crate::find::Hit;

/// With fewer games than this, a dossier names no habit.
pub const FEWEST_GAMES: u64 = 20;

/// The chance that a dossier names any habit of a player who has none.
const FALSE_ALARMS: f64 = 0.05;

/// How many examples of each tendency are kept, each from a game of its own.
const EXAMPLES: usize = 3;

/// What one player concedes and exploits.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Dossier {
    /// The name that was asked for.
    pub player: String,
    /// The names that were taken for it, each with its games.
    pub names: BTreeMap<String, u64>,
    /// The player's games.
    pub games: u64,
    /// Of those, the games with White.
    pub games_as_white: u64,
    /// The player's score in them all.
    pub score: Option<MeanScore>,
    /// Whether the games are too few to name a habit.
    pub too_few_games: bool,
    /// Whether rates are compared colour for colour, which needs some games with each.
    pub by_colour: bool,
    /// The differences that are more than chance, the surest first.
    pub habits: Vec<Habit>,
    /// Every weakness that was looked for.
    pub weaknesses: Vec<Weakness>,
}

/// A mean score, from 0 to 1, over the games that have a result.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct MeanScore {
    /// The mean.
    pub mean: f64,
    /// The low end of its 95% interval.
    pub low: f64,
    /// The high end.
    pub high: f64,
    /// How many games it is over.
    pub games: u64,
}

/// One weakness, on both sides of the board.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Weakness {
    /// Its name.
    pub name: &'static str,
    /// The query that finds it.
    pub query: &'static str,
    /// In how many games the player has it.
    pub conceded: Tendency,
    /// In how many of the games where the opponent has it the player exploits it, if it can be.
    pub exploited: Option<Tendency>,
}

/// How often the player does something, and how they then score.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tendency {
    /// Beside the opponents.
    #[serde(flatten)]
    pub comparison: Comparison,
    /// Whether the difference is more than chance.
    pub is_habit: bool,
    /// The player's score in those games.
    pub score: Option<MeanScore>,
    /// The best examples.
    #[serde(serialize_with = "as_json")]
    pub examples: Vec<Hit>,
}

/// A tendency that is more than chance.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Habit {
    /// The weakness's name.
    pub weakness: &'static str,
    /// `concedes` or `exploits`.
    pub verb: &'static str,
    /// `more` or `less` often than the opponents.
    pub direction: &'static str,
    /// The figures.
    #[serde(flatten)]
    pub tendency: Tendency,
}

fn as_json<S: serde::Serializer>(hits: &[Hit], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(hits.iter().map(Hit::to_json))
}

impl Habit {
    /// The habit and its figures, as one sentence.
    pub fn sentence(&self) -> String {
        let Self { weakness, verb, direction, tendency } = self;
        let Comparison { games, chances, opponents_games, opponents_chances, .. } =
            tendency.comparison;
        let score = tendency
            .score
            .map(|score| format!(", and scores {:.0}% in those games", 100.0 * score.mean));
        format!(
            "{weakness}: {verb} it {direction} often than the opponents do, in {games} of {chances} games against {opponents_games} of {opponents_chances}{}",
            score.unwrap_or_default()
        )
    }
}

/// The games so far.
#[derive(Default)]
pub(super) struct File {
    names: BTreeMap<String, u64>,
    marks: Vec<Marks>,
    points: Vec<Option<f64>>,
    examples: [[Vec<Hit>; 2]; WEAKNESSES.len()],
}

impl File {
    pub(super) fn games(&self) -> u64 {
        self.marks.len() as u64
    }

    pub(super) fn add(&mut self, game: Surveyed) {
        *self.names.entry(game.name).or_default() += 1;
        self.marks.push(game.marks);
        self.points.push(game.points);
        for (kept, hit) in self.examples.iter_mut().flatten().zip(game.best.into_iter().flatten()) {
            kept.extend(hit);
            kept.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            kept.truncate(EXAMPLES);
        }
    }

    pub(super) fn close(self, player: &str, survey: &Survey) -> Dossier {
        let by_colour = is_stratified(&self.marks);
        let too_few_games = self.games() < FEWEST_GAMES || !by_colour;
        let comparisons = compare(&self.marks, WEAKNESSES.len());
        let mut weaknesses = Vec::new();
        let mut habits = Vec::new();
        for (index, (name, query)) in WEAKNESSES.into_iter().enumerate() {
            let [conceded, exploited] = [0, 1].map(|which| {
                let comparison = comparisons[index][which];
                let bits = |game: &Marks| {
                    [game.conceded[game.player], game.exploited[!game.player]][which]
                };
                Tendency {
                    comparison,
                    is_habit: !too_few_games && comparison.p <= FALSE_ALARMS,
                    score: self.score(|game| bits(game) >> index & 1 == 1),
                    examples: self.examples[index][which].clone(),
                }
            });
            for (verb, tendency) in [("concedes", &conceded), ("exploits", &exploited)] {
                if tendency.is_habit {
                    let direction =
                        if tendency.comparison.difference > Some(0.0) { "more" } else { "less" };
                    habits.push(Habit {
                        weakness: name,
                        verb,
                        direction,
                        tendency: tendency.clone(),
                    });
                }
            }
            let exploited = survey.searches[index].query.is_exploitable().then_some(exploited);
            weaknesses.push(Weakness { name, query, conceded, exploited });
        }
        let size = |habit: &Habit| habit.tendency.comparison.difference.map_or(0.0, f64::abs);
        let p = |habit: &Habit| habit.tendency.comparison.p;
        habits.sort_by(|a, b| p(a).total_cmp(&p(b)).then(size(b).total_cmp(&size(a))));
        Dossier {
            player: player.to_owned(),
            games: self.games(),
            games_as_white: self.marks.iter().filter(|game| game.player.is_white()).count() as u64,
            score: self.score(|_| true),
            too_few_games,
            by_colour,
            habits,
            weaknesses,
            names: self.names,
        }
    }

    fn score(&self, counts: impl Fn(&Marks) -> bool) -> Option<MeanScore> {
        let games = self.marks.iter().zip(&self.points);
        let points = games.filter_map(|(marks, points)| points.filter(|_| counts(marks)));
        let mean = points.clone().collect::<Moments>().mean()?;
        // Two wins and two losses are added for the interval, after Agresti and Coull (1998).
        let padded = points.chain([0.0, 0.0, 1.0, 1.0]).collect::<Moments>().mean()?;
        let low = padded.mean - margin(padded.error);
        let high = padded.mean + margin(padded.error);
        Some(MeanScore {
            mean: mean.mean,
            low: low.clamp(0.0, mean.mean),
            high: high.clamp(mean.mean, 1.0),
            games: mean.games,
        })
    }
}
