//! How well a model predicts its labels, and where it fails.

use elbowroom_pages::PageError;
use elbowroom_pages::chart::Chart;
use elbowroom_pages::diagram::{Diagram, Hue};
use elbowroom_rules::fen;
use minijinja::{Value, context};
use shakmaty::Position;

use crate::assessment::{Assessment, PHASE_NAMES, Prediction, Target};
use crate::solver::response::Response;

/// Results are only 0, ½ and 1, so they are averaged over this many bands of the prediction.
const BANDS: usize = 10;

pub(super) fn section(assessment: &Assessment, labeller: &str) -> Result<Value, PageError> {
    let mut phases = Chart::new("", "R² on win probability").categories(&PHASE_NAMES);
    let hues = [Hue::Blue, Hue::Orange, Hue::Grey];
    for ((place, comparison), hue) in (-1..).zip(&assessment.metrics).zip(hues) {
        let points = (0..).zip(&comparison.phases).filter_map(|(x, metrics)| {
            Some((f64::from(x) + 0.1 * f64::from(place), metrics.r2_probability?))
        });
        phases = phases.dots(&comparison.name, hue, points.collect());
    }
    let by_score = assessment.target != Target::Result
        && assessment.sample.iter().any(|row| row.centipawns.is_some());
    let agreement =
        if by_score { scatter(&assessment.sample, labeller) } else { bands(assessment) };
    Ok(context! {
        comparisons => assessment.metrics,
        phase_names => PHASE_NAMES,
        by_score,
        has_phases => assessment.metrics[0].phases.iter().any(|phase| phase.positions > 0),
        sampled => assessment.sample.len(),
        agreement => agreement.to_html()?,
        phases => phases.including_y(0.0).to_html()?,
    })
}

fn scatter(sample: &[Prediction], labeller: &str) -> Chart {
    let points: Vec<_> =
        sample.iter().filter_map(|row| Some((row.centipawns?, row.predicted))).collect();
    let reach = points.iter().map(|(label, _)| label.abs()).fold(0.0, f64::max);
    Chart::new(&format!("Score by {labeller} (centipawns)"), "Score by the model")
        .dots("One position", Hue::Blue, points)
        .dashed("Perfect agreement", Hue::Orange, vec![(-reach, -reach), (reach, reach)])
}

fn bands(assessment: &Assessment) -> Chart {
    let usual = Response::usual();
    let scale = assessment.provenance.get("settings").and_then(|set| set["scale"].as_f64());
    let response = Response { scale: scale.unwrap_or(usual.scale), ..usual };
    let mut sums = [(0.0, 0.0, 0.0); BANDS];
    for row in &assessment.sample {
        let predicted = response.probability(row.predicted);
        let band = &mut sums[((predicted * BANDS as f64) as usize).min(BANDS - 1)];
        *band = (band.0 + predicted, band.1 + row.target, band.2 + 1.0);
    }
    // An empty band has no mean, and the chart leaves it out.
    let means = sums.map(|(predicted, actual, count)| (predicted / count, actual / count));
    Chart::new("The result that the model expects for White", "White's mean result")
        .dashed("Perfect agreement", Hue::Orange, vec![(0.0, 0.0), (1.0, 1.0)])
        .dots("A band of positions", Hue::Blue, means.to_vec())
}

pub(super) fn misses(assessment: &Assessment) -> Vec<Value> {
    let miss = |row: &Prediction| {
        let turn = row.position.turn().fold_wb("White to move", "Black to move");
        context! {
            board => Diagram::new(row.position.board()).title(turn).to_svg(),
            fen => fen(&row.position),
            label => row.centipawns,
            target => row.target,
            predicted => row.predicted,
        }
    };
    assessment.worst.iter().map(miss).collect()
}
