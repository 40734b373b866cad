//! Matches between two UCI programs, and what their results say.
//!
//! Games count in the order in which they began, so that short games do not bias the sequential
//! test, and those begun after the deciding pair are not kept. A game that was in play while the
//! program was suspended is played again, up to ten times.

mod clock;
mod openings;
mod record;
mod referee;
mod result;
mod settings;
mod statistics;

use std::ops::ControlFlow;
use std::path::Path;

use elbowroom_games::output::{Author, OutputError};
use rustc_hash::FxHashSet;
use shakmaty::Color;

pub use clock::{Pace, TimeControl, TimeControlError};
pub use openings::{Book, BookError, Openings};
pub use result::{Forfeit, MatchResult};
pub use settings::{Settings, Side};
pub use statistics::{Estimate, Sprt, SprtError, Tally, Verdict};

pub use crate::adjudication::{Adjudication, Streak};
use crate::archive::{self, Archive};
use crate::client::{Interrupt, StartError};
use crate::pool;
use elbowroom_games::output::JournalError;
use referee::Pairing;
use result::Scoresheet;

/// Why a match could not be played out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MatchError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Journal(#[from] JournalError),
}

/// Plays a match, and calls `progress` after each game. Games count, and go into the file `pgn`,
/// in the order in which they began. With a file, an earlier run of the same match is resumed, and
/// `progress` is first told its standing.
///
/// An interrupt abandons the games in play. `pgn` then holds the rest, unless that would replace
/// another file.
///
/// # Errors
/// When the files cannot be written, or an engine does not start or cannot be used. The next run
/// resumes.
pub fn run(
    settings: &Settings,
    pgn: Option<&Path>,
    interrupt: &Interrupt,
    mut progress: impl FnMut(&MatchResult),
) -> Result<MatchResult, MatchError> {
    let author = Author { command: "match", force: settings.force };
    let destination =
        pgn.map(|path| archive::destination(path, &settings.paths(), author)).transpose()?;
    let names = introduce(settings, interrupt)?;
    let mut standing = MatchResult::new(names.clone());
    let mut seen = FxHashSet::default();
    let archive = destination.map(|destination| {
        let recall = |sheet: &Scoresheet| standing.add(sheet, settings.paired, &mut seen);
        Archive::open::<MatchError>(
            destination,
            "match",
            &settings.describe(&names),
            settings.games,
            recall,
        )
    });
    let mut archive = archive.transpose()?;
    standing.resumed = standing.tally.games();
    if standing.resumed > 0 {
        progress(&standing);
    }

    let is_over = |tally: &Tally| {
        tally.games() == settings.games
            || settings.sprt.and_then(|test| test.verdict(tally)).is_some()
    };
    let mut failure = None;
    if !is_over(&standing.tally) {
        pool::in_order(
            settings.workers,
            interrupt,
            pairings(settings).skip(standing.resumed as usize),
            |engines, pairing, interrupt| referee::play(engines, settings, &pairing, interrupt),
            |finished| {
                // No game counts after one that was abandoned.
                let Ok(Some(game)) = finished else {
                    failure = finished.err().filter(|_| !interrupt.is_raised());
                    return Ok::<_, MatchError>(ControlFlow::Break(()));
                };
                if let Some(archive) = &mut archive {
                    archive.add::<MatchError>(
                        record::pgn(&game, settings, &names),
                        Scoresheet::of(&game),
                    )?;
                }
                standing.add(&Scoresheet::of(&game), settings.paired, &mut seen);
                progress(&standing);
                Ok(if is_over(&standing.tally) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            },
        )?;
    }
    if let Some(archive) = archive {
        archive.close::<MatchError>(is_over(&standing.tally))?;
    }
    failure.map_or(Ok(standing), |error| Err(error.into()))
}

/// Vets each side, and names them.
fn introduce(settings: &Settings, interrupt: &Interrupt) -> Result<[String; 2], StartError> {
    let chess960 = settings.openings.has_chess960();
    let name = |side| {
        settings
            .launcher(side, interrupt)
            .vet(|engine| if chess960 { engine.require_chess960() } else { Ok(()) })
    };
    let a = name(0)?;
    let b = name(1)?;
    Ok(if a == b { [format!("{a} (A)"), format!("{b} (B)")] } else { [a, b] })
}

fn pairings(settings: &Settings) -> impl Iterator<Item = Pairing> {
    let colours = if settings.paired { &[Color::White, Color::Black][..] } else { &[Color::White] };
    let games = (settings.openings.sequence(settings.seed))
        .flat_map(move |opening| colours.iter().map(move |&colour| (opening.clone(), colour)));
    (1..=settings.games).zip(games).map(|(number, (opening, colour_of_a))| Pairing {
        number,
        opening,
        colour_of_a,
    })
}
