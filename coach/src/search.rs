//! Scores each move of a game, and the best move in its place.
//!
//! Every position is searched once. Scores are then backed up from the end of the game: a position
//! is worth the better of the move that was played and its best rival. So a combination that the
//! player saw and the search did not still counts, against the move that allowed it. Around each
//! move that seems to lose something, or that is best met by a sacrifice, the rivals are searched
//! again, for longer, until no such move is left unchecked.
//!
//! The longer search has three times the nodes, or twelve around a sacrifice. A review of one player checks only that player's
//! moves, and looks more briefly at first. Where the game has scores of its own, they stand in for
//! that first look.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use elbowroom_games::Score;
use elbowroom_rules::{Game, fen, read_fen};
use rayon::prelude::*;
use shakmaty::{Color, Position};

use crate::engines::{Analyst, ReviewError};
use crate::line::ScoredLine;
use crate::reason::loses_material;
use crate::reviewer::Reviewer;

/// One engine searches this many positions, the last first, and keeps its hash between them.
const RUN: usize = 6;
/// A move that seems to lose this much win probability is checked. That is nearly an inaccuracy.
const SUSPECT: f64 = 0.045;
/// The win probabilities within which a sacrifice is checked.
const UNDECIDED: Range<f64> = 0.1..0.9;
/// The nodes of the first search, of a check, and of one around a sacrifice, in tenths of the
/// reviewer's.
const EFFORT: [u64; 3] = [10, 30, 120];
const EFFORT_FOR_ONE_PLAYER: [u64; 3] = [3, 30, 120];
/// In plies.
const FIFTY_MOVES: usize = 100;
/// When the count of fifty moves is set back, this many plies are kept for finding repetitions.
const REMEMBERED_PLIES: usize = 20;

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
    /// and so there is none if the move was forced. A score of the game's own has no moves.
    line: Option<ScoredLine>,
    is_checked: bool,
    /// Whether the line starts with a sacrifice, whose worth a short search often misjudges.
    is_sacrifice: bool,
}

pub(super) struct Searches<'a> {
    pub(super) reviewer: &'a Reviewer,
    pub(super) game: &'a Game,
    /// The one side whose moves are judged.
    pub(super) player: Option<Color>,
    /// The game's own score of each position, where it has one that is to be used.
    pub(super) scores: &'a [Option<Score>],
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

    pub(super) fn judges(&self, side: Color) -> bool {
        self.player.is_none_or(|player| player == side)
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
        let mut positions = self.search_all(all.par_chunks(RUN), &[], &|| advance(1))?;
        loop {
            let (choices, suspects) = self.back_up(&positions);
            if suspects.is_empty() {
                return Ok(choices);
            }
            let pairs = suspects.par_chunk_by(|a, b| a + 1 == *b).flat_map(|run| run.par_chunks(2));
            let checked = self.search_all(pairs, &positions, &|| advance(2))?;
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
            let chance = |line: &ScoredLine| line.chance(mover, self.reviewer.factor);
            let is_better = |line| {
                chance(line) - chance(&played) >= SUSPECT
                    || played.lead_without_mate(line, mover).is_some()
            };
            let is_sharp = positions[index + 1].is_sacrifice;
            if self.judges(mover) && (is_sharp || hoped.is_some_and(is_better)) {
                suspects
                    .extend([index + 1, index].into_iter().filter(|&i| !positions[i].is_checked));
            }
            let best = hoped
                .filter(|line| line.moves.first().is_some_and(|&first| first != mv))
                .unwrap_or(&played)
                .clone();
            let loss = chance(&best) - chance(&played);
            choices.push(Choice { played, best: best.clone(), score_after: next.score, loss });
            let own_score = line.as_ref().filter(|line| line.moves.is_empty());
            next = ScoredLine { score: own_score.map_or(best.score, |line| line.score), ..best };
        }
        choices.reverse();
        suspects.reverse();
        suspects.dedup();
        (choices, suspects)
    }

    /// Searches runs of positions, each run with one engine. It is a check if any are `known`.
    fn search_all<'r>(
        &self,
        runs: impl ParallelIterator<Item = &'r [usize]>,
        known: &[Searched],
        advance: &(dyn Fn() + Sync),
    ) -> Result<Vec<Searched>, ReviewError> {
        let search_run = |run: &[usize]| {
            self.reviewer.with_analyst(self.stop, |analyst| {
                let search = |&index| self.search(analyst, index, known).inspect(|_| advance());
                run.iter().rev().map(search).collect::<Result<Vec<_>, _>>()
            })
        };
        let runs: Vec<Vec<Searched>> = runs.map(search_run).collect::<Result<_, _>>()?;
        Ok(runs.into_iter().flat_map(|run| run.into_iter().rev()).collect())
    }

    fn search(
        &self,
        analyst: &mut Analyst<'_>,
        index: usize,
        known: &[Searched],
    ) -> Result<Searched, ReviewError> {
        let is_check = !known.is_empty();
        let is_sharp = known.iter().skip(index).take(2).any(|it| it.is_sacrifice);
        let game = self.before(index);
        let played = self.game.moves().get(index);
        let mover = game.position().turn();
        // Players may play on where they could claim a draw, so only the last position is judged.
        if let (None, Some((_, outcome))) = (played, game.ending()) {
            let mate = |winner| Score::Mate { winner, moves: 0 };
            let score = outcome.winner().map_or(Score::Centipawns(0), mate);
            let line = Some(ScoredLine { score, moves: Vec::new() });
            return Ok(Searched { mover, line, is_checked: true, is_sacrifice: false });
        }
        if let Some(&Some(score)) = self.scores.get(index).filter(|_| !is_check) {
            let score = match score {
                Score::Centipawns(cp) => {
                    Score::Centipawns((f64::from(cp) / self.reviewer.factor) as i32)
                }
                mate @ Score::Mate { .. } => mate,
            };
            let line = Some(ScoredLine { score, moves: Vec::new() });
            return Ok(Searched { mover, line, is_checked: false, is_sacrifice: false });
        }
        let efforts = if self.player.is_some() { EFFORT_FOR_ONE_PLAYER } else { EFFORT };
        let nodes = self
            .reviewer
            .nodes
            .saturating_mul(efforts[usize::from(is_check) + usize::from(is_sharp)])
            / 10;
        let line = analyst.best_line(&game, nodes, |mv| !is_check || Some(&mv) != played)?;
        let sacrifices = |line: &ScoredLine| {
            UNDECIDED.contains(&line.chance(mover, self.reviewer.factor))
                && loses_material(game.position(), line.moves[0])
        };
        let is_sacrifice = !is_check && line.as_ref().is_some_and(sacrifices);
        Ok(Searched { mover, line, is_checked: is_check, is_sacrifice })
    }
}
