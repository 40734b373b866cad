//! `elbowroom score`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use elbowroom_features::FeatureSet;
use elbowroom_fit::assessment::{self, Prediction};
use elbowroom_fit::regression;
use elbowroom_games::input::fen;
use elbowroom_games::output::OutputFile;

use crate::assessing::arguments::DataArgs;
use crate::assessing::{ensure_distinct, summary, write_report};
use crate::terminal::out_json;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scored games or positions: files, folders, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// A built-in model or a model file
    #[arg(long, default_value = crate::models::DEFAULT)]
    model: String,
    /// Measure only the games that a fit with this --holdout keeps back
    #[arg(long, value_name = "SHARE")]
    holdout: Option<f64>,
    /// Also write a report, as one HTML page
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Also write each measured position as CSV: fen, cp, target (win probability), predicted
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let in_range = args.holdout.is_none_or(|share| share > 0.0 && share < 1.0);
    ensure!(in_range, "--holdout must be above 0 and below 1");
    let model = crate::models::load(&args.model)?;
    // Scoring keeps no rows and no matrices, so it holds as many positions as the smallest fit.
    let capacity =
        regression::capacity(FeatureSet::Six, args.data.memory).context("--memory is too small")?;
    let reader = args.data.samples.reader(&args.inputs);
    let mut sources = reader.paths();
    sources.push(PathBuf::from(&args.model));
    ensure_distinct(args.report.as_deref(), args.predictions.as_deref())?;
    let create = |path: &PathBuf| OutputFile::create(path, &sources);
    let report = args.report.as_ref().map(create).transpose()?;
    let table = args.predictions.as_ref().map(create).transpose()?;

    let dataset = args.data.read(&reader, capacity)?;
    let assessment = assessment::score(&model, &dataset, args.holdout)?;
    write_report(report, &model, &assessment)?;
    if let Some(mut table) = table {
        let rows = assessment::predictions(&model, &dataset, args.holdout);
        write_predictions(&mut table, rows).map_err(|cause| table.blame(cause))?;
        table.commit()?;
    }
    summary::warn(&assessment, &dataset);
    if json {
        return out_json(&summary::json(&model, &assessment));
    }
    Ok(summary::print(&model, &assessment)?)
}

fn write_predictions(
    table: &mut impl Write,
    rows: impl Iterator<Item = Prediction>,
) -> std::io::Result<()> {
    let mut table = csv::Writer::from_writer(table);
    table.write_record(["fen", "cp", "target", "predicted"])?;
    for Prediction { position, centipawns, target, predicted } in rows {
        let label = centipawns.map(|label| label.to_string()).unwrap_or_default();
        let (target, predicted) = (format!("{target:.6}"), format!("{predicted:.2}"));
        table.write_record([fen(&position), label, target, predicted])?;
    }
    table.flush()
}
