//! Positions and moves as the page and the server exchange them.

use elbowroom_rules::{Game, after, after_pass, fen, landing, move_number, read_fen, san};
use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position};

use super::error::ApiError;
use super::limits;

pub(crate) const NULL_MOVE: &str = "0000";

/// A position, as a start and the moves from it.
#[derive(Deserialize)]
pub(crate) struct History {
    fen: String,
    #[serde(default)]
    moves: Vec<String>,
}

impl History {
    /// The game since its last null move.
    pub(crate) fn replay(&self) -> Result<Game, ApiError> {
        Ok(self.parts()?.pop().unwrap_or_else(|| Game::new(Chess::default())))
    }

    /// The game, cut at each null move.
    pub(crate) fn parts(&self) -> Result<Vec<Game>, ApiError> {
        check_length(self.moves.len())?;
        let mut parts = Vec::new();
        let mut game = Game::new(read_fen(&self.fen)?);
        for uci in &self.moves {
            match (uci == NULL_MOVE).then(|| after_pass(game.position())).flatten() {
                Some(passed) => parts.push(std::mem::replace(&mut game, Game::new(passed))),
                None => game.play(legal_move(game.position(), uci)?),
            }
        }
        parts.push(game);
        Ok(parts)
    }
}

pub(crate) fn check_length(plies: usize) -> Result<(), ApiError> {
    if plies > limits::PLIES {
        return Err(ApiError::bad_request(format!(
            "the game passes the limit of {} plies",
            limits::PLIES
        )));
    }
    Ok(())
}

pub(crate) fn legal_move(position: &Chess, uci: &str) -> Result<Move, ApiError> {
    uci.parse::<UciMove>().ok().and_then(|mv| mv.to_move(position).ok()).ok_or_else(|| {
        ApiError::bad_request(format!("{} {uci:.10} is not a legal move", move_number(position)))
    })
}

/// A move with all that the page needs to show it, and the position that it leads to.
#[derive(Default, Serialize)]
pub(crate) struct Ply {
    uci: String,
    san: String,
    from: String,
    to: String,
    fen: String,
}

impl Ply {
    /// What stands for a move at the start of a game.
    pub(crate) fn none(start: &Chess) -> Self {
        Self { fen: fen(start), ..Self::default() }
    }

    /// The null move that leads to `position`.
    pub(crate) fn null(position: &Chess) -> Self {
        Self { uci: NULL_MOVE.to_owned(), san: "--".to_owned(), ..Self::none(position) }
    }

    pub(crate) fn new(position: &Chess, mv: Move) -> Self {
        Self {
            uci: mv.to_uci(position.castles().mode()).to_string(),
            san: san(position, mv),
            from: mv.from().map(|from| from.to_string()).unwrap_or_default(),
            to: landing(position, mv).to_string(),
            fen: fen(&after(position, mv)),
        }
    }

    pub(crate) fn line(start: &Chess, moves: &[Move]) -> Vec<Self> {
        let mut position = start.clone();
        let play = |&mv: &Move| {
            let ply = Self::new(&position, mv);
            position.play_unchecked(mv);
            ply
        };
        moves.iter().map(play).collect()
    }
}
