//! How busy `annotate` keeps Stockfish, beside Stockfish fed the same searches by a bare loop.
//!
//! `cargo bench --bench annotating -- [PGN] [GAMES]`

use std::error::Error;
use std::io::{self, BufRead, BufReader, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, thread};

use elbowroom_games::{Game, Options, Reader};
use elbowroom_rules::fen;
use serde_json::Value;
use shakmaty::{CastlingMode, Position};

const NODES: u32 = 2000;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let input = PathBuf::from(arguments.next().unwrap_or("datasets/sample.pgn.zst".to_owned()));
    let limit = arguments.next().map_or(Ok(300), |games| games.parse())?;
    let cores = thread::available_parallelism()?.get();

    let folder = tempfile::tempdir()?;
    let start = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_elbowroom"))
        .args(["annotate", "--json", &format!("--nodes={NODES}"), &format!("--limit={limit}")])
        .arg(&input)
        .arg("-o")
        .arg(folder.path().join("scored.pgn"))
        .output()?;
    let seconds = start.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let summary: Value = serde_json::from_slice(&output.stdout)?;
    let figure = |name| summary[name].as_f64().ok_or("the summary lacks a figure");
    let positions = figure("positions")?;
    let searching = figure("engine_seconds")?;

    let mut scripts = Vec::new();
    let options = Options { limit: Some(limit), ..Options::default() };
    Reader::new(vec![input.into()], options).read_games(
        |game| script(&game),
        |script| {
            scripts.push(script);
            ControlFlow::Continue(())
        },
    )?;
    let queue = std::sync::Mutex::new(scripts.into_iter());
    let start = Instant::now();
    thread::scope(|scope| {
        let feed = || feed_stockfish(std::iter::from_fn(|| queue.lock().ok()?.next()).flatten());
        let feeders: Vec<_> = (0..cores).map(|_| scope.spawn(feed)).collect();
        feeders.into_iter().try_for_each(|feeder| feeder.join().expect("a feeder panicked"))
    })?;
    let bare_seconds = start.elapsed().as_secs_f64();

    println!("{positions} positions at {NODES} nodes on {cores} cores");
    println!("annotate   {seconds:6.2} s  {:5.0} positions/s", positions / seconds);
    println!("bare loop  {bare_seconds:6.2} s  {:5.0} positions/s", positions / bare_seconds);
    println!("annotate runs at {:.1}% of the bare loop's speed", 100.0 * bare_seconds / seconds);
    println!("Stockfish was busy {:.1}% of the time", 100.0 * searching / (seconds * cores as f64));
    Ok(())
}

/// The commands for each search of a game, as `annotate` sends them.
fn script(game: &Game) -> Vec<String> {
    let mut searches = Vec::new();
    let mut command = format!("position fen {} moves", fen(&game.start));
    for (played, position) in game.moves.iter().zip(game.positions().skip(1)) {
        command = if played.is_zeroing() {
            format!("position fen {} moves", fen(&position))
        } else {
            format!("{command} {}", played.to_uci(CastlingMode::Standard))
        };
        if !position.is_game_over() {
            let reset = if searches.is_empty() { "ucinewgame\n" } else { "" };
            searches.push(format!("{reset}{command}\ngo nodes {NODES}\n"));
        }
    }
    searches
}

fn feed_stockfish(searches: impl Iterator<Item = String>) -> io::Result<()> {
    let start = |path| Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child =
        start(Path::new("stockfish")).or_else(|_| start(Path::new("/usr/games/stockfish")))?;
    let mut input = child.stdin.take().expect("it was piped");
    let mut lines = BufReader::new(child.stdout.take().expect("it was piped")).lines();
    for search in searches {
        input.write_all(search.as_bytes())?;
        while !lines.next().ok_or(io::ErrorKind::UnexpectedEof)??.starts_with("bestmove") {}
    }
    drop(input);
    child.wait().map(drop)
}
