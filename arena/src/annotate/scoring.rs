//! Gets the scores of one game, or of some rows, from an engine that may fail.

use std::time::Instant;

use elbowroom_games::pgn::markup;
use elbowroom_games::{Entry, Place, Score};
use elbowroom_rules::{Game, fen};
use shakmaty::{Chess, Position};

use super::AnnotateError;
use super::record::{Item, ScoredBatch};
use super::row::{Row, Text};
use crate::client::{Connection, EngineFault, Launcher, Limit, is_safe_to_send, short_command};

/// An engine that fails on this many positions of one game, or in a row, is broken.
pub(super) const MAX_FAILURES: u64 = 3;

pub(super) struct Scorer<'a> {
    pub(super) launcher: Launcher<'a>,
    /// None for the static score.
    pub(super) limit: Option<Limit>,
    pub(super) strict: bool,
    pub(super) labeller: &'a str,
}

/// A position that wants a score.
struct Request<'a> {
    position: Chess,
    place: &'a Place,
    task: Task,
}

enum Task {
    /// With this `position` command.
    Search(String, Limit),
    Evaluate,
    /// The rules settle it.
    Known(Score),
    /// It has no static score.
    InCheck,
    Illegal,
}

/// How many positions of an entry want a score. A game's last has none if it is checkmate.
pub(super) fn positions_in(entry: &Entry) -> u64 {
    match entry {
        Entry::Game(game) => {
            game.moves.len().saturating_sub(game.end().is_checkmate().into()) as u64
        }
        Entry::Position { .. } => 1,
        Entry::Skipped { .. } => 0,
    }
}

pub(super) fn give_up(problems: &[String]) -> AnnotateError {
    let last = problems.last().map_or("", String::as_str);
    AnnotateError::Unscorable(format!("{last}; the engine has failed on {MAX_FAILURES} positions"))
}

impl Scorer<'_> {
    /// Scores one game, or any number of rows.
    pub(super) fn score(
        &self,
        engine: &mut Option<Connection>,
        items: &[Item],
    ) -> Result<ScoredBatch, AnnotateError> {
        let mut record = ScoredBatch::of(items);
        let mut requests = Vec::new();
        for item in items {
            match &item.entry {
                Entry::Game(read) => {
                    let mut game = Game::new(read.start.clone());
                    for &mv in read.moves.iter().take(positions_in(&item.entry) as usize) {
                        game.play(mv);
                        requests.push(self.request(&game, &read.place));
                    }
                }
                Entry::Position { position, place, .. } => {
                    requests.push(self.request(&Game::new(position.clone()), place));
                }
                Entry::Skipped { .. } => {}
            }
        }
        let scores = self.answer(engine, &requests, &mut record)?;
        for (index, Item { entry, verbatim }) in items.iter().enumerate() {
            match entry {
                Entry::Game(game) => {
                    record.is_game = true;
                    record.text =
                        Text::of(verbatim, &markup::with_scores(game, &scores, self.labeller));
                }
                Entry::Position { position, .. } => record
                    .rows
                    .extend(scores[index].map(|score| Row::new(position, score, verbatim))),
                Entry::Skipped { text, .. } => {
                    record.text = Text::of(verbatim, &format!("{}\n\n", text.trim()));
                }
            }
        }
        Ok(record)
    }

    fn request<'a>(&self, game: &Game, place: &'a Place) -> Request<'a> {
        let position = game.position().clone();
        let task = match self.limit {
            None if position.is_check() => Task::InCheck,
            _ if position.is_checkmate() => {
                Task::Known(Score::Mate { winner: !position.turn(), moves: 0 })
            }
            _ if position.is_game_over() => Task::Known(Score::Centipawns(0)),
            Some(limit) if is_safe_to_send(game.anchor()) => {
                Task::Search(short_command(game), limit)
            }
            None if is_safe_to_send(&position) => Task::Evaluate,
            _ => Task::Illegal,
        };
        Request { position, place, task }
    }

    /// The score for each query. After a fault all are asked again of a new engine, so that the
    /// scores are those of an unbroken run. A position that fails twice is passed over.
    fn answer(
        &self,
        slot: &mut Option<Connection>,
        requests: &[Request<'_>],
        record: &mut ScoredBatch,
    ) -> Result<Vec<Option<Score>>, AnnotateError> {
        let mut faults = vec![0_u8; requests.len()];
        let mut scores = Vec::new();
        // A fault in a pipeline does not tell which position caused it, so they then go singly.
        let mut pipelined = self.limit.is_none();
        while scores.len() < requests.len() {
            scores.clear();
            let attempt = self.launcher.lend(slot, |engine| {
                ask(engine, requests, &faults, pipelined, &mut scores, record)
            })?;
            let Err(fault) = attempt else { break };
            if matches!(fault, EngineFault::Interrupted) {
                return Err(AnnotateError::Interrupted);
            }
            let index = scores.len();
            let Request { position, place, .. } = &requests[index];
            if std::mem::take(&mut pipelined) {
                record.problems.push(format!(
                    "{place}: the engine {fault} here or soon after; it was restarted"
                ));
                continue;
            }
            let problem = format!("{place}: the engine {fault} at {}", fen(position));
            faults[index] += 1;
            if faults[index] == 1 {
                record.problems.push(format!("{problem}; it was restarted"));
                continue;
            }
            if self.strict {
                return Err(AnnotateError::Unscorable(problem));
            }
            record.problems.push(format!("{problem}, twice"));
            record.failures += 1;
            if record.failures >= MAX_FAILURES {
                return Err(give_up(&record.problems));
            }
        }

        let mut first_gap = None;
        for ((request, score), faults) in requests.iter().zip(&scores).zip(faults) {
            record.positions += u64::from(score.is_some());
            record.unscored += u64::from(score.is_none());
            if matches!(request.task, Task::InCheck) {
                record.in_check += 1;
            } else if score.is_none() && faults < 2 {
                first_gap.get_or_insert(request);
            }
        }
        if let Some(Request { position, place, task }) = first_gap {
            let cause = match task {
                Task::Illegal => "no engine is sent the illegal position",
                _ => "the engine gave no exact score for",
            };
            record.problems.push(format!("{place}: {cause} {}", fen(position)));
            record.failures += u64::from(!matches!(task, Task::Illegal));
            if self.strict {
                return Err(AnnotateError::Unscorable(record.problems.pop().unwrap_or_default()));
            }
        }
        Ok(scores)
    }
}

/// Pushes a score for each query, up to the one at which there is a fault.
fn ask(
    engine: &mut Connection,
    requests: &[Request<'_>],
    faults: &[u8],
    pipelined: bool,
    scores: &mut Vec<Option<Score>>,
    record: &mut ScoredBatch,
) -> Result<(), EngineFault> {
    let is_chess960 = |position: &Chess| position.castles().mode().is_chess960();
    let lacks_chess960 = requests.iter().any(|request| is_chess960(&request.position))
        && engine.require_chess960().is_err();
    let is_refused = |position: &Chess| lacks_chess960 && is_chess960(position);
    let since = Instant::now();
    let mut evals = Vec::new().into_iter();
    if pipelined {
        let wanted = requests.iter().filter(|request| {
            matches!(request.task, Task::Evaluate) && !is_refused(&request.position)
        });
        evals = engine.evaluate(wanted.map(|request| &request.position))?.into_iter();
        record.searching += since.elapsed();
    }
    let mut fresh = false;
    for (Request { position, task, .. }, &faults) in requests.iter().zip(faults) {
        scores.push(match task {
            Task::Known(score) => Some(*score),
            Task::InCheck | Task::Illegal => None,
            _ if faults >= 2 || is_refused(position) => None,
            Task::Evaluate if pipelined => evals.next().flatten(),
            Task::Evaluate => engine.evaluate([position])?.pop().flatten(),
            Task::Search(command, limit) => {
                if !std::mem::replace(&mut fresh, true) {
                    engine.new_game(is_chess960(position), 0)?;
                }
                let reply = engine.search(position, command, *limit)?;
                record.searching += reply.elapsed;
                reply.score
            }
        });
    }
    Ok(())
}
