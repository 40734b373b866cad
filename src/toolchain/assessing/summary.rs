//! The results of `fit` and `score`, as text and as JSON.

use std::io;

use elbowroom_features::{Category, Model};
use elbowroom_fit::assessment::{
    Ablation, Assessment, Constraints, Metrics, Names, PHASE_NAMES, Rows, Target, Training, Worth,
    piece_ranges,
};
use elbowroom_fit::dataset::Dataset;
use elbowroom_fit::report::{PieceValue, piece_values};
use serde_json::{Value, json};

use crate::inputs::counted;
use crate::terminal::{note, out, table};

/// The positions from which the piece values are worked out.
const PIECE_SAMPLE: usize = 1000;
/// The most names in a list on the terminal.
const NAMES_SHOWN: usize = 4;

/// A table's row, from cells of any types.
macro_rules! row {
    ($($cell:expr),*) => { vec![$($cell.to_string()),*] };
}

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
    let constraints = assessment.constraints();
    let worths = |worths: &[Worth], level: fn(&Names) -> &Vec<String>| -> Value {
        let with_status = |worth: &Worth| {
            let mut value = json!(worth);
            value["status"] = constraints.status(level, &worth.name).into();
            value
        };
        worths.iter().map(with_status).collect()
    };
    json!({
        "features": model.features().name(),
        "centipawns_per_unit": model.centipawns_per_unit(),
        "rows": assessment.rows,
        "target": assessment.target,
        "metrics": metrics.collect::<Value>(),
        "categories": worths(&assessment.categories, |names| &names.categories),
        "piece_values": pieces(model, assessment),
        "piece_ranges": piece_ranges(model, assessment.sample.iter().map(|row| &row.position)),
        "held": constraints.held.weights,
        "at_bound": constraints.at_bound.weights,
        "means_at_bound": constraints.means_at_bound,
        "filter": assessment.filter,
        "warnings": assessment.warnings,
        "provenance": assessment.provenance,
        "training": assessment.training,
        "groups": worths(&assessment.groups, |names| &names.groups),
        "weights": worths(&assessment.weights, |names| &names.weights),
    })
}

fn pieces(model: &Model, assessment: &Assessment) -> Vec<PieceValue> {
    let stride = assessment.sample.len().div_ceil(PIECE_SAMPLE).max(1);
    piece_values(model, assessment.sample.iter().step_by(stride).map(|row| &row.position))
}

/// Prints the weights of a fit, and the error of a fit or a score.
pub(crate) fn print(model: &Model, assessment: &Assessment) -> io::Result<()> {
    if let Some(training) = &assessment.training {
        print_course(model, training, &assessment.constraints())?;
        print_weights(model, assessment)?;
    }
    print_errors(assessment)?;
    let ablations = assessment.training.iter().flat_map(|training| &training.ablation);
    let mut rows = vec![row!["without", "R² win prob", "R² lost"]];
    for Ablation { category, metrics, r2_lost } in ablations {
        rows.push(row![category, figure(metrics.r2_probability, 4), format!("{r2_lost:.4}")]);
    }
    if rows.len() > 1 { out!("\n{}", table(&[0], rows)) } else { Ok(()) }
}

fn print_course(model: &Model, training: &Training, constraints: &Constraints) -> io::Result<()> {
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
    let mut lists = vec![
        ("Held, not fitted", &constraints.held.weights),
        ("At the bound of zero", &constraints.at_bound.weights),
        ("At zero on average, with their corrections", &constraints.means_at_bound),
    ];
    if features.phases() > 1 {
        lists.extend([("Unseen terms", &training.unseen), ("Collinear", &training.collinear)]);
    }
    for (what, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
        let shown = names[..names.len().min(NAMES_SHOWN)].join(", ");
        match names.len().saturating_sub(NAMES_SHOWN) {
            0 => out!("{what}: {shown}.")?,
            more => out!("{what}: {shown} and {more} more, which --json lists.")?,
        }
    }
    Ok(())
}

fn print_weights(model: &Model, assessment: &Assessment) -> io::Result<()> {
    let of_squares = !assessment.categories.is_empty();
    let worths = if of_squares { &assessment.categories } else { &assessment.weights };
    let title = if assessment.groups.is_empty() { "weight" } else { "mean" };
    let mut rows = vec![row!["", title, "95% interval", "hand", "centipawns"]];
    let constraints = assessment.constraints();
    let level: fn(&Names) -> &Vec<String> =
        if of_squares { |names| &names.categories } else { |names| &names.weights };
    for Worth { name, value, centipawns, interval, .. } in worths {
        let interval = match interval {
            Some(interval) if interval.standard_error < 1e-3 && (value - 1.0).abs() < 1e-3 => {
                "the unit".to_owned()
            }
            Some(interval) => format!("{:.2} to {:.2}", interval.low, interval.high),
            None => constraints.status(level, name).unwrap_or("-").replace('_', " "),
        };
        let guess = Category::ALL.iter().find(|c| c.name() == name).map(|c| c.hand_weight());
        let (value, centipawns) = (format!("{value:.2}"), format!("{centipawns:.1}"));
        rows.push(row![name, value, interval, figure(guess, 2), centipawns]);
    }
    for row in rows.iter_mut().filter(|_| !of_squares) {
        row.remove(3);
    }
    out!("\n{}", table(&[0], rows))?;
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
    let line = |name: &str, metrics: &Metrics| {
        row![
            name,
            figure(metrics.r2_probability, 4),
            figure(metrics.r2_centipawns, 3),
            figure(metrics.mean_absolute_error, 1),
            metrics.sign_agreement.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
        ]
    };
    let mut rows = vec![row!["", "R² win prob", "R² cp", "mean error cp", "same sign"]];
    for comparison in &assessment.metrics {
        rows.push(line(&comparison.name, &comparison.overall));
        for (name, metrics) in PHASE_NAMES.into_iter().zip(&comparison.phases) {
            if metrics.positions > 0 {
                rows.push(line(&format!("  {name}"), metrics));
            }
        }
    }
    out!("{}", table(&[0], rows))
}

fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.decimals$}"))
}
