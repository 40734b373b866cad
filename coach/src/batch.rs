//! Reviews many games, and keeps each as it is finished.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use elbowroom_games::output::JournalError;
use elbowroom_games::{Game, position_source};
use rayon::prelude::*;

use crate::player::Player;
use crate::{Review, ReviewError, Reviewer, Store};

/// Games to review.
pub struct Batch<'a> {
    /// Who reviews them.
    pub reviewer: &'a Reviewer,
    /// The games.
    pub games: &'a [Game],
    /// The one player whose moves are judged.
    pub player: Option<&'a Player>,
    /// Where finished reviews are kept, and looked for.
    pub store: Option<Store>,
}

impl Batch<'_> {
    fn known(&self, game: &Game) -> Option<Review> {
        self.store.as_ref()?.get(game, self.player.and_then(|player| player.side(game)))
    }

    /// How many of the games an earlier run has reviewed.
    pub fn finished(&self) -> usize {
        self.games.iter().filter_map(|game| self.known(game)).count()
    }

    /// Reviews as many games at once as the current rayon pool has threads, and gives them to `each`
    /// in order. `progress` hears of the positions that are done, and of their total.
    ///
    /// # Errors
    /// Those of [`Reviewer::review`], of the store and of `each`.
    pub fn run<E: From<ReviewError> + From<JournalError>>(
        &mut self,
        stop: &AtomicBool,
        progress: &(dyn Fn(usize, usize) + Sync),
        mut each: impl FnMut(&Game, &Review) -> Result<(), E>,
    ) -> Result<Vec<Review>, E> {
        let Self { reviewer, games, player, .. } = *self;
        let side = |game: &Game| player?.side(game);
        let known: Vec<_> = games.iter().map(|game| self.known(game)).collect();
        let new = games.iter().zip(&known).filter(|(_, known)| known.is_none());
        let total = new.map(|(game, _)| game.moves.len() + 1).sum();
        let in_all = AtomicUsize::new(0);
        let review = |(game, known): (&Game, &Option<Review>)| {
            let told = AtomicUsize::new(0);
            let advance = |done: usize, _| {
                let more = done.saturating_sub(told.fetch_max(done, Ordering::Relaxed));
                progress(in_all.fetch_add(more, Ordering::Relaxed) + more, total);
            };
            match (known, side(game)) {
                (Some(review), _) => Ok(review.clone()),
                (None, Some(side)) => reviewer.review_player(game, side, stop, &advance),
                (None, None) => reviewer.review(&position_source::history(game), stop, &advance),
            }
        };
        let mut reviews = Vec::new();
        let threads = rayon::current_num_threads();
        for (some, known) in games.chunks(threads).zip(known.chunks(threads)) {
            let done: Result<Vec<_>, _> = some.par_iter().zip(known).map(review).collect();
            for ((game, known), review) in some.iter().zip(known).zip(done?) {
                if let Some(store) = self.store.as_mut().filter(|_| known.is_none()) {
                    store.add(game, side(game), &review)?;
                }
                each(game, &review)?;
                reviews.push(review);
            }
        }
        Ok(reviews)
    }
}
