//! A model with a search's memory, which hands each request to the player that is to answer it.

use std::io;

use elbowroom_features::{Evaluator, Model};
use shakmaty::Position as _;

use crate::classic::{self, Choice, Classic, Task, Verdict};
use crate::level::{Level, drop_stalemates};
use crate::player::Player;
use crate::position::{Move, Position};
use crate::search::score::{MATE, WIN};
use crate::search::{self, Progress, Request, RootMove, Searcher};

pub(crate) const DEFAULT_HASH_MEGABYTES: usize = 16;

/// The system has refused the engine something.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The transposition table does not fit.
    #[error("there is no memory for a Hash of {0} MB")]
    Hash(usize),
    /// The threads' stacks and histories do not fit.
    #[error("there is no memory for {0} Threads")]
    Threads(usize),
    /// No thread could be started to search on.
    #[error("cannot start the search: {0}")]
    Spawn(io::Error),
}

/// Chooses moves with one model, and remembers its earlier searches.
pub struct Engine {
    pub(crate) evaluator: Evaluator,
    pub(crate) searcher: Searcher,
}

/// A player, and the settings that only some players read.
#[derive(Clone, Copy)]
pub(crate) struct PlayerSettings {
    pub(crate) player: Player,
    pub(crate) quiescence: bool,
    pub(crate) mixed: bool,
    pub(crate) seed: u64,
}

impl Engine {
    /// An engine with one thread and 16 MB of hash.
    ///
    /// # Errors
    /// When there is no memory for it.
    pub fn new(model: &Model) -> Result<Self, EngineError> {
        Self::with_hash(model, DEFAULT_HASH_MEGABYTES)
    }

    /// An engine whose transposition table has this size.
    ///
    /// # Errors
    /// When there is no memory for it.
    pub fn with_hash(model: &Model, megabytes: usize) -> Result<Self, EngineError> {
        let searcher = Searcher::new(megabytes).map_err(|_| EngineError::Hash(megabytes))?;
        Ok(Self { evaluator: Evaluator::new(model), searcher })
    }

    /// Changes the model, and forgets the old one's searches.
    pub fn set_model(&mut self, model: &Model) {
        self.evaluator = Evaluator::new(model);
        self.clear();
    }

    /// Replaces the transposition table with an empty one of this size.
    ///
    /// # Errors
    /// When there is no memory for it. The old table stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), EngineError> {
        self.searcher.resize_tt(megabytes).map_err(|_| EngineError::Hash(megabytes))
    }

    /// Sets the number of threads that search together. With one, a search that is limited by
    /// nodes or depth is repeatable.
    ///
    /// # Errors
    /// When there is no memory for them. The old number stays.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        self.searcher.set_threads(threads).map_err(|_| EngineError::Threads(threads))
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        self.searcher.clear();
    }

    /// Returns the line to play. The last call of `report` starts with it.
    pub(crate) fn think(
        &mut self,
        settings: PlayerSettings,
        request: &Request<'_>,
        report: &mut dyn FnMut(&Progress<'_>),
    ) -> RootMove {
        let position = request.game.position();
        let place = u64::from(position.fullmoves().get());
        let seed = fastrand::Rng::with_seed(settings.seed).u64(..)
            ^ Position::new(position).key.wrapping_add(place);
        match settings.player {
            Player::Search => self.searcher.search(&self.evaluator, request, report),
            Player::Level(level) => self.ask_level(level.at(position), seed, request, report),
            Player::Classic(player) => {
                self.ask_classic(player, PlayerSettings { seed, ..settings }, request, report)
            }
        }
    }

    fn ask_level(
        &mut self,
        level: Level,
        seed: u64,
        request: &Request<'_>,
        report: &mut dyn FnMut(&Progress<'_>),
    ) -> RootMove {
        let hampered = Request {
            multi_pv: request.multi_pv.max(level.lines()),
            handicap_nodes: Some(level.nodes()),
            ..*request
        };
        let shown = |lines: &[RootMove]| request.multi_pv.min(lines.len());
        let mut lines = Vec::new();
        let mut nodes = 0;
        let mut hashfull = 0;
        let best = self.searcher.search(&self.evaluator, &hampered, &mut |progress| {
            nodes = progress.nodes;
            hashfull = progress.hashfull;
            if progress.complete {
                lines = progress.lines.to_vec();
                report(&Progress { lines: &lines[..shown(&lines)], ..*progress });
            }
        });
        if lines.is_empty() {
            lines.push(best);
        }
        drop_stalemates(&mut lines, request.game.position());
        let mut lots = fastrand::Rng::with_seed(seed);
        let picked = level.pick(&lines, search::unit(&self.evaluator), &mut lots);
        lines[..=picked].rotate_right(1);
        lines.truncate(shown(&lines));
        report(&Progress { lines: &lines, complete: true, nodes, tablebase_hits: 0, hashfull });
        lines.swap_remove(0)
    }

    fn ask_classic(
        &self,
        player: Classic,
        settings: PlayerSettings,
        request: &Request<'_>,
        report: &mut dyn FnMut(&Progress<'_>),
    ) -> RootMove {
        let Request { game, limits, clock, signals, .. } = *request;
        let should_stop = |nodes: u64| {
            let limited = limits.nodes.is_some_and(|limit| nodes >= limit)
                || clock.past_soft_limit(1.5)
                || clock.past_hard_limit();
            signals.stopped() || (limited && !signals.is_pondering())
        };
        let moves = request.moves.iter().filter_map(|mv| mv.legal_in(game.position()));
        let mate_plies = limits.mate_in_moves.map(|moves| moves.saturating_mul(2) - 1);
        let task = Task {
            game,
            moves: &moves.collect::<Vec<_>>(),
            evaluator: &self.evaluator,
            depth_plies: limits.depth.or(mate_plies),
            quiescence: settings.quiescence,
            pruning: request.pruning,
            mixed: settings.mixed,
            seed: settings.seed,
            should_stop: &should_stop,
        };
        let line = |choice: &Choice| {
            let score = match choice.score {
                Verdict::Centipawns(score) => score.clamp(1 - WIN, WIN - 1),
                Verdict::MateInPlies(plies) => plies.signum() * (MATE - plies.abs()),
            };
            RootMove::finished(Move::of(choice.best), score, choice.depth_plies)
        };
        line(&classic::choose(player, &task, &mut |choice| {
            let lines = &[line(choice)];
            let nodes = choice.nodes;
            report(&Progress { lines, complete: true, nodes, tablebase_hits: 0, hashfull: 0 });
        }))
    }
}
