//! Who plays the games and scores their positions.

use std::fmt;

use elbowroom_features::simd::Simd;
use elbowroom_features::{Evaluator, Model};
use elbowroom_games::Score;
use fastrand::Rng;
use shakmaty::{Chess, Position};

use super::nnue::{Accumulators, Nnue};
use super::{Labelled, Labels, playout, searched};
use crate::client::{Connection, EngineFault, Launcher, Limit, StartError};

/// The name under which the network is exported, in a temporary folder.
const EXPORT: &str = "network.nnue";
/// An exported network is trusted once it has agreed with `eval` on this many positions.
const PROBES: usize = 64;

/// Why static scores have to be asked for over UCI, which is much slower.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fallback {
    /// The engine wrote no network.
    NotExported,
    /// Its network is not of the architecture of Stockfish 15.1.
    OtherArchitecture,
    /// Its `eval` does not give the scores of the network that it wrote.
    Disagrees,
}

impl fmt::Display for Fallback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotExported => "it exports no network",
            Self::OtherArchitecture => "its network is not built as that of Stockfish 15.1 is",
            Self::Disagrees => "its `eval` does not give the scores of the network that it exports",
        })
    }
}

pub(super) enum Labeller {
    /// Stockfish's network plays and scores, in this process.
    Network(Box<Nnue>),
    /// A model plays, and the engine's `eval` scores.
    Eval(Box<Evaluator>, Fallback),
    /// The engine plays and scores by its search.
    Search(Limit),
}

/// What one worker keeps from game to game.
#[derive(Default)]
pub(super) struct Worker {
    engine: Option<Connection>,
    accumulators: Option<Accumulators>,
}

impl Labeller {
    /// Tries the engine out. Returns the labeller, and its description.
    pub(super) fn choose(
        launcher: Launcher<'_>,
        labels: &Labels,
    ) -> Result<(Self, String), StartError> {
        let name = launcher.vet(|_| Ok(()))?;
        let (labeller, method) = match labels {
            Labels::Search(limit) => (Self::Search(*limit), limit.to_string()),
            Labels::Static { player } => match export(launcher)? {
                Ok(nnue) => (Self::Network(nnue.into()), "network".to_owned()),
                Err(cause) => (Self::over_uci(player, cause), "static".to_owned()),
            },
        };
        Ok((labeller, launcher.program.label(&name, &method)))
    }

    fn over_uci(player: &Model, cause: Fallback) -> Self {
        Self::Eval(Evaluator::new(player).into(), cause)
    }

    pub(super) fn fallback(&self) -> Option<Fallback> {
        if let Self::Eval(_, cause) = self { Some(cause.clone()) } else { None }
    }

    /// Plays a game. The outer error is one that no restart can mend.
    pub(super) fn play(
        &self,
        worker: &mut Worker,
        launcher: Launcher<'_>,
        random: &mut Rng,
    ) -> Result<Result<Labelled, EngineFault>, StartError> {
        match self {
            Self::Network(nnue) => {
                let cache = worker.accumulators.get_or_insert_with(|| Accumulators::new(nnue));
                Ok(Ok(play_with(nnue, cache, random)))
            }
            Self::Eval(player, _) => {
                let for_mover = |at: &Chess| at.turn().fold_wb(1, -1) * player.score(at);
                let game = playout::play(for_mover, random);
                launcher.lend(&mut worker.engine, |engine| rescore(engine, game))
            }
            Self::Search(limit) => {
                launcher.lend(&mut worker.engine, |engine| searched::play(engine, *limit, random))
            }
        }
    }
}

fn play_with(nnue: &Nnue, cache: &mut Accumulators, random: &mut Rng) -> Labelled {
    playout::play(|position| nnue.score(cache, position.board(), position.turn()), random)
}

fn rescore(engine: &mut Connection, game: Labelled) -> Result<Labelled, EngineFault> {
    let scores = engine.evaluate(game.positions.iter().map(|(position, _)| position))?;
    let pairs = game.positions.into_iter().zip(scores);
    let positions = pairs.filter_map(|((at, _), score)| Some((at, Score::centipawns(score?)?)));
    Ok(Labelled { positions: positions.collect(), result: game.result })
}

/// Has the engine write its network, and checks our reading of it against the engine's own.
fn export(launcher: Launcher<'_>) -> Result<Result<Nnue, Fallback>, StartError> {
    let Ok(folder) = tempfile::tempdir() else { return Ok(Err(Fallback::NotExported)) };
    // Stockfish ends a file's name at its first space, so it is given no folder's.
    let program = &launcher.program.in_folder(folder.path());
    let exported = Launcher { program, ..launcher }.lend(&mut None, |engine| {
        engine.export_network(EXPORT)?;
        let Ok(file) = std::fs::read(folder.path().join(EXPORT)) else {
            return Ok(Err(Fallback::NotExported));
        };
        let Some(nnue) = Nnue::read(&file, Simd::fastest()) else {
            return Ok(Err(Fallback::OtherArchitecture));
        };
        Ok(if agrees(engine, &nnue)? { Ok(nnue) } else { Err(Fallback::Disagrees) })
    })?;
    Ok(exported.unwrap_or(Err(Fallback::NotExported)))
}

fn agrees(engine: &mut Connection, nnue: &Nnue) -> Result<bool, EngineFault> {
    let mut cache = Accumulators::new(nnue);
    let games = (0..4).map(|seed| play_with(nnue, &mut cache, &mut Rng::with_seed(seed)));
    let labelled: Vec<_> = games.flat_map(|game| game.positions).collect();
    let probes = labelled.iter().step_by(labelled.len().div_ceil(PROBES).max(1));
    let (positions, ours): (Vec<_>, Vec<_>) = probes.map(|(at, score)| (at, *score)).unzip();
    Ok(!ours.is_empty() && engine.evaluate_network(&positions)? == ours)
}
