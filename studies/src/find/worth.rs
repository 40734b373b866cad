//! A piece by what its squares are worth to a model.
//!
//! | Query | The limit |
//! |---|---|
//! | `bishop worth less than half a knight`, `knight worth more than a rook` | that share of the model's exchange value for the kind |
//! | `rook worth under 300 centipawns` | that number |
//! | `knight worth more than the enemy bishop` | each of the opponent's pieces of the kind, as it stands |
//!
//! The degree is ½ at the limit, and rises to 1 as the smaller of worth and limit falls to nothing.

use std::fmt;
use std::sync::LazyLock;

use elbowroom_features::{Evaluator, Model, PieceWorth};
use shakmaty::{Bitboard, ByRole, Chess, Color, Role, Square};

use super::kinds::Kind;

/// A model, and what each kind of piece typically is to it.
#[derive(Debug, PartialEq)]
pub(super) struct Valuer {
    model: Model,
    typical: ByRole<i32>,
}

/// For a query that was given no model.
pub(super) static HAND: LazyLock<Valuer> = LazyLock::new(|| Valuer::new(&Model::hand()));

impl Valuer {
    pub(super) fn new(model: &Model) -> Self {
        Self { model: model.clone(), typical: Evaluator::new(model).exchange_values() }
    }
}

/// "Worth less than half a knight".
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Worth {
    pub(super) less: bool,
    pub(super) times: f64,
    pub(super) unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Centipawn,
    /// The model's exchange value for the kind.
    Typical(Role),
    /// Every one of the opponent's pieces of the kind, as it stands.
    Enemy(Kind),
}

impl Worth {
    /// Those of the pieces on `squares` that pass, each with its worth and the limit.
    pub(super) fn find(
        &self,
        valuer: &Valuer,
        position: &Chess,
        side: Color,
        squares: Bitboard,
    ) -> Vec<(Square, f64, f64)> {
        let pieces = valuer.model.breakdown(position).pieces;
        let total = |piece: &PieceWorth| piece.parts.iter().sum::<f64>();
        let unit = match self.unit {
            Unit::Centipawn => Some(1.0),
            Unit::Typical(role) => Some(f64::from(*valuer.typical.get(role))),
            Unit::Enemy(kind) => (pieces.iter())
                .filter(|rival| rival.piece.color != side && kind.includes(rival.piece.role))
                .map(total)
                .reduce(if self.less { f64::min } else { f64::max }),
        };
        let Some(limit) = unit.map(|unit| self.times * unit) else { return Vec::new() };
        (pieces.iter().filter(|piece| squares.contains(piece.square)))
            .map(|piece| (piece.square, total(piece), limit))
            .filter(|&(_, worth, _)| if self.less { worth < limit } else { worth > limit })
            .collect()
    }
}

/// A half at the limit, and 1 when the smaller of the two is nothing beside the larger.
pub(super) fn degree(worth: f64, limit: f64) -> f64 {
    let smaller = worth.min(limit).max(0.0);
    let larger = worth.max(limit).max(1.0);
    1.0 - 0.5 * smaller / larger
}

impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = (self.times * 100.0).round() / 100.0;
        write!(f, "worth {} than {times}", if self.less { "less" } else { "more" })?;
        match self.unit {
            Unit::Centipawn => f.write_str(" centipawns"),
            Unit::Typical(role) => write!(f, " × a typical {}", Kind::One(role)),
            Unit::Enemy(kind) => write!(f, " × the enemy {kind}"),
        }
    }
}
