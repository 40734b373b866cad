//! Reads a shard's games or rows on a thread of their own.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use elbowroom_games::{Entry, Options, Reader, Summary};

use super::AnnotateError;
use super::record::Item;
use crate::Shard;
use crate::client::Interrupt;

/// How many items the reader may be ahead of the workers' own queue.
const READ_AHEAD: usize = 256;

/// Hands `consume` the shard's games, readable or not, or its positions. Any fault of the input
/// ends them early, and is reported in place of what `consume` makes of that.
pub(super) fn with_items<T>(
    reader: &Reader,
    shard: Shard,
    interrupt: &Interrupt,
    consume: impl FnOnce(&mut dyn Iterator<Item = Item>) -> Result<T, AnnotateError>,
) -> Result<(T, Summary), AnnotateError> {
    // Unreadable games are copied through, unless the user asked for only some games.
    let Options { min_rating, max_rating, speeds, .. } = reader.options();
    let unfiltered = min_rating.is_none() && max_rating.is_none() && speeds.is_empty();
    let (sender, items) = mpsc::sync_channel(READ_AHEAD);
    let read = move || {
        let mut index = 0;
        let mut usable = false;
        let mut kind = None;
        let mut mixed = None;
        let mut interrupted = false;
        let summary = reader.read_verbatim(|entry, verbatim| {
            let (is_game, place) = match &entry {
                Entry::Game(game) => (true, &game.place),
                Entry::Skipped { is_game: true, place, .. } if unfiltered => (true, place),
                Entry::Position { place, .. } => (false, place),
                Entry::Skipped { .. } => return ControlFlow::Continue(()),
            };
            mixed = (*kind.get_or_insert(is_game) != is_game).then(|| place.clone());
            usable |= !matches!(entry, Entry::Skipped { .. });
            interrupted = interrupt.is_raised();
            let wanted = shard.contains(index);
            index += 1;
            if mixed.is_some()
                || interrupted
                || wanted && sender.send(Item { entry, verbatim }).is_err()
            {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })?;
        match mixed {
            Some(place) => Err(AnnotateError::Mixed(place)),
            None if interrupted => Ok(None),
            None if usable => Ok(Some(summary)),
            None => Err(AnnotateError::Empty(
                summary.examples.first().map(|first| format!(" ({first})")).unwrap_or_default(),
            )),
        }
    };
    thread::scope(|scope| {
        let reading = scope.spawn(read);
        let result = consume(&mut items.into_iter());
        let summary = reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        match (result, summary) {
            (Ok(value), Some(summary)) if !interrupt.is_raised() => Ok((value, summary)),
            (Ok(_), _) | (Err(AnnotateError::OtherJob { .. }), None) => {
                Err(AnnotateError::Interrupted)
            }
            (Err(error), _) => Err(error),
        }
    })
}
