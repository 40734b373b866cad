//! The course of a fit: its loss curve and its choice of ridge.

use elbowroom_pages::chart::Chart;
use elbowroom_pages::diagram::Hue;
use minijinja::{Value, context};

use super::ReportError;
use crate::assessment::{Loss, RidgeTrial, Training};

pub(super) fn section(training: &Training) -> Result<Value, ReportError> {
    let (error, scale) = match training.loss {
        Loss::Linear => ("Error (centipawns)", 1.0),
        Loss::Logistic => ("Error (% win probability)", 100.0),
    };
    let curve = (0..).zip(&training.loss_curve).map(|(x, loss)| (f64::from(x), scale * loss));
    let curve = Chart::new("Iteration", error).line("", Hue::Blue, curve.collect());

    let path = &training.ridge_path;
    let ridge = (path.len() > 1).then(|| ridge_chart(path, training.ridge, error, scale).to_html());

    Ok(context! {
        run => training,
        strength => strength(training.ridge),
        curve => curve.to_html()?,
        ridge => ridge.transpose()?,
    })
}

/// The strengths span powers of ten and may include 0, so each gets a place of its own.
fn ridge_chart(path: &[RidgeTrial], chosen: f64, error: &str, scale: f64) -> Chart {
    let every = path.len().div_ceil(7);
    let name = |(place, trial): (usize, &RidgeTrial)| {
        if place % every == 0 { strength(trial.ridge) } else { String::new() }
    };
    let names: Vec<_> = path.iter().enumerate().map(name).collect();
    let errors = || path.iter().map(|trial| scale * trial.validation_error);
    let points: Vec<_> = (0..).map(f64::from).zip(errors()).collect();
    let (least, most) = (errors().fold(f64::MAX, f64::min), errors().fold(0.0, f64::max));
    let x = place(path, chosen);
    Chart::new("Ridge strength", error)
        .categories(&names.iter().map(String::as_str).collect::<Vec<_>>())
        .line("", Hue::Blue, points.clone())
        .dots("Tried", Hue::Blue, points)
        .dashed("Chosen", Hue::Orange, vec![(x, least), (x, most)])
}

/// Where `ridge` lies among the trials, which it need not be one of.
fn place(path: &[RidgeTrial], ridge: f64) -> f64 {
    let share_passed = |pair: &[RidgeTrial]| {
        let (low, high) = (pair[0].ridge, pair[1].ridge);
        let share = if low > 0.0 { (ridge / low).log(high / low) } else { ridge / high };
        share.clamp(0.0, 1.0)
    };
    path.windows(2).map(share_passed).sum()
}

/// Two significant digits, without an exponent where that is as short.
fn strength(ridge: f64) -> String {
    let scientific = format!("{ridge:.1e}").replace(".0e", "e");
    let plain = scientific.parse().unwrap_or(ridge).to_string();
    if plain.len() <= 5 { plain } else { scientific }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chosen_ridge_lies_between_its_neighbours_by_ratio() {
        let path = [0.0, 1.0, 100.0].map(|ridge| RidgeTrial { ridge, validation_error: 0.1 });
        for (ridge, expected) in [(0.0, 0.0), (1.0, 1.0), (10.0, 1.5), (100.0, 2.0)] {
            assert!((place(&path, ridge) - expected).abs() < 1e-9, "{ridge}");
        }
    }
}
