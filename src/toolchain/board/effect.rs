//! What one move gains and gives up: the moved piece's squares, and each piece's change in worth.

use std::collections::BTreeMap;

use elbowroom_features::explanation::{Standing, ranked_moves};
use elbowroom_features::{Category, PieceWorth, SquareWorth};
use serde_json::{Value, json};
use shakmaty::{Chess, Move, Position, Square};

use super::refusal::Refusal;
use super::shelf::Shelf;
use super::standing::{Request, squares_net};
use super::wire::landing;

/// Measures the one move of the request's history.
pub(super) fn measure(shelf: &Shelf, request: &Request) -> Result<Value, Refusal> {
    let (game, shelved) = (request.history.replay()?, shelf.get(&request.model)?);
    let (&[mv], model) = (game.moves(), &shelved.model) else {
        return Err(Refusal::bad("give one move"));
    };
    let (start, end) = (game.start(), game.position());
    let old = direct(&model.squares(start), mv.from());
    let new = direct(&model.squares(end), Some(landing(start, mv)));
    let (before, after) = (Standing::of(model, start), Standing::of(model, end));
    Ok(json!({
        "net": ranked_moves(model, start).iter().find(|net| net.played == mv).map(|net| squares_net(model, start, net)),
        "gained": only(&new, &old),
        "lost": only(&old, &new),
        "changes": changes(start, mv, &before, &after),
    }))
}

/// The squares that a piece reaches at once, each with all that it earns.
fn direct(squares: &[SquareWorth], piece: Option<Square>) -> BTreeMap<Square, f64> {
    let mut worths = BTreeMap::new();
    for earned in squares {
        if Some(earned.piece) == piece && earned.category != Category::Xray {
            *worths.entry(earned.square).or_default() += earned.worth;
        }
    }
    worths
}

/// The squares of `these` that are not among `others`.
fn only(these: &BTreeMap<Square, f64>, others: &BTreeMap<Square, f64>) -> Value {
    let own = these.iter().filter(|(square, _)| !others.contains_key(square));
    own.map(|(square, worth)| json!({ "square": square.to_string(), "worth": worth })).collect()
}

/// The pieces whose worth changes by a centipawn or more, the largest change first.
fn changes(start: &Chess, mv: Move, before: &Standing, after: &Standing) -> Value {
    let worth = |piece: &PieceWorth| piece.parts.iter().sum::<f64>();
    let destination = |from: Square| match mv.castling_side() {
        _ if Some(from) == mv.from() => landing(start, mv),
        Some(side) if from == mv.to() => side.rook_to(start.turn()),
        _ => from,
    };
    let mut changes = Vec::new();
    for old in &before.pieces {
        let now = after.piece_at(destination(old.square));
        let now = now.filter(|now| now.piece.color == old.piece.color);
        let change = now.map_or(0.0, worth) - worth(old);
        if change.abs() >= 1.0 {
            changes.push((change, now.unwrap_or(old), now.is_none()));
        }
    }
    changes.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    let describe = |(change, piece, captured): (f64, &PieceWorth, bool)| {
        let (piece, square) = (piece.piece.char(), piece.square.to_string());
        json!({ "piece": piece, "square": square, "change": change, "captured": captured })
    };
    changes.into_iter().map(describe).collect()
}
