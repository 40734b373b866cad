//! The speed and memory of reading, each beside a peer or a smaller run.
//!
//! `cargo bench --bench reading -- [GAMES.pgn.zst...] [--dump SLICE.pgn.zst]`
//!
//! The games default to `datasets/`. The dump is a whole zstd file cut from an unfiltered Lichess
//! dump; without one, the games stand in for it, with clocks for the scores of eleven in twelve.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use elbowroom_games::Score;
use elbowroom_games::pgn::PgnWriter;
use pgn_reader::{SanPlus, Visitor};
use shakmaty::{Chess, Position};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The size, once decompressed, that the dump is repeated to.
const DUMP_BYTES: usize = 1 << 30;

fn main() -> Result<()> {
    let mut games = Vec::new();
    let mut dump = None;
    let mut arguments = env::args().skip(1).filter(|argument| argument != "--bench");
    while let Some(argument) = arguments.next() {
        if argument == "--dump" {
            dump = arguments.next();
        } else {
            games.push(PathBuf::from(argument));
        }
    }
    if games.is_empty() {
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("datasets"))? {
            games.extend(
                Some(entry?.path()).filter(|path| path.extension() == Some("zst".as_ref())),
            );
        }
        games.sort();
    }
    let mut text = Vec::new();
    for path in &games {
        zstd::stream::copy_decode(File::open(path)?, &mut text)?;
    }
    let scratch = tempfile::tempdir()?;
    fit_beside_replay(&games, &text, scratch.path())?;
    let dump = match dump {
        Some(path) => fs::read(path)?,
        None => zstd::encode_all(mostly_unscored(&text).as_bytes(), 9)?,
    };
    dump_beside_zstd(&dump, scratch.path())?;
    extract_at_scale(scratch.path())
}

fn elbowroom(words: &str, inputs: &[PathBuf], output: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_elbowroom"));
    command.args(words.split(' ')).args(inputs).arg("-o").arg(output);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn run(command: &mut Command) -> Result<()> {
    if command.status()?.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}

/// The shortest of three runs, in seconds.
fn best_time(mut job: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut best = f64::INFINITY;
    for _ in 0..3 {
        let start = Instant::now();
        job()?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    Ok(best)
}

/// Plays each game from the usual start, up to any move that is illegal from there.
struct Replay;

impl Visitor for Replay {
    type Tags = ();
    type Movetext = Chess;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<(), Chess> {
        ControlFlow::Continue(Chess::default())
    }

    fn san(&mut self, position: &mut Chess, san: SanPlus) -> ControlFlow<()> {
        let Ok(played) = san.san.to_move(position) else { return ControlFlow::Break(()) };
        position.play_unchecked(played);
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, position: Chess) {
        std::hint::black_box(position);
    }
}

fn fit_beside_replay(games: &[PathBuf], text: &[u8], scratch: &Path) -> Result<()> {
    let plain = best_time(|| Ok(pgn_reader::Reader::new(text).visit_all_games(&mut Replay)?))?;
    let replay = best_time(|| {
        games.iter().try_for_each(|path| {
            let decoder = zstd::Decoder::new(File::open(path)?)?;
            Ok(pgn_reader::Reader::new(decoder).visit_all_games(&mut Replay)?)
        })
    })?;
    let mut fit = elbowroom("fit --features six --loss linear", games, &scratch.join("six.json"));
    let fit = best_time(|| run(&mut fit))?;
    println!("pgn-reader replay, one thread   {replay:6.3} s  ({plain:.3} s from memory)");
    println!(
        "six, linear: files to JSON      {fit:6.3} s  {:.1} times the replay ({:.1})",
        fit / replay,
        fit / plain
    );
    Ok(())
}

fn mostly_unscored(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    let mut dump = String::new();
    for (index, game) in text.split("[Event ").skip(1).take(12_000).enumerate() {
        dump += "[Event ";
        if index % 12 == 0 {
            dump += game;
            continue;
        }
        let mut parts = game.split("[%eval ");
        dump += parts.next().unwrap_or_default();
        for (part, ply) in parts.zip(0..) {
            let seconds = 599_usize.saturating_sub(2 * ply + part.len() * index % 7);
            let rest = part.split_once(']').unwrap_or_default().1;
            dump.extend([format!("[%clk 0:{:02}:{:02}]", seconds / 60, seconds % 60), rest.into()]);
        }
    }
    dump
}

fn dump_beside_zstd(slice: &[u8], scratch: &Path) -> Result<()> {
    // Each copy is a frame of its own, so the repetition does not help the decompressor.
    let slice_bytes = io::copy(&mut zstd::Decoder::new(slice)?, &mut io::sink())? as usize;
    let copies = DUMP_BYTES.div_ceil(slice_bytes);
    let dump = [scratch.join("dump.pgn.zst")];
    fs::write(&dump[0], slice.repeat(copies))?;
    let megabytes = (copies * slice_bytes) as f64 / 1e6;

    let unpack = || run(Command::new("zstd").arg("-dc").arg(&dump[0]).stdout(Stdio::null()));
    let peer = best_time(unpack).map_err(|error| format!("cannot run zstd: {error}"))?;
    let mut fit = elbowroom("fit --features six", &dump, &scratch.join("six.json"));
    let fit = best_time(|| run(&mut fit))?;
    println!("zstd -dc, unfiltered dump       {peer:6.3} s  {:.0} MB/s", megabytes / peer);
    println!(
        "six, on the same dump           {fit:6.3} s  {:.0} MB/s, {:.2} of zstd's speed",
        megabytes / fit,
        peer / fit
    );
    Ok(())
}

/// Writes random games, whose positions are nearly all distinct, until `positions` are usable.
fn write_random_games(path: &Path, positions: u64) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut usable = 0;
    while usable < positions {
        let mut position = Chess::default();
        let mut game = PgnWriter::new(&position);
        for ply in 0..200 {
            let Some(played) = rng.choice(position.legal_moves()) else { break };
            game.play(played);
            position.play_unchecked(played);
            if ply >= 8 && elbowroom_fit::dataset::unsettled(&position).is_none() {
                game.comment(&format!("[%eval {}]", Score::Centipawns(rng.i32(-300..300))));
                usable += 1;
            }
        }
        file.write_all(game.finish(None).as_bytes())?;
    }
    Ok(file.flush()?)
}

/// Runs a command, and returns its time and, where the system tells it, its peak memory in MB.
fn watch(command: &mut Command) -> Result<(f64, Option<u64>)> {
    let start = Instant::now();
    let mut child = command.spawn()?;
    let mut peak = None;
    loop {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = peak.max(line.and_then(|line| line.trim_end_matches("kB").trim().parse().ok()));
        match child.try_wait()? {
            Some(status) if status.success() => break,
            Some(_) => return Err(format!("{command:?} failed").into()),
            None => thread::sleep(Duration::from_millis(5)),
        }
    }
    Ok((start.elapsed().as_secs_f64(), peak.map(|kilobytes: u64| kilobytes / 1024)))
}

fn extract_at_scale(scratch: &Path) -> Result<()> {
    let games = [scratch.join("random.pgn")];
    for millions in [1, 10] {
        write_random_games(&games[0], millions * 1_000_000)?;
        for format in ["csv", "parquet"] {
            let table = scratch.join("table").with_extension(format);
            let (seconds, peak) = watch(&mut elbowroom("extract", &games, &table))?;
            let peak = peak.map_or_else(|| "unknown".to_owned(), |peak| format!("{peak} MB"));
            let row_bytes = fs::metadata(&table)?.len() / (millions * 1_000_000);
            println!(
                "extract {millions:2} million to {format:7}   {seconds:6.3} s  peak {peak}, \
                 {row_bytes} bytes a row on disk"
            );
            fs::remove_file(table)?;
        }
    }
    Ok(())
}
