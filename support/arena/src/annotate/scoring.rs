//! Gets the scores of one game or position from an engine that may fail.

use elbowroom_games::input::{Entry, Place, fen};
use sha2::{Digest, Sha256};
use shakmaty::{Chess, Move, Position};

use super::journal::Record;
use super::markup::{self, Layout};
use super::{AnnotateError, Settings};
use crate::client::game::{Game, is_safe_to_send};
use crate::client::{Connection, Fault, Interrupt, Score};

/// An engine that fails on this many positions of one game, or in a row, is broken.
pub(super) const MAX_FAILURES: u64 = 3;

pub(super) struct Scorer<'a> {
    pub(super) settings: &'a Settings,
    pub(super) labeller: &'a str,
    pub(super) layout: Layout,
    pub(super) interrupt: &'a Interrupt,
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

pub(super) fn fingerprint(entry: &Entry) -> u64 {
    let hash = match entry {
        Entry::Game(game) => Sha256::digest(&game.text),
        Entry::Position { position, .. } => Sha256::digest(fen(position)),
        Entry::Skipped { text, .. } => Sha256::digest(text),
    };
    u64::from_le_bytes(std::array::from_fn(|index| hash[index]))
}

pub(super) fn give_up(problems: &[String]) -> AnnotateError {
    let last = problems.last().map_or("", String::as_str);
    AnnotateError::Unscorable(format!("{last}; the engine has failed on {MAX_FAILURES} positions"))
}

impl Scorer<'_> {
    pub(super) fn score(
        &self,
        engine: &mut Option<Connection>,
        entry: &Entry,
    ) -> Result<Record, AnnotateError> {
        let mut record = Record { source: fingerprint(entry), ..Record::default() };
        match entry {
            Entry::Game(game) => {
                let line = line_of(&game.start, &game.moves);
                let scores = self.score_line(engine, &line, &game.place, &mut record)?;
                record.is_game = true;
                record.text = markup::game(game, &scores, self.labeller);
            }
            Entry::Position { position, .. } if position.is_checkmate() => {
                record.positions = 1;
                record.text = self.layout.row(position, Score::Mate(0), self.labeller);
            }
            Entry::Position { position, place, .. } => {
                let line = [Stop::at(&Game::new(position.clone()))];
                if let [Some(score)] = self.score_line(engine, &line, place, &mut record)?[..] {
                    record.text = self.layout.row(position, score, self.labeller);
                }
            }
            Entry::Skipped { text, .. } => record.text = format!("{}\n\n", text.trim()),
        }
        Ok(record)
    }

    /// White's score at each stop. After a fault the whole line is searched again on a new engine,
    /// so that the scores are those of an unbroken run. A position that fails twice is passed over.
    fn score_line(
        &self,
        slot: &mut Option<Connection>,
        line: &[Stop],
        place: &Place,
        record: &mut Record,
    ) -> Result<Vec<Option<Score>>, AnnotateError> {
        let Settings { program, strict, .. } = self.settings;
        let mut faults = vec![0_u8; line.len()];
        let mut scores = Vec::new();
        while scores.len() < line.len() {
            scores.clear();
            let attempt = Connection::lend(slot, program, self.interrupt, |engine| {
                self.search_line(engine, line, &faults, &mut scores, record)
            })?;
            let Err(fault) = attempt else { break };
            if matches!(fault, Fault::Interrupted) {
                return Err(AnnotateError::Interrupted);
            }
            let index = scores.len();
            let problem = format!("{place}: the engine {fault} at {}", fen(&line[index].position));
            faults[index] += 1;
            if faults[index] == 1 {
                record.problems.push(format!("{problem}; it was restarted"));
                continue;
            }
            if *strict {
                return Err(AnnotateError::Unscorable(problem));
            }
            record.problems.push(format!("{problem}, twice"));
            record.failures += 1;
            if record.failures >= MAX_FAILURES {
                return Err(give_up(&record.problems));
            }
        }

        let mut first_gap = None;
        for ((stop, score), faults) in line.iter().zip(&scores).zip(faults) {
            record.positions += u64::from(score.is_some());
            record.unscored += u64::from(score.is_none());
            if score.is_none() && faults < 2 {
                first_gap.get_or_insert(stop);
            }
        }
        if let Some(stop) = first_gap {
            let cause = match stop.task {
                Task::Illegal => "no engine is sent the illegal position",
                _ => "the engine gave no exact score for",
            };
            record.problems.push(format!("{place}: {cause} {}", fen(&stop.position)));
            record.failures += u64::from(matches!(stop.task, Task::Search(_)));
            if *strict {
                return Err(AnnotateError::Unscorable(record.problems.pop().unwrap_or_default()));
            }
        }
        Ok(scores)
    }

    /// Pushes a score for each stop, up to the one at which there is a fault.
    fn search_line(
        &self,
        engine: &mut Connection,
        line: &[Stop],
        faults: &[u8],
        scores: &mut Vec<Option<Score>>,
        record: &mut Record,
    ) -> Result<(), Fault> {
        let Settings { limit, timeout, .. } = *self.settings;
        let (go, patience) = (limit.command(), timeout.unwrap_or(limit.patience()));
        let mut fresh = false;
        for (Stop { position, task }, &faults) in line.iter().zip(faults) {
            let score = match task {
                Task::Drawn => Some(Score::Centipawns(0)),
                Task::Search(command) if faults < 2 => {
                    let chess960 = position.castles().mode().is_chess960();
                    if chess960 && engine.require_chess960().is_err() {
                        scores.push(None);
                        continue;
                    }
                    if !std::mem::replace(&mut fresh, true) {
                        engine.new_game(chess960, 0)?;
                    }
                    let reply = engine.search(position, &format!("{command}{go}"), patience)?;
                    record.searching += reply.elapsed;
                    reply.score.map(|(score, _)| score.for_white(position.turn()))
                }
                _ => None,
            };
            scores.push(score);
        }
        Ok(())
    }
}

/// A position that wants a score.
struct Stop {
    position: Chess,
    task: Task,
}

enum Task {
    /// With this `position` command.
    Search(String),
    Drawn,
    Illegal,
}

impl Stop {
    fn at(game: &Game) -> Self {
        let position = game.position().clone();
        let task = if position.is_stalemate() || position.is_insufficient_material() {
            Task::Drawn
        } else if is_safe_to_send(game.anchor()) {
            Task::Search(game.short_command())
        } else {
            Task::Illegal
        };
        Self { position, task }
    }
}

/// The position after each move, short of a checkmate.
fn line_of(start: &Chess, moves: &[Move]) -> Vec<Stop> {
    let mut game = Game::new(start.clone());
    let stops = moves.iter().map_while(|&played| {
        game.play(played);
        (!game.position().is_checkmate()).then(|| Stop::at(&game))
    });
    stops.collect()
}
