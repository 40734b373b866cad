//! `elbowroom review`: a game's inaccuracies, mistakes and blunders, and why.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, ensure};
use elbowroom::models;
use elbowroom_coach::{DEFAULT_NODES, Marks, Review, ReviewError, Reviewer, to_html, to_pgn};
use elbowroom_games::output::{Destination, Kind};
use elbowroom_games::{Game, Verbatim, position_source};
use elbowroom_studies::timeline::title;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::inputs::{GameArgs, counted, print_summary};
use crate::outputs::{self, Overwrite};
use crate::progress::Progress;
use crate::terminal::{note, out, out_json, table};

/// Every review is held until the end, and this many take a day on two cores.
const MAX_GAMES: usize = 20_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  elbowroom review game.pgn
  elbowroom review games.pgn --pgn reviewed.pgn --report review.html
  elbowroom review \"1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6\"")]
pub(crate) struct Args {
    /// Files or folders of games (`-` is standard input), or moves such as "1. e4 e5 2. Nf3"
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<String>,
    /// Review only this game of the file
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), conflicts_with_all = ["limit", "min_rating", "max_rating", "speed"])]
    game: Option<u64>,
    #[arg(long, default_value = models::DEFAULT, help = super::model_help())]
    model: String,
    /// The nodes for each position. Around a suspect move it gets three times as many again
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Searches to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Write the games with scores, marks, reasons and better lines, beside their own notes
    #[arg(long, short = 'o', value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Write an HTML page with each game's graph and a diagram of each marked move
    #[arg(long, visible_alias = "html", value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    reading: GameArgs,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let author = args.overwrite.by("review");
    let reviewer = Reviewer::new(&models::load(&args.model)?).with_nodes(args.nodes);
    let paths: Vec<PathBuf> = args.inputs.iter().map(Into::into).collect();
    let protected =
        [args.reading.reader(&paths).paths(), paths.clone(), vec![(&args.model).into()]].concat();
    let pgn = outputs::optional(args.pgn.as_deref(), &[Kind::Pgn], &protected, author)?;
    let page = outputs::optional(args.report.as_deref(), &[Kind::Html], &protected, author)?;
    ensure!(args.pgn.is_none() || args.pgn != args.report, "--pgn and --report name the same file");
    let fills_stdout = [&pgn, &page].into_iter().flatten().any(Destination::is_stdout);
    ensure!(!(json && fills_stdout), "--json and a file cannot both go to standard output");

    let (games, encodings) = read(args, &paths)?;
    let threads = args.jobs.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let finished = pool.install(|| review_all(&reviewer, games, !json && !fills_stdout))?;

    let model = Path::new(&args.model).file_name().unwrap_or_default().to_string_lossy();
    let annotator =
        format!("Elbowroom {} ({model}, {} nodes)", env!("CARGO_PKG_VERSION"), args.nodes);
    if let Some(destination) = pgn {
        // Names go back in the encoding that they came in.
        let encoded = finished.iter().enumerate().flat_map(|(index, (game, review))| {
            let text = to_pgn(game, review, &annotator);
            encodings.get(index).map_or(text.as_bytes().into(), |it| it.encode(&text)).into_owned()
        });
        write(&destination, &encoded.collect::<Vec<u8>>())?;
    }
    if let Some(destination) = page {
        write(&destination, to_html(&finished, &annotator)?.as_bytes())?;
    }
    if !json {
        return Ok(());
    }
    let games = finished.iter().map(|(game, Review { moves, white, black, .. })| {
        let title = title(game);
        let place = game.place.to_string();
        json!({ "title": title, "place": place, "white": white, "black": black, "moves": moves })
    });
    out_json(
        &json!({ "model": args.model, "nodes": args.nodes, "games": games.collect::<Value>() }),
    )
}

fn write(destination: &Destination, bytes: &[u8]) -> anyhow::Result<()> {
    destination.write(bytes)?;
    note!("Wrote {}", destination.path().display());
    Ok(())
}

/// The games, and how each was stored if they come from files.
fn read(args: &Args, paths: &[PathBuf]) -> anyhow::Result<(Vec<Game>, Vec<Verbatim>)> {
    if !args.inputs.iter().any(|input| position_source::names_a_file(input)) {
        ensure!(args.game.is_none(), "--game chooses a game of a file, and none was given");
        let game = position_source::game(&args.inputs.join(" "))
            .context("expected a PGN file or moves")?;
        ensure!(!game.moves.is_empty(), "there are no moves to review; `explain` takes a position");
        return Ok((vec![game], Vec::new()));
    }
    if let Some(number) = args.game {
        ensure!(paths.len() == 1, "--game chooses a game of one file");
        let chosen = position_source::choose_game(paths[0].clone().into(), number)?;
        chosen.warnings.iter().for_each(|warning| note!("warning: {warning}"));
        return Ok((vec![chosen.game], vec![chosen.verbatim]));
    }
    let mut games = Vec::new();
    let summary = args.reading.reader(paths).read_games_verbatim(
        |game, verbatim| (game, verbatim),
        |game| {
            games.push(game);
            if games.len() > MAX_GAMES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        },
    )?;
    ensure!(games.len() <= MAX_GAMES, "one review takes at most {MAX_GAMES} games: use --limit");
    print_summary(&summary);
    ensure!(!games.is_empty(), "there are no games to review");
    Ok(games.into_iter().unzip())
}

/// Reviews as many games at once as there are threads, and prints each batch as it ends.
fn review_all(
    reviewer: &Reviewer,
    games: Vec<Game>,
    prints: bool,
) -> anyhow::Result<Vec<(Game, Review)>> {
    let total = games.iter().map(|game| game.moves.len() as u64 + 1).sum();
    let state = Mutex::new((Progress::new(), 0));
    let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
    let review = |game: &Game| {
        let shown = AtomicUsize::new(0);
        reviewer.review(&position_source::history(game), &AtomicBool::new(false), &|done, _| {
            let (progress, in_all) = &mut *lock();
            *in_all += done.saturating_sub(shown.fetch_max(done, Ordering::Relaxed)) as u64;
            let message = format!("reviewing {}", counted(games.len() as u64, "game"));
            progress.update(*in_all, Some(total), message);
        })
    };
    let mut reviews = Vec::new();
    for batch in games.chunks(rayon::current_num_threads()) {
        let done: Vec<Review> = batch.par_iter().map(review).collect::<Result<_, ReviewError>>()?;
        if prints {
            lock().0.suspend(|| {
                batch.iter().zip(&done).try_for_each(|(game, review)| print(game, review))
            })?;
        }
        reviews.extend(done);
    }
    Ok(games.into_iter().zip(reviews).collect())
}

fn print(game: &Game, review: &Review) -> std::io::Result<()> {
    out!("{}\n", title(game))?;
    for mv in &review.moves {
        let (Some(judgement), Some(reason)) = (mv.judgement, &mv.reason) else { continue };
        out!("{}  {}, {}: {reason}", mv.marked(), judgement.title(), mv.fall())?;
        out!("    Expected  {}\n    Better    {}\n", mv.played_text(), mv.best_text())?;
    }
    let row = |side: &str, Marks { inaccuracies, mistakes, blunders, .. }| {
        [side.to_owned(), inaccuracies.to_string(), mistakes.to_string(), blunders.to_string()]
    };
    let heading = ["", "inaccuracies", "mistakes", "blunders"].map(str::to_owned);
    out!("{}\n", table(&[0], [heading, row("White", review.white), row("Black", review.black)]))
}
