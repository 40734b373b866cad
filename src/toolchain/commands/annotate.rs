//! `elbowroom annotate`.

use std::path::PathBuf;
use std::time::Instant;

use elbowroom_arena::annotate::{self, AnnotateError, Settings, Shard};
use elbowroom_games::input::Reader;

use crate::engines::Searcher;
use crate::inputs::{GameArgs, counted, print_summary};
use crate::progress::Progress;
use crate::signals;
use crate::terminal::{note, out, out_json};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Games (PGN) or positions (FEN, EPD, a table): a file, a folder, or - for standard input
    input: PathBuf,
    /// PGN for games. For positions CSV, or EPD if the name ends in .epd. Compressed if the name
    /// ends in .zst, .gz or .bz2
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    searcher: Searcher,
    /// Score only every Nth game or position, from the Ith (I counts from 1)
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    games: GameArgs,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let options = args.games.options();
    let settings = Settings {
        program: args.searcher.program()?,
        limit: args.searcher.limit(),
        timeout: args.searcher.timeout,
        shard: args.shard,
        strict: options.strict,
        workers: args.searcher.workers,
    };
    let reader = Reader::new(vec![args.input.clone().into()], options);
    let interrupt = signals::interrupt()?;
    let started = Instant::now();
    let mut progress = None;
    let mut warned = 0;
    let result = annotate::run(&reader, &args.output, &settings, &interrupt, |summary, total| {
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
    });
    let began = progress.take().is_some();

    let journal = annotate::journal_path(&args.output);
    let summary = result.inspect_err(|error| {
        if began && journal.exists() && !matches!(error, AnnotateError::OtherJob { .. }) {
            note!("The finished work is in {}; the same command resumes.", journal.display());
        }
    })?;
    if let Some(input) = &summary.input {
        print_summary(input);
    }
    if summary.unscored > 0 {
        note!("warning: {} got no score", counted(summary.unscored, "position"));
    }
    if json {
        return out_json(&summary);
    }
    let games = if summary.games > 0 {
        format!(" in {}", counted(summary.games, "game"))
    } else {
        String::new()
    };
    out!(
        "Wrote {}: {}{games}, scored by {} in {:.1} s.",
        args.output.display(),
        counted(summary.positions, "position"),
        summary.labeller,
        started.elapsed().as_secs_f64()
    )?;
    Ok(())
}
