//! Names the tactics in a forced line.
//!
//! A pattern on the board is not enough. Each tactic must be what the line then wins by: a fork's
//! target is taken, the piece behind a skewer falls, or the square that a defender left is used.

use elbowroom_rules::{after, role_name, san};
use shakmaty::{Bitboard, Board, ByRole, Chess, Color, Move, Position, Role, Square, attacks};

use super::board::{
    attackers, behind, is_in_danger, is_trapped, is_undefended, listed, name, rank_at, rank_of,
};
use crate::cause::Cause;
use crate::playout::lead;

/// Tactics are looked for in so many moves of the side that gains.
const MOVES: usize = 3;
const MOST_NAMED: usize = 2;

/// A tactic, with its pieces and squares.
pub(super) struct Tactic {
    /// Such as `a fork`.
    pub(super) name: &'static str,
    /// Such as `Nc7+ attacks the king and the rook on a8`.
    pub(super) detail: String,
    /// The cause of a move that allows it.
    pub(super) cause: Cause,
}

/// A forced line, from the first move of the side that gains.
pub(super) struct Combination<'a> {
    /// Before each move, and after the last.
    positions: Vec<Chess>,
    moves: &'a [Move],
    /// The move that led to the first position.
    previous: Option<Move>,
    side: Color,
}

impl<'a> Combination<'a> {
    pub(super) fn new(start: &Chess, moves: &'a [Move], previous: Option<Move>) -> Self {
        let mut positions = vec![start.clone()];
        for &mv in moves {
            positions.push(after(&positions[positions.len() - 1], mv));
        }
        Self { positions, moves, previous, side: start.turn() }
    }

    /// The tactics that it turns on, the chief one first.
    pub(super) fn tactics(&self, values: &ByRole<i32>) -> Vec<Tactic> {
        type Finder<'a> = fn(&Combination<'a>, usize) -> Option<Tactic>;
        let finders: [Finder<'a>; 9] = [
            Self::hanging_piece,
            Self::double_check,
            Self::fork,
            Self::skewer,
            Self::discovered_attack,
            Self::removed_defender,
            Self::deflection,
            Self::pin,
            Self::trapped_piece,
        ];
        let mut found = Vec::from_iter(self.mating_pattern());
        let patterns = found.len();
        let taken = self.previous.and_then(Move::capture).map_or(0, |role| values[role]);
        let gain = |plies| {
            lead(self.board(plies), values, self.side)
                - lead(self.board(0), values, self.side)
                - taken
        };
        // What comes after a piece has been won is not what it was won by.
        let is_open = |&ply: &usize| self.mates() || gain(ply) < 2 * values.pawn;
        for ply in (0..self.moves.len()).step_by(2).take(MOVES).take_while(is_open) {
            if found.len() > patterns || !self.is_forced(ply) {
                break;
            }
            for mut tactic in finders.iter().filter_map(|find| find(self, ply)) {
                if ply > 0 && found.len() == patterns {
                    let first: Vec<_> = (0..ply).map(|ply| self.san(ply)).collect();
                    tactic.detail =
                        format!("first {}, and then {}", first.join(" "), tactic.detail);
                }
                if found.iter().all(|known| known.name != tactic.name) {
                    found.push(tactic);
                }
            }
        }
        found.truncate(MOST_NAMED);
        found
    }

    /// Whether the side's move at `ply` is its first or second, or follows only checks and recaptures.
    fn is_forced(&self, ply: usize) -> bool {
        let forces = |ply: usize| {
            self.positions[ply + 1].is_check() || self.moves[ply + 1].to() == self.moves[ply].to()
        };
        ply <= 2 || (0..ply).step_by(2).all(forces)
    }

    fn board(&self, plies: usize) -> &Board {
        self.positions[plies].board()
    }

    fn san(&self, ply: usize) -> String {
        san(&self.positions[ply], self.moves[ply])
    }

    fn mates(&self) -> bool {
        self.positions[self.moves.len()].is_checkmate()
    }

    /// The side's next move after `ply`, if it captures something other than what has just captured.
    fn next_capture(&self, ply: usize) -> Option<Move> {
        let [reply, next] = *self.moves.get(ply + 1..)?.first_chunk()?;
        (next.is_capture() && !(reply.is_capture() && reply.to() == next.to())).then_some(next)
    }

    fn mating_pattern(&self) -> Option<Tactic> {
        let last = self.moves.len().checked_sub(1).filter(|_| self.mates())?;
        let board = self.board(last + 1);
        let king = board.king_of(!self.side)?;
        let checkers = self.positions[last + 1].checkers();
        let own_men = board.by_color(!self.side);
        let home = Bitboard::from_rank((!self.side).backrank());
        let ring = attacks::king_attacks(king);
        if checkers.intersects(board.knights()) && ring.is_subset(own_men) {
            let detail =
                format!("{} finds the king on {king} boxed in by its own men", self.san(last));
            return Some(Tactic { name: "a smothered mate", cause: Cause::AllowedMate, detail });
        }
        // As Lichess has it, nothing but the king's own men keeps it from the next rank.
        let is_wall =
            |square| own_men.contains(square) && attackers(board, square, self.side).is_empty();
        let is_walled = home.contains(king) && (ring & !home).into_iter().all(is_wall);
        let detail = format!("{} finds the king on {king} with no way forward", self.san(last));
        (is_walled && checkers.intersects(home & board.rooks_and_queens())).then_some(Tactic {
            name: "a back-rank mate",
            cause: Cause::AllowedMate,
            detail,
        })
    }

    fn hanging_piece(&self, ply: usize) -> Option<Tactic> {
        let mv = self.moves[ply];
        let victim = mv.capture().filter(|&role| ply == 0 && role != Role::Pawn)?;
        let is_trade = self.previous.is_some_and(|previous| {
            previous.to() == mv.to() && previous.capture().map(rank_of) >= Some(rank_of(victim))
        });
        let detail = format!("{} takes the undefended {}", self.san(ply), role_name(victim));
        (!is_trade && is_undefended(self.board(0), mv.to())).then_some(Tactic {
            name: "a hanging piece",
            cause: Cause::HangingPiece,
            detail,
        })
    }

    fn double_check(&self, ply: usize) -> Option<Tactic> {
        let checkers = self.positions[ply + 1].checkers();
        let names = checkers.into_iter().map(|square| name(self.board(ply + 1), square));
        let detail = format!("{} checks with {}", self.san(ply), listed(names.collect()));
        checkers.more_than_one().then_some(Tactic {
            name: "a double check",
            cause: Cause::DiscoveredAttack,
            detail,
        })
    }

    fn fork(&self, ply: usize) -> Option<Tactic> {
        let square = self.moves[ply].to();
        let board = self.board(ply + 1);
        let is_target = |&target: &Square| {
            rank_at(board, target) > rank_at(board, square)
                || (is_undefended(board, target) && !board.attacks_from(target).contains(square))
        };
        let attacked = board.attacks_from(square) & board.by_color(!self.side) & !board.pawns();
        let mut targets: Vec<_> = attacked.into_iter().filter(is_target).collect();
        targets.sort_by_key(|&target| std::cmp::Reverse(rank_at(board, target)));
        let later = self.moves.iter().skip(ply + 2).step_by(2).take(2);
        let is_taken = later.into_iter().any(|mv| mv.is_capture() && targets.contains(&mv.to()));
        let is_given_up = self.moves.get(ply + 1..ply + 3).is_some_and(|pair| {
            let is_target = pair[0].from().is_some_and(|from| {
                targets.contains(&from) && rank_at(board, from) > rank_at(board, square)
            });
            is_target && pair.iter().all(|mv| mv.to() == square)
        });
        let is_won = is_taken || is_given_up;
        if targets.len() < 2 || !is_won || self.moves[ply].role() == Role::King {
            return None;
        }
        let names = listed(targets.iter().map(|&target| name(board, target)).collect());
        (!is_in_danger(board, square)).then_some(Tactic {
            name: "a fork",
            cause: Cause::Fork,
            detail: format!("{} attacks {names}", self.san(ply)),
        })
    }

    fn skewer(&self, ply: usize) -> Option<Tactic> {
        let capture = self.next_capture(ply).filter(|mv| mv.capture() != Some(Role::Pawn))?;
        let from = capture.from()?;
        let front = self.moves[ply + 1].from()?;
        let board = self.board(ply + 1);
        let is_skewered = board.attacks_from(from).contains(front)
            && behind(board, from, front) == Some(capture.to())
            && rank_at(board, front) > rank_at(board, capture.to())
            && from == self.moves[ply].to();
        let [front, back] = [front, capture.to()].map(|square| name(board, square));
        let detail = format!("after {}, {front} has to move and {back} falls", self.san(ply));
        is_skewered.then_some(Tactic { name: "a skewer", cause: Cause::Skewer, detail })
    }

    fn discovered_attack(&self, ply: usize) -> Option<Tactic> {
        let mv = self.moves[ply];
        let vacated = mv.from().filter(|_| !mv.is_castle())?;
        let board = self.board(ply + 1);
        let checkers = self.positions[ply + 1].checkers();
        let (from, target) = if checkers.any() && !checkers.contains(mv.to()) {
            (checkers.first()?, board.king_of(!self.side)?)
        } else {
            let capture = self.next_capture(ply)?;
            (capture.from().filter(|&from| from != mv.to())?, capture.to())
        };
        let is_uncovered = attacks::between(from, target).contains(vacated)
            && board.attacks_from(from).contains(target)
            && (board.by_color(!self.side) & !board.pawns()).contains(target);
        let [from, target] = [from, target].map(|square| name(board, square));
        let detail = format!("{} uncovers {from} against {target}", self.san(ply));
        is_uncovered.then_some(Tactic {
            name: "a discovered attack",
            cause: Cause::DiscoveredAttack,
            detail,
        })
    }

    /// The side's next move after `ply`, if it takes a piece or mates on a square that is then undefended.
    fn blow(&self, ply: usize) -> Option<Move> {
        let next = *self.moves.get(ply + 2)?;
        let is_mate = self.positions[ply + 3].is_checkmate();
        let takes = self.next_capture(ply).is_some_and(|mv| mv.capture() != Some(Role::Pawn))
            && is_undefended(self.board(ply + 2), next.to());
        (is_mate || takes).then_some(next)
    }

    fn removed_defender(&self, ply: usize) -> Option<Tactic> {
        let mv = self.moves[ply];
        let target = self.blow(ply)?.to();
        let board = self.board(ply);
        let was_defender = mv.is_capture()
            && self.next_capture(ply).is_some()
            && board.attacks_from(mv.to()).contains(target);
        let [defender, target] = [mv.to(), target].map(|square| name(board, square));
        let detail = format!("{} takes {defender}, which guards {target}", self.san(ply));
        (was_defender && self.moves[ply + 1].to() == mv.to()).then_some(Tactic {
            name: "the removal of a defender",
            cause: Cause::RemovedDefender,
            detail,
        })
    }

    fn deflection(&self, ply: usize) -> Option<Tactic> {
        let blow = self.blow(ply)?;
        let reply = self.moves[ply + 1];
        let defender = reply.from()?;
        let board = self.board(ply + 1);
        let recaptures = reply.to() == self.moves[ply].to();
        let is_deflected = blow.is_capture()
            && (recaptures || self.positions[ply + 1].is_check())
            && board.attacks_from(defender).contains(blow.to())
            && !self.board(ply + 2).attacks_from(reply.to()).contains(blow.to())
            && reply.to() != blow.to()
            && blow.from() != Some(self.moves[ply].to());
        let burden =
            if recaptures && self.moves[ply].is_capture() { ", which is overloaded," } else { "" };
        let [defender, target] = [defender, blow.to()].map(|square| name(board, square));
        let detail = format!("{} draws {defender}{burden} away from {target}", self.san(ply));
        is_deflected.then_some(Tactic {
            name: "a deflection",
            cause: Cause::RemovedDefender,
            detail,
        })
    }

    fn pin(&self, ply: usize) -> Option<Tactic> {
        let board = self.board(ply + 1);
        let landed = self.moves[ply].to();
        let pinners = board.by_color(self.side) & board.sliders();
        let pins = pinners.into_iter().flat_map(|pinner| {
            let attacked = board.attacks_from(pinner) & board.by_color(!self.side);
            attacked
                .into_iter()
                .filter_map(move |it| Some((pinner, it, behind(board, pinner, it)?)))
        });
        for (pinner, pinned, back) in pins {
            let is_absolute = board.king_of(!self.side) == Some(back);
            let is_relative = board.by_piece((!self.side).queen()).contains(back)
                && rank_at(board, pinned) < rank_at(board, back)
                && rank_at(board, pinner) < rank_at(board, back);
            let is_off_line = !attacks::aligned(pinner, pinned, landed);
            let cannot_take = is_absolute
                && is_off_line
                && (ply == 0 || self.moves[ply].is_capture() || self.positions[ply + 1].is_check())
                && board.attacks_from(pinned).contains(landed);
            let falls = self.moves.get(ply + 2).is_some_and(|next| {
                let has_struck = self.moves[ply + 1].from() == Some(pinned) && next.is_capture();
                (next.to() == pinned && next.is_capture()) || (has_struck && next.to() == pinner)
            }) && attackers(board, pinned, self.side).contains(landed)
                && !self.mates()
                && is_in_danger(board, pinned);
            let [pinned, back] = [pinned, back].map(|square| name(board, square));
            let mv = self.san(ply);
            let detail = if falls && (is_absolute || is_relative) && pinner == landed {
                format!("{mv} pins {pinned} to {back}")
            } else if falls && (is_absolute || is_relative) {
                format!("{mv} attacks {pinned}, which is pinned to {back}")
            } else if cannot_take {
                format!("{pinned} is pinned to {back}, and cannot answer {mv}")
            } else {
                continue;
            };
            return Some(Tactic { name: "a pin", cause: Cause::Pin, detail });
        }
        None
    }

    fn trapped_piece(&self, ply: usize) -> Option<Tactic> {
        let [reply, capture] = *self.moves.get(ply + 1..)?.first_chunk()?;
        capture.capture()?;
        let square = if reply.to() == capture.to() { reply.from()? } else { capture.to() };
        let position = &self.positions[ply + 1];
        let piece = name(position.board(), square);
        // A piece that hung all along is not lost to a trap that closes later.
        let hung = ply > 0 && is_in_danger(self.board(0), square);
        (is_trapped(position, square) && !hung).then_some(Tactic {
            name: "a trapped piece",
            cause: Cause::TrappedPiece,
            detail: format!("after {}, {piece} has no safe square", self.san(ply)),
        })
    }
}
