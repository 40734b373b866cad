//! Plays a line out to a quiet position, and follows each piece on the way.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;

use elbowroom_engine::Engine;
use elbowroom_features::pending_tactic;
use elbowroom_games::Score;
use elbowroom_rules::{Game, Rule, after};
use shakmaty::{Board, ByRole, Chess, Color, Move, Piece, Position, Square};

use super::line::ScoredLine;
use super::search::{ReviewError, best_line};

/// A line is followed for at least this many plies, so that the pieces can answer the move.
const MIN_PLIES: usize = 4;
/// Its material is taken to have settled at the first quiet position from this ply on.
const SETTLED_PLIES: usize = 10;
/// A run of checks and captures is cut here.
const MAX_PLIES: usize = 24;
/// The search that carries on a line which is too short, a move by each side at a time, has
/// the review's nodes up to this many.
const SEQUEL_NODES: u64 = 4000;
/// A rout is shown only until this percentage of what it costs is gone.
const ROUT_PERCENT: i32 = 60;

/// A piece that was taken or promoted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    /// The piece as it stood before the line, and where. This names it in both lines.
    pub(super) piece: Piece,
    pub(super) origin: Square,
    /// Its index among the line's moves.
    pub(super) ply: usize,
}

pub(super) struct Playout {
    pub(super) score: Score,
    pub(super) moves: Vec<Move>,
    pub(super) end: Chess,
    /// The rule that has ended the game at `end`, if any.
    pub(super) rule: Option<Rule>,
    /// Whether nothing is pending at `end`. Otherwise its material means nothing.
    pub(super) is_quiet: bool,
    pub(super) captures: Vec<Event>,
    /// The pawns that promoted and are still on the board.
    pub(super) promotions: Vec<Event>,
    /// For each square of `end`, where its piece came from.
    origins: [Option<Square>; 64],
}

impl Playout {
    /// The shortest start of `line` that is quiet and has the material, by `values`, that the line
    /// settles on. A rout by `favoured` is cut sooner, which can only understate it.
    pub(super) fn new(
        engine: &mut Engine,
        start: &Game,
        line: &ScoredLine,
        values: &ByRole<i32>,
        favoured: Color,
        nodes: u64,
    ) -> Result<Self, ReviewError> {
        let lead = |game: &Game| lead(game.position().board(), values, favoured);
        let mut game = start.clone();
        let mut coming = VecDeque::from(line.moves.clone());
        let is_mate = matches!(line.score, Score::Mate { .. });
        // The ply of each quiet position, and what `favoured` has gained by then.
        let mut rests: Vec<(usize, i32)> = Vec::new();
        for ply in 1..=MAX_PLIES {
            let Some(mv) = coming.pop_front() else { break };
            game.play(mv);
            if game.ending().is_some() {
                if is_mate || ply <= line.moves.len() {
                    rests.clear();
                }
                break;
            }
            if coming.is_empty() {
                let never = AtomicBool::new(false);
                let sequel = best_line(engine, &game, Vec::new(), nodes.min(SEQUEL_NODES), &never)?;
                coming.extend(sequel.iter().flat_map(|line| line.moves.iter().take(2)));
            }
            let is_forcing = |&mv: &Move| mv.is_capture() || after(game.position(), mv).is_check();
            let is_calm = is_quiet(&game) && !coming.front().is_some_and(is_forcing);
            if ply >= MIN_PLIES && !is_mate && is_calm {
                rests.push((ply, lead(&game) - lead(start)));
                if ply >= SETTLED_PLIES {
                    break;
                }
            }
        }
        let settled = rests.last().map_or(0, |&(_, gain)| gain);
        let least = if settled >= values.knight { settled * ROUT_PERCENT / 100 } else { settled };
        let earliest = rests.iter().rev().take_while(|(_, gain)| (least..=settled).contains(gain));
        let moves = &game.moves()[start.moves().len()..];
        let plies = earliest.last().map_or(moves.len(), |&(ply, _)| ply);
        Ok(Self::follow(start, line.score, &moves[..plies]))
    }

    pub(super) fn follow(start: &Game, score: Score, moves: &[Move]) -> Self {
        let board = start.position().board();
        let mut game = start.clone();
        let mut origins = Square::ALL.map(|square| board.piece_at(square).map(|_| square));
        let mut captures = Vec::<Event>::new();
        let mut promotions = Vec::<Event>::new();
        for (ply, &mv) in moves.iter().enumerate() {
            let event = |origin: Option<Square>| {
                Some(Event { piece: board.piece_at(origin?)?, origin: origin?, ply })
            };
            let mut lift = |square: Square| origins[square as usize].take();
            let traveller = lift(mv.from().unwrap_or(mv.to()));
            let victim = match mv {
                Move::EnPassant { from, to } => lift(Square::from_coords(to.file(), from.rank())),
                _ => lift(mv.to()),
            };
            if let Some(wing) = mv.castling_side() {
                // A castle's `to` is its own rook.
                origins[wing.king_to(game.position().turn()) as usize] = traveller;
                origins[wing.rook_to(game.position().turn()) as usize] = victim;
            } else {
                origins[mv.to() as usize] = traveller;
                captures.extend(event(victim));
                promotions.retain(|pawn| Some(pawn.origin) != victim);
                promotions.extend(event(traveller).filter(|_| mv.is_promotion()));
            }
            game.play(mv);
        }
        let rule = game.ending().map(|(rule, _)| rule);
        let moves = moves.to_vec();
        let end = game.position().clone();
        let is_quiet = is_quiet(&game);
        Self { score, moves, end, rule, is_quiet, captures, promotions, origins }
    }

    /// Where the piece that started on `origin` ends, unless it was taken.
    pub(super) fn destination(&self, origin: Square) -> Option<Square> {
        Square::ALL.into_iter().find(|&square| self.origins[square as usize] == Some(origin))
    }
}

fn is_quiet(game: &Game) -> bool {
    pending_tactic(game.position()).is_none()
}

/// The material of `side`, less the other's.
fn lead(board: &Board, values: &ByRole<i32>, side: Color) -> i32 {
    let signed =
        |(_, piece): (Square, Piece)| values[piece.role] * if piece.color == side { 1 } else { -1 };
    board.iter().map(signed).sum()
}
