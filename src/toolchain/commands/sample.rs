//! `elbowroom sample`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use elbowroom_arena::sample::{self, Settings};

use crate::inputs::{GameArgs, counted, print_summary};
use crate::outputs::Overwrite;
use crate::progress::conclude;
use crate::terminal::out_json;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Games, in any format: files, folders, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// A table of `fen` and `game`, as CSV or Parquet; CSV is compressed if the name ends in .zst,
    /// .gz or .bz2
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Draw this many times from each game
    #[arg(long, value_name = "N", default_value = "100")]
    per_game: NonZeroU32,
    /// The same seed and games give the same positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Thin out the commoner phases of the game, from the opening to the ending
    #[arg(long)]
    even_phases: bool,
    /// Start only from positions that their game scores within this many centipawns of level
    #[arg(long, value_name = "CP")]
    within: Option<u32>,
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let mut settings = Settings::new(args.per_game);
    settings.force = args.overwrite.force;
    settings.seed = args.seed;
    settings.even_phases = args.even_phases;
    settings.within_centipawns = args.within;
    let summary = sample::run(&args.games.reader(&args.inputs), &args.output, &settings)?;
    print_summary(&summary.input);
    if json {
        return out_json(&summary);
    }
    let positions = counted(summary.positions, "position");
    let games = counted(summary.input.games, "game");
    let mut lines = vec![format!("Wrote {}: {positions} from {games}.", args.output.display())];
    for (count, fate) in [
        (summary.unsettled, "reached no quiet position"),
        (summary.duplicates, "repeated another"),
        (summary.thinned, "made way for other phases"),
    ] {
        lines.extend((count > 0).then(|| format!("{} {fate}.", counted(count, "draw"))));
    }
    Ok(conclude(&args.output, &lines.join("\n"))?)
}
