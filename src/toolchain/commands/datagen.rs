//! `elbowroom datagen`.

use std::path::PathBuf;
use std::time::Instant;

use elbowroom_arena::Shard;
use elbowroom_arena::client::Limit;
use elbowroom_arena::datagen::{self, DatagenError, Labels, Settings, Summary};
use indicatif::HumanCount;

use crate::engines::{Labeller, advise};
use crate::inputs::counted;
use crate::outputs::Overwrite;
use crate::progress::{Progress, conclude, note_unfinished};
use crate::terminal::{note, out_json};
use crate::{models, signals};

/// The search for each move of `--model`, unless `--nodes` is given.
const MODEL_NODES: u64 = 5000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bulletformat file to write; compressed if the name ends in .zst, .gz or .bz2
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write this many positions, in all the shards together
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    positions: u64,
    /// The same seed gives the same file, with any number of workers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play only every Nth game, from the Ith (I counts from 1), for its share of the positions
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Label by the search of this built-in model or model file, which needs no Stockfish
    #[arg(long, conflicts_with = "engine", value_parser = model)]
    model: Option<String>,
    /// Label by searches of this many nodes [default: static scores, or 5000 nodes with --model]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    #[command(flatten)]
    labeller: Labeller,
    #[command(flatten)]
    overwrite: Overwrite,
}

fn model(name: &str) -> Result<String, String> {
    models::load(name).map(|_| name.to_owned()).map_err(|error| error.to_string())
}

impl Args {
    fn settings(&self) -> anyhow::Result<Settings> {
        let program = match &self.model {
            Some(model) => self.labeller.program_of(model)?,
            None => self.labeller.program()?,
        };
        let labels = match self.nodes.or(self.model.as_ref().map(|_| MODEL_NODES)) {
            Some(nodes) => Labels::Search(Limit::Nodes(nodes)),
            None => Labels::Static { player: models::load(models::EXPLAINER)? },
        };
        Ok(Settings {
            force: self.overwrite.force,
            program,
            labels,
            timeout: self.labeller.timeout,
            positions: self.positions,
            seed: self.seed,
            shard: self.shard,
            workers: self.labeller.workers,
        })
    }
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let settings = args.settings()?;
    let wanted = args.shard.share_of(args.positions);
    let started = Instant::now();
    let mut progress = None;
    let mut warned = 0;
    let result = datagen::run(&settings, &args.output, &signals::interrupt()?, |summary| {
        let progress = progress.get_or_insert_with(|| {
            introduce(summary);
            Progress::new()
        });
        for restart in &summary.restarts[warned..] {
            progress.warn(&format!("{restart}; it was restarted"));
        }
        warned = summary.restarts.len();
        let message =
            format!("{} of {}", HumanCount(summary.positions), counted(wanted, "position"));
        progress.update(
            summary.positions - summary.resumed,
            Some(wanted - summary.resumed),
            message,
        );
    });
    if progress.take().is_some() {
        note_unfinished(&args.output);
    }
    let summary = result.map_err(|error| match error {
        DatagenError::Start(error) => advise(error),
        error => error.into(),
    })?;
    if json {
        return out_json(&summary);
    }
    let text = format!(
        "Wrote {}: {} from {}, scored by {} in {:.1} s.",
        args.output.display(),
        counted(summary.positions, "position"),
        counted(summary.games, "game"),
        summary.labeller,
        started.elapsed().as_secs_f64()
    );
    Ok(conclude(&args.output, &text)?)
}

fn introduce(summary: &Summary) {
    if let Some(cause) = &summary.fallback {
        note!("The engine labels over UCI, which is far slower, since {cause}.");
    }
    if summary.resumed > 0 {
        note!("Resuming after {}.", counted(summary.resumed, "position"));
    }
}
