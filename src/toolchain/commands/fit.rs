//! `elbowroom fit`.

mod answers;
mod arguments;
mod network;
mod tuning;
mod verdict;

use std::borrow::Cow;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use elbowroom_fit::dataset::Dataset;
use elbowroom_fit::regression::{Fit, Settings, Stage};
use elbowroom_fit::report::render_fit;
use elbowroom_games::output::{Destination, Kind};
use elbowroom_games::{Reader, Source};
use indicatif::ProgressBar;

pub(crate) use self::arguments::Args;
use crate::assessing::arguments::read;
use crate::assessing::json::to_json;
use crate::assessing::{ensure_distinct, ignored_columns, summary};
use crate::outputs;
use crate::terminal::{note, out, out_json};

const SAMPLE: &[u8] = include_bytes!("../../../datasets/sample.pgn.zst");

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let author = args.overwrite.by("fit");
    let reader = reader(args);
    let path = args.output.clone().unwrap_or_else(unused_name);
    ensure_distinct(Some(&path), args.report.as_deref())?;
    let mut sources = reader.paths();
    // Only by force does a fit replace the model that it starts from.
    sources.extend(args.start().filter(|_| !author.force));
    let output = Destination::check(&path, &[Kind::Json], &sources, author)?;
    if let Some(settings) = args.network_settings()? {
        network::migrate_checkpoint(&reader, &settings, args, &output, author)?;
        args.check_network_options(&settings)?;
        return network::run(&reader, &settings, (&output, args.output.is_some()), json);
    }
    sources.extend(args.start());
    let report = outputs::optional(args.report.as_deref(), &[Kind::Html], &sources, author)?;

    if let Some(settings) = args.tuning_settings(&reader)? {
        return tuning::run(args, settings, &output, report.as_ref(), json);
    }
    let settings = args.settings()?;
    let selection = args.selection(&settings)?;

    let dataset = read(&reader, &selection)?;
    let mut fit = fit_with_progress(&dataset, &settings)?;
    if selection.columns.is_empty() {
        fit.assessment.warnings.extend(ignored_columns(&reader, &dataset)?);
    }
    let path = write_model(&fit.predictor.to_json(), &output, args.output.is_some())?;
    if let Some(report) = &report {
        report.write(render_fit(&fit)?.as_bytes())?;
    }

    summary::warn(&fit.assessment, &dataset);
    answers::warn(&fit);
    if output.is_stdout() || report.iter().any(Destination::is_stdout) {
        return Ok(());
    }
    if json {
        let mut value = to_json(&fit);
        value["output"] = path.to_string_lossy().into();
        return out_json(&value);
    }
    summary::print(&fit.predictor, &fit.assessment)?;
    answers::print(&fit)?;
    if fit.predictor.model().is_some() {
        verdict::print_by_hand(&fit)?;
        let inputs: Vec<_> = args.inputs.iter().map(|it| it.display().to_string()).collect();
        verdict::print(&fit, &path, &inputs)?;
    } else {
        let path = path.display();
        out!(
            "\nWrote {path}. The engine cannot play it, since it cannot compute the table's columns;"
        )?;
        out!("`score` and `compare` take it, with a table that has them.")?;
    }
    if let Some(report) = &args.report {
        out!("Wrote the report {}.", report.display())?;
    }
    Ok(())
}

fn reader(args: &Args) -> Reader {
    if !args.inputs.is_empty() {
        return args.data.samples.reader(&args.inputs);
    }
    note!("No input was named, so this fits the built-in sample of Stockfish-annotated games.");
    let sample = Source::Bytes { name: "sample.pgn.zst".into(), bytes: Cow::Borrowed(SAMPLE) };
    Reader::new(vec![sample], args.data.samples.options())
}

/// A model that nobody asked to replace is never replaced, not even one that another fit has
/// written meanwhile.
fn write_model(text: &str, output: &Destination, was_named: bool) -> anyhow::Result<PathBuf> {
    if was_named {
        output.write(text.as_bytes())?;
        return Ok(output.path().to_owned());
    }
    let mut file = output.open()?;
    file.write_all(text.as_bytes()).map_err(|cause| file.with_path(cause))?;
    Ok(file.commit_beside()?)
}

fn spinner() -> ProgressBar {
    let spinner = ProgressBar::new_spinner();
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(120));
    }
    spinner
}

fn tell(spinner: &ProgressBar, stage: Stage, error: Option<f64>) {
    let doing = match stage {
        Stage::Counting => "counting squares".to_owned(),
        Stage::Ridge(ridge) => format!("trying an L2 penalty of {ridge}"),
        Stage::Assessing => "measuring errors".to_owned(),
        Stage::Ablation(category) => format!("fitting without {category}"),
        Stage::LearningCurve(games) => format!("fitting {games} games"),
        _ => "fitting".to_owned(),
    };
    let error = error.map(|error| format!(", training error {error:.6}"));
    spinner.set_message(doing + &error.unwrap_or_default());
}

fn fit_with_progress(dataset: &Dataset, settings: &Settings) -> anyhow::Result<Fit> {
    let spinner = spinner();
    let fitted = Fit::run(dataset, settings, &|stage, error| tell(&spinner, stage, error));
    spinner.finish_and_clear();
    Ok(fitted?)
}

fn unused_name() -> PathBuf {
    let numbered = (2..u32::MAX).map(|number| format!("model-{number}.json"));
    let mut names = std::iter::once("model.json".to_owned()).chain(numbered).map(PathBuf::from);
    names.find(|name| !name.exists()).unwrap_or_default()
}
