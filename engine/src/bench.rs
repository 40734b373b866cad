//! A fixed search whose node count is the engine's signature.

use std::time::{Duration, Instant};

use elbowroom_features::{Evaluator, read_fen};

use crate::game::Game;
use crate::search::{Searcher, count_nodes};

pub(crate) const DEFAULT_DEPTH: u32 = 13;

/// One FEN a line, from openings to endings.
const POSITIONS: &str = include_str!("bench.epd");

/// Searches each position from a cleared table, and returns the nodes and the time of the searches.
pub(crate) fn run(searcher: &mut Searcher, evaluator: &Evaluator, depth: u32) -> (u64, Duration) {
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for position in POSITIONS.lines().filter_map(|fen| read_fen(fen).ok()) {
        searcher.clear();
        let started = Instant::now();
        nodes += count_nodes(searcher, &Game::new(position), evaluator, depth);
        elapsed += started.elapsed();
    }
    (nodes, elapsed)
}
