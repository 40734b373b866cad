//! Putting a query to a stream of games, and keeping the best hits.

use std::ops::ControlFlow;
use std::sync::Arc;

use elbowroom_features::weak::Costs;
use elbowroom_games::input::{Game, InputError, Reader, Summary};
use elbowroom_rules::side_name;
use serde_json::{Value, json};
use shakmaty::{ByColor, Color};

use super::episode::episodes;
use super::hit::Hit;
use super::query::Query;

/// A query, and whose games to put it to. A player's name is any part of it, in any case.
#[derive(Clone, Debug)]
pub struct Search {
    /// What to look for.
    pub query: Query,
    /// The side that has the weakness, on top of what the query says.
    pub side: Option<Color>,
    /// Someone who played in the game.
    pub player: Option<String>,
    /// Who had White, and who had Black.
    pub colours: ByColor<Option<String>>,
    /// The player who has the weakness.
    pub defender: Option<String>,
    /// That player's opponent.
    pub attacker: Option<String>,
    /// The least degree that counts.
    pub min_degree: f64,
    /// The fewest positions in which an episode must hold.
    pub min_plies: usize,
    /// How empty squares are judged.
    pub costs: Costs,
    /// How many of the best hits to keep. With `None`, memory grows with the hits.
    pub top: Option<usize>,
}

/// What a search found.
#[derive(Debug, Default)]
pub struct Found {
    /// The best hits: by degree, then the longer episode, then the order of the input.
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
        let mut found = Found::default();
        let summary = reader.read_games(
            |game| self.search(game),
            |more| {
                found.hits.extend(more.hits);
                found.episodes += more.episodes;
                found.games += more.games;
                found.positions += more.positions;
                if self.top.is_some_and(|top| found.hits.len() / 2 > top) {
                    self.rank(&mut found.hits);
                }
                ControlFlow::Continue(())
            },
        )?;
        self.rank(&mut found.hits);
        Ok((found, summary))
    }

    /// The sort is stable, so ranking as the hits come in equals ranking them all at the end.
    fn rank(&self, hits: &mut Vec<Hit>) {
        hits.sort_by(|a, b| b.degree().total_cmp(&a.degree()).then(b.plies().cmp(&a.plies())));
        hits.truncate(self.top.unwrap_or(usize::MAX));
    }

    fn search(&self, game: Game) -> Found {
        let defenders: Vec<Color> =
            Color::ALL.into_iter().filter(|&side| self.examines(&game, side)).collect();
        if defenders.is_empty() {
            return Found::default();
        }
        let mut episodes = episodes(&self.query, &game, &defenders, self.costs, self.min_degree);
        episodes.retain(|episode| episode.plies >= self.min_plies);
        let (positions, game) = (game.moves.len() as u64 + 1, Arc::new(game));
        let hits: Vec<Hit> =
            episodes.into_iter().map(|episode| Hit { game: Arc::clone(&game), episode }).collect();
        Found { episodes: hits.len() as u64, hits, games: 1, positions }
    }

    /// Whether the weaknesses of `defender` in this game are wanted.
    fn examines(&self, game: &Game, defender: Color) -> bool {
        let plays = |name: &Option<String>, side: Color| {
            name.as_ref().is_none_or(|name| {
                let tag = game.tag(side_name(side)).unwrap_or_default();
                tag.to_lowercase().contains(&name.to_lowercase())
            })
        };
        [self.side, self.query.side()].into_iter().flatten().all(|side| side == defender)
            && Color::ALL.into_iter().any(|side| plays(&self.player, side))
            && Color::ALL.into_iter().all(|side| plays(&self.colours[side], side))
            && plays(&self.defender, defender)
            && plays(&self.attacker, !defender)
    }
}
