//! Searches for a program that links the engine, and does not speak UCI to it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use elbowroom_rules::Game;
use shakmaty::{Chess, Position as _};

use crate::engine::{Engine, EngineError, PlayerSettings};
use crate::player::Player;
use crate::position::Move;
use crate::search::score::mate_in_moves;
use crate::search::{Clock, Limits, Progress, Request, RootMove, STACK_BYTES, Signals};

/// What a search is asked for. It ends at the first limit that it meets, and with none, at a
/// [`Stop`]. It finishes one ply whatever the limits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Go {
    /// The most nodes.
    pub nodes: Option<u64>,
    /// The last depth, in plies.
    pub depth: Option<u32>,
    /// The most time.
    pub time: Option<Duration>,
    /// How many of the best moves get a score and a line. A classic player gives one.
    pub lines: usize,
    /// The moves to choose from. If none of them is legal, every legal move is.
    pub moves: Vec<shakmaty::Move>,
    /// Who chooses.
    pub player: Player,
    /// Fixes the lots that a level or a classic player draws.
    pub seed: u64,
}

impl Default for Go {
    /// The search's best line, with no limit.
    fn default() -> Self {
        let moves = Vec::new();
        let player = Player::Search;
        Self { nodes: None, depth: None, time: None, lines: 1, moves, player, seed: 0 }
    }
}

/// Ends searches early, from any thread. Its clones share its state, and it stays stopped.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<Signals>);

impl Stop {
    /// Makes each search that was given this return the best that it has.
    pub fn stop(&self) {
        self.0.stop.store(true, Relaxed);
    }

    /// Whether [`Self::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped()
    }
}

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The line to play, then the others, best first. Empty only when there is no legal move.
    pub lines: Vec<Variation>,
    /// The nodes searched so far.
    pub nodes: u64,
}

/// A line of play, with its score for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// Legal moves from the position searched: at least one.
    pub moves: Vec<shakmaty::Move>,
    /// The score. A mate's is within 256 of ±32,000.
    pub centipawns: i32,
    /// The moves to mate, negative when the side to move is mated.
    pub mate: Option<i32>,
    /// The depth that the score comes from, in plies.
    pub depth: u32,
}

impl Variation {
    fn new(root: &Chess, line: &RootMove) -> Self {
        let mut position = root.clone();
        let (centipawns, _) = line.shown_score();
        let play = |mv: &Move| mv.legal_in(&position).inspect(|&mv| position.play_unchecked(mv));
        let moves = line.pv.iter().map_while(play).collect();
        Self { moves, centipawns, mate: mate_in_moves(centipawns), depth: line.depth as u32 }
    }
}

impl Engine {
    /// Searches the game's last position. `report` hears of each depth, on the calling thread.
    /// The search runs on a thread of its own, so the caller's stack may be small.
    ///
    /// # Errors
    /// When that thread cannot be started.
    pub fn search(
        &mut self,
        game: &Game,
        go: &Go,
        stop: &Stop,
        mut report: impl FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        let root = game.position();
        let mut moves = root.legal_moves();
        if moves.iter().any(|mv| go.moves.contains(mv)) {
            moves.retain(|mv| go.moves.contains(mv));
        } else if moves.is_empty() {
            return Ok(Analysis::default());
        }
        let move_time_ms = go.time.map(|time| time.as_millis().try_into().unwrap_or(i64::MAX));
        let limits = Limits { nodes: go.nodes, depth: go.depth, move_time_ms, ..Limits::default() };
        let request = Request {
            game,
            moves: &moves.into_iter().map(Move::of).collect::<Vec<_>>(),
            limits: &limits,
            clock: &Clock::new(&limits, root.turn(), Instant::now(), 0),
            signals: &stop.0,
            multi_pv: go.lines.max(1),
            pruning: true,
            handicap_nodes: None,
        };
        let settings =
            PlayerSettings { player: go.player, quiescence: true, mixed: true, seed: go.seed };
        let (sender, analyses) = mpsc::channel();
        let think = move || {
            self.think(settings, &request, &mut |&Progress { lines, nodes, .. }| {
                let lines = lines.iter().map(|line| Variation::new(root, line)).collect();
                // Nobody listens only if `report` has panicked.
                let _ = sender.send(Analysis { lines, nodes });
            })
        };
        thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, think).map_err(EngineError::Spawn)?;
            let reported = analyses.into_iter().inspect(|analysis| report(analysis));
            Ok(reported.fold(Analysis::default(), |_, later| later))
        })
    }
}
