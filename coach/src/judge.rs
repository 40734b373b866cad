//! Gives each move of a game, or one attempt at a puzzle, its mark and its reason.

use std::sync::atomic::AtomicBool;

use elbowroom_games::{Score, position_source};
use elbowroom_rules::{Game, after, fen, move_number, san};
use rayon::prelude::*;
use serde::Serialize;
use shakmaty::{Color, Move, Position};

use crate::engines::{Analyst, ReviewError};
use crate::line::{ScoredLine, sans};
use crate::playout::Referee;
use crate::puzzle;
use crate::reason::Comparison;
use crate::record::{Judgement, Marks, MoveReview, Review};
use crate::reviewer::Reviewer;
use crate::search::{Choice, Searches};

/// Each later move of a forced line gets this share of the reviewer's nodes.
const SEQUEL_SHARE: u64 = 4;
/// A move that loses less win probability than this is as good as the best.
const AS_GOOD: f64 = 0.04;
/// A move is refuted if it loses this many centipawns, unless this win probability is left.
const REFUTED: f64 = 100.0;
const STILL_WINNING: f64 = 0.9;

/// The verdict on a move that was tried in place of a mistake.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Attempt {
    /// Whether it is as good as the best move.
    pub is_good: bool,
    /// If not, what is wrong with it, in words that do not give the best move away.
    pub reason: Option<String>,
}

impl Reviewer {
    /// Reviews every move, on the current rayon pool. The result is the same at any thread count.
    ///
    /// `progress` hears of the work done and of its total, which is the number of positions.
    ///
    /// # Errors
    /// When `stop` is raised, or an engine cannot get its memory.
    pub fn review(
        &self,
        game: &Game,
        stop: &AtomicBool,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Review, ReviewError> {
        Searches { reviewer: self, game, player: None, scores: &[], stop }.review(progress)
    }

    /// As [`review`](Self::review), but quicker: it marks the moves of `player` alone, and lets the
    /// game's own scores choose which to search.
    ///
    /// # Errors
    /// As [`review`](Self::review).
    pub fn review_player(
        &self,
        game: &elbowroom_games::Game,
        player: Color,
        stop: &AtomicBool,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Review, ReviewError> {
        let scores = &game.scores;
        let game = &position_source::history(game);
        Searches { reviewer: self, game, player: Some(player), scores, stop }.review(progress)
    }

    /// Judges `tried` beside `best`, at the end of `game`.
    ///
    /// # Errors
    /// As [`review`](Self::review).
    pub fn attempt(
        &self,
        game: &Game,
        tried: Move,
        best: Move,
        stop: &AtomicBool,
    ) -> Result<Attempt, ReviewError> {
        let side = game.position().turn();
        self.with_analyst(stop, |analyst| {
            let mut line = |first| analyst.best_line(game, 2 * self.nodes, |mv| mv == first);
            let lines = if tried == best { None } else { line(tried)?.zip(line(best)?) };
            let worse = lines.filter(|(tried, best)| {
                best.chance(side, self.factor) - tried.chance(side, self.factor) >= AS_GOOD
            });
            let compare = |(tried, best)| self.compare(analyst, game, &tried, &best);
            let comparison = worse.map(compare).transpose()?;
            let reason = comparison.map(|it| Comparison { hides_best: true, ..it }.reason().words);
            Ok(Attempt { is_good: reason.is_none(), reason })
        })
    }

    /// Those of the `suspects` that lose most of a pawn or more, each with the reply that shows it.
    ///
    /// # Errors
    /// As [`review`](Self::review).
    pub fn refutations(
        &self,
        game: &Game,
        suspects: &[Move],
        stop: &AtomicBool,
    ) -> Result<Vec<(Move, Move)>, ReviewError> {
        let side = game.position().turn();
        let nodes = self.nodes / SEQUEL_SHARE;
        self.with_analyst(stop, |analyst| {
            let Some(best) = analyst.best_line(game, 4 * nodes, |_| true)? else {
                return Ok(Vec::new());
            };
            let mut refuted = Vec::new();
            for &suspect in suspects.iter().filter(|&&mv| mv != best.moves[0]) {
                let line = analyst.best_line(game, nodes, |mv| mv == suspect)?;
                let loses = |line: &ScoredLine| {
                    let loss = f64::from(best.value(side) - line.value(side));
                    self.factor * loss >= REFUTED && line.chance(side, self.factor) < STILL_WINNING
                };
                refuted
                    .extend(line.filter(loses).and_then(|it| Some((suspect, *it.moves.get(1)?))));
            }
            Ok(refuted)
        })
    }

    fn compare<'a>(
        &self,
        analyst: &mut Analyst<'_>,
        before: &'a Game,
        played: &ScoredLine,
        best: &ScoredLine,
    ) -> Result<Comparison<'a>, ReviewError> {
        let mover = before.position().turn();
        let nodes = self.nodes / SEQUEL_SHARE;
        let referee = |favoured| Referee { start: before, values: &self.values, favoured, nodes };
        Ok(Comparison {
            values: self.values,
            before,
            played: referee(!mover).play(analyst, played)?,
            best: referee(mover).play(analyst, best)?,
            hides_best: false,
        })
    }
}

impl Searches<'_> {
    fn review(&self, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Review, ReviewError> {
        let choices = self.choices(progress)?;
        let moves = choices.par_iter().enumerate().map(|(index, choice)| self.judge(index, choice));
        let moves: Vec<MoveReview> = moves.collect::<Result<_, _>>()?;
        progress(moves.len() + 1, moves.len() + 1);
        let white = Marks::of(&moves, Color::White);
        let black = Marks::of(&moves, Color::Black);
        Ok(Review { moves, white, black })
    }

    fn judge(&self, index: usize, choice: &Choice) -> Result<MoveReview, ReviewError> {
        let reviewer = self.reviewer;
        let history = self.first(index);
        let position = history.position();
        let mate = choice.played.lead_without_mate(&choice.best, position.turn());
        let of_mate = mate.map(|lead| Judgement::of_mate(reviewer.factor * lead));
        let judgement =
            Judgement::of(choice.loss).max(of_mate).filter(|_| self.judges(position.turn()));
        let played = choice.played.moves[0];
        let best = choice.best.moves[0];
        let uci = |mv: Move| mv.to_uci(position.castles().mode()).to_string();
        let mut review = MoveReview {
            ply: index + 1,
            number: move_number(position),
            side: position.turn(),
            san: san(position, played),
            uci: uci(played),
            fen: fen(position),
            best: san(position, best),
            best_uci: uci(best),
            loss: choice.loss,
            judgement,
            score: choice.score_after,
            best_score: choice.best.score,
            win: choice.played.chance(Color::White, reviewer.factor),
            best_line: sans(position, &[best]),
            refutation: Vec::new(),
            reason: None,
            squares: Vec::new(),
            cause: None,
            solution: Vec::new(),
        };
        if judgement.is_none() {
            return Ok(review);
        }
        let before = self.before(index);
        reviewer.with_analyst(self.stop, |analyst| {
            let comparison = reviewer.compare(analyst, &before, &choice.played, &choice.best)?;
            let reason = comparison.reason();
            review.best_line = sans(position, &comparison.best.shown);
            review.refutation = sans(&after(position, played), &comparison.played.shown[1..]);
            review.squares = reason.squares.iter().map(ToString::to_string).collect();
            review.reason = Some(reason.words);
            review.cause = Some(reason.cause);
            let is_serious = judgement >= Some(Judgement::Mistake)
                || matches!(choice.best.score, Score::Mate { .. });
            if reviewer.makes_puzzles && is_serious {
                let solution =
                    puzzle::solution(reviewer, analyst, &before, &comparison.best.moves)?;
                review.solution = sans(position, &solution);
            }
            Ok(review)
        })
    }
}
