//! The arguments of `elbowroom fit`.

use std::path::PathBuf;

use anyhow::{bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use elbowroom_features::{FeatureSet, Model};
use elbowroom_fit::assessment::Loss;
use elbowroom_fit::dataset::{ColumnChoice, Grouping, Selection};
use elbowroom_fit::regression::{Hold, Scale, Settings, Terms};
use elbowroom_fit::{training, tuning};
use elbowroom_games::Reader;

use crate::assessing::arguments::DataArgs;
use crate::assessing::sparse;
use crate::outputs::Overwrite;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scored games or positions: files, folders, or - for standard input; or an engine's trace or .npz [default: a built-in sample]
    #[arg(value_name = "INPUT")]
    pub(super) inputs: Vec<PathBuf>,
    /// The model file to write [default: model.json, or model-2.json and so on if that exists]
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// The terms to weigh: six, reach, blind, full, proposal, material or shannon [default: six, or those of --start]
    #[arg(long, value_name = "SET")]
    features: Option<FeatureSet>,
    /// Minimise the squared error in win probability (logistic) or in centipawns (linear)
    #[arg(long, default_value = "logistic", value_parser = loss())]
    loss: Loss,
    /// The share of the games kept back to measure the error [default: 0.1, or the rows that an .npz marks]
    #[arg(long, value_name = "SHARE")]
    holdout: Option<f64>,
    /// Also write a report, as one HTML page
    #[arg(long, value_name = "FILE")]
    pub(super) report: Option<PathBuf>,
    #[command(flatten)]
    training: NetworkArgs,
    #[command(flatten)]
    own: ColumnArgs,
    #[command(flatten)]
    experiment: ExperimentArgs,
    #[command(flatten)]
    questions: QuestionArgs,
    #[command(flatten)]
    pub(super) data: DataArgs,
    #[command(flatten)]
    pub(super) overwrite: Overwrite,
}

/// The arguments that only a linear fit takes.
const LINEAR_ONLY: [&str; 12] = [
    "loss",
    "report",
    "ridge",
    "fix",
    "drop",
    "max_iterations",
    "columns",
    "taper",
    "ablation",
    "by",
    "tie",
    "learning_curve",
];

#[derive(clap::Args)]
#[command(next_help_heading = "A network")]
struct NetworkArgs {
    /// Train a network of this many hidden units, from nothing or from the network of --start
    #[arg(long, value_name = "N", conflicts_with_all = LINEAR_ONLY)]
    gates: Option<usize>,
    /// The passes over the positions
    #[arg(long, value_name = "N", requires = "gates", default_value_t = training::Settings::EPOCHS)]
    epochs: u32,
    /// The same seed, positions and settings give the same network
    #[arg(long, value_name = "N", requires = "gates", default_value_t = 0)]
    seed: u64,
    /// Refused, with the command to give in its place
    #[arg(long, hide = true, requires = "gates")]
    shrink: Option<f64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Experiments")]
struct ExperimentArgs {
    /// The L2 penalty [default: chosen on validation games for a tuning or a set with two phases, else 0]
    #[arg(long, value_name = "STRENGTH")]
    ridge: Option<f64>,
    /// The share of the game's result in the target, from 0 (the score) to 1 (the result)
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    blend: f64,
    /// Start from this model, or from a JSON or CSV list of your own terms' weights, and let the L2 penalty shrink towards it
    #[arg(long, value_name = "MODEL")]
    start: Option<String>,
    /// Hold a weight, term, group or category at CP centipawns, or as in --start; * is any text
    #[arg(long, value_name = "NAME[=CP]", value_delimiter = ',', value_parser = hold)]
    fix: Vec<Hold>,
    /// Hold a weight, term, group or category at zero; * is any text
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    drop: Vec<String>,
    /// The logistic constant k in 1 / (1 + exp(-k * cp)), or `fit` to fit it to the games' results [default: 0.00368208, or 0.0055 with --gates]
    #[arg(long, value_name = "K", value_parser = scale)]
    scale: Option<Scale>,
    /// The most iterations of each stage
    #[arg(long, value_name = "N", default_value_t = 300)]
    max_iterations: u64,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Your own features")]
struct ColumnArgs {
    /// Fit these terms of a trace or an .npz [default: all], or these numeric columns of a table, alone or on top of --features; * is any text
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    columns: Vec<String>,
    /// Fit these columns with one weight for the opening and one for the ending
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    taper: Vec<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Questions")]
struct QuestionArgs {
    /// Fit again without each category and column, to show what it is worth in held-out error
    #[arg(long)]
    ablation: bool,
    /// Also fit each rating band, time control, phase or file on its own
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    by: Option<By>,
    /// Make these weights or terms equal, and test what that costs; give it again for another tie
    #[arg(long, value_name = "NAME,NAME")]
    tie: Vec<String>,
    /// Fit again on a half of the games, a quarter and so on, to show whether more would help
    #[arg(long)]
    learning_curve: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    Rating,
    #[value(name = "time-control")]
    Speed,
    Phase,
    File,
}

impl Args {
    pub(super) fn settings(&self) -> anyhow::Result<Settings> {
        let start = self.experiment.start.as_deref().map(crate::models::load).transpose()?;
        let settings = self.settings_from(start);
        settings.check()?;
        Ok(settings)
    }

    fn settings_from(&self, start: Option<Model>) -> Settings {
        let experiment = &self.experiment;
        // A `reach` model with corrections goes on in its own set, which has the same name.
        let is_named = |set: &FeatureSet| self.features.is_none_or(|it| it.name() == set.name());
        let features = start.as_ref().map(Model::features).filter(is_named).or(self.features);
        let dropped = |name: &String| Hold { name: name.clone(), centipawns: Some(0.0) };
        let mut settings = Settings::new(features.unwrap_or(FeatureSet::Six));
        settings.loss = self.loss;
        settings.holdout = self.holdout.unwrap_or(0.1);
        settings.ridge = experiment.ridge;
        settings.result_share = experiment.blend;
        settings.start = start;
        settings.holds.clone_from(&experiment.fix);
        settings.holds.extend(experiment.drop.iter().map(dropped));
        settings.terms = match features {
            _ if self.own.columns.is_empty() && self.own.taper.is_empty() => Terms::Set,
            Some(_) => Terms::SetAndColumns,
            None => Terms::Columns,
        };
        settings.scale = experiment.scale.unwrap_or(Scale::Usual);
        settings.ablation = self.questions.ablation;
        settings.ties =
            self.questions.tie.iter().map(|tie| trimmed(tie.split([',', '=']))).collect();
        settings.learning_curve = self.questions.learning_curve;
        settings.max_iterations = experiment.max_iterations;
        settings.memory = self.data.memory;
        settings
    }

    fn choice(&self) -> ColumnChoice {
        let mut choice = ColumnChoice::default();
        choice.columns = trimmed(&self.own.columns);
        choice.tapered = trimmed(&self.own.taper);
        choice
    }

    /// The settings for tuning an evaluation's own terms, if the input and the options call for that.
    pub(super) fn tuning_settings(
        &self,
        reader: &Reader,
    ) -> anyhow::Result<Option<tuning::Settings>> {
        let QuestionArgs { ablation, by, tie, learning_curve } = &self.questions;
        let is_regression = self.features.is_some()
            || *ablation
            || by.is_some()
            || !tie.is_empty()
            || *learning_curve;
        let is_sparse = sparse::has_sparse(&self.inputs);
        let mut choice = self.choice();
        if is_sparse && choice.columns.is_empty() {
            choice.columns.push("*".into());
        }
        let start = self.experiment.start.as_deref();
        let is_model = |name| crate::models::load(name).is_ok();
        let is_tuning = is_sparse
            || match start {
                _ if choice.is_empty() => false,
                Some(start) => !is_model(start),
                None if is_regression => false,
                None => tuning::suits_table(reader, &choice, self.loss),
            };
        if !is_tuning {
            return Ok(None);
        }
        ensure!(
            !is_regression,
            "--features, --ablation, --by, --tie and --learning-curve do not apply to a trace, an .npz or a list of starting weights"
        );
        let mut shared = self.settings_from(None);
        shared.terms = Terms::Columns;
        shared.check()?;
        Ok(Some(tuning::Settings {
            choice,
            start: start.map(sparse::load).transpose()?,
            holds: shared.holds,
            loss: shared.loss,
            holdout: self.holdout,
            ridge: shared.ridge,
            result_share: shared.result_share,
            scale: shared.scale,
            max_cp: self.data.max_cp,
            max_iterations: shared.max_iterations,
            inputs: self
                .inputs
                .iter()
                .map(|path| path.file_name().unwrap_or_default().to_string_lossy().into())
                .collect(),
            intervals: false,
        }))
    }

    /// The settings for training a network, if that is asked for.
    pub(super) fn network_settings(&self) -> anyhow::Result<Option<training::Settings>> {
        let NetworkArgs { gates: Some(units), epochs, seed, .. } = self.training else {
            return Ok(None);
        };
        let start = self.experiment.start.as_deref();
        let base = crate::models::load(start.unwrap_or(crate::models::EXPLAINER))?;
        let mut settings = training::Settings::new(base, units);
        settings.yardstick = Some(crate::models::player().clone());
        settings.epochs = epochs;
        settings.seed = seed;
        settings.holdout = self.holdout.unwrap_or(0.1);
        settings.result_share = self.experiment.blend;
        settings.max_cp = self.data.max_cp;
        settings.memory = self.data.memory;
        match self.experiment.scale {
            Some(Scale::Given(scale)) => settings.scale = scale,
            Some(_) => bail!("--gates needs a number for --scale; a linear fit can find one"),
            None => {}
        }
        Ok(Some(settings))
    }

    pub(super) fn shrink(&self) -> Option<f64> {
        self.training.shrink
    }

    /// Refuses the options that mean nothing to a network, with the command to give instead.
    pub(super) fn check_network_options(
        &self,
        settings: &training::Settings,
    ) -> anyhow::Result<()> {
        let command = format!("elbowroom fit INPUT... --gates {}", settings.units);
        ensure!(
            self.shrink().is_none(),
            "--shrink does not apply, since a network gives the whole score; run `{command}`"
        );
        ensure!(
            self.features.is_none(),
            "--features does not apply to a network, whose inputs are always the squares; run `{command}`"
        );
        if let (Some(start), None) = (&self.experiment.start, settings.base.network()) {
            bail!(
                "--start {start} has no network to go on from; run `{command}`, alone or with `--start adaptive`"
            );
        }
        Ok(())
    }

    pub(super) fn selection(&self, settings: &Settings) -> anyhow::Result<Selection> {
        let mut selection = self.data.selection(settings.features)?;
        selection.columns = self.choice();
        selection.grouping = self.questions.by.map(|by| match by {
            By::Rating => Grouping::Rating,
            By::Speed => Grouping::Speed,
            By::Phase => Grouping::Phase,
            By::File => Grouping::File,
        });
        Ok(selection)
    }

    pub(super) fn start(&self) -> Option<PathBuf> {
        self.experiment.start.as_ref().map(PathBuf::from)
    }
}

fn trimmed(names: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    names.into_iter().map(|name| name.as_ref().trim().to_owned()).collect()
}

fn scale(text: &str) -> Result<Scale, &'static str> {
    if text.eq_ignore_ascii_case("fit") {
        return Ok(Scale::Fitted);
    }
    text.parse().map(Scale::Given).map_err(|_| "give a number such as 0.0055, or `fit`")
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
