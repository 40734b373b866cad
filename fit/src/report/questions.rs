//! The answers to further questions: weights by group, ties, and the learning curve.

use elbowroom_pages::PageError;
use elbowroom_pages::chart::Chart;
use elbowroom_pages::diagram::Hue;
use minijinja::{Value, context};

use crate::regression::{Fit, GroupFit, LearningCurve, LearningPoint};

const HUES: [Hue; 8] =
    [Hue::Blue, Hue::Orange, Hue::Green, Hue::Red, Hue::Purple, Hue::Sky, Hue::Yellow, Hue::Grey];
/// The names of more weights than this would not fit under the chart.
const CHARTED: usize = 8;

pub(super) fn section(fit: &Fit) -> Result<Value, PageError> {
    let curve = fit.learning_curve.as_ref();
    Ok(context! {
        groups => (!fit.groups.is_empty()).then(|| groups(fit)).transpose()?,
        ties => fit.tie_test,
        curve,
        curve_chart => curve.map(|curve| curve_chart(curve).to_html()).transpose()?,
    })
}

fn groups(fit: &Fit) -> Result<Value, PageError> {
    let names: Vec<_> = fit.predictor.headline(&fit.assessment).iter().map(|w| &*w.name).collect();
    let constraints = fit.assessment.constraints();
    let is_held = |&place: &usize| constraints.headline_status(names[place]) == Some("held");
    let charted: Vec<_> = (0..names.len()).filter(|place| !is_held(place)).take(CHARTED).collect();
    // A group whose unit was not found has its weights in centipawns.
    let in_centipawns = |unit: f64| (unit - 1.0).abs() < f64::EPSILON;
    let whole = in_centipawns(fit.predictor.centipawns_per_unit());
    let comparable =
        |group: &&GroupFit| group.centipawns_per_unit.map(in_centipawns) == Some(whole);
    let shown: Vec<_> = fit.groups.iter().filter(comparable).collect();

    let mut chart = Chart::new("", if whole { "Centipawns" } else { "Worth, in the group's unit" })
        .categories(&charted.iter().map(|&place| names[place]).collect::<Vec<_>>())
        .including_y(0.0);
    for ((number, group), hue) in shown.iter().enumerate().zip(HUES.into_iter().cycle()) {
        let offset = 0.7 * ((number as f64 + 0.5) / shown.len() as f64 - 0.5);
        let bar = |(x, &place): (usize, &usize)| {
            let worth = &group.weights[place];
            worth.interval.map(|ends| (x as f64 + offset, ends.low, worth.value, ends.high))
        };
        chart =
            chart.intervals(&group.name, hue, charted.iter().enumerate().filter_map(bar).collect());
    }
    let row = |group: &GroupFit| {
        let statuses = group.weights.iter().map(|w| group.constraints.headline_status(&w.name));
        context! { statuses => statuses.collect::<Vec<_>>(), ..Value::from_serialize(group) }
    };
    let rows: Vec<_> = fit.groups.iter().map(row).collect();
    Ok(context! { names, rows, chart => chart.to_html()? })
}

fn curve_chart(curve: &LearningCurve) -> Chart {
    let games: Vec<_> = curve.points.iter().map(|point| point.games.to_string()).collect();
    let line = |r2: fn(&LearningPoint) -> Option<f64>| {
        (0..).zip(&curve.points).filter_map(|(x, point)| Some((f64::from(x), r2(point)?))).collect()
    };
    Chart::new("Training games", "R² on win probability")
        .categories(&games.iter().map(String::as_str).collect::<Vec<_>>())
        .dashed("On the training games", Hue::Orange, line(|point| point.training_r2))
        .line("Held out", Hue::Blue, line(|point| point.held_out_r2))
}
