//! The course of a fit: its loss curve and its choice of L2 penalty.

use elbowroom_pages::PageError;
use elbowroom_pages::chart::Chart;
use elbowroom_pages::diagram::Hue;
use minijinja::{Value, context};

use crate::assessment::{Loss, RidgeTrial, Training};

pub(super) fn section(training: &Training) -> Result<Value, PageError> {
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
        strength => training.ridge.to_string(),
        curve => curve.to_html()?,
        ridge => ridge.transpose()?,
    })
}

fn ridge_chart(path: &[RidgeTrial], chosen: f64, error: &str, scale: f64) -> Chart {
    let errors = || path.iter().map(|trial| scale * trial.validation_error);
    let points: Vec<_> = path.iter().map(|trial| trial.ridge.log10()).zip(errors()).collect();
    let least = errors().fold(f64::MAX, f64::min);
    let most = errors().fold(0.0, f64::max);
    Chart::new("L2 penalty (log₁₀)", error)
        .line("", Hue::Blue, points.clone())
        .dots("Tried", Hue::Blue, points)
        .dashed("Chosen", Hue::Orange, vec![(chosen.log10(), least), (chosen.log10(), most)])
}
