//! The UCI protocol.
//!
//! One thread reads the input and another obeys it in order. The reader itself answers what must
//! not wait for a search: `stop`, `ponderhit`, `quit`, and `isready` while a search is under way.

mod command;
mod info;
mod options;
mod session;
mod thinking;

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use elbowroom_features::{CodePath, Evaluator, Model, ModelError};

use self::command::Command;
use self::session::Session;
use crate::bench;
use crate::search::{STACK_BYTES, Searcher, Signals};

/// Far above the longest possible game's `position` line.
const MAX_LINE_BYTES: u64 = 1 << 20;
/// When the input closes, a search with a limit gets this long to end by itself, so that a
/// script's last `go` is answered.
const GRACE: Duration = Duration::from_secs(1);

/// Where the engine gets its models.
#[derive(Debug, Clone, Copy)]
pub struct Catalogue {
    /// The name of the model that it starts with.
    pub default: &'static str,
    /// Finds the model that the `Model` option names.
    pub load: fn(&str) -> Result<Model, ModelError>,
}

/// A command on its way to the thread that obeys it.
struct Order {
    command: Command,
    received: Instant,
    /// A search holds these until just before its `bestmove`.
    signals: Arc<Signals>,
}

/// Speaks UCI on standard input and output, until `quit` or until the input closes. When the
/// output closes, nobody is listening, and the process exits.
///
/// # Errors
/// When the default model does not load, or there is no memory or thread to start with.
pub fn serve(catalogue: Catalogue) -> io::Result<()> {
    let mut session = Session::new(catalogue)?;
    let (orders, inbox) = mpsc::channel::<Order>();
    let engine = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        for order in inbox {
            session.obey(order);
        }
    })?;

    // The searches that are running or waiting, and whether each needs `stop` to end.
    let mut searches: Vec<(Weak<Signals>, bool)> = Vec::new();
    let signal = |searches: &[(Weak<Signals>, bool)], send: &dyn Fn(&Signals, bool)| {
        for (signals, endless) in searches {
            signals.upgrade().inspect(|signals| send(signals, *endless));
        }
        engine.thread().unpark();
    };
    let stop = |signals: &Signals, _| signals.stop.store(true, Relaxed);

    let (mut input, mut line, mut quit) = (io::stdin().lock(), Vec::new(), false);
    while !quit && let Some(command) = read_command(&mut input, &mut line) {
        searches.retain(|(signals, _)| signals.strong_count() > 0);
        match command {
            Command::Nothing => {}
            Command::Quit => quit = true,
            Command::Stop => signal(&searches, &stop),
            Command::PonderHit => {
                signal(&searches, &|signals, _| signals.pondering.store(false, Relaxed));
            }
            Command::IsReady if !searches.is_empty() => say("readyok"),
            command => {
                let signals = Arc::new(Signals::default());
                if let Command::Go(go) = &command {
                    signals.pondering.store(go.ponder, Relaxed);
                    searches.push((Arc::downgrade(&signals), go.limits.infinite));
                }
                quit = orders.send(Order { command, received: Instant::now(), signals }).is_err();
            }
        }
    }

    drop(orders);
    signal(&searches, &|signals, endless| {
        signals.stop.fetch_or(quit || endless || signals.is_pondering(), Relaxed);
    });
    let closed = Instant::now();
    while !engine.is_finished() && closed.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(1));
    }
    signal(&searches, &stop);
    engine.join().map_err(|_| io::Error::other("the search failed"))
}

/// The next line's command, or none at the end of the input.
fn read_command(input: &mut impl BufRead, line: &mut Vec<u8>) -> Option<Command> {
    line.clear();
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', line).ok()?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        let cause = format!("a line is longer than {MAX_LINE_BYTES} bytes");
        let is_position = line.trim_ascii_start().starts_with(b"position");
        return Some(if is_position {
            Command::Position(Err(cause))
        } else {
            Command::Unknown(cause)
        });
    }
    (length > 0).then(|| Command::parse(&String::from_utf8_lossy(line)))
}

/// Writes whole lines at once, so that the two threads never mix theirs.
fn say(lines: &str) {
    let mut output = io::stdout().lock();
    if output.write_all(format!("{lines}\n").as_bytes()).and_then(|()| output.flush()).is_err() {
        std::process::exit(0);
    }
}

/// Tells the user something. No text can break out of the line and pass for a command.
fn remark(text: &str) {
    say(&format!("info string {}", text.replace(char::is_control, " ")));
}

/// Runs the fixed benchmark and prints `N nodes M nps`. `arguments` may hold, in any order, a
/// depth, a code path (`portable`, `avx2`, `avx512`) and a model.
///
/// # Errors
/// When the model does not load, or this processor lacks the code path.
pub fn run_bench(catalogue: Catalogue, arguments: &[String]) -> io::Result<()> {
    let available = CodePath::available();
    let (mut depth, mut model) = (bench::DEFAULT_DEPTH, catalogue.default);
    let mut path = available.last().copied().unwrap_or(CodePath::Portable);
    for argument in arguments {
        let paths = [CodePath::Portable, CodePath::Avx2, CodePath::Avx512];
        match (argument.parse(), paths.into_iter().find(|path| path.name() == argument)) {
            (Ok(number), _) => depth = number,
            (_, Some(named)) => path = named,
            _ => model = argument,
        }
    }
    let evaluator =
        Evaluator::on_path(&(catalogue.load)(model).map_err(io::Error::other)?, path)
            .ok_or_else(|| io::Error::other(format!("this processor has no {}", path.name())))?;
    let mut searcher = Searcher::new(options::DEFAULT_HASH_MEGABYTES).map_err(io::Error::other)?;
    let search = move || bench::run(&mut searcher, &evaluator, depth);
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(search)?;
    let (nodes, elapsed) = thread.join().map_err(|_| io::Error::other("the search failed"))?;
    say(&format!("model {model}, depth {depth}, code path {}", path.name()));
    say(&format!("{nodes} nodes {} nps", info::per_second(nodes, elapsed)));
    Ok(())
}

/// Parses a line as the engine would, and plays out any moves in it. For fuzzing.
pub fn fuzz_line(line: &str) {
    match Command::parse(line) {
        Command::Position(Ok(game)) => {
            crate::position::Position::new(&game.current).perft(2);
        }
        Command::Go(go) => {
            crate::search::Clock::new(&go.limits, shakmaty::Color::White, Instant::now(), 10);
        }
        Command::SetOption { name, value } => drop(options::Setting::parse(&name, &value)),
        _ => {}
    }
}
