//! The results of `fit` and `score`, as text.

use std::io;

use elbowroom_features::Category;
use elbowroom_fit::Predictor;
use elbowroom_fit::assessment::{
    Ablation, Assessment, Comparison, Metrics, PHASE_NAMES, PieceValue, Rows, Target, Training,
};
use elbowroom_fit::dataset::Dataset;

use super::figures::{decimals, figure, interval, row};
use super::json::pieces;
use crate::inputs::counted;
use crate::terminal::{note, out, table};

/// The most names in a list on the terminal.
const NAMES_SHOWN: usize = 4;

/// Prints the warnings that the summary of the input has not already given.
pub(crate) fn warn(assessment: &Assessment, dataset: &Dataset) {
    for warning in assessment.warnings.iter().filter(|w| !dataset.summary().warnings.contains(w)) {
        note!("warning: {warning}");
    }
}

/// Prints the weights of a fit, and the error of a fit or a score.
pub(crate) fn print(model: &Predictor, assessment: &Assessment) -> io::Result<()> {
    if let Some(training) = &assessment.training {
        print_course(model, training, assessment)?;
        print_weights(model, assessment)?;
        out!("")?;
    }
    print_metrics(assessment.rows, assessment.target, &assessment.metrics)?;
    let ablations = assessment.training.iter().flat_map(|training| &training.ablation);
    let mut rows = vec![row!["without", "R² win prob", "R² lost"]];
    for Ablation { category, metrics, r2_lost } in ablations {
        rows.push(row![category, figure(metrics.r2_probability, 4), format!("{r2_lost:.4}")]);
    }
    if rows.len() > 1 { out!("\n{}", table(&[0], rows)) } else { Ok(()) }
}

fn print_course(model: &Predictor, training: &Training, assessment: &Assessment) -> io::Result<()> {
    let constraints = assessment.constraints();
    let settings = &assessment.provenance["settings"];
    let features = model.name();
    let loss = training.loss.name();
    let positions = counted(training.positions.training, "position");
    let games = counted(training.games.training, "game");
    out!("Fitted `{features}` to {positions} from {games}, with the {loss} loss.")?;
    if training.ridge > 0.0 {
        let how = match training.games.validation {
            0 => String::new(),
            games => format!(", chosen on {}", counted(games, "validation game")),
        };
        out!("L2 penalty {}{how}; {} iterations.", training.ridge, training.iterations)?;
    }
    if let Some(scale) = settings["scale"].as_f64() {
        let how = if settings["scale_fitted"] == true { ", fitted to the results" } else { "" };
        let texel = scale * 400.0 / std::f64::consts::LN_10;
        out!("Logistic constant {scale}{how}: a Texel tuner's K of {texel:.3}.")?;
    }
    let mut lists = vec![
        ("Held, not fitted", &constraints.held.weights),
        ("At the bound of zero", &constraints.at_bound.weights),
        ("At zero on average, with their corrections", &constraints.means_at_bound),
    ];
    if !assessment.groups.is_empty() {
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

fn print_weights(model: &Predictor, assessment: &Assessment) -> io::Result<()> {
    let of_squares = !assessment.categories.is_empty();
    let title = if assessment.groups.is_empty() { "weight" } else { "mean" };
    let mut rows = vec![row!["", title, "95% interval", "hand", "centipawns"]];
    let constraints = assessment.constraints();
    for worth in model.headline(assessment) {
        let name = &worth.name;
        let decimals = decimals(worth);
        rows.push(row![
            name,
            figure(Some(worth.value), decimals),
            interval(worth, constraints.headline_status(name), model.centipawns_per_unit()),
            figure(Category::ALL.iter().find(|c| c.name() == name).map(|c| c.hand_weight()), 2),
            figure(Some(worth.centipawns), decimals - 1)
        ]);
    }
    for row in rows.iter_mut().filter(|_| !of_squares) {
        row.remove(3);
    }
    out!("\n{}", table(&[0], rows))?;
    if let Some(model) = model.model().filter(|_| of_squares) {
        let value = |p: &PieceValue| format!("{} {:.0}", p.piece, p.removal.mean);
        let values: Vec<_> = pieces(model, assessment).iter().map(value).collect();
        if !values.is_empty() {
            out!("\nCentipawns lost with a piece, on average: {}.", values.join(", "))?;
        }
    }
    Ok(())
}

/// Prints each model's error, overall and by phase.
pub(crate) fn print_metrics(rows: Rows, target: Target, models: &[Comparison]) -> io::Result<()> {
    let rows = match rows {
        Rows::HeldOut => "held-out",
        Rows::Training => "training",
        Rows::All => "usable",
    };
    let target = match target {
        Target::Score => "the scores",
        Target::Result => "the results",
        Target::Blend(_) => "the blend of score and result",
    };
    let positions = counted(models[0].overall.positions, &format!("{rows} position"));
    out!("Error against {target}, on {positions}:")?;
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
    for comparison in models {
        rows.push(line(&comparison.name, &comparison.overall));
        for (name, metrics) in PHASE_NAMES.into_iter().zip(&comparison.phases) {
            if metrics.positions > 0 {
                rows.push(line(&format!("  {name}"), metrics));
            }
        }
    }
    out!("{}", table(&[0], rows))
}
