//! The time and peak memory of fits, from the command line to the model file.
//!
//! `cargo bench --bench fitting -- [--no-scale] [FILE.pgn.zst…]` fits the files (by default those
//! in `datasets/`), and then 1 million and 10 million generated positions. Memory needs Linux.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use elbowroom_features::{Evaluator, Model};
use elbowroom_fit::dataset::{Seen, position_key, unsettled};
use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{Chess, Position, san::San};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let mut files: Vec<_> =
        arguments.iter().filter(|a| !a.starts_with("--")).map(PathBuf::from).collect();
    if files.is_empty() {
        let datasets = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/datasets"))?;
        files = datasets.flatten().map(|entry| entry.path()).collect();
        files.retain(|path| path.extension().is_some_and(|extension| extension == "zst"));
        files.sort();
    }
    let folder = tempfile::tempdir()?;
    real_games(&files, folder.path())?;
    if !arguments.iter().any(|argument| argument == "--no-scale") {
        scale(folder.path())?;
    }
    Ok(())
}

fn real_games(files: &[PathBuf], folder: &Path) -> Outcome<()> {
    let mut replay = f64::INFINITY;
    let mut linear = f64::INFINITY;
    for _ in 0..5 {
        replay = replay.min(replay_seconds(files)?);
        linear = linear.min(run("fit --loss linear -o m.json", files, folder)?.seconds);
    }
    println!("pgn-reader replays the games on one thread in {replay:.2} s");
    println!("six, linear: {linear:.2} s, {:.1} times that", linear / replay);
    for features in ["six", "blind", "reach", "full"] {
        let cost = run(&format!("fit --features {features} -o m.json"), files, folder)?;
        let model = Model::read(&folder.join("m.json"))?;
        let errors = &model.notes()["held_out"];
        let provenance = &model.notes()["provenance"];
        println!(
            "{features}: {:.1} s, {:.0} MB, {} positions read, held-out R² {}, converged: {}",
            cost.seconds,
            cost.megabytes,
            provenance["filter"]["read"],
            errors["model"]["r2_probability"],
            provenance["converged"],
        );
    }
    Ok(())
}

fn scale(folder: &Path) -> Outcome<()> {
    let files = generate(folder)?;
    println!(
        "\n{:<10}{:>20}{:>20}{:>12}{:>16}",
        "", "1 million", "10 million", "time ratio", "bytes/position"
    );
    for (name, command) in [
        ("extract", "extract -o rows.parquet"),
        ("six", "fit -o m.json"),
        ("full", "fit --features full -o m.json"),
    ] {
        let small = run(command, &files[..1], folder)?;
        let large = run(command, &files, folder)?;
        let show = |cost: &Cost| format!("{:.1} s, {:.0} MB", cost.seconds, cost.megabytes);
        let ratio = large.seconds / small.seconds;
        let bytes = (large.megabytes - small.megabytes) / 9.0;
        println!("{name:<10}{:>20}{:>20}{ratio:>12.1}{bytes:>16.0}", show(&small), show(&large));
    }
    Ok(())
}

/// Writes ten files of random games, each with a million scored positions that are distinct and
/// usable. The scores are the `hand` model's, with noise.
fn generate(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut seen = Seen::default();
    let hand = Evaluator::new(&Model::hand());
    let files: Vec<_> = (0..10).map(|part| folder.join(format!("{part}.pgn.zst"))).collect();
    for path in &files {
        let mut pgn = BufWriter::new(zstd::Encoder::new(File::create(path)?, 1)?.auto_finish());
        let mut wanted = 1_000_000;
        while wanted > 0 {
            let mut position = Chess::new();
            let mut quiet = true;
            let shared_noise = random.i32(-150..=150);
            writeln!(pgn, "[Result \"*\"]\n")?;
            for _ in 0..160 {
                let capture = if quiet { None } else { random.choice(position.capture_moves()) };
                let Some(next) = capture.or_else(|| random.choice(position.legal_moves())) else {
                    break;
                };
                write!(pgn, "{} ", San::from_move(&position, next))?;
                position.play_unchecked(next);
                quiet = unsettled(&position).is_none();
                if wanted > 0 && quiet && seen.insert(position_key(&position)) {
                    let score = hand.score(&position) / 2 + shared_noise + random.i32(-100..=100);
                    writeln!(
                        pgn,
                        "{{ [%eval {:.2}] }}",
                        f64::from(score.clamp(-999, 999)) / 100.0
                    )?;
                    wanted -= 1;
                }
            }
            writeln!(pgn, "*\n")?;
        }
        pgn.flush()?;
    }
    Ok(files)
}

struct Cost {
    seconds: f64,
    megabytes: f64,
}

fn run(arguments: &str, files: &[PathBuf], folder: &Path) -> Outcome<Cost> {
    let files = files.iter().map(fs::canonicalize).collect::<Result<Vec<_>, _>>()?;
    let log = folder.join("log.txt");
    let start = Instant::now();
    let mut child = Command::new(env!("CARGO_BIN_EXE_elbowroom"))
        .args(arguments.split(' '))
        .args(files)
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(File::create(&log)?)
        .spawn()?;
    let mut megabytes = f64::NAN;
    loop {
        megabytes = peak_megabytes(child.id()).unwrap_or(megabytes);
        match child.try_wait()? {
            None => std::thread::sleep(Duration::from_millis(5)),
            Some(status) if status.success() => {
                return Ok(Cost { seconds: start.elapsed().as_secs_f64(), megabytes });
            }
            Some(_) => return Err(fs::read_to_string(log)?.into()),
        }
    }
}

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// The time that pgn-reader takes to decompress the games and play their moves.
fn replay_seconds(files: &[PathBuf]) -> Outcome<f64> {
    let start = Instant::now();
    for path in files {
        let mut reader = Reader::new(zstd::Decoder::new(File::open(path)?)?);
        while let Some(end) = reader.read_game(&mut Replay)? {
            std::hint::black_box(end);
        }
    }
    Ok(start.elapsed().as_secs_f64())
}

struct Replay;

impl Visitor for Replay {
    type Tags = ();
    type Movetext = Chess;
    type Output = Option<Chess>;

    fn begin_tags(&mut self) -> ControlFlow<Self::Output> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Self::Output, Chess> {
        ControlFlow::Continue(Chess::new())
    }

    fn san(&mut self, position: &mut Chess, san: SanPlus) -> ControlFlow<Self::Output> {
        let Ok(next) = san.san.to_move(position) else { return ControlFlow::Break(None) };
        position.play_unchecked(next);
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, position: Chess) -> Self::Output {
        Some(position)
    }
}
