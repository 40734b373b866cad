//! Matches between two UCI programs, and what their results say.

mod clock;
mod openings;
mod record;
mod referee;
mod settings;
mod statistics;

use std::io::{self, Write};
use std::path::Path;

use rustc_hash::FxHashSet;
use serde::Serialize;
use shakmaty::Color;

pub use clock::{Pace, TimeControl, TimeControlError};
pub use openings::{Book, BookError, Openings};
pub use settings::{Settings, Side};
pub use statistics::{Estimate, Sprt, SprtError, Tally, Verdict};

pub use crate::adjudication::{Adjudication, Streak};
use crate::client::{Connection, Interrupt, StartError};
use crate::{packing, pool};
use elbowroom_games::input::fen;
use elbowroom_games::output::{OutputError, OutputFile};
use referee::{Ending, Finished, Pairing};

/// The state of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// Of A and B; they differ.
    pub names: [String; 2],
    /// A's results.
    pub tally: Tally,
    /// The length of all games together, with their openings.
    pub plies: u64,
    /// How many games ended in each way, in order of first occurrence.
    pub endings: Vec<(&'static str, u64)>,
    /// Every crash, hang, illegal move and flag fall.
    pub faults: Vec<Forfeit>,
    /// Games that were move for move an earlier one, and so are no new evidence.
    pub repeated_games: u64,
}

/// A game that ended on an engine's fault.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// Counted from 1, as in the PGN's `Round`.
    pub game: u64,
    /// The name of the side at fault.
    pub side: String,
    /// `crash`, `hang`, `illegal move` or `time forfeit`.
    pub kind: &'static str,
    /// What it did.
    pub detail: String,
    /// Where it did so.
    pub fen: String,
}

/// Why a match could not be played out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MatchError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// Plays a match, and calls `progress` after each game. Games count, and go into the file `pgn`,
/// in the order in which they began. An interrupt abandons those in play and keeps the rest.
///
/// # Errors
/// When the file cannot be written, or an engine does not start. If that happens to a restart,
/// the file holds the finished games.
pub fn run(
    settings: &Settings,
    pgn: Option<&Path>,
    interrupt: &Interrupt,
    mut progress: impl FnMut(&Standing),
) -> Result<Standing, MatchError> {
    let mut file =
        pgn.map(|path| OutputFile::create(path, settings.openings.paths())).transpose()?;
    let mut standing = Standing {
        names: introduce(settings, interrupt)?,
        tally: Tally::default(),
        plies: 0,
        endings: Vec::new(),
        faults: Vec::new(),
        repeated_games: 0,
    };
    let mut failure = None;
    let mut play = |writer: &mut dyn Write| {
        let mut seen = FxHashSet::default();
        let mut decided = false;
        pool::in_order(
            settings.workers,
            interrupt,
            pairings(settings),
            |engines, pairing| referee::play(engines, settings, pairing, interrupt),
            |finished| {
                match finished {
                    Ok(Some(game)) if !decided => {
                        writer
                            .write_all(record::pgn(&game, settings, &standing.names).as_bytes())?;
                        standing.repeated_games += u64::from(!seen.insert(game.fingerprint()));
                        standing.add(&game, settings.paired);
                        progress(&standing);
                        decided = settings.sprt.and_then(|t| t.verdict(&standing.tally)).is_some();
                    }
                    Err(error) if !interrupt.is_raised() => failure = Some(error),
                    _ => {}
                }
                if decided || failure.is_some() {
                    interrupt.raise();
                }
                Ok(())
            },
        )
    };
    match file.as_mut().zip(pgn) {
        Some((file, path)) => {
            packing::write_through(file, path, play).map_err(|cause| file.blame(cause))?;
        }
        // Only writing can fail, and a sink never does.
        None => drop(play(&mut io::sink())),
    }
    if let Some(file) = file.filter(|_| standing.tally.games() > 0) {
        file.commit()?;
    }
    failure.map_or(Ok(standing), |error| Err(error.into()))
}

/// Starts each side once, so that a bad path or option fails before any game, and names them.
fn introduce(settings: &Settings, interrupt: &Interrupt) -> Result<[String; 2], StartError> {
    let name = |side: &Side| {
        let engine = Connection::start(&side.program, interrupt)?;
        if settings.openings.has_chess960() {
            engine.require_chess960()?;
        }
        Ok(engine.name().to_owned())
    };
    let (a, b) = (name(&settings.sides[0])?, name(&settings.sides[1])?);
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

impl Standing {
    fn add(&mut self, finished: &Finished, paired: bool) {
        let Finished { number, game, colour_of_a, outcome, ending, .. } = finished;
        let half_points = outcome.winner().map_or(1, |w| 2 * usize::from(w == *colour_of_a));
        self.tally.add(half_points, paired.then(|| number.div_ceil(2)));
        self.plies += game.moves().len() as u64;

        let kind = ending.name();
        match self.endings.iter_mut().find(|(name, _)| *name == kind) {
            Some((_, count)) => *count += 1,
            None => self.endings.push((kind, 1)),
        }
        if let Ending::Forfeit(colour, offence) = ending {
            self.faults.push(Forfeit {
                game: *number,
                side: self.names[finished.side_of(*colour)].clone(),
                kind,
                detail: offence.to_string(),
                fen: fen(game.position()),
            });
        }
    }
}
