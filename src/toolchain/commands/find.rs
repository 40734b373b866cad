//! `elbowroom find`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use elbowroom_features::weak::Costs;
use elbowroom_games::input::fen;
use elbowroom_games::output::OutputFile;
use elbowroom_studies::find::{Found, Hit, Query, Search, TERMS};
use shakmaty::{ByColor, Color};

use crate::inputs::{GameArgs, print_summary};
use crate::terminal::{note, out, out_json};

#[derive(clap::Args)]
#[command(after_help = TERMS)]
pub(crate) struct Args {
    /// What to look for, in quotes: "absolute pin on a knight"
    query: String,
    /// PGN files or folders, compressed or not; - is standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The side that has the weakness: white or black
    #[arg(long)]
    side: Option<Color>,
    /// Only this player's games. A name is any part of the tag, in any case
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only games in which this player has White
    #[arg(long, value_name = "NAME")]
    white: Option<String>,
    /// Only games in which this player has Black
    #[arg(long, value_name = "NAME")]
    black: Option<String>,
    /// Only this player's weaknesses
    #[arg(long, value_name = "NAME")]
    defender: Option<String>,
    /// Only the weaknesses of this player's opponents
    #[arg(long, value_name = "NAME")]
    attacker: Option<String>,
    /// Ignore findings below this degree, from 0 to 1
    #[arg(long, value_name = "D", default_value_t = 0.0, value_parser = degree)]
    min_degree: f64,
    /// Ignore episodes that hold in fewer positions than this
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_plies: usize,
    /// Keep this many of the best hits
    #[arg(long, value_name = "N", default_value_t = 100)]
    top: usize,
    /// Keep every hit. Their games stay in memory until the end
    #[arg(long, conflicts_with = "top")]
    all: bool,
    /// Write each hit's game, with the finding as a comment, a marked square and an arrow
    #[arg(long, short = 'o', value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Start each written game at the position of its hit
    #[arg(long, requires = "pgn")]
    from_hit: bool,
    /// Judge empty squares by actual costs, to the paper's letter. This misses most outposts
    #[arg(long)]
    literal: bool,
    #[command(flatten)]
    games: GameArgs,
}

fn degree(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|d| (0.0..=1.0).contains(d)).ok_or("a degree is a number from 0 to 1")
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let query: Query = args.query.parse()?;
    if let Some((flag, named)) = args.side.zip(query.side()) {
        ensure!(flag == named, "--side gives the weakness to {flag}, and the query to {named}");
    }
    let search = Search {
        side: args.side,
        player: args.player.clone(),
        colours: ByColor { white: args.white.clone(), black: args.black.clone() },
        defender: args.defender.clone(),
        attacker: args.attacker.clone(),
        min_degree: args.min_degree,
        min_plies: args.min_plies,
        costs: if args.literal { Costs::Actual } else { Costs::Nominal },
        top: (!args.all).then_some(args.top),
        query,
    };
    note!("Looking for: {}", search.query);
    let reader = args.games.reader(&args.inputs);
    let pgn =
        args.pgn.as_ref().map(|path| OutputFile::create(path, &reader.paths())).transpose()?;
    let (found, summary) = search.run(&reader)?;
    print_summary(&summary);
    if found.games == 0 && summary.games > 0 {
        note!("warning: no game has the players and sides that were asked for");
    }

    if let Some(mut pgn) = pgn {
        for hit in &found.hits {
            pgn.write_all(hit.to_pgn(args.from_hit).as_bytes())
                .map_err(|cause| pgn.blame(cause))?;
        }
        pgn.commit()?;
    }
    if json {
        out_json(&found.to_json(&search.query))?;
    } else {
        found.hits.iter().try_for_each(print_hit)?;
    }
    let Found { hits, episodes, games, positions } = found;
    note!("Hits: {episodes}. Games searched: {games}, with {positions} positions.");
    if (hits.len() as u64) < episodes {
        note!("Only the best {} are kept; --top N or --all keeps more.", hits.len());
    }
    Ok(())
}

fn print_hit(hit: &Hit) -> io::Result<()> {
    out!("{:.3}  {} ({})", hit.degree(), hit.heading(), hit.game().place)?;
    out!("       {}\n       {}\n       {}\n", hit.summary(), hit.reason(), fen(&hit.position()))
}
