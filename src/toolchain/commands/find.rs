//! `elbowroom find`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use elbowroom_games::output::{Destination, Kind};
use elbowroom_rules::fen;
use elbowroom_studies::find::{self, Found, Hit, Query, Search};
use elbowroom_studies::weak::Costs;
use shakmaty::{ByColor, Color};

use crate::inputs::{GameArgs, print_summary};
use crate::models;
use crate::outputs::{self, Overwrite};
use crate::terminal::{note, out, out_json};

#[derive(clap::Args)]
#[command(after_help = find::help())]
#[expect(clippy::struct_excessive_bools, reason = "they are the command's switches")]
pub(crate) struct Args {
    /// What to look for, in quotes: "good knight against bad bishop"
    #[arg(required = true)]
    query: Option<String>,
    /// PGN files or folders, compressed or not; - is standard input [default: a few famous games]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Print the definition of every term
    #[arg(long, exclusive = true)]
    terms: bool,
    /// The side that has what is looked for: white or black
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
    /// Only what tells against this player: their weaknesses, and their opponents' assets
    #[arg(long, value_name = "NAME")]
    defender: Option<String>,
    /// Only what favours this player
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
    /// Write a page with a diagram of each hit
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// The model that says what a piece is worth: a built-in name or a file
    #[arg(long, default_value = models::EXPLAINER)]
    model: String,
    /// Keep to the paper's letter: judge empty squares by actual costs, which misses most outposts,
    /// and rank hits by degree alone
    #[arg(long)]
    literal: bool,
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten)]
    overwrite: Overwrite,
}

fn degree(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|d| (0.0..=1.0).contains(d)).ok_or("a degree is a number from 0 to 1")
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let author = args.overwrite.by("find");
    let Some(query) = args.query.as_ref().filter(|_| !args.terms) else {
        return Ok(out!("{}", find::glossary())?);
    };
    let query = query.parse::<Query>()?.with_model(&models::load(&args.model)?);
    if let Some((flag, named)) = args.side.zip(query.side()) {
        ensure!(flag == named, "--side {flag} does not go with the query, which asks for: {query}");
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
    if args.query.iter().any(|query| query.to_lowercase().contains("worth")) {
        note!("Model: {}.", args.model);
    }
    let reader = args.games.reader_or_famous(&args.inputs);
    let inputs = [reader.paths(), vec![args.model.clone().into()]].concat();
    let pgn = outputs::optional(args.pgn.as_deref(), &[Kind::Pgn], &inputs, author)?;
    let page = outputs::optional(args.report.as_deref(), &[Kind::Html], &inputs, author)?;
    ensure!(pgn.is_none() || args.pgn != args.report, "--pgn and --report name the same file");
    let stdout_is_taken = pgn.iter().chain(&page).any(Destination::is_stdout);
    let (found, summary) = search.run(&reader)?;
    print_summary(&summary);
    if found.games == 0 && summary.games > 0 {
        note!("warning: no game has the players, sides, result and opening that were asked for");
    }

    if let Some(pgn) = pgn {
        let mut pgn = pgn.open()?;
        for hit in &found.hits {
            pgn.write_all(&hit.to_pgn_bytes(args.from_hit))
                .map_err(|cause| pgn.with_path(cause))?;
        }
        pgn.commit()?;
    }
    if let Some(page) = page {
        page.write(found.to_html(&search.query)?.as_bytes())?;
    }
    if json {
        out_json(&found.to_json(&search.query))?;
    } else if !stdout_is_taken {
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
