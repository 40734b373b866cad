//! Varied games of an engine against itself, scored by the searches that played them.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use elbowroom_games::input::{Score, fen, tag_line};
use elbowroom_games::output::{OutputError, OutputFile};
use elbowroom_rules::Game;
use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, KnownOutcome, Position};

use crate::adjudication::{Adjudication, Streak, saturated};
use crate::client::{Connection, Fault, Interrupt, Limit, Program, StartError, short_command};
use crate::{packing, pool};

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
    /// The longest wait for a move, in place of one that suits the limit.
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
}

/// What has been played.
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
    #[error("game {game}: the engine {fault} at {fen}")]
    Engine { game: u64, fault: Fault, fen: String },
}

struct Played {
    pgn: String,
    positions: u64,
    outcome: KnownOutcome,
    restart: Option<String>,
}

/// Plays games into the PGN file `output`, compressed as its extension asks, and calls
/// `progress` after each. An interrupt ends the file after the games finished so far.
///
/// # Errors
/// When the file cannot be written, or the engine does not start or fails twice in one game.
/// After an engine's failure the file holds the games before it, if there are any.
pub fn run(
    settings: &Settings,
    output: &Path,
    interrupt: &Interrupt,
    mut progress: impl FnMut(&Summary),
) -> Result<Summary, SelfplayError> {
    let mut file = OutputFile::create(output, &[])?;
    let name = Connection::start(&settings.program, interrupt)?.name().to_owned();
    let labeller = settings.program.label(&name, settings.limit);
    let mut summary = Summary { labeller: labeller.clone(), ..Summary::default() };
    let mut failure = None;

    let written = packing::write_through(&mut file, output, |writer| {
        let mut stopped = false;
        pool::in_order(
            settings.workers,
            interrupt,
            1..=settings.games,
            |engine, number| play_with_restart(engine, settings, &labeller, number, interrupt),
            |played| {
                match played {
                    _ if stopped => {}
                    Ok(played) => {
                        writer.write_all(played.pgn.as_bytes())?;
                        summary.add(played);
                        progress(&summary);
                    }
                    Err(error) => {
                        failure = (!interrupt.is_raised()).then_some(error);
                        stopped = true;
                        interrupt.raise();
                    }
                }
                Ok(())
            },
        )
    });
    written.map_err(|cause| file.blame(cause))?;
    if summary.games > 0 {
        file.commit()?;
    }
    failure.map_or(Ok(summary), Err)
}

impl Summary {
    fn add(&mut self, played: Played) {
        self.games += 1;
        self.positions += played.positions;
        *match played.outcome.winner() {
            Some(Color::White) => &mut self.white_wins,
            Some(Color::Black) => &mut self.black_wins,
            None => &mut self.draws,
        } += 1;
        self.restarts.extend(played.restart);
    }
}

fn play_with_restart(
    slot: &mut Option<Connection>,
    settings: &Settings,
    labeller: &str,
    number: u64,
    interrupt: &Interrupt,
) -> Result<Played, SelfplayError> {
    let mut restart = None;
    loop {
        let mut game = Game::new(Chess::new());
        let attempt = Connection::lend(slot, &settings.program, interrupt, |engine| {
            play(engine, settings, labeller, number, &mut game)
        })?;
        match attempt {
            Ok(played) => return Ok(Played { restart, ..played }),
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
) -> Result<Played, Fault> {
    let mut random = pool::random_numbers(settings.seed, number);
    engine.new_game(false, random.u32(..))?;
    let go = settings.limit.command();
    let timeout = settings.timeout.unwrap_or(settings.limit.default_timeout());
    let early_plies = settings.early_random_moves.saturating_mul(EARLY_SPREAD);
    let mut early_left = settings.early_random_moves;
    // Of each position, from the start.
    let mut scores = Vec::new();

    let outcome = loop {
        if let Some((_, outcome)) = game.ending() {
            break outcome;
        }
        let reply = engine.search(game.position(), &(short_command(game) + &go), timeout)?;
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

    let tags = [
        ("Event", "Self-play"),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", &format!("{}.{number}", settings.seed)),
        ("White", engine.name()),
        ("Black", engine.name()),
        ("Result", outcome.as_str()),
        ("Annotator", labeller),
    ];
    Ok(Played {
        pgn: to_pgn(&tags, game, &scores, outcome),
        positions: scores.iter().skip(1).flatten().count() as u64,
        outcome,
        restart: None,
    })
}

/// The moves go on one line, with no numbers for Black's. Breaks and numbers compress badly.
fn to_pgn(
    tags: &[(&str, &str)],
    game: &Game,
    scores: &[Option<Score>],
    outcome: KnownOutcome,
) -> String {
    let tags: Vec<_> = tags.iter().map(|(name, value)| tag_line(name, value)).collect();
    let mut words = Vec::new();
    let mut position = game.start().clone();
    for (ply, &mv) in (1..).zip(game.moves()) {
        words.extend(position.turn().is_white().then(|| format!("{}.", position.fullmoves())));
        words.push(SanPlus::from_move_and_play_unchecked(&mut position, mv).to_string());
        words.extend(
            scores
                .get(ply)
                .copied()
                .flatten()
                .map(|score: Score| format!("{{{}}}", score.eval_command())),
        );
    }
    format!("{}\n\n{} {outcome}\n\n", tags.join("\n"), words.join(" "))
}
