//! Varied games of an engine against itself, scored by the searches that played them.
//!
//! A side that is 150 centipawns behind makes no random move. Besides the rules, a game ends after
//! 4 plies at 1,000 centipawns or more, after 16 plies within 10 centipawns of level with no
//! capture or pawn move, or at 400 plies.
//!
//! After an engine's fault the game is played again on a new engine. A second fault in that game
//! stops the run.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use elbowroom_games::output::{Author, OutputError};
use elbowroom_games::pgn::PgnWriter;
use elbowroom_games::{GameResult, Score};
use elbowroom_rules::{Game, fen};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color, Position};

use crate::adjudication::{Adjudication, Streak, saturated};
use crate::archive::{self, Archive};
use crate::client::{
    Connection, EngineFault, Interrupt, Launcher, Limit, Program, StartError, short_command,
};
use crate::pool;
use elbowroom_games::output::JournalError;

/// The early random moves fall among the first plies, one in this many.
const EARLY_SPREAD: u32 = 3;
/// A side that is this far behind makes no random move. The leader's errors then bring games back
/// to level with unequal material, where the loser's would only end them.
const BEHIND_CENTIPAWNS: i32 = 150;
/// Ends a game that has nothing left to teach.
const ADJUDICATION: Adjudication = Adjudication {
    resign: Some(Streak { centipawns: 1000, moves: 2 }),
    draw: Some(Streak { centipawns: 10, moves: 8 }),
    draw_after_moves: 0,
    max_moves: Some(200),
};

/// What to play.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Plays both sides.
    pub program: Program,
    /// The search for each move.
    pub limit: Limit,
    /// The longest wait for any answer, in place of one that suits the question.
    pub timeout: Option<Duration>,
    /// How many games.
    pub games: u64,
    /// The same seed gives the same games, with any number of workers.
    pub seed: u64,
    /// How many moves of the opening are random.
    pub early_random_moves: u32,
    /// The chance that a later move is random.
    pub random_rate: f64,
    /// How many engines run at once.
    pub workers: NonZeroUsize,
    /// Whether to replace an output that this command did not write.
    pub force: bool,
}

/// What has been played, in this run and those it resumes.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The engine's name and limit.
    pub labeller: String,
    /// Games written.
    pub games: u64,
    /// Positions that have a score.
    pub positions: u64,
    /// Games that White won.
    pub white_wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games that Black won.
    pub black_wins: u64,
    /// The faults after which an engine was restarted and its game played again.
    pub restarts: Vec<String>,
    /// How many of the games an earlier run played.
    #[serde(skip)]
    pub resumed: u64,
}

/// Why the games were not all played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SelfplayError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error("game {game}: the engine {fault} at {fen}")]
    Engine { game: u64, fault: EngineFault, fen: String },
}

/// What a game adds to the summary.
#[derive(Serialize, Deserialize)]
struct Played {
    positions: u64,
    /// None for a draw.
    white_won: Option<bool>,
    restart: Option<String>,
}

/// Plays games into the PGN file `output`, compressed as its extension asks, and calls `progress`
/// after each, and first after those of an earlier run, which it resumes. After an interrupt or an
/// engine's failure `output` holds the games so far, unless that would replace another file.
///
/// # Errors
/// When the files cannot be written, or the engine does not start or fails twice in one game.
/// The next run resumes.
pub fn run(
    settings: &Settings,
    output: &Path,
    interrupt: &Interrupt,
    mut progress: impl FnMut(&Summary),
) -> Result<Summary, SelfplayError> {
    let Settings { program, seed, early_random_moves, random_rate, .. } = settings;
    let author = Author { command: "selfplay", force: settings.force };
    let destination = archive::destination(output, &program.paths(), author)?;
    let launcher = Launcher { program, timeout: settings.timeout, interrupt };
    let labeller = program.label(&launcher.vet(|_| Ok(()))?, &settings.limit);
    let job = format!(
        "{labeller}{}, seed {seed}, {early_random_moves} random moves, random rate {random_rate}",
        program.provenance()
    );
    let mut summary = Summary { labeller: labeller.clone(), ..Summary::default() };
    let mut archive =
        Archive::open::<SelfplayError>(destination, "selfplay", &job, settings.games, |played| {
            summary.add(played);
        })?;
    summary.resumed = summary.games;
    if summary.resumed > 0 {
        progress(&summary);
    }

    let mut failure = None;
    pool::in_order(
        settings.workers,
        interrupt,
        summary.games + 1..=settings.games,
        |engine, number, interrupt| {
            play_with_restart(
                engine,
                Launcher { interrupt, ..launcher },
                settings,
                &labeller,
                number,
            )
        },
        |played| {
            let Ok((pgn, played)) = played else {
                failure = played.err().filter(|_| !interrupt.is_raised());
                return Ok::<_, SelfplayError>(ControlFlow::Break(()));
            };
            summary.add(&played);
            archive.add::<SelfplayError>(pgn, played)?;
            progress(&summary);
            Ok(ControlFlow::Continue(()))
        },
    )?;
    archive.close::<SelfplayError>(summary.games == settings.games)?;
    failure.map_or(Ok(summary), Err)
}

impl Summary {
    fn add(&mut self, played: &Played) {
        self.games += 1;
        self.positions += played.positions;
        *match played.white_won {
            Some(true) => &mut self.white_wins,
            Some(false) => &mut self.black_wins,
            None => &mut self.draws,
        } += 1;
        self.restarts.extend(played.restart.clone());
    }
}

fn play_with_restart(
    slot: &mut Option<Connection>,
    launcher: Launcher<'_>,
    settings: &Settings,
    labeller: &str,
    number: u64,
) -> Result<(String, Played), SelfplayError> {
    let mut restart = None;
    loop {
        let mut game = Game::new(Chess::new());
        match launcher.lend(slot, |engine| play(engine, settings, labeller, number, &mut game))? {
            Ok((pgn, played)) => return Ok((pgn, Played { restart, ..played })),
            Err(fault) => {
                let error =
                    SelfplayError::Engine { game: number, fault, fen: fen(game.position()) };
                if restart.replace(error.to_string()).is_some() {
                    return Err(error);
                }
            }
        }
    }
}

fn play(
    engine: &mut Connection,
    settings: &Settings,
    labeller: &str,
    number: u64,
    game: &mut Game,
) -> Result<(String, Played), EngineFault> {
    let mut random = pool::random_numbers(settings.seed, number);
    engine.new_game(false, random.u32(..))?;
    let early_plies = settings.early_random_moves.saturating_mul(EARLY_SPREAD);
    let mut early_left = settings.early_random_moves;
    // Of each position, from the start.
    let mut scores: Vec<Option<Score>> = Vec::new();

    let outcome = loop {
        if let Some((_, outcome)) = game.ending() {
            break outcome;
        }
        let reply = engine.search(game.position(), &short_command(game), settings.limit)?;
        scores.push(reply.score);
        if let Some(outcome) = ADJUDICATION.decide(game, &scores.iter().rev().copied()) {
            break outcome;
        }

        let ply = game.moves().len() as u32;
        let due = if ply < early_plies {
            let due = random.u32(..early_plies - ply) < early_left;
            early_left -= u32::from(due);
            due
        } else {
            random.f64() < settings.random_rate
        };
        let sign = game.position().turn().fold_wb(1, -1);
        if due && reply.score.is_none_or(|score| sign * saturated(score) > -BEHIND_CENTIPAWNS) {
            let moves = game.position().legal_moves();
            game.play(moves[random.u32(..moves.len() as u32) as usize]);
        } else {
            game.play(reply.best);
        }
    };

    let mut pgn = PgnWriter::new(game.start());
    pgn.tag("Event", "Self-play");
    pgn.tag("Round", &format!("{}.{number}", settings.seed));
    pgn.tag("White", engine.name());
    pgn.tag("Black", engine.name());
    pgn.tag("Annotator", labeller);
    for (ply, &mv) in (1..).zip(game.moves()) {
        pgn.play(mv);
        if let Some(Some(score)) = scores.get(ply) {
            pgn.comment(&score.eval_command());
        }
    }
    let played = Played {
        positions: scores.iter().skip(1).flatten().count() as u64,
        white_won: outcome.winner().map(Color::is_white),
        restart: None,
    };
    Ok((pgn.finish(Some(GameResult::from(outcome))), played))
}
