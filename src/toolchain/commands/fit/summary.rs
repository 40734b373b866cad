//! The results of `fit` and `score`, as text and as JSON.

use std::io;

use elbowroom_features::{Category, Model};
use elbowroom_fit::assessment::{Assessment, Metrics, PHASE_NAMES, Rows, Target, Training, Worth};
use elbowroom_fit::dataset::Dataset;
use elbowroom_fit::report::{PieceValue, piece_values};
use serde_json::{Value, json};

use crate::inputs::counted;
use crate::terminal::{note, out};

/// The positions from which the piece values are worked out.
const PIECE_SAMPLE: usize = 1000;
/// The most names in a list on the terminal.
const NAMES_SHOWN: usize = 4;

/// Prints the warnings that the summary of the input has not already given.
pub(crate) fn warn(assessment: &Assessment, dataset: &Dataset) {
    for warning in assessment.warnings.iter().filter(|w| !dataset.summary().warnings.contains(w)) {
        note!("warning: {warning}");
    }
}

pub(crate) fn json(model: &Model, assessment: &Assessment) -> Value {
    let metrics = assessment.metrics.iter().map(|comparison| {
        let mut metrics = json!(comparison.overall);
        for (name, phase) in PHASE_NAMES.into_iter().zip(comparison.phases) {
            metrics[name] = json!(phase);
        }
        (comparison.name.clone(), metrics)
    });
    json!({
        "features": model.features().name(),
        "centipawns_per_unit": model.centipawns_per_unit(),
        "rows": assessment.rows,
        "target": assessment.target,
        "metrics": metrics.collect::<Value>(),
        "categories": assessment.categories,
        "piece_values": pieces(model, assessment),
        "filter": assessment.filter,
        "warnings": assessment.warnings,
        "provenance": assessment.provenance,
        "training": assessment.training,
        "groups": assessment.groups,
        "weights": assessment.weights,
    })
}

fn pieces(model: &Model, assessment: &Assessment) -> Vec<PieceValue> {
    let stride = assessment.sample.len().div_ceil(PIECE_SAMPLE).max(1);
    piece_values(model, assessment.sample.iter().step_by(stride).map(|row| &row.position))
}

/// Prints the weights of a fit, and the error of a fit or a score.
pub(crate) fn print(model: &Model, assessment: &Assessment) -> io::Result<()> {
    if let Some(training) = &assessment.training {
        print_course(model, training)?;
        print_weights(model, assessment)?;
    }
    print_errors(assessment)?;
    match &assessment.training {
        Some(training) if !training.ablation.is_empty() => {
            out!("\n{:<14}{:>12}{:>10}", "without", "R² win prob", "R² lost")?;
            for ablation in &training.ablation {
                let r2 = figure(ablation.metrics.r2_probability, 4);
                out!("{:<14}{r2:>12}{:>10.4}", ablation.category, ablation.r2_lost)?;
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn print_course(model: &Model, training: &Training) -> io::Result<()> {
    let (features, loss) = (model.features(), training.loss.name());
    let positions = counted(training.positions.training, "position");
    let games = counted(training.games.training, "game");
    out!("Fitted `{features}` to {positions} from {games}, with the {loss} loss.")?;
    if training.ridge > 0.0 {
        let how = match training.games.validation {
            0 => String::new(),
            games => format!(", chosen on {}", counted(games, "validation game")),
        };
        out!("Ridge {}{how}; {} iterations.", training.ridge, training.iterations)?;
    }
    if features.phases() > 1 {
        for (what, names) in
            [("Unseen terms", &training.unseen), ("Collinear", &training.collinear)]
        {
            let shown = names[..names.len().min(NAMES_SHOWN)].join(", ");
            match names.len().saturating_sub(NAMES_SHOWN) {
                _ if names.is_empty() => {}
                0 => out!("{what}: {shown}.")?,
                more => out!("{what}: {shown} and {more} more, which --json lists.")?,
            }
        }
    }
    Ok(())
}

fn print_weights(model: &Model, assessment: &Assessment) -> io::Result<()> {
    let of_squares = !assessment.categories.is_empty();
    let worths = if of_squares { &assessment.categories } else { &assessment.weights };
    let title = if assessment.groups.is_empty() { "weight" } else { "mean" };
    let hand = if of_squares { "    hand" } else { "" };
    out!("\n{:<14}{title:>8}{:>20}{hand}{:>12}", "", "95% interval", "centipawns")?;
    for Worth { name, value, centipawns, interval, .. } in worths {
        let interval = match interval {
            Some(interval) if interval.standard_error < 1e-3 && (value - 1.0).abs() < 1e-3 => {
                "the unit".to_owned()
            }
            Some(interval) => format!("{:.2} to {:.2}", interval.low, interval.high),
            None => "-".to_owned(),
        };
        let guess = Category::ALL.iter().find(|c| c.name() == name).map(|c| c.hand_weight());
        let hand = if of_squares { format!("{:>8}", figure(guess, 2)) } else { String::new() };
        out!("{name:<14}{value:>8.2}{interval:>20}{hand}{centipawns:>12.1}")?;
    }
    if of_squares {
        let value = |p: &PieceValue| format!("{} {:.0}", p.piece, p.removal.mean);
        let values: Vec<_> = pieces(model, assessment).iter().map(value).collect();
        if !values.is_empty() {
            out!("\nCentipawns lost with a piece, on average: {}.", values.join(", "))?;
        }
    }
    Ok(())
}

fn print_errors(assessment: &Assessment) -> io::Result<()> {
    let rows = match assessment.rows {
        Rows::HeldOut => "held-out",
        Rows::Training => "training",
        Rows::All => "usable",
    };
    let target = match assessment.target {
        Target::Score => "the scores",
        Target::Result => "the results",
        Target::Blend(_) => "the blend of score and result",
    };
    let gap = if assessment.training.is_some() { "\n" } else { "" };
    let positions = counted(assessment.metrics[0].overall.positions, &format!("{rows} position"));
    out!("{gap}Error against {target}, on {positions}:")?;
    out!(
        "{:<14}{:>12}{:>8}{:>15}{:>11}",
        "",
        "R² win prob",
        "R² cp",
        "mean error cp",
        "same sign"
    )?;
    let line = |name: &str, metrics: &Metrics| {
        out!(
            "{name:<14}{:>12}{:>8}{:>15}{:>11}",
            figure(metrics.r2_probability, 4),
            figure(metrics.r2_centipawns, 3),
            figure(metrics.mean_absolute_error, 1),
            metrics.sign_agreement.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share)),
        )
    };
    for comparison in &assessment.metrics {
        line(&comparison.name, &comparison.overall)?;
        for (name, metrics) in PHASE_NAMES.into_iter().zip(&comparison.phases) {
            if metrics.positions > 0 {
                line(&format!("  {name}"), metrics)?;
            }
        }
    }
    Ok(())
}

fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.decimals$}"))
}
