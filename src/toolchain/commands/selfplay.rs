//! `elbowroom selfplay`.

use std::path::PathBuf;

use anyhow::bail;
use elbowroom_arena::selfplay::{self, SelfplayError, Settings, Summary};

use crate::engines::{Searcher, advise};
use crate::inputs::counted;
use crate::outputs::Overwrite;
use crate::progress::{Progress, conclude, note_unfinished};
use crate::signals;
use crate::terminal::{note, out_json};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The PGN file to write; compressed if the name ends in .zst, .gz or .bz2
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Play this many games
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The same seed gives the same games, with any number of workers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play N random moves among the first 3N plies
    #[arg(long, value_name = "N", default_value_t = 4)]
    random_moves: u32,
    /// The chance that a later move is random
    #[arg(long, value_name = "P", default_value_t = 0.02, value_parser = chance)]
    random_rate: f64,
    #[command(flatten)]
    searcher: Searcher,
    #[command(flatten)]
    overwrite: Overwrite,
}

fn chance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|chance| (0.0..=1.0).contains(chance))
        .ok_or("give a number from 0 to 1")
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let settings = Settings {
        force: args.overwrite.force,
        program: args.searcher.labeller.program()?,
        limit: args.searcher.limit(),
        timeout: args.searcher.labeller.timeout,
        games: args.games,
        seed: args.seed,
        early_random_moves: args.random_moves,
        random_rate: args.random_rate,
        workers: args.searcher.labeller.workers,
    };
    let path = args.output.display();
    let mut progress = Progress::new();
    let mut games = 0;
    let mut warned = 0;
    let result = selfplay::run(&settings, &args.output, &signals::interrupt()?, |summary| {
        if summary.games == summary.resumed {
            note!("Resuming after {}.", counted(summary.resumed, "game"));
        }
        for restart in &summary.restarts[warned..] {
            progress.warn(&format!("{restart}; it was restarted"));
        }
        games = summary.games;
        warned = summary.restarts.len();
        let message = format!("{games} of {} games, {} positions", args.games, summary.positions);
        progress.update(games - summary.resumed, Some(args.games - summary.resumed), message);
    });
    drop(progress);
    if games > 0 {
        note_unfinished(&args.output);
    }
    let summary = result.map_err(|error| match error {
        SelfplayError::Start(error) => advise(error),
        error => error.into(),
    })?;
    if summary.games == 0 {
        bail!("interrupted before the first game ended; {path} was not written");
    }

    if json {
        out_json(&summary)?;
    } else if games == args.games {
        let Summary { white_wins, draws, black_wins, labeller, .. } = &summary;
        let scores = match summary.positions {
            0 => "They have no scores. Add some with `elbowroom annotate`.".to_owned(),
            positions => format!("{} have scores by {labeller}.", counted(positions, "position")),
        };
        let results = format!("White won {white_wins}, drew {draws} and lost {black_wins}");
        conclude(
            &args.output,
            &format!("Wrote {} to {path}: {results}.\n{scores}", counted(games, "game")),
        )?;
    }
    if games < args.games {
        bail!("interrupted after {games} of {} games", args.games);
    }
    Ok(())
}
