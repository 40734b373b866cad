//! `elbowroom compare`.

use std::io;
use std::path::PathBuf;

use anyhow::ensure;
use elbowroom_features::FeatureSet;
use elbowroom_fit::Predictor;
use elbowroom_fit::assessment::Rows;
use elbowroom_fit::comparison::{Disagreement, ModelComparison, compare};
use elbowroom_fit::report::render_comparison;
use elbowroom_games::output::Kind;
use elbowroom_rules::fen;
use indicatif::HumanCount;
use serde_json::json;
use shakmaty::Position;

use crate::assessing::arguments::{DataArgs, print_seen, read};
use crate::assessing::figures::{figure, row, span};
use crate::assessing::load;
use crate::assessing::sparse;
use crate::inputs::counted;
use crate::outputs::{self, Overwrite};
use crate::terminal::{command, note, out, out_json, table};

const BOARDS_SHOWN: usize = 3;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A built-in model or a model file
    a: String,
    /// The one to set it against
    b: String,
    /// Scored games or positions: files, folders, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// Measure only the games that a fit with this --holdout keeps back; 0 measures all
    /// [default: the games that neither model was fitted to]
    #[arg(long, value_name = "SHARE")]
    holdout: Option<f64>,
    /// Also write the comparison as one HTML page
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let author = args.overwrite.by("compare");
    let in_range = args.holdout.is_none_or(|share| (0.0..1.0).contains(&share));
    ensure!(in_range, "--holdout must be from 0 to below 1");
    let names = [&*args.a, &*args.b];
    if sparse::applies(&names, &args.inputs) {
        ensure!(
            args.report.is_none(),
            "--report does not apply to tuned weights; `fit --report` draws them"
        );
        return sparse::measure(&names, &args.inputs, &args.data, args.holdout, json);
    }
    let models = [load(&args.a)?, load(&args.b)?];
    let mut selection = args.data.selection(FeatureSet::Six)?;
    for choice in models.iter().map(Predictor::column_choice) {
        selection.columns.columns.extend(choice.columns);
        selection.columns.tapered.extend(choice.tapered);
    }
    let reader = args.data.samples.reader(&args.inputs);
    let mut sources = reader.paths();
    sources.extend(names.map(PathBuf::from));
    let report = outputs::optional(args.report.as_deref(), &[Kind::Html], &sources, author)?;

    let comparison = compare(models.each_ref(), &read(&reader, &selection)?, args.holdout)?;
    print_seen(comparison.seen_games);
    let playable = models.iter().all(|model| model.model().is_some());
    let next_step = playable.then(|| match_command(&comparison, names));
    if let Some(report) = &report {
        report.write(render_comparison(&comparison, names, next_step.as_deref())?.as_bytes())?;
    }
    for warning in &comparison.warnings {
        note!("warning: {warning}");
    }
    if report.is_some_and(|report| report.is_stdout()) {
        return Ok(());
    }
    if json {
        let mut value = json!(comparison);
        [value["a"], value["b"]] = names.map(Into::into);
        value["match"] = next_step.into();
        return out_json(&value);
    }
    print_errors(&comparison, names)?;
    print_differences(&comparison)?;
    match next_step {
        Some(next_step) => {
            out!("\nA smaller error does not always play better. To settle it:\n{next_step}")?;
        }
        None => {
            out!("\nNo match can settle it, since the engine cannot compute a table's columns.")?;
        }
    }
    Ok(())
}

/// A sequential test of whether the model with the smaller error is the stronger.
fn match_command(comparison: &ModelComparison, [a, b]: [&str; 2]) -> String {
    let [first, second] =
        if comparison.overall.r2_difference.estimate < 0.0 { [b, a] } else { [a, b] };
    command(["match", first, second, "--tc", "5+0.05", "--sprt", "0,10"])
}

fn print_errors(comparison: &ModelComparison, [a, b]: [&str; 2]) -> io::Result<()> {
    let overall = comparison.overall;
    let kind = if comparison.rows == Rows::HeldOut { "held-out position" } else { "position" };
    let positions = counted(overall.positions as u64, kind);
    let games = counted(overall.games as u64, "game");
    out!("A is {a} and B is {b}. R² on win probability, on {positions} from {games}:")?;
    let mut rows = vec![row!["", "positions", "A", "B", "A - B", "95% interval"]];
    for (name, standing) in [("all", overall)].iter().chain(&comparison.phases) {
        let [r2_a, r2_b] = [standing.r2_a, standing.r2_b].map(|r2| figure(Some(r2), 4));
        let positions = HumanCount(standing.positions as u64);
        let difference = &standing.r2_difference;
        rows.push(row![
            name,
            positions,
            r2_a,
            r2_b,
            format!("{:+.5}", difference.estimate),
            span(difference)
        ]);
    }
    out!("{}", table(&[0], rows))?;
    match overall.r2_difference.verdict() {
        0 => out!("Neither is clearly better."),
        sign => out!("{} predicts the labels better.", if sign > 0 { a } else { b }),
    }
}

fn print_differences(comparison: &ModelComparison) -> io::Result<()> {
    let mut rows = vec![row!["centipawns", "A", "B", "effect on the score"]];
    for gap in &comparison.weights {
        rows.push(row![
            gap.name,
            figure(Some(gap.a), 1),
            figure(Some(gap.b), 1),
            figure(gap.effect, 1)
        ]);
    }
    if rows.len() > 1 {
        out!("\nThe weights that differ most:\n{}", table(&[0], rows))?;
    }
    if !comparison.disagreements.is_empty() {
        out!("\nThe positions on which they disagree most, in centipawns from White's side:")?;
    }
    for Disagreement { position, cp, result, a, b, .. } in
        comparison.disagreements.iter().take(BOARDS_SHOWN)
    {
        let label = cp.map_or_else(
            || format!("result {}", figure(*result, 1)),
            |cp| format!("label {cp:+.0}"),
        );
        out!("\n{:?}{}\nA {a:+.0}, B {b:+.0}, {label}", position.board(), fen(position))?;
    }
    Ok(())
}
