//! The course of a fit: its loss curve and its choice of ridge.

use minijinja::{Value, context};

use super::ReportError;
use super::chart::Chart;
use crate::assessment::{Loss, Training};
use crate::diagram::Hue;

pub(super) fn section(training: &Training) -> Result<Value, ReportError> {
    let (error, scale) = match training.loss {
        Loss::Linear => ("Error (centipawns)", 1.0),
        Loss::Logistic => ("Error (% win probability)", 100.0),
    };
    let curve = (0..).zip(&training.loss_curve).map(|(x, loss)| (f64::from(x), scale * loss));
    let curve = Chart::new("Iteration", error).line("", Hue::Blue, curve.collect());

    // The strengths span powers of ten and may include 0, so each gets a place of its own.
    let trials = || (0..).map(f64::from).zip(&training.ridge_path);
    let every = training.ridge_path.len().div_ceil(7).max(1);
    let name =
        |(x, ridge): (usize, f64)| if x % every == 0 { strength(ridge) } else { String::new() };
    let names: Vec<_> = trials().map(|(_, trial)| trial.ridge).enumerate().map(name).collect();
    let chosen = trials().filter(|(_, trial)| trial.ridge.total_cmp(&training.ridge).is_eq());
    let ridge = Chart::new("Ridge strength", error)
        .categories(&names.iter().map(String::as_str).collect::<Vec<_>>())
        .line("Tried", Hue::Blue, trials().map(|(x, t)| (x, scale * t.validation_error)).collect())
        .dots(
            "Chosen",
            Hue::Orange,
            chosen.map(|(x, t)| (x, scale * t.validation_error)).collect(),
        );

    Ok(context! {
        run => training,
        strength => strength(training.ridge),
        curve => curve.to_html()?,
        ridge => (names.len() > 1).then(|| ridge.to_html()).transpose()?,
    })
}

/// Two significant digits, without an exponent where that is as short.
fn strength(ridge: f64) -> String {
    let scientific = format!("{ridge:.1e}").replace(".0e", "e");
    let plain = scientific.parse().unwrap_or(ridge).to_string();
    if plain.len() <= 5 { plain } else { scientific }
}
