//! The `position` command.

use std::fmt::Write;

use elbowroom_rules::{Game, fen};
use shakmaty::{Chess, EnPassantMode, FromSetup, Move, Position};

/// With every move, as a GUI sends it.
pub(crate) fn full_command(game: &Game) -> String {
    command(game.start(), game.moves())
}

/// With only the moves that bear on repetition. Replaying a whole game is a large part of a short
/// search.
pub(crate) fn short_command(game: &Game) -> String {
    command(game.anchor(), game.reversible_moves())
}

pub(super) fn command(from: &Chess, moves: &[Move]) -> String {
    let is_startpos = from.fullmoves().get() == 1 && from.halfmoves() == 0 && *from == Chess::new();
    let mut command = if is_startpos {
        "position startpos".to_owned()
    } else {
        format!("position fen {}", fen(from))
    };
    if !moves.is_empty() {
        command += " moves";
    }
    for mv in moves {
        let _ = write!(command, " {}", mv.to_uci(from.castles().mode()));
    }
    command + "\n"
}

/// Whether a position passes every test of legality. The readers are more lenient, but a position
/// such as one with nine pawns can crash an engine.
pub(crate) fn is_safe_to_send(position: &Chess) -> bool {
    Chess::from_setup(position.to_setup(EnPassantMode::Legal), position.castles().mode()).is_ok()
}

#[cfg(test)]
mod tests {
    use shakmaty::uci::UciMove;

    use super::*;

    #[test]
    fn the_short_command_starts_at_the_last_pawn_move() {
        let mut game = Game::new(Chess::new());
        for text in ["g1f3", "e7e5", "b1c3"] {
            game.play(text.parse::<UciMove>().unwrap().to_move(game.position()).unwrap());
        }
        assert_eq!(full_command(&game), "position startpos moves g1f3 e7e5 b1c3\n");
        assert_eq!(
            short_command(&game),
            "position fen rnbqkbnr/pppp1ppp/8/4p3/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 2 moves b1c3\n"
        );
    }
}
