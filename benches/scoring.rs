//! Scoring and search speed on each code path, and beside another engine.
//!
//! `cargo bench --bench scoring [-- PEER]`, where the peer is a UCI program. Debian's Ethereal is
//! used when it is installed.

use std::error::Error;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use elbowroom::models;
use elbowroom_features::{CodePath, Evaluator, read_fen};
use shakmaty::{Chess, Position};

type Outcome<T> = Result<T, Box<dyn Error>>;

const ENGINE: &str = env!("CARGO_BIN_EXE_elbowroom-uci");
const ROUNDS: usize = 3;
const MOVE_TIME_MS: u32 = 200;

fn main() -> Outcome<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let fens = std::fs::read_to_string(root.join("engine/src/uci/bench.epd"))?;
    let names = ["adaptive", "reach", "full"];
    let models = names.into_iter().map(models::load).collect::<Result<Vec<_>, _>>()?;
    let positions = neighbours(&fens)?;

    println!("Nanoseconds for a score from nothing, and speed against the portable path.");
    println!(
        "path             adaptive           reach            full  reach / full  nodes a second"
    );
    let mut portable = None;
    for path in CodePath::available() {
        let evaluators = models.iter().map(|model| Evaluator::on_path(model, path));
        let evaluators =
            evaluators.collect::<Option<Vec<_>>>().ok_or("a listed path is missing")?;
        let times = nanoseconds(&evaluators, &positions);
        print!("{:9}", path.name());
        for (time, slowest) in times.iter().zip(portable.get_or_insert_with(|| times.clone())) {
            print!("{time:9.0} {:5.2}x", *slowest / time);
        }
        println!("{:14.2} {:15.0}", times[1] / times[2], bench_speed(path)?);
    }

    let peer = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let peer = peer.unwrap_or_else(|| "/usr/games/ethereal-chess".to_owned());
    if !Path::new(&peer).exists() {
        println!("\nThere is no {peer} to compare with.");
        return Ok(());
    }
    // Position by position in turn, so that a change in the machine's pace falls on both.
    let mut engines = [Searcher::start(ENGINE)?, Searcher::start(&peer)?];
    for fen in fens.repeat(ROUNDS).lines() {
        for engine in &mut engines {
            engine.search(fen)?;
        }
    }
    let [ours, theirs] = engines.map(Searcher::nodes_a_second);
    let ours = ours?;
    let theirs = theirs?;
    println!("\nNodes a second, at {MOVE_TIME_MS} ms a position:");
    println!("{ours:.0} against {theirs:.0} for {peer}: {:.2}x", ours / theirs);
    Ok(())
}

/// The positions up to two plies from each FEN, in the order that a search would meet them.
fn neighbours(fens: &str) -> Outcome<Vec<Chess>> {
    let children = |position: Chess| {
        let moves = position.legal_moves().into_iter();
        moves.filter_map(move |step| position.clone().play(step).ok())
    };
    let roots = fens.lines().map(read_fen).collect::<Result<Vec<_>, _>>()?;
    Ok(roots.into_iter().flat_map(children).flat_map(children).collect())
}

/// The best of many tries at each batch. They take turns, so a change of pace falls on all.
fn nanoseconds(evaluators: &[Evaluator], positions: &[Chess]) -> Vec<f64> {
    let mut means = vec![0.0; evaluators.len()];
    for batch in positions.chunks(500) {
        let mut best = vec![f64::MAX; evaluators.len()];
        for turn in (0..evaluators.len()).cycle().take(12 * evaluators.len()) {
            let started = Instant::now();
            for position in batch {
                black_box(evaluators[turn].score(black_box(position)));
            }
            best[turn] = best[turn].min(started.elapsed().as_secs_f64());
        }
        for (mean, seconds) in means.iter_mut().zip(best) {
            *mean += seconds * 1e9 / positions.len() as f64;
        }
    }
    means
}

fn bench_speed(path: CodePath) -> Outcome<f64> {
    let mut best = 0.0_f64;
    for _ in 0..ROUNDS {
        let output = Command::new(ENGINE).args(["bench", path.name()]).output()?;
        let text = String::from_utf8(output.stdout)?;
        best = best.max(text.split_whitespace().nth_back(1).ok_or("no speed")?.parse()?);
    }
    Ok(best)
}

/// A UCI engine, and the nodes and milliseconds of its searches so far.
struct Searcher {
    child: Child,
    input: ChildStdin,
    lines: Lines<BufReader<ChildStdout>>,
    totals: (f64, f64),
}

impl Searcher {
    fn start(program: &str) -> Outcome<Self> {
        let mut child =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut input = child.stdin.take().ok_or("no input")?;
        let lines = BufReader::new(child.stdout.take().ok_or("no output")?).lines();
        writeln!(input, "uci\nsetoption name Hash value 16")?;
        Ok(Self { child, input, lines, totals: (0.0, 0.0) })
    }

    /// Counts the last `info` line that has both nodes and time.
    fn search(&mut self, fen: &str) -> Outcome<()> {
        writeln!(self.input, "ucinewgame\nisready")?;
        while self.lines.next().ok_or("the engine ended")?? != "readyok" {}
        writeln!(self.input, "position fen {fen}\ngo movetime {MOVE_TIME_MS}")?;
        let mut last = (0.0, 0.0);
        loop {
            let line = self.lines.next().ok_or("the engine ended")??;
            if line.starts_with("bestmove") {
                self.totals = (self.totals.0 + last.0, self.totals.1 + last.1);
                return Ok(());
            }
            let field = |name| line.split(' ').skip_while(|&w| w != name).nth(1)?.parse().ok();
            last = field("nodes").zip(field("time")).unwrap_or(last);
        }
    }

    fn nodes_a_second(mut self) -> Outcome<f64> {
        writeln!(self.input, "quit")?;
        self.child.wait()?;
        Ok(1000.0 * self.totals.0 / self.totals.1)
    }
}
