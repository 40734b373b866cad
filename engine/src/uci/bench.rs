//! A fixed search whose node count is the engine's signature.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use elbowroom_features::{CodePath, Evaluator};
use elbowroom_rules::{Game, read_fen};

use super::info::per_second;
use super::options::Catalogue;
use crate::engine::DEFAULT_HASH_MEGABYTES;
use crate::position::Position;
use crate::search::{Clock, Limits, Request, STACK_BYTES, Searcher, Signals};

const DEFAULT_DEPTH: u32 = 13;

/// One FEN a line, from openings to endings.
const POSITIONS: &str = include_str!("bench.epd");

/// Runs the fixed benchmark and prints `N nodes M nps`. `arguments` may hold, in any order, a
/// depth, a code path (`portable`, `avx2`, `avx512`, `neon`) and a model.
///
/// # Errors
/// When the model does not load, or this processor lacks the code path.
pub fn run_bench(catalogue: Catalogue, arguments: &[String]) -> io::Result<()> {
    let available = CodePath::available();
    let mut depth = DEFAULT_DEPTH;
    let mut model = catalogue.default;
    let mut path = available.last().copied().unwrap_or(CodePath::Portable);
    for argument in arguments {
        match (argument.parse(), CodePath::ALL.into_iter().find(|path| path.name() == argument)) {
            (Ok(number), _) => depth = number,
            (_, Some(named)) => path = named,
            _ => model = argument,
        }
    }
    let evaluator =
        Evaluator::on_path(&(catalogue.load)(model).map_err(io::Error::other)?, path)
            .ok_or_else(|| io::Error::other(format!("this processor has no {}", path.name())))?;
    let mut searcher = Searcher::new(DEFAULT_HASH_MEGABYTES).map_err(io::Error::other)?;
    let search = move || search_all(&mut searcher, &evaluator, depth);
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(search)?;
    let (nodes, elapsed) = thread.join().map_err(|_| io::Error::other("the search failed"))?;
    let path = path.name();
    let speed = per_second(nodes, elapsed);
    let text = format!("model {model}, depth {depth}, code path {path}\n{nodes} nodes {speed} nps");
    // A closed output is no error: nobody is listening.
    let _ = writeln!(io::stdout(), "{text}");
    Ok(())
}

/// Searches each position from a cleared table, and returns the nodes and the time of the searches.
fn search_all(searcher: &mut Searcher, evaluator: &Evaluator, depth: u32) -> (u64, Duration) {
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let mut nodes = 0;
    let mut elapsed = Duration::ZERO;
    for chess in POSITIONS.lines().filter_map(|fen| read_fen(fen).ok()) {
        searcher.clear();
        let position = Position::new(&chess);
        let earlier_nodes = nodes;
        let request = Request {
            game: &Game::new(chess),
            moves: &position.legal_moves(),
            clock: &Clock::new(&limits, position.turn(), Instant::now(), 0),
            limits: &limits,
            signals: &Signals::default(),
            multi_pv: 1,
            pruning: true,
            handicap_nodes: None,
        };
        searcher
            .search(evaluator, &request, &mut |progress| nodes = earlier_nodes + progress.nodes);
        elapsed += request.clock.elapsed();
    }
    (nodes, elapsed)
}
