//! `elbowroom annotate`.

use std::path::PathBuf;
use std::time::Instant;

use elbowroom_arena::Shard;
use elbowroom_arena::annotate::{self, AnnotateError, Settings, Summary};

use crate::engines::{Searcher, advise};
use crate::inputs::{GameArgs, counted, print_summary};
use crate::outputs::Overwrite;
use crate::progress::{Progress, conclude, note_unfinished};
use crate::signals;
use crate::terminal::{note, out_json};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Games or positions, in any format: files, folders, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// PGN for games. For positions CSV, or EPD or Parquet as the name asks. Compressed if the name
    /// ends in .zst, .gz or .bz2
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    searcher: Searcher,
    /// Take the engine's static score, with no search. Positions in check have none
    #[arg(long = "static", conflicts_with_all = ["nodes", "depth"])]
    is_static: bool,
    /// Score only every Nth game or position, from the Ith (I counts from 1)
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let settings = Settings {
        force: args.overwrite.force,
        program: args.searcher.labeller.program()?,
        limit: (!args.is_static).then(|| args.searcher.limit()),
        timeout: args.searcher.labeller.timeout,
        shard: args.shard,
        strict: args.games.options().strict,
        workers: args.searcher.labeller.workers,
    };
    let reader = args.games.reader(&args.inputs).with_progress(|_| ());
    let interrupt = signals::interrupt()?;
    let started = Instant::now();
    let mut progress = None;
    let mut warned = 0;
    let report = |summary: &Summary, total: Option<u64>| {
        let progress = progress.get_or_insert_with(|| {
            if summary.resumed > 0 {
                note!("Resuming after {}.", counted(summary.resumed, "position"));
            }
            Progress::new()
        });
        for problem in &summary.problems[warned..] {
            progress.warn(problem);
        }
        warned = summary.problems.len();
        let done = summary.positions + summary.unscored;
        let of = total.map(|total| format!(" of {total}")).unwrap_or_default();
        let total = total.map(|total| total.saturating_sub(summary.resumed));
        progress.update(done - summary.resumed, total, format!("{done}{of} positions"));
    };
    let result = annotate::run(&reader, &args.output, &settings, &interrupt, report);
    if progress.take().is_some() {
        note_unfinished(&args.output);
    }
    let summary = result.map_err(|error| match error {
        AnnotateError::Start(error) => advise(error),
        error => error.into(),
    })?;
    if let Some(input) = &summary.input {
        print_summary(input);
    }
    if summary.in_check > 0 {
        note!("{} in check got no score.", counted(summary.in_check, "position"));
    }
    if summary.unscored > summary.in_check {
        note!("warning: {} got no score", counted(summary.unscored - summary.in_check, "position"));
    }
    if json {
        return out_json(&summary);
    }
    let games = if summary.games > 0 {
        format!(" in {}", counted(summary.games, "game"))
    } else {
        String::new()
    };
    let text = format!(
        "Wrote {}: {}{games}, scored by {} in {:.1} s.",
        args.output.display(),
        counted(summary.positions, "position"),
        summary.labeller,
        started.elapsed().as_secs_f64()
    );
    Ok(conclude(&args.output, &text)?)
}
