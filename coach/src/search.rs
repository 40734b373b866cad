//! Scores each move of a game, and the best move in its place.
//!
//! Every position is searched once. Scores are then backed up from the end of the game: a position
//! is worth the better of the move that was played and its best rival. So a combination that the
//! player saw and the search did not still counts, against the move that allowed it. Around each
//! move that seems to lose something the rivals are searched again, for longer, until no such move
//! is left unchecked.
//!
//! The longer search has three times the nodes.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use elbowroom_engine::{Engine, EngineError, Go, Stop};
use elbowroom_features::{Model, win_probability};
use elbowroom_games::Score;
use elbowroom_rules::{Game, fen, read_fen};
use rayon::prelude::*;
use shakmaty::{Color, Move, Position};

use super::line::ScoredLine;

/// One engine searches this many positions, the last first, and keeps its hash between them.
const RUN: usize = 6;
/// A move that seems to lose this much win probability, by the model's own scores, is checked.
/// That is about an inaccuracy.
const SUSPECT: f64 = 0.04;
/// A check has this many times the nodes of the first search.
const CHECK_EFFORT: u64 = 3;
/// An engine's hash grows with the nodes, since clearing a large one takes longer than a short search.
const NODES_PER_MEGABYTE: u64 = 3000;
const MAX_HASH_MEGABYTES: u64 = 16;
/// In plies.
const FIFTY_MOVES: usize = 100;
/// When the count of fifty moves is set back, this many plies are kept for finding repetitions.
const REMEMBERED_PLIES: usize = 20;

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

/// The move that was played, beside the best. They are the same line if it was the best.
pub(super) struct Choice {
    pub(super) played: ScoredLine,
    pub(super) best: ScoredLine,
    /// The score of `played`, with any mate counted from the next position.
    pub(super) score_after: Score,
    /// The mover's win probability with `best`, less that with `played`.
    pub(super) loss: f64,
}

/// What is known of one position.
struct Searched {
    mover: Color,
    /// The best line of the latest search. In a check, that leaves out the move that was played,
    /// and so there is none if the move was forced.
    line: Option<ScoredLine>,
    is_checked: bool,
}

pub(super) struct Searches<'a> {
    pub(super) model: &'a Model,
    pub(super) nodes: u64,
    pub(super) game: &'a Game,
    pub(super) stop: &'a AtomicBool,
}

impl Searches<'_> {
    /// The game as it stood after `plies` moves.
    pub(super) fn first(&self, plies: usize) -> Game {
        let mut game = Game::new(self.game.start().clone());
        self.game.moves()[..plies].iter().for_each(|&mv| game.play(mv));
        game
    }

    /// The same, as it is searched. Where the players went on past fifty moves, nobody was going to
    /// claim the draw, so the count is set back.
    pub(super) fn before(&self, plies: usize) -> Game {
        let game = self.first(plies);
        let (past, coming) = self.game.moves().split_at(plies);
        let clock = game.position().halfmoves() as usize;
        let quiet = coming.iter().take_while(|mv| !mv.is_zeroing()).count();
        let positions_played_from = clock + quiet + usize::from(quiet < coming.len());
        if positions_played_from <= FIFTY_MOVES {
            return game;
        }
        let from = plies.saturating_sub(REMEMBERED_PLIES);
        let start = fen(self.first(from).position());
        let without_counts = start.rsplitn(3, ' ').last().unwrap_or_default();
        let Ok(mut recent) = read_fen(without_counts).map(Game::new) else { return game };
        past[from..].iter().for_each(|&mv| recent.play(mv));
        recent
    }

    pub(super) fn engine(&self) -> Result<Engine, ReviewError> {
        let megabytes = (self.nodes / NODES_PER_MEGABYTE).clamp(1, MAX_HASH_MEGABYTES);
        Ok(Engine::with_hash(self.model, megabytes as usize)?)
    }

    /// One for each move of the game.
    pub(super) fn choices(
        &self,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Vec<Choice>, ReviewError> {
        let total = self.game.moves().len() + 1;
        // The first searches are about half of the work, and each check fills some of the rest.
        let half_steps = AtomicUsize::new(0);
        let advance = |steps| {
            let done = half_steps.fetch_add(steps, Ordering::Relaxed) + steps;
            progress((done / 2).min(total - 1), total);
        };
        let all: Vec<usize> = (0..total).collect();
        let mut positions = self.search_all(all.par_chunks(RUN), false, &|| advance(1))?;
        loop {
            let (choices, suspects) = self.back_up(&positions);
            if suspects.is_empty() {
                return Ok(choices);
            }
            let pairs = suspects.par_chunk_by(|a, b| a + 1 == *b).flat_map(|run| run.par_chunks(2));
            let checked = self.search_all(pairs, true, &|| advance(2))?;
            for (&index, searched) in suspects.iter().zip(checked) {
                positions[index] = searched;
            }
        }
    }

    /// The choices as they now stand, and the positions that still need a check, in order.
    fn back_up(&self, positions: &[Searched]) -> (Vec<Choice>, Vec<usize>) {
        let moves = self.game.moves();
        let mut choices = Vec::new();
        let mut suspects = Vec::new();
        let Some(mut next) = positions[moves.len()].line.clone() else {
            return (choices, suspects);
        };
        for (index, &mv) in moves.iter().enumerate().rev() {
            let Searched { mover, ref line, .. } = positions[index];
            let played = next.preceded_by(mv, mover);
            let hoped = line.as_ref().filter(|line| line.value(mover) > played.value(mover));
            let unscaled = |line: &ScoredLine| win_probability(line.value(mover).into());
            let is_better = |line| {
                unscaled(line) - unscaled(&played) >= SUSPECT
                    || played.lead_without_mate(line, mover).is_some()
            };
            if hoped.is_some_and(is_better) {
                suspects
                    .extend([index + 1, index].into_iter().filter(|&i| !positions[i].is_checked));
            }
            let best = hoped.filter(|line| line.moves[0] != mv).unwrap_or(&played).clone();
            let loss = best.chance(mover) - played.chance(mover);
            choices.push(Choice { played, best: best.clone(), score_after: next.score, loss });
            next = best;
        }
        choices.reverse();
        suspects.reverse();
        suspects.dedup();
        (choices, suspects)
    }

    /// Searches runs of positions, each run with one engine.
    fn search_all<'r>(
        &self,
        runs: impl ParallelIterator<Item = &'r [usize]>,
        is_check: bool,
        advance: &(dyn Fn() + Sync),
    ) -> Result<Vec<Searched>, ReviewError> {
        let search_run = |run: &[usize]| {
            let mut engine = self.engine()?;
            let search = |&index| self.search(&mut engine, index, is_check).inspect(|_| advance());
            run.iter().rev().map(search).collect::<Result<Vec<_>, _>>()
        };
        let runs: Vec<Vec<Searched>> = runs.map(search_run).collect::<Result<_, _>>()?;
        Ok(runs.into_iter().flat_map(|run| run.into_iter().rev()).collect())
    }

    fn search(
        &self,
        engine: &mut Engine,
        index: usize,
        is_check: bool,
    ) -> Result<Searched, ReviewError> {
        let game = self.before(index);
        let played = self.game.moves().get(index);
        let mover = game.position().turn();
        // Players may play on where they could claim a draw, so only the last position is judged.
        if let (None, Some((_, outcome))) = (played, game.ending()) {
            let mate = |winner| Score::Mate { winner, moves: 0 };
            let score = outcome.winner().map_or(Score::Centipawns(0), mate);
            let line = Some(ScoredLine { score, moves: Vec::new() });
            return Ok(Searched { mover, line, is_checked: true });
        }
        let mut rivals = game.position().legal_moves().to_vec();
        rivals.retain(|mv| !is_check || Some(mv) != played);
        let nodes = self.nodes.saturating_mul(if is_check { CHECK_EFFORT } else { 1 });
        let line = if rivals.is_empty() {
            None
        } else {
            best_line(engine, &game, rivals, nodes, self.stop)?
        };
        Ok(Searched { mover, line, is_checked: is_check })
    }
}

/// The best line that starts with one of `moves`, or with any move if none are given.
pub(super) fn best_line(
    engine: &mut Engine,
    game: &Game,
    moves: Vec<Move>,
    nodes: u64,
    stop: &AtomicBool,
) -> Result<Option<ScoredLine>, ReviewError> {
    let mut go = Go::default();
    let halt = Stop::default();
    go.nodes = Some(nodes);
    go.moves = moves;
    let analysis = engine.search(game, &go, &halt, |_| {
        if stop.load(Ordering::Relaxed) {
            halt.stop();
        }
    })?;
    if stop.load(Ordering::Relaxed) {
        return Err(ReviewError::Stopped);
    }
    Ok(analysis.lines.first().map(|line| ScoredLine::found(line, game.position().turn())))
}
