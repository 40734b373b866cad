//! A whole game, as read.

use std::iter;

use elbowroom_rules::after;
use shakmaty::{Chess, Move};

use super::place::Place;
use super::sample::{GameResult, Identity, Score};

/// A game whose main line is legal.
#[derive(Clone, Debug)]
pub struct Game {
    /// Where it starts.
    pub place: Place,
    /// Its rank in its file, from 1. Skipped games count.
    pub number: u64,
    /// A hash of its start and moves.
    pub id: u64,
    /// Names and unescaped values, in order.
    pub tags: Vec<(String, String)>,
    /// The position before the first move.
    pub start: Chess,
    /// The main line, up to any null move.
    pub moves: Vec<Move>,
    /// The score of the start, then of the position after each move.
    pub scores: Vec<Option<Score>>,
    /// How it ended, if known.
    pub result: Option<GameResult>,
    /// The game as written, in UTF-8 with `\n` line ends.
    pub text: String,
    /// Whether that text was put together from a table's row or from typed moves.
    pub is_assembled: bool,
    /// The offset in `text` just after the last tag, or zero.
    pub tags_end: usize,
    /// The offset in `text` just after each move and its `!` or `?`.
    pub move_ends: Vec<usize>,
}

impl Game {
    /// The value of the first tag with this name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// A hash that the copies of a game share: of its moves, its result, and the first word of each
    /// player's name. Other people may play the same moves. With no names, every tag counts.
    pub fn repeat_key(&self) -> u64 {
        let name = |side| self.tag(side)?.split([',', ' ', '?']).next().filter(|it| !it.is_empty());
        let texts = match [name("White"), name("Black")] {
            [Some(white), Some(black)] => vec![white, black],
            _ => self.tags.iter().map(|(_, value)| value.as_str()).collect(),
        };
        let letters = texts.into_iter().flat_map(str::bytes).map(|it| it.to_ascii_lowercase());
        let result = self.result.map_or(0, |result| 1 + result as u8);
        let words = letters.chain([result]).map(u64::from);
        words.fold(Identity::default().with(self.id), Identity::with).finish()
    }

    /// The start, then the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = Chess> {
        let mut moves = self.moves.iter();
        iter::successors(Some(self.start.clone()), move |last| Some(after(last, *moves.next()?)))
    }

    /// The position after the last move.
    pub fn end(&self) -> Chess {
        self.moves.iter().fold(self.start.clone(), |position, &mv| after(&position, mv))
    }
}
