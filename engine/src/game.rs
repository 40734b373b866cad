//! A position with the moves that led to it.

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Position as _};

use crate::position::Position;

#[derive(Debug, Clone, Default)]
pub(crate) struct Game {
    pub(crate) current: Chess,
    /// The positions since the last capture or pawn move, oldest first, without the current one.
    pub(crate) earlier: Vec<Chess>,
}

impl Game {
    pub(crate) fn new(start: Chess) -> Self {
        Self { current: start, earlier: Vec::new() }
    }

    /// The legal move that `text` names. Castling may be written either way.
    pub(crate) fn parse_move(&self, text: &str) -> Option<shakmaty::Move> {
        text.to_ascii_lowercase().parse::<UciMove>().ok()?.to_move(&self.current).ok()
    }

    pub(crate) fn play(&mut self, step: shakmaty::Move) {
        if step.is_zeroing() {
            self.earlier.clear();
        } else {
            self.earlier.push(self.current.clone());
        }
        self.current.play_unchecked(step);
    }

    /// The hash keys of the earlier positions.
    pub(crate) fn earlier_keys(&self) -> Vec<u64> {
        self.earlier.iter().map(|chess| Position::new(chess).key).collect()
    }
}
