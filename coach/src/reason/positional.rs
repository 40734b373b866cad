//! What is wrong with a move that loses no material by force.
//!
//! Each fault is a fact about the board after the move, or after the best reply to it, so a reader
//! can check it without following a line.

use elbowroom_rules::{role_name, side_name};
use shakmaty::{Bitboard, Board, Color, File, Move, Position, Role, Square, attacks};

use super::board::{name, rank_at};
use super::purpose::{LEAST_SQUARES, Step, passed_pawns, pressure, squares};
use super::{Comparison, Reason};
use crate::cause::Cause;
use crate::line::value;

/// A piece with no more squares than this is shut in.
const SHUT_IN: usize = 2;
/// A side this many centipawns behind should keep pieces on.
const BEHIND: i32 = 100;

pub(super) fn reason(comparison: &Comparison) -> Reason {
    let before = comparison.before.position();
    let played = Step::new(before, comparison.played.shown[0]);
    let reply = comparison.played.shown.get(1).map(|&mv| Step::new(&played.after, mv));
    let fault = (castling(&played))
        .or_else(|| shelter(&played))
        .or_else(|| trade(comparison, &played, reply.as_ref()?))
        .or_else(|| allowed(reply.as_ref().filter(|reply| is_sharp(&played, reply))?))
        .or_else(|| pawns(comparison, &played, reply.as_ref()?))
        .or_else(|| allowed(reply.as_ref()?))
        .or_else(|| shut_in(&played));
    if comparison.hides_best {
        return fault
            .unwrap_or_else(|| Reason::new(Cause::Other, "is playable, but there is much better"));
    }
    let best = Step::new(before, comparison.best.shown[0]);
    let purpose =
        best.merit(&played, reply.as_ref()).or_else(|| plan(&best, &comparison.best.shown));
    let better = best.san();
    match (fault, purpose) {
        (Some(fault), Some(purpose)) => fault.extended(&format!("; instead {better} {purpose}")),
        (Some(fault), None) => fault,
        (None, Some(purpose)) => {
            Reason::new(Cause::Other, format!("misses {better}, which {purpose}"))
        }
        (None, None) => {
            let kind = role_name(best.mv.role());
            Reason::new(
                Cause::Other,
                format!("misses {better}, which finds the {kind} a better square"),
            )
        }
    }
}

/// What the first move of `line` prepares, if that is the next move of the same piece.
fn plan(best: &Step<'_>, line: &[Move]) -> Option<String> {
    let [_, reply, next] = *line.first_chunk()?;
    let position = Step::new(&best.after, reply).after;
    let next = Step::new(&position, next);
    let is_direct = |mv: &Move| (mv.from(), mv.to()) == (best.mv.from(), next.mv.to());
    if next.mv.from() == Some(best.mv.to()) && best.before.legal_moves().iter().any(is_direct) {
        return None;
    }
    let is_same_piece = next.mv.from() == Some(best.mv.to()) && next.mv.to() != reply.to();
    let was_possible = best.before.legal_moves().contains(&next.mv);
    (is_same_piece || !was_possible && !next.mv.is_capture())
        .then(|| format!("prepares {}", next.san()))
}

/// Whether the reply pins, captures with check, or takes a piece that has not just captured.
fn is_sharp(played: &Step<'_>, reply: &Step<'_>) -> bool {
    let is_recapture = played.mv.is_capture() && reply.mv.to() == played.mv.to();
    let takes_piece = reply.mv.capture().is_some_and(|role| role != Role::Pawn);
    reply.pin().is_some()
        || (reply.mv.is_capture() && reply.after.is_check())
        || (takes_piece && !is_recapture)
}

fn has_queen(board: &Board, side: Color) -> bool {
    board.by_piece(side.queen()).any()
}

fn castling(played: &Step<'_>) -> Option<Reason> {
    let side = played.before.turn();
    let is_lost =
        played.before.castles().has_color(side) && !played.after.castles().has_color(side);
    (is_lost && !played.mv.is_castle() && has_queen(played.after.board(), !side))
        .then(|| Reason::new(Cause::KingSafety, "gives up the right to castle"))
}

fn shelter(played: &Step<'_>) -> Option<Reason> {
    let side = played.before.turn();
    let board = played.before.board();
    let king = board.king_of(side).filter(|_| has_queen(played.after.board(), !side))?;
    let from = played.mv.from()?;
    let is_shelter = played.mv.role() == Role::Pawn
        && attacks::king_attacks(king).contains(from)
        && king.rank() == side.backrank()
        && match from.file() {
            File::B | File::G | File::F => true,
            File::A | File::H => from.distance(played.mv.to()) > 1,
            _ => false,
        };
    let words = format!("loosens the king on {king}, which loses the cover of the pawn on {from}");
    is_shelter.then(|| Reason::new(Cause::KingSafety, words).about(king))
}

fn trade(comparison: &Comparison, played: &Step<'_>, reply: &Step<'_>) -> Option<Reason> {
    let victim = played.mv.capture().filter(|&role| role != Role::Pawn)?;
    let board = reply.after.board();
    let is_even = reply.mv.to() == played.mv.to()
        && rank_at(played.before.board(), played.mv.to())
            == rank_at(played.after.board(), played.mv.to());
    let has_pieces = (board.occupied() & !board.pawns() & !board.kings()).any();
    let is_behind = value(comparison.best.score, comparison.mover()) < -BEHIND;
    let own = role_name(played.mv.role());
    let words = match (has_pieces, is_behind) {
        (false, _) => "trades into a pawn ending".to_owned(),
        (true, true) => format!("trades the {own} while behind"),
        (true, false) if victim == played.mv.role() => format!("trades {own}s"),
        (true, false) => {
            format!("gives up the {own} for {}", name(played.before.board(), played.mv.to()))
        }
    };
    is_even.then(|| Reason::new(Cause::Trade, words))
}

/// A passed pawn or doubled pawns that the move, the reply or the recapture makes.
fn pawns(comparison: &Comparison, played: &Step<'_>, reply: &Step<'_>) -> Option<Reason> {
    let side = played.before.turn();
    let start = played.before.board();
    let recapture = comparison
        .played
        .shown
        .get(2)
        .filter(|mv| reply.mv.is_capture() && mv.to() == reply.mv.to());
    let end = recapture.map_or(reply.after.clone(), |&mv| Step::new(&reply.after, mv).after);
    let end = end.board();
    let is_doubled = |board: &Board, file| {
        (board.by_piece(side.pawn()) & Bitboard::from_file(file)).more_than_one()
    };
    let doubled =
        File::ALL.into_iter().find(|&file| is_doubled(end, file) && !is_doubled(start, file));
    let [had, has] = [start, end].map(|board| passed_pawns(board, !side));
    let words = if has.count() > had.count() {
        let pawn = (has & !had).first()?;
        format!("lets {} make a passed pawn on {pawn} with {}", side_name(!side), reply.san())
    } else if is_doubled(played.after.board(), doubled?) {
        format!("doubles the pawns on the {}-file", doubled?)
    } else {
        format!("allows {}, which leaves doubled pawns on the {}-file", reply.san(), doubled?)
    };
    Some(Reason::new(Cause::PawnStructure, words))
}

/// What the best reply does, if it does anything.
fn allowed(reply: &Step<'_>) -> Option<Reason> {
    let side = reply.after.turn();
    let [before, now] = [reply.before.board(), reply.after.board()].map(|it| pressure(it, side));
    let is_attack =
        has_queen(reply.after.board(), !side) && (reply.after.is_check() || now >= before + 2);
    let cause = match reply.threatened() {
        _ if reply.pin().is_some() => Cause::Pin,
        _ if is_attack => Cause::KingSafety,
        Some(target) if rank_at(reply.after.board(), target) > 0 => Cause::LostTime,
        Some(_) => Cause::Other,
        None if reply.is_to_outpost() => Cause::PieceActivity,
        None if reply.mv.is_capture()
            || reply.threat().is_some()
            || reply.mv.role() == Role::Pawn =>
        {
            Cause::Other
        }
        None => return None,
    };
    Some(Reason::new(cause, format!("allows {}, which {}", reply.san(), reply.harm()?)))
}

/// The piece that loses most squares, if it keeps few.
fn shut_in(played: &Step<'_>) -> Option<Reason> {
    let [old, new] = [played.before.board(), played.after.board()];
    let pieces = old.by_color(played.before.turn()) & !old.pawns() & !old.kings();
    let fall = |from: Square| {
        let to = if played.mv.from() == Some(from) { played.mv.to() } else { from };
        (squares(old, from), squares(new, to), to)
    };
    let falls = pieces.into_iter().filter(|_| !played.mv.is_castle()).map(fall);
    let (had, has, square) = falls.max_by_key(|&(had, has, _)| had.saturating_sub(has))?;
    let verb = if has <= SHUT_IN { "shuts in" } else { "cramps" };
    let words = format!("{verb} {}, which goes from {had} squares to {has}", name(new, square));
    (had >= has + LEAST_SQUARES && had >= 2 * has)
        .then(|| Reason::new(Cause::PieceActivity, words).about(square))
}
