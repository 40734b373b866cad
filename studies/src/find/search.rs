//! Putting a query to a stream of games, and keeping the best hits.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::weak::Costs;
use elbowroom_games::{Game, InputError, Reader, Summary, Verbatim};
use elbowroom_rules::side_name;
use serde_json::{Value, json};
use shakmaty::{ByColor, Color, Position};

use super::episode::episodes;
use super::hit::{Hit, SourceGame};
use super::query::Query;
use super::ranking::merits;
use crate::names;

/// A query, and whose games to put it to. A player's name is any part of it, in any case.
#[derive(Clone, Debug)]
pub struct Search {
    /// What to look for.
    pub query: Query,
    /// The side that has what is looked for, on top of what the query says.
    pub side: Option<Color>,
    /// Someone who played in the game.
    pub player: Option<String>,
    /// Who had White, and who had Black.
    pub colours: ByColor<Option<String>>,
    /// The player whom it tells against.
    pub defender: Option<String>,
    /// That player's opponent.
    pub attacker: Option<String>,
    /// The least degree that counts.
    pub min_degree: f64,
    /// The fewest positions in which an episode must hold.
    pub min_plies: usize,
    /// How empty squares are judged. With [`Costs::Actual`], the paper's letter, hits are also ranked
    /// by their degree alone.
    pub costs: Costs,
    /// How many of the best hits to keep. With `None`, memory grows with the hits.
    pub top: Option<usize>,
}

/// What a search found.
#[derive(Debug, Default)]
pub struct Found {
    /// The best hits: the marked, lasting and exploited ones first, and a few from each game.
    pub hits: Vec<Hit>,
    /// How many episodes there were, kept or not.
    pub episodes: u64,
    /// The games that passed the filters.
    pub games: u64,
    /// The positions in those games.
    pub positions: u64,
}

impl Found {
    /// The counts and the hits, under what `query` was taken to mean.
    pub fn to_json(&self, query: &Query) -> Value {
        json!({
            "query": query.to_string(),
            "games": self.games,
            "positions": self.positions,
            "episodes": self.episodes,
            "hits": self.hits.iter().map(Hit::to_json).collect::<Value>(),
        })
    }
}

impl Search {
    /// A search of every game that keeps every hit.
    pub fn new(query: Query) -> Self {
        Self {
            query,
            side: None,
            player: None,
            colours: ByColor::default(),
            defender: None,
            attacker: None,
            min_degree: 0.0,
            min_plies: 1,
            costs: Costs::default(),
            top: None,
        }
    }

    /// Streams the games through every core.
    ///
    /// # Errors
    /// When the input cannot be read, or is not PGN.
    pub fn run(&self, reader: &Reader) -> Result<(Found, Summary), InputError> {
        self.run_until(reader, &AtomicBool::new(false))
    }

    /// As [`run`](Self::run), but ends with what it has when `stop` is raised.
    ///
    /// # Errors
    /// When the input cannot be read, or is not PGN.
    pub fn run_until(
        &self,
        reader: &Reader,
        stop: &AtomicBool,
    ) -> Result<(Found, Summary), InputError> {
        let mut found = Found::default();
        let mut untagged = 0;
        let stopped = || stop.load(Ordering::Relaxed);
        let mut summary = reader.read_distinct_games(
            |game, verbatim| {
                if stopped() { Some(Found::default()) } else { self.search(game, verbatim) }
            },
            |more| {
                untagged += u64::from(more.is_none());
                let more = more.unwrap_or_default();
                found.hits.extend(more.hits);
                found.episodes += more.episodes;
                found.games += more.games;
                found.positions += more.positions;
                if self.top.is_some_and(|top| found.hits.len() / 2 > top) {
                    self.rank(&mut found.hits);
                }
                if stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        )?;
        if untagged > 0 {
            summary.warnings.push(format!(
                "games left out for want of the result, ECO or Opening tag that the query needs: {untagged}"
            ));
        }
        self.rank(&mut found.hits);
        Ok((found, summary))
    }

    /// The sort is stable, so ranking as the hits come in equals ranking them all at the end.
    fn rank(&self, hits: &mut Vec<Hit>) {
        hits.sort_by(|a, b| b.merit().total_cmp(&a.merit()).then(b.plies().cmp(&a.plies())));
        hits.truncate(self.top.unwrap_or(usize::MAX));
    }

    /// What one game holds. `None` if it lacks a tag that the query asks about.
    fn search(&self, game: Game, verbatim: Verbatim) -> Option<Found> {
        let mut sides = Vec::new();
        for side in Color::ALL {
            if self.examines(&game, side) && self.query.suits(&game, side)? {
                sides.push(side);
            }
        }
        if sides.len() > 1 && self.query.is_symmetric() {
            sides = vec![game.start.turn()];
        }
        if sides.is_empty() {
            return Some(Found::default());
        }
        let positions = game.moves.len() as u64 + 1;
        let hits = self.hits(&SourceGame::new(game, verbatim), &sides);
        Some(Found { episodes: hits.len() as u64, hits, games: 1, positions })
    }

    /// The hits that `sides` have in one game, in the order in which they begin.
    pub(crate) fn hits(&self, record: &Arc<SourceGame>, sides: &[Color]) -> Vec<Hit> {
        let mut episodes = episodes(&self.query, &record.game, sides, self.costs, self.min_degree);
        episodes.retain(|episode| episode.plies >= self.min_plies);
        let merits = match self.costs {
            Costs::Actual => {
                episodes.iter().map(|episode| episode.finding.instance.degree).collect()
            }
            Costs::Nominal => merits(&episodes),
        };
        let hit = |(episode, merit)| Hit { record: Arc::clone(record), episode, merit };
        episodes.into_iter().zip(merits).map(hit).collect()
    }

    /// Whether what `side` has in this game is wanted.
    fn examines(&self, game: &Game, side: Color) -> bool {
        let plays = |name: &Option<String>, side: Color| {
            name.as_ref().is_none_or(|name| {
                let tag = game.tag(side_name(side)).unwrap_or_default();
                names::fold(tag).contains(&names::fold(name))
            })
        };
        let defender = side ^ !self.query.is_weakness();
        [self.side, self.query.side()].into_iter().flatten().all(|named| named == side)
            && Color::ALL.into_iter().any(|side| plays(&self.player, side))
            && Color::ALL.into_iter().all(|side| plays(&self.colours[side], side))
            && plays(&self.defender, defender)
            && plays(&self.attacker, !defender)
    }
}
