//! The UCI protocol.
//!
//! One thread reads the input and another obeys it in order. The reader itself answers what must
//! not wait for a search: `stop`, `ponderhit`, `quit`, and `isready` while a search is under way.
//! It also answers a first `uci`, while the other thread loads the model.
//!
//! - A search that finds no time on its clock still finishes one ply, so there is always a score
//!   and a legal move.
//! - When the input closes, a search that has a limit gets one more second, and then the engine
//!   exits.

mod bench;
mod command;
mod info;
mod options;
mod output;
mod session;
mod thinking;

use std::io::{self, BufRead, Read};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

pub use self::bench::run_bench;
use self::command::Command;
pub use self::options::Catalogue;
use self::output::Output;
use self::session::{Order, Session, introduce};
use crate::search::{STACK_BYTES, Signals};

/// Far above the longest possible game's `position` line.
const MAX_LINE_BYTES: u64 = 1 << 20;
/// When the input closes, a search with a limit gets this long to end by itself, so that a
/// script's last `go` is answered.
const GRACE: Duration = Duration::from_secs(1);

/// Speaks UCI on standard input and output, until `quit` or until either closes. When the output
/// closes it returns at once, and its threads last until the input closes or the program ends.
///
/// # Errors
/// When the default model does not load, or there is no memory or thread to start with.
pub fn serve(catalogue: Catalogue) -> io::Result<()> {
    let (end, ended) = mpsc::channel();
    let output = Output(end.clone());
    thread::Builder::new().spawn(move || end.send(listen(catalogue, &output)))?;
    ended.recv().map_err(io::Error::other)?
}

fn listen(catalogue: Catalogue, output: &Output) -> io::Result<()> {
    let (orders, inbox) = mpsc::channel::<Order>();
    let session_output = output.clone();
    let engine =
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            match Session::new(catalogue, session_output.clone()) {
                Ok(mut session) => inbox.iter().for_each(|order| session.obey(order)),
                Err(error) => drop(session_output.0.send(Err(error))),
            }
        })?;
    let mut has_ordered = false;

    // The searches that are running or waiting, and whether each needs `stop` to end.
    let mut searches: Vec<(Weak<Signals>, bool)> = Vec::new();
    let signal = |searches: &[(Weak<Signals>, bool)], send: &dyn Fn(&Signals, bool)| {
        for (signals, endless) in searches {
            signals.upgrade().inspect(|signals| send(signals, *endless));
        }
        engine.thread().unpark();
    };
    let stop = |signals: &Signals, _| signals.stop.store(true, Relaxed);

    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let mut quit = false;
    while !quit && let Some(command) = read_command(&mut input, &mut line) {
        searches.retain(|(signals, _)| signals.strong_count() > 0);
        match command {
            Command::Nothing => {}
            Command::Quit => quit = true,
            Command::Stop => signal(&searches, &stop),
            Command::PonderHit => {
                signal(&searches, &|signals, _| signals.pondering.store(false, Relaxed));
            }
            Command::IsReady if !searches.is_empty() => output.say("readyok"),
            Command::Uci if !has_ordered => introduce(catalogue, output),
            command => {
                has_ordered = true;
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

/// Parses a line as the engine would, and plays out any moves in it. For fuzzing.
pub fn fuzz_line(line: &str) {
    match Command::parse(line) {
        Command::Position(Ok(game)) => {
            crate::position::Position::new(game.position()).perft(2);
        }
        Command::Go(go) => {
            crate::search::Clock::new(&go.limits, shakmaty::Color::White, Instant::now(), 10);
        }
        Command::SetOption { name, value } => drop(options::Setting::parse(&name, &value)),
        _ => {}
    }
}
