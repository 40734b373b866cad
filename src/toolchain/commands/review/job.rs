//! Runs a review of many games with a progress bar, and chooses where it is kept meanwhile.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};

use elbowroom_coach::player::Player;
use elbowroom_coach::{Batch, Review, Reviewer, Store};
use elbowroom_games::Game;

use crate::inputs::counted;
use crate::progress::Progress;
use crate::terminal::note;

/// A player's reviews are kept among the user's caches. Others are kept until the job is done, in
/// the file `partial` beside an output if there is one.
pub(super) fn start<'a>(
    reviewer: &'a Reviewer,
    games: &'a [Game],
    player: Option<&'a Player>,
    partial: Option<PathBuf>,
) -> anyhow::Result<Batch<'a>> {
    let cached = |subject: &str| {
        let store = Store::cached(subject, reviewer);
        store.inspect_err(|error| note!("warning: {error}, so this run keeps nothing")).ok()
    };
    let store = match (player, partial) {
        (Some(player), _) => cached(&player.name),
        (None, _) if games.len() == 1 => None,
        (None, Some(path)) => Some(Store::open(path, reviewer)?),
        (None, None) => cached(&format!("{:?}", games.iter().map(|it| it.id).collect::<Vec<_>>())),
    };
    Ok(Batch { reviewer, games, player, store })
}

pub(super) fn run(
    batch: &mut Batch<'_>,
    show: impl Fn(&Game, &Review) -> io::Result<()>,
) -> anyhow::Result<Vec<Review>> {
    let finished = batch.finished() as u64;
    let left = batch.games.len() as u64 - finished;
    if finished > 0 {
        note!(
            "Resuming: an earlier run reviewed {}, which leaves {left}.",
            counted(finished, "game")
        );
    }
    let bar = Mutex::new(Progress::new());
    let lock = || bar.lock().unwrap_or_else(PoisonError::into_inner);
    let progress = |done: usize, total: usize| {
        lock().update(
            done as u64,
            Some(total as u64),
            format!("reviewing {}", counted(left, "game")),
        );
    };
    let each = |game: &Game, review: &Review| Ok(lock().suspend(|| show(game, review))?);
    batch.run(&AtomicBool::new(false), &progress, each)
}

/// Forgets what only served to resume.
pub(super) fn finish(batch: Batch<'_>) -> anyhow::Result<()> {
    Ok(batch.store.filter(|_| batch.player.is_none()).map_or(Ok(()), Store::remove)?)
}
