//! The squares that the context sits on.

use elbowroom::explain::Focus;
use elbowroom_features::explanation::{Ledger, apportion};
use elbowroom_features::{Category, ContextSquare, Model};
use elbowroom_rules::{role_name, side_name};
use shakmaty::{Chess, Position};

use crate::terminal::{signed, table};

const SHOWN: usize = 8;

/// The squares that move it most: of the pieces in `focus`, or of all.
pub(super) fn lines(
    model: &Model,
    position: &Chess,
    ledger: &Ledger,
    focus: Option<Focus>,
) -> Vec<String> {
    let Some(context) = ledger.context else { return Vec::new() };
    let (squares, tempo) = model.context_squares(position);
    let is_in_focus = |shift: &ContextSquare| {
        focus.is_none_or(|focus| focus.pieces(ledger).any(|line| line.square == shift.piece))
    };
    // A piece's own square is no square that it reaches, so those are summed in one row.
    let (own, reached): (Vec<_>, Vec<_>) =
        squares.into_iter().partition(|shift| shift.category == Category::Own);
    let sum = |squares: &[ContextSquare]| squares.iter().map(|shift| shift.centipawns).sum::<f64>();
    let shown: Vec<_> = reached.iter().copied().filter(is_in_focus).take(SHOWN).collect();

    let mut entries: Vec<([String; 3], f64)> = Vec::new();
    for shift in &shown {
        let Some(man) = position.board().piece_at(shift.piece) else { continue };
        let piece = format!("{}'s {} {}", side_name(man.color), role_name(man.role), shift.piece);
        let category = ledger.wording.name(shift.category).to_owned();
        entries.push(([piece, shift.square.to_string(), category], shift.centipawns));
    }
    let rest = format!("{} other squares", reached.len() - shown.len());
    for (name, centipawns) in [
        (rest.as_str(), sum(&reached) - sum(&shown)),
        ("the squares stood on", sum(&own)),
        ("having the move", tempo),
    ] {
        entries.push(([name.to_owned(), String::new(), String::new()], centipawns));
    }
    let exact: Vec<f64> = entries.iter().map(|&(_, centipawns)| centipawns).collect();
    let rows = entries.into_iter().zip(apportion(context, &exact));
    let rows = rows
        .map(|(([piece, square, category], _), whole)| [piece, square, category, signed(whole)]);
    let title =
        format!("The squares that move the context of {} most, from White's side", signed(context));
    vec![title, String::new(), table(&[0, 1, 2], rows)]
}
