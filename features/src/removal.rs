//! What a piece is worth, measured by taking it off the board.

use elbowroom_rules::ignore_harmless_errors;
use shakmaty::{Chess, EnPassantMode, Position, Role, Square};

use crate::model::Model;

/// `position` without the piece on `square`. There is none without a king, or when the piece
/// shields the king of the side that has just moved.
pub fn without_piece(position: &Chess, square: Square) -> Option<Chess> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.board.remove_piece_at(square)?;
    setup.position(position.castles().mode()).or_else(ignore_harmless_errors).ok()
}

impl Model {
    /// The centipawns that a side loses with its piece on `square`. See [`without_piece`].
    pub fn loss_without(&self, position: &Chess, square: Square) -> Option<f64> {
        let loss = self.predict(position) - self.predict(&without_piece(position, square)?);
        Some(position.board().color_at(square)?.fold_wb(loss, -loss))
    }

    /// The same for any piece but a king. Only a network can score the board without a piece that
    /// shields its king from the side to move.
    pub fn removal(&self, position: &Chess, square: Square) -> Option<f64> {
        let Some(network) = self.network() else { return self.loss_without(position, square) };
        let mut board = position.board().clone();
        let whole = network.score(&board, position.turn());
        let piece = board.remove_piece_at(square).filter(|piece| piece.role != Role::King)?;
        let loss = whole - network.score(&board, position.turn());
        Some(piece.color.fold_wb(loss, -loss))
    }
}
