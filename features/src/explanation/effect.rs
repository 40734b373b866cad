//! What one move gains and gives up: the moved piece's squares, and each piece's change in worth.

use std::collections::BTreeMap;

use elbowroom_rules::{after, landing};
use shakmaty::{Chess, Move, Piece, Position, Square};

use crate::breakdown::PieceWorth;
use crate::category::Category;
use crate::model::Model;

/// The static effect of a move. All figures are centipawns, for the piece's own side.
#[derive(Clone, Debug)]
pub struct MoveEffect {
    /// The squares that the moved piece now reaches at once, and did not before, with their worth.
    pub gained: Vec<(Square, f64)>,
    /// Those that it no longer reaches.
    pub lost: Vec<(Square, f64)>,
    /// The pieces whose worth changes by a centipawn or more, the largest change first.
    pub changes: Vec<WorthChange>,
}

/// One piece's change in worth.
#[derive(Clone, Copy, Debug)]
pub struct WorthChange {
    /// The piece after the move.
    pub piece: Piece,
    /// Where it then stands, or where it was taken.
    pub square: Square,
    /// Its worth after the move, less its worth before.
    pub change: f64,
    /// Whether the move takes it.
    pub captured: bool,
}

impl MoveEffect {
    /// Measures a legal move.
    pub fn of(model: &Model, start: &Chess, mv: Move) -> Self {
        let end = after(start, mv);
        let old = direct_squares(model, start, mv.from());
        let new = direct_squares(model, &end, Some(landing(start, mv)));
        Self {
            gained: difference(&new, &old),
            lost: difference(&old, &new),
            changes: changes(model, start, mv, &end),
        }
    }
}

/// The squares that a piece reaches at once, each with all that it earns.
fn direct_squares(model: &Model, position: &Chess, piece: Option<Square>) -> BTreeMap<Square, f64> {
    let mut worths = BTreeMap::new();
    for earned in model.squares(position) {
        if Some(earned.piece) == piece && earned.category != Category::Xray {
            *worths.entry(earned.square).or_default() += earned.worth;
        }
    }
    worths
}

fn difference(these: &BTreeMap<Square, f64>, others: &BTreeMap<Square, f64>) -> Vec<(Square, f64)> {
    let pairs = these.iter().map(|(&square, &worth)| (square, worth));
    pairs.filter(|(square, _)| !others.contains_key(square)).collect()
}

fn changes(model: &Model, start: &Chess, mv: Move, end: &Chess) -> Vec<WorthChange> {
    let worth = |piece: &PieceWorth| piece.parts.iter().sum::<f64>();
    let destination = |from: Square| match mv.castling_side() {
        _ if Some(from) == mv.from() => landing(start, mv),
        Some(side) if from == mv.to() => side.rook_to(start.turn()),
        _ => from,
    };
    let pieces_after = model.breakdown(end).pieces;
    let mut changes = Vec::new();
    for old in &model.breakdown(start).pieces {
        let now = pieces_after.iter().find(|now| {
            now.square == destination(old.square) && now.piece.color == old.piece.color
        });
        let change = now.map_or(0.0, worth) - worth(old);
        if change.abs() >= 1.0 {
            let &PieceWorth { piece, square, .. } = now.unwrap_or(old);
            changes.push(WorthChange { piece, square, change, captured: now.is_none() });
        }
    }
    changes.sort_by(|a, b| b.change.abs().total_cmp(&a.change.abs()));
    changes
}
