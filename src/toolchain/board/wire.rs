//! Positions and moves as the page and the server exchange them.

use elbowroom_games::input::fen;
use elbowroom_rules::{Game, after, move_number, read_fen, san};
use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position, Square};

use super::limits;
use super::refusal::Refusal;

/// A position, as a start and the moves from it.
#[derive(Deserialize)]
pub(super) struct History {
    fen: String,
    #[serde(default)]
    moves: Vec<String>,
}

impl History {
    pub(super) fn replay(&self) -> Result<Game, Refusal> {
        check_length(self.moves.len())?;
        let mut game = Game::new(read_fen(&self.fen)?);
        for uci in &self.moves {
            game.play(legal_move(game.position(), uci)?);
        }
        Ok(game)
    }
}

pub(super) fn check_length(plies: usize) -> Result<(), Refusal> {
    if plies > limits::PLIES {
        return Err(Refusal::bad(format!("the game passes the limit of {} plies", limits::PLIES)));
    }
    Ok(())
}

pub(super) fn legal_move(position: &Chess, uci: &str) -> Result<Move, Refusal> {
    uci.parse::<UciMove>().ok().and_then(|mv| mv.to_move(position).ok()).ok_or_else(|| {
        Refusal::bad(format!("{} {uci:.10} is not a legal move", move_number(position)))
    })
}

/// A move with all that the page needs to show it, and the position that it leads to.
#[derive(Default, Serialize)]
pub(super) struct Ply {
    uci: String,
    san: String,
    from: String,
    to: String,
    fen: String,
}

impl Ply {
    /// What stands for a move at the start of a game.
    pub(super) fn none(start: &Chess) -> Self {
        Self { fen: fen(start), ..Self::default() }
    }

    pub(super) fn new(position: &Chess, mv: Move) -> Self {
        Self {
            uci: mv.to_uci(position.castles().mode()).to_string(),
            san: san(position, mv),
            from: mv.from().map(|from| from.to_string()).unwrap_or_default(),
            to: landing(position, mv).to_string(),
            fen: fen(&after(position, mv)),
        }
    }

    pub(super) fn line(start: &Chess, moves: &[Move]) -> Vec<Self> {
        let mut position = start.clone();
        let play = |&mv: &Move| {
            let ply = Self::new(&position, mv);
            position.play_unchecked(mv);
            ply
        };
        moves.iter().map(play).collect()
    }
}

/// Where the moved piece ends up. For a castle, shakmaty's `to` is the rook's square.
pub(super) fn landing(position: &Chess, mv: Move) -> Square {
    mv.castling_side().map_or(mv.to(), |side| side.king_to(position.turn()))
}
