//! Plays a line out for as long as it is forced, and follows each piece on the way.
//!
//! Each move is the answer of a search of its own position, so the side that suffers has its best
//! defence. The side that gains may make two quiet moves, and must otherwise check or capture.

use elbowroom_features::pending_tactic;
use elbowroom_games::Score;
use elbowroom_rules::{Game, Rule, after};
use shakmaty::{Board, ByRole, Chess, Color, Move, Piece, Position, Square};

use crate::engines::{Analyst, ReviewError};
use crate::line::ScoredLine;

/// Two defences score alike if they are within so many centipawns.
const ALIKE: i32 = 40;
const QUIET_MOVES: usize = 2;
/// The most plies from the first move of the side that gains, unless it mates or recaptures.
const FORCED_PLIES: usize = 7;
const MAX_PLIES: usize = 24;
/// A line that wins nothing is shown for so many plies.
const SHOWN_PLIES: usize = 4;
/// A rout is shown only until this percentage of what it costs is gone.
const ROUT_PERCENT: i32 = 60;

/// A piece that was taken or promoted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    /// The piece as it stood before the line, and where. This names it in both lines.
    pub(super) piece: Piece,
    pub(super) origin: Square,
    /// Where it happened.
    pub(super) square: Square,
    /// Its index among the line's moves.
    pub(super) ply: usize,
}

pub(super) struct Playout {
    pub(super) score: Score,
    pub(super) moves: Vec<Move>,
    /// Those moves, and any more that a reader is shown.
    pub(super) shown: Vec<Move>,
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

/// Plays out the lines in which one side gains.
pub(super) struct Referee<'a> {
    pub(super) start: &'a Game,
    pub(super) values: &'a ByRole<i32>,
    pub(super) favoured: Color,
    /// For each search.
    pub(super) nodes: u64,
}

impl Referee<'_> {
    /// Plays `line` out. Of two defences that score alike, it takes the one that keeps more material.
    pub(super) fn play(
        &self,
        analyst: &mut Analyst<'_>,
        line: &ScoredLine,
    ) -> Result<Playout, ReviewError> {
        let first_defence = self.first_defence();
        let mut playout = self.play_after(analyst, line, first_defence)?;
        let lead = |position: &Chess| lead(position.board(), self.values, self.favoured);
        let least = self.values.pawn / 2;
        for ply in (first_defence..first_defence + FORCED_PLIES).step_by(2) {
            let gains = lead(&playout.end) - lead(self.start.position()) > least;
            let is_open = gains && !matches!(line.score, Score::Mate { .. });
            let Some(&chosen) = playout.moves.get(ply).filter(|_| is_open) else { break };
            let mut game = self.start.clone();
            playout.moves[..ply].iter().for_each(|&mv| game.play(mv));
            let is_recapture = chosen.to() == playout.moves[ply - 1].to();
            if is_recapture {
                continue;
            }
            let own = analyst.best_line(&game, self.nodes, |mv| mv == chosen)?;
            let other = analyst.best_line(&game, 2 * self.nodes, |mv| mv != chosen)?;
            let is_as_good = |(own, other): &(ScoredLine, ScoredLine)| {
                other.value(!self.favoured) + ALIKE >= own.value(!self.favoured)
            };
            let Some((_, other)) = own.zip(other).filter(is_as_good) else { continue };
            let moves = [&playout.moves[..ply], &other.moves[..1]].concat();
            let other = self.play_after(analyst, &ScoredLine { moves, ..*line }, ply + 1)?;
            if other.is_quiet && lead(&other.end) + least < lead(&playout.end) {
                playout = other;
            }
        }
        Ok(playout)
    }

    /// The ply that follows the first move of the side that gains.
    fn first_defence(&self) -> usize {
        1 + usize::from(self.start.position().turn() != self.favoured)
    }

    /// The shortest start of `line` that is quiet and has the material that can be forced. A rout
    /// is cut sooner, when most of it has happened. The first `given` moves are not searched again.
    fn play_after(
        &self,
        analyst: &mut Analyst<'_>,
        line: &ScoredLine,
        given: usize,
    ) -> Result<Playout, ReviewError> {
        let Self { start, values, favoured, nodes } = *self;
        let lead = |game: &Game| lead(game.position().board(), values, favoured);
        let ends_in_mate = matches!(line.score, Score::Mate { .. });
        let known = self.first_defence();
        let mut game = start.clone();
        let mut quiet_moves = 0;
        // The ply of each quiet position, and what `favoured` has gained by then.
        let mut rests: Vec<(usize, i32)> = Vec::new();
        let mut next = line.moves.first().copied();
        for ply in 1..=MAX_PLIES {
            let Some(mv) = next else { break };
            let was_favoured = game.position().turn() == favoured;
            game.play(mv);
            quiet_moves += usize::from(was_favoured && !is_forcing(mv, game.position()));
            if game.ending().is_some() {
                rests.clear();
                break;
            }
            next = match line.moves.get(ply) {
                Some(&mv) if ply < given || ends_in_mate => Some(mv),
                _ => analyst.best_line(&game, nodes, |_| true)?.map(|found| found.moves[0]),
            };
            let goes_on = next.is_some_and(|next| is_forcing(next, &after(game.position(), next)));
            let is_late = ply + 1 >= known + FORCED_PLIES;
            let is_answered = next.is_some_and(|next| next.is_capture() && next.to() == mv.to());
            // Late in a line, the side that gains is given no more, but the other may still take back.
            let is_spite =
                was_favoured && next.is_some_and(|next| !next.is_capture() && !next.is_promotion());
            let is_at_rest = !goes_on || (is_late && (is_spite || !was_favoured && !is_answered));
            if !ends_in_mate && ply >= known && is_at_rest && !game.position().is_check() {
                rests.push((ply, lead(&game) - lead(start)));
                if is_late || (!was_favoured && quiet_moves >= QUIET_MOVES) {
                    break;
                }
            }
        }
        let moves = &game.moves()[start.moves().len()..];
        let settled = rests.last().map_or(0, |&(_, gain)| gain);
        let least = if settled >= values.knight { settled * ROUT_PERCENT / 100 } else { settled };
        let most = if settled >= values.knight { settled + values.pawn * 3 / 2 } else { settled };
        let holding = rests.iter().rev().take_while(|&&(_, gain)| gain >= least);
        let earliest = holding.filter(|&&(_, gain)| gain <= most).last();
        let plies = earliest.map_or(moves.len(), |&(ply, _)| ply);
        let mut playout = Playout::follow(start, line.score, &moves[..plies]);
        playout.is_quiet |= !rests.is_empty();
        playout.shown = moves[..plies.max(SHOWN_PLIES).min(moves.len())].to_vec();
        Ok(playout)
    }
}

impl Playout {
    pub(super) fn follow(start: &Game, score: Score, moves: &[Move]) -> Self {
        let board = start.position().board();
        let mut game = start.clone();
        let mut origins = Square::ALL.map(|square| board.piece_at(square).map(|_| square));
        let mut captures = Vec::<Event>::new();
        let mut promotions = Vec::<Event>::new();
        for (ply, &mv) in moves.iter().enumerate() {
            let event = |origin: Option<Square>| {
                Some(Event {
                    piece: board.piece_at(origin?)?,
                    origin: origin?,
                    square: mv.to(),
                    ply,
                })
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
        Self {
            score,
            shown: moves.clone(),
            moves,
            end,
            rule,
            is_quiet,
            captures,
            promotions,
            origins,
        }
    }

    /// Whether it is level, and the other side checks at each of three moves or more after the first.
    pub(super) fn is_perpetual_check(&self, start: &Game) -> bool {
        let mut position = start.position().clone();
        let checks = self.shown.iter().map(|&mv| {
            position.play_unchecked(mv);
            position.is_check()
        });
        self.score == Score::Centipawns(0)
            && self.shown.len() >= 6
            && checks.skip(1).step_by(2).all(|is_check| is_check)
    }

    /// Where the piece that started on `origin` ends, unless it was taken.
    pub(super) fn destination(&self, origin: Square) -> Option<Square> {
        Square::ALL.into_iter().find(|&square| self.origins[square as usize] == Some(origin))
    }
}

/// Whether `mv`, which has led to `position`, checks, captures or promotes.
fn is_forcing(mv: Move, position: &Chess) -> bool {
    mv.is_capture() || mv.is_promotion() || position.is_check()
}

fn is_quiet(game: &Game) -> bool {
    pending_tactic(game.position()).is_none()
}

/// The material of `side`, less the other's.
pub(super) fn lead(board: &Board, values: &ByRole<i32>, side: Color) -> i32 {
    let signed =
        |(_, piece): (Square, Piece)| values[piece.role] * if piece.color == side { 1 } else { -1 };
    board.iter().map(signed).sum()
}
