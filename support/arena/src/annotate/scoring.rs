//! Gets the scores of one game or position from an engine that may fail.

use elbowroom_games::input::{Entry, Place, Score, fen};
use elbowroom_rules::Game;
use sha2::{Digest, Sha256};
use shakmaty::{Chess, Move, Position};

use super::journal::Record;
use super::markup::{self, Layout};
use super::{AnnotateError, Settings};
use crate::client::{Connection, Fault, Interrupt, is_safe_to_send, short_command};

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
                let mate = Score::Mate { winner: !position.turn(), moves: 0 };
                record.text = self.layout.row(position, mate, self.labeller);
            }
            Entry::Position { position, place, .. } => {
                let line = [Query::at(&Game::new(position.clone()))];
                if let [Some(score)] = self.score_line(engine, &line, place, &mut record)?[..] {
                    record.text = self.layout.row(position, score, self.labeller);
                }
            }
            Entry::Skipped { text, .. } => record.text = format!("{}\n\n", text.trim()),
        }
        Ok(record)
    }

    /// White's score at each query. After a fault the whole line is searched again on a new engine,
    /// so that the scores are those of an unbroken run. A position that fails twice is passed over.
    fn score_line(
        &self,
        slot: &mut Option<Connection>,
        line: &[Query],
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
        for ((query, score), faults) in line.iter().zip(&scores).zip(faults) {
            record.positions += u64::from(score.is_some());
            record.unscored += u64::from(score.is_none());
            if score.is_none() && faults < 2 {
                first_gap.get_or_insert(query);
            }
        }
        if let Some(query) = first_gap {
            let cause = match query.task {
                Task::Illegal => "no engine is sent the illegal position",
                _ => "the engine gave no exact score for",
            };
            record.problems.push(format!("{place}: {cause} {}", fen(&query.position)));
            record.failures += u64::from(matches!(query.task, Task::Search(_)));
            if *strict {
                return Err(AnnotateError::Unscorable(record.problems.pop().unwrap_or_default()));
            }
        }
        Ok(scores)
    }

    /// Pushes a score for each query, up to the one at which there is a fault.
    fn search_line(
        &self,
        engine: &mut Connection,
        line: &[Query],
        faults: &[u8],
        scores: &mut Vec<Option<Score>>,
        record: &mut Record,
    ) -> Result<(), Fault> {
        let Settings { limit, timeout, .. } = *self.settings;
        let (go, timeout) = (limit.command(), timeout.unwrap_or(limit.default_timeout()));
        let mut fresh = false;
        for (Query { position, task }, &faults) in line.iter().zip(faults) {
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
                    let reply = engine.search(position, &format!("{command}{go}"), timeout)?;
                    record.searching += reply.elapsed;
                    reply.score
                }
                _ => None,
            };
            scores.push(score);
        }
        Ok(())
    }
}

/// A position that wants a score.
struct Query {
    position: Chess,
    task: Task,
}

enum Task {
    /// With this `position` command.
    Search(String),
    Drawn,
    Illegal,
}

impl Query {
    fn at(game: &Game) -> Self {
        let position = game.position().clone();
        let task = if position.is_stalemate() || position.is_insufficient_material() {
            Task::Drawn
        } else if is_safe_to_send(game.anchor()) {
            Task::Search(short_command(game))
        } else {
            Task::Illegal
        };
        Self { position, task }
    }
}

/// The position after each move, short of a checkmate.
fn line_of(start: &Chess, moves: &[Move]) -> Vec<Query> {
    let mut game = Game::new(start.clone());
    let queries = moves.iter().map_while(|&mv| {
        game.play(mv);
        (!game.position().is_checkmate()).then(|| Query::at(&game))
    });
    queries.collect()
}
