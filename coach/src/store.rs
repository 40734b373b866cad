//! Keeps finished reviews in a file, so that no game is searched twice.

use std::collections::HashMap;
use std::path::PathBuf;

use elbowroom_games::Game;
use elbowroom_games::output::{Journal, JournalError, cache_folder};
use sha2::{Digest, Sha256};
use shakmaty::Color;

use crate::record::Review;
use crate::reviewer::Reviewer;

/// The reviews that one reviewer has finished, by game.
pub struct Store {
    journal: Journal<(String, Review)>,
    reviews: HashMap<String, Review>,
}

fn digest(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))[..24].to_owned()
}

/// What a game's review depends on.
fn key(game: &Game, player: Option<Color>) -> String {
    let scores = player.map(|_| &game.scores);
    digest(&format!("{} {} {player:?} {scores:?}", game.id, elbowroom_rules::fen(&game.start)))
}

fn settings(reviewer: &Reviewer) -> String {
    let Reviewer { model, nodes, makes_puzzles, .. } = reviewer;
    let puzzles = if *makes_puzzles { "puzzles" } else { "no puzzles" };
    let version = env!("CARGO_PKG_VERSION");
    format!("version {version}, model {}, {nodes} nodes, {puzzles}", digest(&model.to_json()))
}

impl Store {
    /// Opens the store at `path`, or starts one.
    ///
    /// # Errors
    /// When the file cannot be used, is in use, or is another reviewer's.
    pub fn open(path: PathBuf, reviewer: &Reviewer) -> Result<Self, JournalError> {
        Self::with_settings(path, &settings(reviewer))
    }

    /// The store for this reviewer and this `subject`, such as a player's name, among the user's
    /// caches. Only that user can read it.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn cached(subject: &str, reviewer: &Reviewer) -> Result<Self, JournalError> {
        let folder =
            cache_folder().map_err(|cause| JournalError::Io { path: "the cache".into(), cause })?;
        let settings = settings(reviewer);
        let name = format!("review-{}.jsonl", digest(&format!("{settings} {subject}")));
        Self::with_settings(folder.join(name), &settings)
    }

    fn with_settings(path: PathBuf, settings: &str) -> Result<Self, JournalError> {
        let mut journal = Journal::open(Some(path), "review", &[settings])?;
        let mut reviews = HashMap::new();
        while let Some((key, review)) = journal.recall()? {
            reviews.insert(key, review);
        }
        Ok(Self { journal, reviews })
    }

    /// An earlier run's review of `game`, for one `player` or for both.
    pub fn get(&self, game: &Game, player: Option<Color>) -> Option<Review> {
        self.reviews
            .get(&key(game, player))
            .filter(|it| it.moves.len() == game.moves.len())
            .cloned()
    }

    /// Adds a review.
    pub(super) fn add(
        &mut self,
        game: &Game,
        player: Option<Color>,
        review: &Review,
    ) -> Result<(), JournalError> {
        self.journal.append(&(key(game, player), review.clone()))
    }

    /// Deletes the file.
    ///
    /// # Errors
    /// When it cannot be deleted.
    pub fn remove(self) -> Result<(), JournalError> {
        self.journal.remove()
    }
}
