//! Reads FENs as people and programs write them, and writes them.

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, EnPassantMode, PositionError};

/// A FEN cannot be read, or describes no legal position.
#[derive(Debug, Clone, thiserror::Error)]
#[error("bad FEN \"{}\": {cause}", .text.escape_debug())]
pub struct FenError {
    text: String,
    cause: String,
}

/// Reads a FEN of standard chess or Chess960, with or without its move counters. Castling rights
/// with no rook and en passant squares with no pawn are dropped, and composed positions with more
/// pieces than promotions allow are accepted.
///
/// # Errors
/// When the text is no FEN, or the position cannot be played from: a missing king, a pawn on a
/// back rank, or the side that has just moved in check.
pub fn read_fen(text: &str) -> Result<Chess, FenError> {
    let refuse = |cause: String| FenError { text: text.chars().take(120).collect(), cause };
    let fields: Vec<&str> = text.split_whitespace().collect();
    let fen: Fen = fields.join(" ").parse().map_err(|error| refuse(format!("{error}")))?;
    if fields.len() < 2 {
        return Err(refuse("it does not say whose move it is".to_owned()));
    }
    let setup = fen.into_setup();
    // `KQkq` with a king or rook off its home square is a stale right, unless Chess960 can honour
    // every right that is claimed.
    let names_files = fields.get(2).is_some_and(|rights| rights.contains(|c| !"KQkq-".contains(c)));
    let mut position = setup.clone().position::<Chess>(CastlingMode::Standard);
    if position.is_err() {
        let chess960 = setup.position::<Chess>(CastlingMode::Chess960);
        if chess960.is_ok() || names_files {
            position = chess960;
        }
    }
    position.or_else(ignore_harmless_errors).map_err(|error| refuse(error.to_string()))
}

/// Accepts a position that can be played from, though no game leads to it, as [`read_fen`] does:
/// `setup.position(mode).or_else(ignore_harmless_errors)`.
///
/// # Errors
/// What is still wrong with it.
#[expect(clippy::result_large_err, reason = "the error is shakmaty's")]
pub fn ignore_harmless_errors(error: PositionError<Chess>) -> Result<Chess, PositionError<Chess>> {
    error
        .ignore_invalid_castling_rights()
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
}

/// The six-field FEN of a position, with an en passant square only if the capture is legal.
pub fn fen(position: &Chess) -> String {
    let mut text = String::with_capacity(80);
    Fen::from_position(position, EnPassantMode::Legal).append_to_string(&mut text);
    text
}
