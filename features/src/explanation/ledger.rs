//! The score and each piece's worth, in whole centipawns that add up as printed.

use super::{Finish, StaticEval};
use crate::{Category, FeatureSet, Model, PieceWorth};
use shakmaty::{ByColor, Chess, Color, Piece, Square};

use super::rounding::{apportion, rounded_totals};
use super::squares::{Target, Wording, listed_squares};

/// One piece's line in a [`Ledger`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PieceLine {
    /// Where it stands.
    pub square: Square,
    /// Its side and kind.
    pub piece: Piece,
    /// What it earns for its own side, by category.
    pub parts: [i64; 6],
    /// The same by square, in the order of category and turns. Worth that sits on no square comes
    /// last, and only in a model that does not keep the rule.
    pub squares: Vec<(Option<Target>, i64)>,
}

impl PieceLine {
    /// All that it earns.
    pub fn worth(&self) -> i64 {
        self.parts.iter().sum()
    }
}

/// A [`StaticEval`] in whole centipawns. A figure is rounded the other way where a sum needs it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ledger {
    /// White's total, less Black's, plus the tempo and the context.
    pub score: i64,
    /// The worth of having the move, from White's side.
    pub tempo: i64,
    /// The context, from White's side, if the model has a hidden layer.
    pub context: Option<i64>,
    /// What each side's pieces earn.
    pub totals: ByColor<i64>,
    /// White's share of both totals.
    pub ratio: f64,
    /// How the game has ended, if it has.
    pub finish: Option<Finish>,
    /// White's pieces and then Black's, each from the king down.
    pub pieces: Vec<PieceLine>,
    /// Whether the model pays for reached squares. The others give a piece a fixed value.
    pub by_reach: bool,
    /// The words for the model's categories.
    pub wording: Wording,
}

impl Ledger {
    /// Measures `position` with `model`.
    pub fn new(model: &Model, position: &Chess) -> Self {
        let standing = StaticEval::of(model, position);
        let exact = ByColor::new_with(|side| standing.total(side));
        let [score, white, black, tempo, context] =
            rounded_totals(exact.white, exact.black, standing.tempo, model.context(position));
        let totals = ByColor { white, black };
        let squares = model.squares(position);
        let mut lines = Vec::new();
        for side in Color::ALL {
            let mut pieces: Vec<&PieceWorth> =
                standing.pieces.iter().filter(|worth| worth.piece.color == side).collect();
            pieces.sort_by_key(|worth| (std::cmp::Reverse(worth.piece.role), worth.square.file()));
            let worths: Vec<f64> = pieces.iter().map(|worth| worth.parts.iter().sum()).collect();
            for (exact, worth) in pieces.into_iter().zip(apportion(totals[side], &worths)) {
                let parts = apportion(worth, &exact.parts);
                let parts = std::array::from_fn(|category| parts[category]);
                let squares = rounded(&listed_squares(exact, &squares), worth);
                lines.push(PieceLine { square: exact.square, piece: exact.piece, parts, squares });
            }
        }
        let by_reach = !matches!(model.features(), FeatureSet::Material | FeatureSet::Shannon);
        let ratio = standing.ratio();
        let finish = standing.finish;
        Self {
            score,
            tempo,
            context: (model.gate_count() > 0).then_some(context),
            totals,
            ratio,
            finish,
            pieces: lines,
            by_reach,
            wording: Wording::of(model),
        }
    }
}

/// Rounds each category's sum, just as the piece's parts are rounded, and then its squares.
fn rounded(list: &[(Option<Target>, f64)], worth: i64) -> Vec<(Option<Target>, i64)> {
    let of = |category: Option<Category>| -> Vec<f64> {
        let entries = list.iter().filter(|(at, _)| at.map(|at| at.category) == category);
        entries.map(|&(_, worth)| worth).collect()
    };
    let groups = Category::ALL.map(Some).into_iter().chain([None]).map(of);
    let groups: Vec<Vec<f64>> = groups.filter(|group| !group.is_empty()).collect();
    let sums: Vec<f64> = groups.iter().map(|group| group.iter().sum()).collect();
    let totals = apportion(worth, &sums);
    let whole = groups.iter().zip(totals).flat_map(|(group, total)| apportion(total, group));
    list.iter().map(|&(at, _)| at).zip(whole).collect()
}
