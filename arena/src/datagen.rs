//! Labelled positions in bulk, to train a network on.
//!
//! Games are played from the seed, and some of their positions are written in bulletformat. The
//! labels are an engine's static scores or its searches' scores, with each game's result.

mod labeller;
mod nnue;
mod opening;
mod playout;
mod searched;

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use elbowroom_features::Model;
use elbowroom_games::GameResult;
use elbowroom_games::bullet::BulletRecord;
use elbowroom_games::output::{Author, Destination, Kind, OutputError};
use serde::Serialize;
use shakmaty::Chess;

pub use self::labeller::Fallback;
use self::labeller::{Labeller, Worker};
use crate::client::{EngineFault, Interrupt, Launcher, Limit, Program, StartError};
use crate::{Shard, pool};
use elbowroom_games::output::Journal;
use elbowroom_games::output::JournalError;

/// An engine that gives no label in this many games in a row will never give one.
const MAX_BARREN_GAMES: u32 = 200;

/// What to make.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The engine whose scores are the labels.
    pub program: Program,
    /// Which of its scores.
    pub labels: Labels,
    /// The longest wait for any answer, in place of one that suits the question.
    pub timeout: Option<Duration>,
    /// How many positions all the shards write together.
    pub positions: u64,
    /// The same seed gives the same file, with any number of workers.
    pub seed: u64,
    /// The part of the games to play.
    pub shard: Shard,
    /// How many games are played at once.
    pub workers: NonZeroUsize,
    /// Whether to replace an output that this command did not write.
    pub force: bool,
}

/// Which of an engine's scores label the positions.
#[derive(Clone, Debug)]
pub enum Labels {
    /// Those of its network, which is exported and evaluated here; or else those of its `eval`.
    Static {
        /// Plays the games if the network cannot.
        player: Model,
    },
    /// Those of the searches with which it plays the games.
    Search(Limit),
}

/// What has been made, in this run and those it resumes.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The engine's name, and how it scored.
    pub labeller: String,
    /// Games played.
    pub games: u64,
    /// Positions written.
    pub positions: u64,
    /// The faults after which an engine was restarted and its game played again.
    pub restarts: Vec<String>,
    /// Why static scores are asked for over UCI, if they are.
    #[serde(skip)]
    pub fallback: Option<Fallback>,
    /// How many of the positions an earlier run made.
    #[serde(skip)]
    pub resumed: u64,
}

/// Why the file was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum DatagenError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error("game {game}: the engine {fault}")]
    Engine { game: u64, fault: EngineFault },
    #[error("{0} gave no score in {MAX_BARREN_GAMES} games")]
    NoScores(String),
    #[error("interrupted after {0} positions")]
    Interrupted(u64),
}

/// The positions kept from a game, each with its centipawns for White.
struct Labelled {
    positions: Vec<(Chess, i32)>,
    result: GameResult,
}

/// A game's records, and the fault that it was played again after.
type Played = (Vec<[u8; BulletRecord::BYTES]>, Option<String>);

/// Writes this shard's positions to `output`, compressed as its extension asks. It calls `progress`
/// first with what an earlier run made, which it resumes, and then after each game.
///
/// # Errors
/// When the files cannot be written, the engine does not start or fails twice in one game, or the
/// run is interrupted. The next run resumes.
pub fn run(
    settings: &Settings,
    output: &Path,
    interrupt: &Interrupt,
    mut progress: impl FnMut(&Summary),
) -> Result<Summary, DatagenError> {
    let Settings { program, seed, shard, .. } = settings;
    let author = Author { command: "datagen", force: settings.force };
    let destination = Destination::check(output, &[Kind::Bin], &program.paths(), author)?;
    let launcher = Launcher { program, timeout: settings.timeout, interrupt };
    let (labeller, name) = Labeller::choose(launcher, &settings.labels)?;
    let wanted = shard.share_of(settings.positions);
    let job =
        format!("{name}{}, seed {seed}, shard {shard}, {wanted} positions", program.provenance());
    let mut summary =
        Summary { labeller: name, fallback: labeller.fallback(), ..Summary::default() };

    let mut journal = Journal::<u64>::open(destination.partial(), "datagen", &[&job])?;
    while let Some(positions) = journal.recall_with()? {
        summary.games += 1;
        summary.positions += positions;
    }
    summary.resumed = summary.positions;
    progress(&summary);

    let first_game = summary.games;
    let games = (first_game..).map(|index| shard.nth(index));
    let mut barren_games = 0;
    pool::in_order(
        settings.workers,
        interrupt,
        games.take(if summary.positions < wanted { usize::MAX } else { 0 }),
        |worker, game, interrupt| {
            play(&labeller, worker, Launcher { interrupt, ..launcher }, *seed, game)
        },
        |played| {
            if interrupt.is_raised() {
                return Ok(ControlFlow::Break(()));
            }
            let (mut records, restart) = played?;
            barren_games = if records.is_empty() { barren_games + 1 } else { 0 };
            if barren_games == MAX_BARREN_GAMES {
                return Err(DatagenError::NoScores(summary.labeller.clone()));
            }
            records.truncate((wanted - summary.positions).try_into().unwrap_or(usize::MAX));
            journal.append_with(&(records.len() as u64), records.as_flattened())?;
            summary.games += 1;
            summary.positions += records.len() as u64;
            summary.restarts.extend(restart);
            progress(&summary);
            Ok(if summary.positions < wanted {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        },
    )?;
    if summary.positions < wanted {
        return Err(DatagenError::Interrupted(summary.positions));
    }
    let mut file = destination.open()?;
    journal
        .copy_bytes(&mut file)
        .and_then(|()| file.flush())
        .map_err(|cause| file.with_path(cause))?;
    file.commit()?;
    journal.remove()?;
    Ok(summary)
}

/// Plays game number `game`, a second time if the engine fails.
fn play(
    labeller: &Labeller,
    worker: &mut Worker,
    launcher: Launcher<'_>,
    seed: u64,
    game: u64,
) -> Result<Played, DatagenError> {
    let mut restart = None;
    loop {
        let mut random = pool::random_numbers(seed, game);
        let number = random.u32(1..=BulletRecord::MAX_GAME);
        match labeller.play(worker, launcher, &mut random)? {
            Ok(Labelled { positions, result }) => {
                let pack = |(position, centipawns): &(Chess, i32)| {
                    BulletRecord::new(position, (*centipawns).try_into().ok()?, result, number)
                };
                return Ok((
                    positions.iter().filter_map(pack).map(|record| record.0).collect(),
                    restart,
                ));
            }
            Err(fault) => {
                let error = DatagenError::Engine { game: game + 1, fault };
                if restart.replace(error.to_string()).is_some() {
                    return Err(error);
                }
            }
        }
    }
}
