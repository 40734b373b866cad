//! The score and each piece's worth, in whole centipawns that add up as printed.

use elbowroom_features::explanation::{Finish, Standing, meaning};
use elbowroom_features::{Category, FeatureSet, Model, PieceWorth};
use shakmaty::{ByColor, Color, Piece, Square};

use super::columns::{self, signed};
use super::rounding::apportion;
use super::side_name;

/// One piece's line.
pub(super) struct Entry {
    pub(super) square: Square,
    pub(super) piece: Piece,
    pub(super) parts: [i64; 6],
}

impl Entry {
    pub(super) fn worth(&self) -> i64 {
        self.parts.iter().sum()
    }
}

/// The score, White's total, Black's total and the tempo, rounded so that the last three give the
/// first.
pub(super) fn rounded_totals(white: f64, black: f64, tempo: f64) -> [i64; 4] {
    let score = (white - black + tempo).round() as i64;
    let parts = apportion(score, &[white, -black, tempo]);
    [score, parts[0], -parts[1], parts[2]]
}

pub(super) struct Ledger {
    score: i64,
    tempo: i64,
    totals: ByColor<i64>,
    ratio: f64,
    finish: Option<Finish>,
    /// White's pieces and then Black's, each from the king down.
    pub(super) entries: Vec<Entry>,
    /// Whether the model pays for reached squares. The others give a piece a fixed value.
    pub(super) by_reach: bool,
}

impl Ledger {
    pub(super) fn new(model: &Model, standing: &Standing) -> Self {
        let exact = ByColor::new_with(|side| standing.total(side));
        let [score, white, black, tempo] = rounded_totals(exact.white, exact.black, standing.tempo);
        let totals = ByColor { white, black };
        let mut entries = Vec::new();
        for side in Color::ALL {
            let mut pieces: Vec<&PieceWorth> =
                standing.pieces.iter().filter(|worth| worth.piece.color == side).collect();
            pieces.sort_by_key(|worth| (std::cmp::Reverse(worth.piece.role), worth.square.file()));
            let worths: Vec<f64> = pieces.iter().map(|worth| worth.parts.iter().sum()).collect();
            for (exact, worth) in pieces.into_iter().zip(apportion(totals[side], &worths)) {
                let parts = apportion(worth, &exact.parts);
                let parts = std::array::from_fn(|category| parts[category]);
                entries.push(Entry { square: exact.square, piece: exact.piece, parts });
            }
        }
        let by_reach = !matches!(model.features(), FeatureSet::Material | FeatureSet::Shannon);
        let (ratio, finish) = (standing.ratio(), standing.finish);
        Self { score, tempo, totals, ratio, finish, entries, by_reach }
    }

    pub(super) fn summary(&self, turn: Color, model_name: &str) -> Vec<String> {
        let state = match self.finish {
            Some(Finish::Checkmate { winner }) => {
                format!(
                    "Checkmate: {} has won. The score only counts the board.",
                    side_name(winner)
                )
            }
            Some(Finish::Stalemate) => "Stalemate: a draw. The score only counts the board.".into(),
            None => format!("{} to move.", side_name(turn)),
        };
        let row =
            |name: &str, figure: String, remark: &str| vec![name.into(), figure, remark.into()];
        let leader = match self.score.signum() {
            1 => "for White",
            -1 => "for Black",
            _ => "level",
        };
        let mut lines = vec![state, format!("Model: {model_name}. Figures are centipawns.")];
        lines.push(String::new());
        lines.extend(columns::lines(&[
            row("White's pieces", signed(self.totals.white), ""),
            row("Black's pieces", signed(-self.totals.black), ""),
            row("Having the move", signed(self.tempo), ""),
            row("Score", signed(self.score), leader),
            row("Ratio", format!("{:.3}", self.ratio), "White's share: 0.5 is level, 1 is mate"),
        ]));
        lines
    }

    /// The categories that get a column. A model with fixed values uses only some.
    pub(super) fn categories(&self) -> Vec<Category> {
        let used = |category: &Category| {
            self.by_reach || self.entries.iter().any(|entry| entry.parts[*category as usize] != 0)
        };
        Category::ALL.into_iter().filter(used).collect()
    }

    pub(super) fn table(&self) -> Vec<String> {
        let categories = self.categories();
        let row = |name: String, parts: [i64; 6]| {
            let mut row = vec![name, parts.iter().sum::<i64>().to_string()];
            row.extend(categories.iter().map(|&category| match parts[category as usize] {
                0 => ".".to_owned(),
                part => part.to_string(),
            }));
            row.push(String::new());
            row
        };
        let mut rows = Vec::new();
        for side in Color::ALL {
            let mut heading = vec![side_name(side).to_owned(), "worth".to_owned()];
            heading.extend(categories.iter().map(|category| category.name().to_owned()));
            rows.push(heading);
            let mut sums = [0; 6];
            for entry in self.entries.iter().filter(|entry| entry.piece.color == side) {
                rows.push(row(format!("{} {}", role_name(entry.piece), entry.square), entry.parts));
                sums = std::array::from_fn(|category| sums[category] + entry.parts[category]);
            }
            rows.extend([row("total".to_owned(), sums), Vec::new()]);
        }
        let mut lines = columns::lines(&rows);
        if self.by_reach {
            lines.push("A piece is worth what it earns from these squares:".to_owned());
            let key =
                |category: Category| format!("  {:<10} {}", category.name(), meaning(category));
            lines.extend(Category::ALL.map(key));
        } else {
            lines.push("This model has fixed piece values. They stand under `own`.".to_owned());
        }
        lines
    }
}

pub(super) fn role_name(piece: Piece) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][piece.role as usize - 1]
}
