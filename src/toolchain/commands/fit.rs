//! `elbowroom fit`.

use std::borrow::Cow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use elbowroom_features::{FeatureSet, Model};
use elbowroom_fit::assessment::{Assessment, Loss};
use elbowroom_fit::dataset::Dataset;
use elbowroom_fit::regression::{self, Hold, Settings, Stage};
use elbowroom_games::input::{Reader, Source};
use elbowroom_games::output::OutputFile;
use indicatif::ProgressBar;

use crate::assessing::arguments::DataArgs;
use crate::assessing::{ensure_distinct, summary, write_report};
use crate::terminal::{note, out, out_json};

const SAMPLE: &[u8] = include_bytes!("../../../datasets/sample.pgn.zst");

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scored games or positions: files, folders, or - for standard input [default: a built-in sample]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The model file to write [default: model.json, or model-2.json and so on if that exists]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The terms to weigh: six, blind, full, material or shannon [default: six, or those of --start]
    #[arg(long, value_name = "SET")]
    features: Option<FeatureSet>,
    /// Minimise the squared error in win probability (logistic) or in centipawns (linear)
    #[arg(long, default_value = "logistic", value_parser = loss())]
    loss: Loss,
    /// The share of the games kept back to measure the error
    #[arg(long, value_name = "SHARE", default_value_t = 0.1)]
    holdout: f64,
    /// Also write a report, as one HTML page
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    experiment: ExperimentArgs,
    #[command(flatten)]
    data: DataArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Experiments")]
struct ExperimentArgs {
    /// The L2 penalty [default: chosen on validation games for a set with two phases, else 0]
    #[arg(long, value_name = "STRENGTH")]
    ridge: Option<f64>,
    /// The share of the game's result in the target, from 0 (the score) to 1 (the result)
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    blend: f64,
    /// Start from this model, and let the L2 penalty shrink towards it
    #[arg(long, value_name = "MODEL")]
    start: Option<String>,
    /// Hold a weight, term, group or category at CP centipawns, or as in --start; * is any text
    #[arg(long, value_name = "NAME[=CP]", value_delimiter = ',', value_parser = hold)]
    fix: Vec<Hold>,
    /// Hold a weight, term, group or category at zero; * is any text
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    drop: Vec<String>,
    /// Fit again without each category, to show what it is worth in held-out error
    #[arg(long)]
    ablation: bool,
    /// The most iterations of each stage
    #[arg(long, value_name = "N", default_value_t = 300)]
    max_iterations: u64,
}

impl Args {
    fn settings(&self) -> anyhow::Result<Settings> {
        let experiment = &self.experiment;
        let start = experiment.start.as_deref().map(crate::models::load).transpose()?;
        let features = self.features.or(start.as_ref().map(Model::features));
        let dropped = |name: &String| Hold { name: name.clone(), centipawns: Some(0.0) };
        let mut settings = Settings::new(features.unwrap_or(FeatureSet::Six));
        settings.loss = self.loss;
        settings.holdout = self.holdout;
        settings.ridge = experiment.ridge;
        settings.result_share = experiment.blend;
        settings.start = start;
        settings.holds.clone_from(&experiment.fix);
        settings.holds.extend(experiment.drop.iter().map(dropped));
        settings.ablation = experiment.ablation;
        settings.max_iterations = experiment.max_iterations;
        settings.memory = self.data.memory;
        settings.check()?;
        Ok(settings)
    }

    fn reader(&self) -> Reader {
        if !self.inputs.is_empty() {
            return self.data.samples.reader(&self.inputs);
        }
        note!("No input was named, so this fits the built-in sample of Stockfish-annotated games.");
        let sample = Source::Bytes { name: "sample.pgn.zst".into(), bytes: Cow::Borrowed(SAMPLE) };
        Reader::new(vec![sample], self.data.samples.options())
    }
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let settings = args.settings()?;
    let capacity = regression::capacity(settings.features, settings.memory)
        .context("--memory is too small")?;
    let reader = args.reader();
    let path = args.output.clone().unwrap_or_else(unused_name);
    ensure_distinct(Some(&path), args.report.as_deref())?;
    let output = OutputFile::create(&path, &reader.paths())?;
    let mut sources = reader.paths();
    sources.extend(args.experiment.start.iter().map(PathBuf::from));
    let report =
        args.report.as_deref().map(|path| OutputFile::create(path, &sources)).transpose()?;

    let dataset = args.data.read(&reader, capacity)?;
    let (model, assessment) = fit_with_progress(&dataset, &settings)?;
    output.commit_with(model.to_json().as_bytes())?;
    write_report(report, &model, &assessment)?;

    summary::warn(&assessment, &dataset);
    if json {
        let mut value = summary::json(&model, &assessment);
        value["output"] = path.to_string_lossy().into();
        return out_json(&value);
    }
    summary::print(&model, &assessment)?;
    let path = path.display();
    out!("\nWrote {path}. To play with it, run elbowroom-uci in any chess GUI and set its option")?;
    out!("Model to that file. To test it: elbowroom match {path} hand")?;
    if let Some(report) = &args.report {
        out!("Wrote the report {}.", report.display())?;
    }
    Ok(())
}

fn fit_with_progress(
    dataset: &Dataset,
    settings: &Settings,
) -> anyhow::Result<(Model, Assessment)> {
    let spinner = ProgressBar::new_spinner();
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(120));
    }
    let fitted = regression::fit(dataset, settings, &|stage, error| {
        let doing = match stage {
            Stage::Counting => "counting squares".to_owned(),
            Stage::Ridge(ridge) => format!("trying a ridge of {ridge}"),
            Stage::Assessing => "measuring errors".to_owned(),
            Stage::Ablation(category) => format!("fitting without {category}"),
            _ => "fitting".to_owned(),
        };
        let error = error.map(|error| format!(", training error {error:.6}"));
        spinner.set_message(doing + &error.unwrap_or_default());
    });
    spinner.finish_and_clear();
    Ok(fitted?)
}

/// A model that nobody asked to replace is never replaced.
fn unused_name() -> PathBuf {
    let numbered = (2..u32::MAX).map(|number| format!("model-{number}.json"));
    let mut names = std::iter::once("model.json".to_owned()).chain(numbered).map(PathBuf::from);
    names.find(|name| !name.exists()).unwrap_or_default()
}

fn loss() -> impl TypedValueParser<Value = Loss> {
    PossibleValuesParser::new([Loss::Logistic.name(), Loss::Linear.name()])
        .map(|name| if name == Loss::Linear.name() { Loss::Linear } else { Loss::Logistic })
}

fn hold(text: &str) -> Result<Hold, String> {
    let (name, value) = text.split_once('=').map_or((text, None), |(name, cp)| (name, Some(cp)));
    let number = |cp: &str| cp.trim().parse().map_err(|_| format!("{cp:?} is not a number"));
    Ok(Hold { name: name.trim().to_owned(), centipawns: value.map(number).transpose()? })
}
