//! What a review found.

use elbowroom_games::Score;
use elbowroom_rules::{numbered, read_fen};
use serde::{Deserialize, Serialize};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position, Square};

use crate::cause::Cause;

/// How bad a move is. The limits are those of Lichess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Judgement {
    /// It loses 0.05 of win probability or more.
    Inaccuracy,
    /// It loses 0.10 or more.
    Mistake,
    /// It loses 0.15 or more.
    Blunder,
}

impl Judgement {
    /// The mark for a loss of win probability, if it earns one.
    pub fn of(loss: f64) -> Option<Self> {
        let limits = [(0.15, Self::Blunder), (0.10, Self::Mistake), (0.05, Self::Inaccuracy)];
        limits.into_iter().find(|&(limit, _)| loss >= limit).map(|(_, judgement)| judgement)
    }

    /// The mark for allowing or losing a mate. It is milder in a game that is `decided` by so many
    /// centipawns without the mate.
    pub(super) fn of_mate(decided: f64) -> Self {
        match decided {
            1000.0.. => Self::Inaccuracy,
            700.0.. => Self::Mistake,
            _ => Self::Blunder,
        }
    }

    /// `Inaccuracy`, `Mistake` or `Blunder`.
    pub const fn title(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    /// `?!`, `?` or `??`.
    pub const fn symbol(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

/// A reviewed game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// Every move, in order.
    pub moves: Vec<MoveReview>,
    /// White's marks.
    pub white: Marks,
    /// Black's marks.
    pub black: Marks,
}

/// How many of one side's moves earned each [`Judgement`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says it all")]
pub struct Marks {
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
}

impl Marks {
    pub(super) fn of(moves: &[MoveReview], side: Color) -> Self {
        let count = |judgement| {
            moves.iter().filter(|mv| mv.side == side && mv.judgement == Some(judgement)).count()
        };
        Self {
            inaccuracies: count(Judgement::Inaccuracy),
            mistakes: count(Judgement::Mistake),
            blunders: count(Judgement::Blunder),
        }
    }
}

/// One move of a [`Review`]. Scores are from White's side, and moves in SAN unless named `uci`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveReview {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// `12.` or `12...`.
    pub number: String,
    /// Who played it.
    #[serde(with = "side")]
    pub side: Color,
    /// The move.
    pub san: String,
    /// The same.
    pub uci: String,
    /// The position before it.
    pub fen: String,
    /// The best move found, which may be this one.
    pub best: String,
    /// The same.
    pub best_uci: String,
    /// The mover's win probability with the best move, less that with this one: from 0 to 1.
    pub loss: f64,
    /// The mark that the loss earns.
    pub judgement: Option<Judgement>,
    /// The score after the move.
    #[serde(with = "cp_or_mate")]
    pub score: Score,
    /// The score before it, with the best move to come.
    #[serde(with = "cp_or_mate")]
    pub best_score: Score,
    /// White's win probability after the move.
    pub win: f64,
    /// The best move. For a marked move, its line follows, as far as it was compared.
    pub best_line: Vec<String>,
    /// What follows a marked move, as far as it was compared.
    pub refutation: Vec<String>,
    /// What a marked move gives up, such as `loses the knight on f6`.
    pub reason: Option<String>,
    /// Where the pieces that the reason is about stand, after the move.
    pub squares: Vec<String>,
    /// What a marked move is put down to.
    pub cause: Option<Cause>,
    /// If puzzles were asked for and the position makes one, its only good moves with the replies.
    pub solution: Vec<String>,
}

impl MoveReview {
    /// The move with its number and mark, as in `12... Nf6??`.
    pub fn marked(&self) -> String {
        format!("{} {}{}", self.number, self.san, self.judgement.map_or("", Judgement::symbol))
    }

    /// The move and its refutation, as a book prints them.
    pub fn played_text(&self) -> String {
        numbered(&self.position(), &self.played_moves())
    }

    /// The moves of [`best_line`](Self::best_line).
    pub fn best_moves(&self) -> Vec<Move> {
        self.moves(&self.best_line)
    }

    /// The move and its refutation.
    pub fn played_moves(&self) -> Vec<Move> {
        self.moves([&self.san].into_iter().chain(&self.refutation))
    }

    /// The moves of [`solution`](Self::solution).
    pub fn solution_moves(&self) -> Vec<Move> {
        self.moves(&self.solution)
    }

    /// The position before the move.
    pub fn position(&self) -> Chess {
        read_fen(&self.fen).unwrap_or_default()
    }

    pub(super) fn marked_squares(&self) -> impl Iterator<Item = Square> {
        self.squares.iter().filter_map(|square| square.parse().ok())
    }

    fn moves<'a>(&self, line: impl IntoIterator<Item = &'a String>) -> Vec<Move> {
        let mut position = self.position();
        let play = |word: &String| {
            let mv = word.parse::<SanPlus>().ok()?.san.to_move(&position).ok()?;
            position.play_unchecked(mv);
            Some(mv)
        };
        line.into_iter().map_while(play).collect()
    }

    /// The best line, as a book prints it.
    pub fn best_text(&self) -> String {
        numbered(&self.position(), &self.best_moves())
    }

    /// The mover's win probability with the best move and with this one, as in `52% to 18%`.
    pub fn fall(&self) -> String {
        let after = self.side.fold_wb(self.win, 1.0 - self.win);
        format!("{:.0}% to {:.0}%", 100.0 * (after + self.loss), 100.0 * after)
    }
}

/// `white` or `black`.
pub(super) mod side {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use shakmaty::Color;

    #[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    pub(crate) fn serialize<S: Serializer>(side: &Color, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(side)
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Color, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}

/// `{"cp": N}` or `{"mate": N}`. A mate that is on the board loses its winner, which the move tells.
mod cp_or_mate {
    use elbowroom_games::Score;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Written {
        Cp(i32),
        Mate(i32),
    }

    #[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    pub(super) fn serialize<S: Serializer>(score: &Score, to: S) -> Result<S::Ok, S::Error> {
        let centipawns = Written::Cp(score.centipawns().unwrap_or_default());
        score.mate_moves().map_or(centipawns, Written::Mate).serialize(to)
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Score, D::Error> {
        Ok(match Written::deserialize(from)? {
            Written::Cp(centipawns) => Score::Centipawns(centipawns),
            Written::Mate(moves) => Score::mate(moves),
        })
    }
}
