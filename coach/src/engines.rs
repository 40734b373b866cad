//! The engines of a reviewer, which take longer to make than a short search takes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use elbowroom_engine::{Engine, EngineError, Go, Stop};
use elbowroom_features::Model;
use elbowroom_rules::Game;
use shakmaty::{Move, Position};

use crate::line::ScoredLine;

/// An engine's hash grows with the nodes, since clearing a large one takes longer than a short search.
const NODES_PER_MEGABYTE: u64 = 6000;
const MAX_HASH_MEGABYTES: u64 = 16;

/// A review did not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// Its caller stopped it.
    #[error("the review was stopped")]
    Stopped,
    /// An engine could not start.
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// Those that are not at work.
#[derive(Default)]
pub(super) struct Engines(Mutex<Vec<Engine>>);

impl Engines {
    /// Lends `work` an engine that remembers nothing, so that no result depends on which it gets.
    pub(super) fn lend<T>(
        &self,
        model: &Model,
        nodes: u64,
        stop: &AtomicBool,
        work: impl FnOnce(&mut Analyst<'_>) -> Result<T, ReviewError>,
    ) -> Result<T, ReviewError> {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let megabytes = (nodes / NODES_PER_MEGABYTE).clamp(1, MAX_HASH_MEGABYTES);
        let mut engine = spare.map_or_else(|| Engine::with_hash(model, megabytes as usize), Ok)?;
        engine.clear();
        let mut analyst = Analyst { engine, stop };
        let outcome = work(&mut analyst);
        idle().push(analyst.engine);
        outcome
    }
}

/// An engine at work.
pub(super) struct Analyst<'a> {
    engine: Engine,
    stop: &'a AtomicBool,
}

impl Analyst<'_> {
    /// The best line among the legal moves that pass the test. `None` if none does.
    pub(super) fn best_line(
        &mut self,
        game: &Game,
        nodes: u64,
        is_allowed: impl Fn(Move) -> bool,
    ) -> Result<Option<ScoredLine>, ReviewError> {
        let mut go = Go::default();
        go.nodes = Some(nodes.max(1));
        go.moves = game.position().legal_moves().into_iter().filter(|&mv| is_allowed(mv)).collect();
        if go.moves.is_empty() {
            return Ok(None);
        }
        let halt = Stop::default();
        let analysis = self.engine.search(game, &go, &halt, |_| {
            if self.stop.load(Ordering::Relaxed) {
                halt.stop();
            }
        })?;
        if self.stop.load(Ordering::Relaxed) {
            return Err(ReviewError::Stopped);
        }
        Ok(analysis.lines.first().map(|line| ScoredLine::found(line, game.position().turn())))
    }
}
