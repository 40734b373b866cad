//! Alpha-beta with iterative deepening, and a search of captures at the leaves.

use std::time::{Duration, Instant};

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Move, Position};

use crate::evaluation::score;

const MATE: i32 = 30_000;

struct Search {
    /// The positions of the game and of the line that is being searched.
    keys: Vec<Zobrist64>,
    nodes_left: u64,
    deadline: Instant,
    best: Option<Move>,
}

fn key(position: &Chess) -> Zobrist64 {
    position.zobrist_hash(EnPassantMode::Legal)
}

pub(crate) fn best_move(game: &[Chess], nodes: u64, time: Duration) -> Option<Move> {
    let (position, earlier) = game.split_last()?;
    let best = position.legal_moves().first().copied();
    let keys = earlier.iter().map(key).collect();
    let mut search = Search { keys, nodes_left: nodes, deadline: Instant::now() + time, best };
    for depth in 1..64 {
        let Some(score) = search.negamax(position, depth, 0, [-MATE, MATE]) else { break };
        println!("info depth {depth} score cp {score}");
    }
    search.best
}

impl Search {
    /// `None` once the nodes or the time have run out.
    fn negamax(
        &mut self,
        position: &Chess,
        depth: i32,
        ply: i32,
        [mut alpha, beta]: [i32; 2],
    ) -> Option<i32> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        if self.nodes_left.is_multiple_of(256) && Instant::now() > self.deadline {
            return None;
        }
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            return Some(if position.is_check() { ply - MATE } else { 0 });
        } else if ply > 0 && (position.halfmoves() >= 100 || self.keys.contains(&key(position))) {
            return Some(0);
        } else if depth <= 0 && !position.is_check() {
            alpha = alpha.max(score(position));
            moves.retain(|mv| mv.is_capture() || mv.is_promotion());
        }
        let first = self.best.filter(|_| ply == 0);
        moves.sort_by_key(|&mv| (Some(mv) != first, std::cmp::Reverse(mv.capture()), mv.role()));
        self.keys.push(key(position));
        for mv in moves {
            if alpha >= beta {
                break;
            }
            let mut next = position.clone();
            next.play_unchecked(mv);
            let score = -self.negamax(&next, depth - 1, ply + 1, [-beta, -alpha])?;
            if score > alpha {
                alpha = score;
                self.best = if ply == 0 { Some(mv) } else { self.best };
            }
        }
        self.keys.pop();
        Some(alpha)
    }
}
