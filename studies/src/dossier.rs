//! One player's habits: the weaknesses that they concede, and exploit, more or less often than
//! their opponents do in the same games.
//!
//! | Figure | Definition |
//! |---|---|
//! | concedes | the share of games in which a side has the weakness for four plies, has it exploited, or ends with it. A tactic always counts |
//! | exploits | of the games in which the other side concedes it, the share in which it is exploited |
//! | difference | the player's share less the opponents', as White against White and Black against Black, with Mantel–Haenszel weights. Its 95% interval adds one success and one failure to each share |
//! | score | the player's mean in those games. Its 95% interval adds two wins and two losses |
//! | `p` | the share of 1,999 random dealings of the player's colours in which any comparison is as far out, by the Cochran–Mantel–Haenszel statistic |
//! | habit | `p` is at most 0.05, over at least 20 games. With fewer, the dossier says that they are too few |
//!
//! With fewer than five games of one colour, no habit is named, since a colour's would show as the player's.

mod comparison;
mod page;
mod profile;
mod survey;

use std::ops::ControlFlow;

pub use comparison::Comparison;
use elbowroom_games::{InputError, Reader, Summary};
use profile::File;
pub use profile::{Dossier, FEWEST_GAMES, Habit, MeanScore, Tendency, Weakness};
use survey::{Seat, Survey};

use crate::find::SourceGame;
use crate::names;

const NAMES_SHOWN: usize = 30;

/// A dossier could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DossierError {
    /// The games could not be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The player is in none of the games, or is on both sides of each.
    #[error("none of the {games} games has \"{player}\" on one side and someone else on the other")]
    NoGames {
        /// The name that was asked for.
        player: String,
        /// Games read.
        games: u64,
    },
    /// The name fits several people.
    #[error("which player is meant? Give one of these names in full: {}", .0.join("; "))]
    SeveralPlayers(Vec<String>),
}

/// Reads the games of `player`. If any game has exactly that name, case aside, only those games
/// count. Otherwise a name counts if it has each word of `player` in it.
///
/// # Errors
/// When the input cannot be read, has no game of the player's, or has several such players.
pub fn compile(reader: &Reader, player: &str) -> Result<(Dossier, Summary), DossierError> {
    let survey = Survey::new();
    let mut exact = File::default();
    let mut partial = File::default();
    let mut against_self = 0;
    let mut summary = reader.read_distinct_games(
        |game, verbatim| {
            Seat::of(player, &game).map(|seat| {
                seat.map(|seat| (seat, survey.game(&SourceGame::new(game, verbatim), seat.side)))
            })
        },
        |surveyed| {
            match surveyed {
                Ok(Some((Seat { is_exact: true, .. }, game))) => exact.add(game),
                Ok(Some((_, game))) => partial.add(game),
                Ok(None) => {}
                Err(survey::BothSides) => against_self += 1,
            }
            ControlFlow::Continue(())
        },
    )?;
    if against_self > 0 {
        summary
            .warnings
            .push(format!("games left out because both sides' names fit: {against_self}"));
    }
    let (file, others) = if exact.games() > 0 { (exact, partial.games()) } else { (partial, 0) };
    if others > 0 {
        summary
            .warnings
            .push(format!("games left out because the name only fits in part: {others}"));
    }
    if file.games() == 0 {
        return Err(DossierError::NoGames { player: player.to_owned(), games: summary.games });
    }
    let dossier = file.close(player, &survey);
    let found = || dossier.names.keys().take(NAMES_SHOWN);
    if found().any(|one| found().any(|other| !names::may_be_one_person(one, other))) {
        return Err(DossierError::SeveralPlayers(found().cloned().collect()));
    }
    Ok((dossier, summary))
}
