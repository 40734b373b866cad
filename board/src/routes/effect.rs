//! What one move gains and gives up.

use elbowroom_features::explanation::{MoveEffect, WorthChange, ranked_moves};
use serde_json::{Value, json};
use shakmaty::Square;

use super::position::Request;
use crate::error::ApiError;
use crate::model_cache::ModelCache;

/// Measures the one move of the request's history.
pub(crate) fn measure(models: &ModelCache, request: &Request) -> Result<Value, ApiError> {
    let game = request.history.replay()?;
    let model = &models.get(&request.model)?.model;
    let &[mv] = game.moves() else { return Err(ApiError::bad_request("give one move")) };
    let start = game.start();
    let net = ranked_moves(model, start).into_iter().find(|net| net.played == mv);
    let effect = MoveEffect::of(model, start, mv);
    Ok(json!({
        "net": net.map(|net| net.without_tempo(model, start)),
        "gained": effect.gained.iter().map(square).collect::<Value>(),
        "lost": effect.lost.iter().map(square).collect::<Value>(),
        "changes": effect.changes.iter().map(change).collect::<Value>(),
    }))
}

fn square((square, worth): &(Square, f64)) -> Value {
    json!({ "square": square.to_string(), "worth": worth })
}

fn change(&WorthChange { piece, square, change, captured }: &WorthChange) -> Value {
    let square = square.to_string();
    json!({ "piece": piece.char(), "square": square, "change": change, "captured": captured })
}
