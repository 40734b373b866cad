//! `elbowroom review`: a game's inaccuracies, mistakes and blunders, and why.

mod job;
mod player;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use elbowroom::models;
use elbowroom_coach::player::{Played, Player, Report};
use elbowroom_coach::{DEFAULT_NODES, Marks, Review, Reviewer, to_html, to_pgn, to_puzzles};
use elbowroom_games::output::{Destination, Kind};
use elbowroom_games::{Game, Verbatim, position_source};
use elbowroom_studies::timeline::title;
use serde_json::{Value, json};

use crate::assessing::ensure_distinct;
use crate::inputs::{GameArgs, counted, famous_games, print_summary};
use crate::outputs::{self, Overwrite};
use crate::terminal::{note, out, out_json, table};

/// Every review is held until the end, and this many take a day on two cores.
const MAX_GAMES: usize = 20_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  elbowroom review game.pgn
  elbowroom review games.pgn --pgn reviewed.pgn --report review.html
  elbowroom review lichess.pgn --player NAME --report me.html --puzzles drills.pgn
  elbowroom review \"1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6\"")]
pub(crate) struct Args {
    /// Files or folders of games (`-` is standard input), or moves such as "1. e4 e5 2. Nf3" [default: a famous game]
    #[arg(value_name = "INPUT")]
    inputs: Vec<String>,
    /// Review only this player's moves, and sum up what they keep getting wrong
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Review only this game of the file
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), conflicts_with_all = ["limit", "min_rating", "max_rating", "speed"])]
    game: Option<u64>,
    #[arg(long, default_value = models::DEFAULT, help = super::model_help())]
    model: String,
    /// The nodes for each position. Around a suspect move it gets three times as many again, or twelve around a sacrifice
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Searches to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Write the games with scores, marks, reasons and better lines, beside their own notes
    #[arg(long, short = 'o', value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Write an HTML page with each game's graph and a diagram of each marked move; with --player, the summary
    #[arg(long, visible_alias = "html", value_name = "FILE")]
    report: Option<PathBuf>,
    /// Write the mistakes that had one clearly best move as puzzles, in PGN for a Lichess study
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    #[command(flatten)]
    reading: GameArgs,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// A game, and how it was stored if it comes from a file.
type Input = (Game, Option<Verbatim>);

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let author = args.overwrite.by("review");
    let reviewer = Reviewer::new(&models::load(&args.model)?)
        .with_nodes(args.nodes)
        .with_puzzles(args.puzzles.is_some() || args.player.is_some());
    let paths: Vec<PathBuf> = args.inputs.iter().map(Into::into).collect();
    let protected =
        [args.reading.reader(&paths).paths(), paths.clone(), vec![(&args.model).into()]].concat();
    let pgn = outputs::optional(args.pgn.as_deref(), &[Kind::Pgn], &protected, author)?;
    let page = outputs::optional(args.report.as_deref(), &[Kind::Html], &protected, author)?;
    let puzzles = outputs::optional(args.puzzles.as_deref(), &[Kind::Pgn], &protected, author)?;
    for (first, second) in
        [(&args.pgn, &args.report), (&args.pgn, &args.puzzles), (&args.report, &args.puzzles)]
    {
        ensure_distinct(first.as_deref(), second.as_deref())?;
    }
    let outputs = || [&pgn, &page, &puzzles].into_iter().flatten();
    let on_stdout = outputs().filter(|output| output.is_stdout()).count();
    ensure!(on_stdout + usize::from(json) < 2, "two outputs cannot both go to standard output");
    let prints = !json && on_stdout == 0;

    let mut inputs = read(args, &paths)?;
    let player = args.player.as_ref().map(|name| Player::find(name, inputs.iter().map(|it| &it.0)));
    let player = player.transpose()?;
    if let Some(player) = &player {
        let read = inputs.len();
        inputs.retain(|(game, _)| player.side(game).is_some());
        note!("{} plays in {} of {}.", player.name, inputs.len(), counted(read as u64, "game"));
    }
    let (games, encodings): (Vec<_>, Vec<_>) = inputs.into_iter().unzip();
    let model = Path::new(&args.model).file_name().unwrap_or_default().to_string_lossy();
    note!("Model: {model}, at {} nodes.", args.nodes);
    let mut batch =
        job::start(&reviewer, &games, player.as_ref(), outputs().find_map(Destination::partial))?;
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(args.jobs.map_or(0, usize::from)).build()?;
    let shows_games = prints && player.is_none();
    let show =
        |game: &Game, review: &Review| if shows_games { print(game, review) } else { Ok(()) };
    let reviews = pool.install(|| job::run(&mut batch, show))?;
    let finished: Vec<_> = games.iter().cloned().zip(reviews).collect();

    let annotator = reviewer.signature(&model);
    let own = finished.iter().filter_map(|(game, review)| {
        Some(Played { game, review, side: player.as_ref()?.side(game)? })
    });
    let own: Vec<_> = own.collect();
    let report = player.as_ref().map(|player| Report::of(&player.name, &own));
    if let Some(destination) = &pgn {
        // Names go back in the encoding that they came in.
        let encoded = finished.iter().zip(encodings).flat_map(|((game, review), verbatim)| {
            let text = to_pgn(game, review, &annotator);
            verbatim.map_or(text.as_bytes().into(), |it| it.encode(&text)).into_owned()
        });
        write(destination, &encoded.collect::<Vec<u8>>())?;
    }
    if let Some(destination) = &page {
        let html = match &report {
            Some(report) => elbowroom_coach::player::to_html(report, &own, &annotator)?,
            None => to_html(&finished, &annotator)?,
        };
        write(destination, html.as_bytes())?;
    }
    if let Some(destination) = &puzzles {
        let all: Vec<_> =
            finished.iter().flat_map(|(game, review)| to_puzzles(game, review)).collect();
        note!("Found {}.", counted(all.len() as u64, "puzzle"));
        write(destination, all.concat().as_bytes())?;
    }
    job::finish(batch)?;
    match &report {
        _ if json => out_json(&to_json(args, &finished, report.as_ref())),
        Some(report) if prints => Ok(player::print(report, &own)?),
        _ => Ok(()),
    }
}

fn to_json(args: &Args, finished: &[(Game, Review)], report: Option<&Report>) -> Value {
    let games = finished.iter().map(|(game, Review { moves, white, black, .. })| {
        let title = title(game);
        let place = game.place.to_string();
        json!({ "title": title, "place": place, "white": white, "black": black, "moves": moves })
    });
    let mut value =
        json!({ "model": args.model, "nodes": args.nodes, "games": games.collect::<Value>() });
    if let Some(report) = report {
        value["player"] = json!(report);
    }
    value
}

fn write(destination: &Destination, bytes: &[u8]) -> anyhow::Result<()> {
    destination.write(bytes)?;
    note!("Wrote {}", destination.path().display());
    Ok(())
}

fn read(args: &Args, paths: &[PathBuf]) -> anyhow::Result<Vec<Input>> {
    if !paths.is_empty() && !args.inputs.iter().any(|input| position_source::names_a_file(input)) {
        ensure!(args.game.is_none(), "--game chooses a game of a file, and none was given");
        let game = position_source::game(&args.inputs.join(" "))
            .context("expected a PGN file or moves")?;
        ensure!(!game.moves.is_empty(), "there are no moves to review; `explain` takes a position");
        return Ok(vec![(game, None)]);
    }
    if let Some(number) = args.game.or((paths.is_empty() && args.player.is_none()).then_some(1)) {
        ensure!(paths.len() <= 1, "--game chooses a game of one file");
        if paths.is_empty() {
            note!("No input was named, so this reviews a famous game. --game chooses another.");
        }
        let source = paths.first().map_or_else(famous_games, |path| path.clone().into());
        let chosen = position_source::choose_game(source, number)?;
        chosen.warnings.iter().for_each(|warning| note!("warning: {warning}"));
        return Ok(vec![(chosen.game, Some(chosen.verbatim))]);
    }
    let mut games = Vec::new();
    let reader = args.reading.reader_or_famous(paths);
    let input = |game, verbatim| (game, Some(verbatim));
    let keep = |input| {
        games.push(input);
        if games.len() > MAX_GAMES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    // Copies of a game may have different notes, which `--pgn` must keep.
    let summary = if args.pgn.is_some() && args.player.is_none() {
        reader.read_games_verbatim(input, keep)?
    } else {
        reader.read_distinct_games(input, keep)?
    };
    ensure!(games.len() <= MAX_GAMES, "one review takes at most {MAX_GAMES} games: use --limit");
    print_summary(&summary);
    ensure!(!games.is_empty(), "there are no games to review");
    Ok(games)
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
