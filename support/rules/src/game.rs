//! A game's history, and the rules that end it.

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, KnownOutcome, Move, MoveList, Position};

/// A rule that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The side to move is in check and has no move.
    Checkmate,
    /// It is not in check and has no move.
    Stalemate,
    /// Neither side has the pieces to mate.
    InsufficientMaterial,
    /// Each side has made fifty moves with no capture or pawn move.
    FiftyMoves,
    /// The position has occurred for the third time.
    Repetition,
}

impl Rule {
    /// The rule in words, such as `fifty moves`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::FiftyMoves => "fifty moves",
            Self::Repetition => "repetition",
        }
    }
}

/// A hash that is equal for positions that count as a repetition.
pub fn key(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}

/// The legal moves, if the game goes on. `keys` are those of its positions, ending with this one.
///
/// # Errors
/// The rule that has ended the game, with draws claimed at once. Mate beats the fifty moves.
pub fn continuations(position: &Chess, keys: &[u64]) -> Result<MoveList, Rule> {
    let moves = position.legal_moves();
    let reversible = keys.iter().rev().take(position.halfmoves() as usize + 1);
    if moves.is_empty() {
        Err(if position.is_check() { Rule::Checkmate } else { Rule::Stalemate })
    } else if position.is_insufficient_material() {
        Err(Rule::InsufficientMaterial)
    } else if position.halfmoves() >= 100 {
        Err(Rule::FiftyMoves)
    } else if reversible.step_by(2).filter(|&key| Some(key) == keys.last()).count() >= 3 {
        Err(Rule::Repetition)
    } else {
        Ok(moves)
    }
}

/// A position with the moves that led to it.
#[derive(Clone, Debug)]
pub struct Game {
    start: Chess,
    anchor: Chess,
    position: Chess,
    moves: Vec<Move>,
    keys: Vec<u64>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Chess) -> Self {
        let anchor = start.clone();
        let position = start.clone();
        Self { keys: vec![key(&start)], moves: Vec::new(), start, anchor, position }
    }

    /// The first position.
    pub fn start(&self) -> &Chess {
        &self.start
    }

    /// The position after the last capture or pawn move. Nothing before it can recur.
    pub fn anchor(&self) -> &Chess {
        &self.anchor
    }

    /// The current position.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The moves since the start.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves since the anchor.
    pub fn reversible_moves(&self) -> &[Move] {
        &self.moves[self.moves.len() + 1 - self.keys.len()..]
    }

    /// The [`key`] of the anchor and of each position since.
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// Whether castling follows the rules of Chess960.
    pub fn is_chess960(&self) -> bool {
        self.start.castles().mode().is_chess960()
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: Move) {
        self.position.play_unchecked(mv);
        self.moves.push(mv);
        if mv.is_zeroing() {
            self.anchor = self.position.clone();
            self.keys.clear();
        }
        self.keys.push(key(&self.position));
    }

    /// The rule that has ended the game, by [`continuations`], and the result.
    pub fn ending(&self) -> Option<(Rule, KnownOutcome)> {
        let rule = continuations(&self.position, &self.keys).err()?;
        let winner = (rule == Rule::Checkmate).then_some(!self.position.turn());
        Some((rule, KnownOutcome::from_winner(winner)))
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::uci::UciMove;

    use super::*;
    use crate::read_fen;

    #[test]
    fn every_rule_ends_a_game_on_its_move() {
        let rook = "7k/8/6K1/8/8/8/8/R7 w - - 99 120";
        let shuffle = "e1d1 e8d8 d1e1 d8e8 ";
        for (fen, moves, rule) in [
            (rook, "a1a8", Rule::Checkmate),
            (rook, "a1a2", Rule::FiftyMoves),
            ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "f1f7", Rule::Stalemate),
            ("7k/8/8/8/8/8/r7/KN6 w - - 0 1", "a1a2", Rule::InsufficientMaterial),
            ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", &shuffle.repeat(2), Rule::Repetition),
            // The first position had a castling right, so it is not the one that recurs.
            ("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", &(shuffle.repeat(2) + "e1d1"), Rule::Repetition),
        ] {
            let mut game = Game::new(read_fen(fen).unwrap());
            for text in moves.split_whitespace() {
                assert_eq!(game.ending(), None, "before {text}");
                game.play(text.parse::<UciMove>().unwrap().to_move(game.position()).unwrap());
            }
            assert_eq!(game.ending().unwrap().0, rule);
        }
    }
}
