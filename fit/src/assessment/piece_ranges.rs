//! What each kind of piece is worth, from its worst-placed tenth to its best.

use elbowroom_features::Model;
use elbowroom_rules::fen;
use serde::ser::{Serialize, SerializeMap, Serializer};
use shakmaty::{ByRole, Chess, Role, Square};

/// The worth of one kind of piece: the sum of its squares, in centipawns.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct PieceRange {
    /// The kind, from `pawn` to `king`.
    pub piece: &'static str,
    /// How many pieces were measured.
    pub count: usize,
    /// The piece at the 10th percentile.
    pub p10: PlacedPiece,
    /// The mean.
    pub mean: f64,
    /// The piece at the 90th percentile.
    pub p90: PlacedPiece,
}

/// A piece in a real position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedPiece {
    /// Its worth.
    pub centipawns: f64,
    /// The position.
    pub position: Chess,
    /// Where it stands.
    pub square: Square,
}

impl Serialize for PlacedPiece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("centipawns", &self.centipawns)?;
        map.serialize_entry("fen", &fen(&self.position))?;
        map.serialize_entry("square", &self.square.to_string())?;
        map.end()
    }
}

/// Measures every piece in `positions`, and gives the kinds that occur from pawn to king.
pub fn piece_ranges<'a>(
    model: &Model,
    positions: impl IntoIterator<Item = &'a Chess>,
) -> Vec<PieceRange> {
    let mut pieces = ByRole::<Vec<(f64, &Chess, Square)>>::default();
    for position in positions {
        for worth in model.breakdown(position).pieces {
            pieces[worth.piece.role].push((worth.parts.iter().sum(), position, worth.square));
        }
    }
    let range = |role: Role| {
        let pieces = &mut pieces[role];
        pieces.sort_by(|a, b| a.0.total_cmp(&b.0));
        let count = pieces.len();
        let last = pieces.len().checked_sub(1)?;
        let percentile = |percent: usize| {
            let (centipawns, position, square) = pieces[(last * percent + 50) / 100];
            PlacedPiece { centipawns, position: position.clone(), square }
        };
        let mean = pieces.iter().map(|piece| piece.0).sum::<f64>() / count as f64;
        let piece = elbowroom_rules::role_name(role);
        Some(PieceRange { piece, count, p10: percentile(10), mean, p90: percentile(90) })
    };
    Role::ALL.into_iter().filter_map(range).collect()
}
