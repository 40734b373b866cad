//! `elbowroom score`.

use std::io;
use std::path::PathBuf;

use anyhow::ensure;
use elbowroom_features::FeatureSet;
use elbowroom_fit::assessment::Prediction;
use elbowroom_fit::regression::Fit;
use elbowroom_fit::report::render_fit;
use elbowroom_games::output::{Destination, Kind, OutputFile};
use elbowroom_games::table::{Cell, ColumnType, TableFormat, TableWriter};
use elbowroom_rules::fen;

use crate::assessing::arguments::{DataArgs, print_seen, read};
use crate::assessing::json::to_json;
use crate::assessing::sparse;
use crate::assessing::{ensure_distinct, ignored_columns, load, summary};
use crate::outputs::{self, Overwrite};
use crate::terminal::{out, out_json};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scored games or positions: files, folders, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// A built-in model or a model file
    #[arg(long, default_value = crate::models::EXPLAINER)]
    model: String,
    /// Measure only the games that a fit with this --holdout keeps back; 0 measures all
    /// [default: the games that the model was not fitted to]
    #[arg(long, value_name = "SHARE")]
    holdout: Option<f64>,
    /// Also write a report, as one HTML page
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Also write each measured position as CSV or Parquet: fen, cp, target (win probability), predicted
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let author = args.overwrite.by("score");
    let in_range = args.holdout.is_none_or(|share| (0.0..1.0).contains(&share));
    ensure!(in_range, "--holdout must be from 0 to below 1");
    if sparse::applies(&[&args.model], &args.inputs) {
        ensure!(
            args.report.is_none() && args.predictions.is_none(),
            "--report and --predictions do not apply to tuned weights; `fit --report` draws them"
        );
        return sparse::measure(&[&args.model], &args.inputs, &args.data, args.holdout, json);
    }
    let model = load(&args.model)?;
    // Scoring keeps no rows and no matrices, so it holds as many positions as the smallest fit.
    let mut selection = args.data.selection(FeatureSet::Six)?;
    selection.columns = model.column_choice();
    let reader = args.data.samples.reader(&args.inputs);
    let mut sources = reader.paths();
    sources.push(PathBuf::from(&args.model));
    ensure_distinct(args.report.as_deref(), args.predictions.as_deref())?;
    let report = outputs::optional(args.report.as_deref(), &[Kind::Html], &sources, author)?;
    let table = outputs::optional(
        args.predictions.as_deref(),
        &[Kind::Csv, Kind::Parquet],
        &sources,
        author,
    )?;

    let dataset = read(&reader, &selection)?;
    let mut assessment = model.score(&dataset, args.holdout)?;
    print_seen(assessment.seen_games);
    if selection.columns.is_empty() {
        assessment.warnings.extend(ignored_columns(&reader, &dataset)?);
    }
    let scored = Fit::assessed(model, assessment);
    if let Some(report) = &report {
        report.write(render_fit(&scored)?.as_bytes())?;
    }
    if let Some(table) = &table {
        let format = table.kind().table_format().unwrap_or(TableFormat::Csv);
        let mut file = table.open()?;
        let rows = scored.predictor.predictions(&dataset, args.holdout)?;
        write_predictions(&mut file, format, rows, dataset.has_positions())
            .map_err(|e| file.with_path(e))?;
        file.commit()?;
    }
    summary::warn(&scored.assessment, &dataset);
    if report.iter().chain(&table).any(Destination::is_stdout) {
        return Ok(());
    }
    if json {
        let mut value = to_json(&scored);
        value["model"] = args.model.as_str().into();
        return out_json(&value);
    }
    out!("Model: {}.", args.model)?;
    Ok(summary::print(&scored.predictor, &scored.assessment)?)
}

fn write_predictions(
    file: &mut OutputFile,
    format: TableFormat,
    rows: impl Iterator<Item = Prediction>,
    has_positions: bool,
) -> io::Result<()> {
    use ColumnType::{Float, Int32, Text};
    // Only a row with no position keeps its score unrounded.
    let label_type = if has_positions { Int32 } else { Float };
    let columns = [("fen", Text), ("cp", label_type), ("target", Float), ("predicted", Float)];
    let mut table = TableWriter::new(Box::new(file), format, &columns)?;
    let rounded = |value: f64, steps: f64| Cell::Float((value * steps).round() / steps + 0.0);
    for Prediction { position, centipawns, target, predicted } in rows {
        let fen = if has_positions { Cell::Text(fen(&position).into()) } else { Cell::Empty };
        let label = centipawns.map_or(Cell::Empty, |cp| {
            if has_positions { Cell::Integer(cp as i64) } else { Cell::Float(cp) }
        });
        table.push(&[fen, label, rounded(target, 1e6), rounded(predicted, 1e2)])?;
    }
    table.finish().map(drop)
}
