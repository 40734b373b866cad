//! Reading a query that is a FEN, or the moves that lead to a position.

use elbowroom_games::position_source;
use shakmaty::Position;

use crate::find::clause::{Clause, Term};
use crate::find::query::Query;

/// The query for the position that `text` describes, unless it is a query in words.
pub(super) fn read(text: &str) -> Result<Option<Query>, String> {
    let text = text.trim();
    let is_certain = text.starts_with("1.") || text.matches('/').count() >= 7;
    let words = text.split_whitespace().count();
    let end = match position_source::game(text) {
        // "Nf3" by itself is a knight on f3.
        Ok(game) if is_certain || words > 1 && game.moves.len() == words => game.end(),
        Err(cause) if is_certain => return Err(cause.to_string()),
        _ => return Ok(None),
    };
    let subject = vec![Clause::of(Term::Position(end.board().clone(), end.turn()))];
    Ok(Some(Query { subject, ..Query::default() }))
}
