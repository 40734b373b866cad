//! A game in progress: the rules that end it, and how an engine is told of it.

use std::fmt::Write;

use elbowroom_games::input::fen;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{CastlingMode, Chess, EnPassantMode, FromSetup, KnownOutcome, Move, Position};

/// A rule that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    FiftyMoves,
    Repetition,
}

#[derive(Clone, Debug)]
pub(crate) struct Game {
    start: Chess,
    position: Chess,
    moves: Vec<Move>,
    /// The position after the last capture or pawn move; nothing before it can recur.
    anchor: Chess,
    /// The anchor's key, then that of each position since.
    keys: Vec<Zobrist64>,
}

impl Game {
    pub(crate) fn new(start: Chess) -> Self {
        Self {
            position: start.clone(),
            moves: Vec::new(),
            anchor: start.clone(),
            keys: vec![start.zobrist_hash(EnPassantMode::Legal)],
            start,
        }
    }

    pub(crate) fn start(&self) -> &Chess {
        &self.start
    }

    pub(crate) fn position(&self) -> &Chess {
        &self.position
    }

    pub(crate) fn anchor(&self) -> &Chess {
        &self.anchor
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub(crate) fn is_chess960(&self) -> bool {
        self.start.castles().mode() == CastlingMode::Chess960
    }

    /// Plays a legal move.
    pub(crate) fn play(&mut self, legal: Move) {
        self.position.play_unchecked(legal);
        self.moves.push(legal);
        if legal.is_zeroing() {
            self.anchor = self.position.clone();
            self.keys.clear();
        }
        self.keys.push(self.position.zobrist_hash(EnPassantMode::Legal));
    }

    /// The rule that has ended the game, with draws claimed at once. Mate beats the fifty moves.
    pub(crate) fn ending(&self) -> Option<(Rule, KnownOutcome)> {
        let position = &self.position;
        let rule = if position.legal_moves().is_empty() {
            if position.is_check() {
                let winner = !position.turn();
                return Some((Rule::Checkmate, KnownOutcome::Decisive { winner }));
            }
            Rule::Stalemate
        } else if position.is_insufficient_material() {
            Rule::InsufficientMaterial
        } else if position.halfmoves() >= 100 {
            Rule::FiftyMoves
        } else if self.keys.iter().filter(|&key| Some(key) == self.keys.last()).count() >= 3 {
            Rule::Repetition
        } else {
            return None;
        };
        Some((rule, KnownOutcome::Draw))
    }

    /// The `position` command with every move, as a GUI sends it.
    pub(crate) fn full_command(&self) -> String {
        self.command(&self.start, &self.moves)
    }

    /// The `position` command with only the moves that bear on repetition. Replaying a whole game
    /// is a large part of a short search.
    pub(crate) fn short_command(&self) -> String {
        self.command(&self.anchor, &self.moves[self.moves.len() + 1 - self.keys.len()..])
    }

    fn command(&self, from: &Chess, moves: &[Move]) -> String {
        let mut command = if is_standard_start(from) {
            "position startpos".to_owned()
        } else {
            format!("position fen {}", fen(from))
        };
        if !moves.is_empty() {
            command += " moves";
        }
        for played in moves {
            let _ = write!(command, " {}", played.to_uci(self.start.castles().mode()));
        }
        command + "\n"
    }
}

/// Whether a position passes every test of legality. The readers are more lenient, but a position
/// such as one with nine pawns can crash an engine.
pub(crate) fn is_safe_to_send(position: &Chess) -> bool {
    Chess::from_setup(position.to_setup(EnPassantMode::Legal), position.castles().mode()).is_ok()
}

fn is_standard_start(position: &Chess) -> bool {
    position.fullmoves().get() == 1 && position.halfmoves() == 0 && *position == Chess::new()
}

#[cfg(test)]
mod tests {
    use shakmaty::fen::Fen;
    use shakmaty::uci::UciMove;

    use super::*;

    fn game(fen: &str, moves: &str) -> Game {
        let start = fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
        let mut game = Game::new(start);
        for text in moves.split_whitespace() {
            assert_eq!(game.ending(), None, "before {text}");
            game.play(text.parse::<UciMove>().unwrap().to_move(game.position()).unwrap());
        }
        game
    }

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
            assert_eq!(game(fen, moves).ending().unwrap().0, rule);
        }
    }

    #[test]
    fn the_short_command_starts_at_the_last_pawn_move() {
        let game = game(&fen(&Chess::new()), "g1f3 e7e5 b1c3");
        assert_eq!(game.full_command(), "position startpos moves g1f3 e7e5 b1c3\n");
        assert_eq!(
            game.short_command(),
            "position fen rnbqkbnr/pppp1ppp/8/4p3/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 2 moves b1c3\n"
        );
    }
}
