//! The piece values that emerge from a model which was given none.
//!
//! They are taken over every piece in a sample of up to 5,000 of the positions that the error was
//! measured on. Kings are not measured, nor is a piece whose removal would let the side to move
//! capture the king.

use elbowroom_features::Model;
use serde::Serialize;
use shakmaty::{ByRole, Chess, Role};
use statrs::statistics::{Data, OrderStatistics, Statistics};

/// The textbook's values, for comparison only.
const TRADITIONAL: [(Role, &str, f64); 5] = [
    (Role::Pawn, "pawn", 1.0),
    (Role::Knight, "knight", 3.0),
    (Role::Bishop, "bishop", 3.0),
    (Role::Rook, "rook", 5.0),
    (Role::Queen, "queen", 9.0),
];

/// What one kind of piece turns out to be worth.
#[derive(Clone, Debug, Serialize)]
pub struct PieceValue {
    /// The kind: `pawn`, `knight`, `bishop`, `rook` or `queen`.
    pub piece: &'static str,
    /// The textbook's value in pawns.
    pub traditional: f64,
    /// How many pieces were measured.
    pub count: usize,
    /// What the piece earns from the squares that it reaches.
    pub earned: Spread,
    /// What its side's score loses when the piece is taken off the board. That also counts what
    /// the piece blocks, and what other pieces earn by defending or attacking it.
    pub removal: Spread,
}

/// How a worth varies between positions, in centipawns.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The standard deviation.
    pub deviation: f64,
    /// The 5th percentile.
    pub low: f64,
    /// The 95th percentile.
    pub high: f64,
    /// The mean as a multiple of a pawn's, if a pawn's is above zero.
    pub pawns: Option<f64>,
}

impl Spread {
    fn of(worths: &[f64], pawn_worths: &[f64]) -> Self {
        let mean = worths.mean();
        let pawn = pawn_worths.mean();
        let mut ordered = Data::new(worths.to_vec());
        Self {
            mean,
            deviation: worths.population_std_dev(),
            low: ordered.percentile(5),
            high: ordered.percentile(95),
            pawns: (pawn > 0.0).then(|| mean / pawn),
        }
    }
}

/// Measures every piece in `positions`, and gives the kinds that occur from pawn to queen.
///
/// A piece is passed over if taking it off would let the side to move capture the king.
pub fn piece_values<'a>(
    model: &Model,
    positions: impl IntoIterator<Item = &'a Chess>,
) -> Vec<PieceValue> {
    let mut earned = ByRole::<Vec<f64>>::default();
    let mut removal = ByRole::<Vec<f64>>::default();
    for position in positions {
        for worth in model.breakdown(position).pieces {
            if let Some(loss) = model.loss_without(position, worth.square) {
                earned[worth.piece.role].push(worth.parts.iter().sum());
                removal[worth.piece.role].push(loss);
            }
        }
    }
    let occurring = TRADITIONAL.into_iter().filter(|&(role, ..)| !earned[role].is_empty());
    occurring
        .map(|(role, piece, traditional)| PieceValue {
            piece,
            traditional,
            count: earned[role].len(),
            earned: Spread::of(&earned[role], &earned.pawn),
            removal: Spread::of(&removal[role], &removal.pawn),
        })
        .collect()
}
