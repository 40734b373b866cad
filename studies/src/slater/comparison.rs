//! The paper's figures beside the measured ones.

use serde::Serialize;

use super::statistics::Statistics;
use crate::estimate::{Mean, margin};

/// Slater's line.
pub(super) const SLOPE: f64 = 1.658;
pub(super) const INTERCEPT: f64 = 0.086;

/// One figure, as measured and as Slater prints it.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// What is measured.
    pub figure: &'static str,
    /// The measured value.
    pub value: Option<f64>,
    /// Its standard error.
    pub error: Option<f64>,
    /// Slater's value, at move 20.
    pub slater: f64,
    /// Whether his value is inside the 95% interval of the measured one.
    pub agrees: Option<bool>,
    /// The decimal places that he gives.
    #[serde(skip)]
    places: usize,
}

impl Comparison {
    /// The value with its error, Slater's value and the verdict, as a table shows them.
    pub fn cells(&self) -> [String; 3] {
        let places = self.places;
        let value = match (self.value, self.error) {
            (Some(value), Some(error)) => format!("{value:.places$} ± {error:.places$}"),
            (Some(value), None) => format!("{value:.places$}"),
            (None, _) => "-".to_owned(),
        };
        let verdict = self.agrees.map_or("", |agrees| if agrees { "agrees" } else { "differs" });
        [value, format!("{:.places$}", self.slater), verdict.to_owned()]
    }
}

impl Statistics {
    /// Every figure that the paper prints, beside the measured one.
    pub fn beside_slater(&self) -> Vec<Comparison> {
        let row = |figure, value: Option<f64>, error: Option<f64>, slater: f64, places| {
            let margin = margin(error);
            let agrees = value.filter(|_| margin > 0.0).map(|v| (v - slater).abs() <= margin);
            Comparison { figure, value, error, slater, agrees, places }
        };
        let whole = |figure, value, slater| row(figure, value, None, slater, 0);
        let mean = |figure, mean: Option<Mean>, slater| {
            row(figure, mean.map(|mean| mean.mean), mean.and_then(|mean| mean.error), slater, 2)
        };
        let measured = self.measured_games as f64;
        let uneven = (measured > 0.0).then(|| 1.0 - self.level_games as f64 / measured);
        let uneven_error = uneven.map(|share| (share * (1.0 - share) / measured).sqrt());
        let percent = |share: Option<f64>| share.map(|share| 100.0 * share);
        let space_error = (self.space_correlation.filter(|_| self.level_games > 3))
            .map(|r| (1.0 - r * r) / (self.level_games as f64 - 3.0).sqrt());
        let level = self.misclassified_level;
        let all = self.misclassified_all;
        vec![
            whole("Games with level material", Some(self.level_games as f64), 380.0),
            // He found a material lead in 98 games of 350.
            row("Games with a material lead, %", percent(uneven), percent(uneven_error), 28.0, 0),
            row("Slope of f(P) against M", self.slope, self.slope_error, SLOPE, 3),
            row("Intercept", self.intercept, self.intercept_error, INTERCEPT, 3),
            mean("f(P) with White a pawn up", self.white_pawn_up, 0.27),
            mean("f(P) with Black a pawn up", self.black_pawn_up, -0.21),
            whole("Misclassified by chance, level games", level.map(|m| m.chance), 89.0),
            whole("Misclassified by M, level games", level.map(|m| m.mobility), 63.0),
            whole("Misclassified by chance, all games", all.map(|m| m.chance), 89.0),
            whole("Misclassified by M, all games", all.map(|m| m.mobility), 63.0),
            whole("Misclassified by M and material, all", all.and_then(|m| m.with_material), 55.0),
            row("Correlation of space with mobility", self.space_correlation, space_error, 0.83, 2),
        ]
    }
}
