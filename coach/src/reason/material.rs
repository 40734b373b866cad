//! The pieces that change hands in one line and not in the other.

use elbowroom_rules::{after, role_name};
use shakmaty::{ByRole, Color, Move, Position, Role};

use super::{Comparison, Reason};
use crate::playout::{Event, Playout};

/// A piece that is taken from this ply of a line on is lost only "eventually".
const LATE_PLY: usize = 6;
/// From this one on, a pawn or two says more about the search than about the move.
const REMOTE_PLY: usize = 10;

/// One entry in a side's losses: a piece of its own is taken, or a pawn of the other's promotes.
#[derive(Clone, Copy)]
struct Loss {
    event: Event,
    is_promotion: bool,
    centipawns: i32,
}

/// The mover's losses in one line, and the other side's.
struct Account {
    lost: Vec<Loss>,
    won: Vec<Loss>,
}

impl Account {
    fn new(playout: &Playout, mover: Color, values: &ByRole<i32>) -> Self {
        let losses = |side: Color| {
            let taken =
                playout.captures.iter().filter(|event| event.piece.color == side).map(|&event| {
                    Loss { event, is_promotion: false, centipawns: values[event.piece.role] }
                });
            let promoted = playout.promotions.iter().filter(|event| event.piece.color != side);
            let promoted = promoted.map(|&event| {
                let role = playout.moves[event.ply].promotion().unwrap_or(Role::Queen);
                Loss { event, is_promotion: true, centipawns: values[role] - values.pawn }
            });
            taken.chain(promoted).collect()
        };
        Self { lost: losses(mover), won: losses(!mover) }
    }

    fn net(&self) -> i32 {
        let sum = |losses: &[Loss]| losses.iter().map(|loss| loss.centipawns).sum::<i32>();
        sum(&self.won) - sum(&self.lost)
    }
}

/// Strikes out pairs, the closest in time first, since those are a capture and its answer.
fn cancel(a: &mut Vec<Loss>, b: &mut Vec<Loss>, is_pair: impl Fn(&Loss, &Loss) -> bool) {
    loop {
        let pairs = (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j)));
        let pairs = pairs.filter(|&(i, j)| is_pair(&a[i], &b[j]));
        let Some((i, j)) = pairs.min_by_key(|&(i, j)| a[i].event.ply.abs_diff(b[j].event.ply))
        else {
            return;
        };
        a.remove(i);
        b.remove(j);
    }
}

/// What the move loses or fails to win, and its worth in centipawns.
pub(super) fn difference(comparison: &Comparison) -> Option<(Reason, i32)> {
    let values = comparison.values;
    let account = |playout| Account::new(playout, comparison.mover(), &values);
    let mut played = account(&comparison.played);
    let mut best = account(&comparison.best);
    let gap = best.net() - played.net();
    let least = values.pawn.max(2) / 2;
    if gap < least {
        return None;
    }
    let best_wins = best.net() >= least;
    // Even trades go first, then whatever happens in both lines. A recapture that both lines make
    // belongs to the trade before the move, so it is no part of one after it.
    let alike =
        |a: &Loss, b: &Loss| (a.is_promotion, a.centipawns) == (b.is_promotion, b.centipawns);
    let recaptures = |loss: &Loss| is_recapture(comparison, loss);
    cancel(&mut played.won, &mut best.won, |a, b| recaptures(a) && recaptures(b));
    cancel(&mut played.lost, &mut played.won, alike);
    cancel(&mut best.lost, &mut best.won, alike);
    let same = |a: &Loss, b: &Loss| alike(a, b) && a.event.origin == b.event.origin;
    for is_pair in [&same as &dyn Fn(&Loss, &Loss) -> bool, &alike] {
        cancel(&mut played.lost, &mut best.lost, is_pair);
        cancel(&mut played.won, &mut best.won, is_pair);
    }
    let is_remote = |loss: &Loss| loss.event.ply >= REMOTE_PLY;
    if gap < values.knight && played.lost.iter().chain(&best.won).all(is_remote) {
        return None;
    }
    // Where the score falls by far less than the material, the material is not the whole story.
    let qualified = |mut reason: Reason, qualifier| {
        if gap > 2 * comparison.full_gap() {
            reason.words.push_str(qualifier);
        }
        reason
    };
    let lost = -played.net();
    let forgone = best.net();
    // Beside a much greater loss, the lesser is not worth a reader's time.
    let is_told = |amount: i32, other: i32| amount >= least && 3 * amount > 2 * other;
    let loses = is_told(lost, forgone)
        .then(|| qualified(loses(comparison, &played), ", with some compensation"));
    let misses = is_told(forgone, lost)
        .then(|| qualified(misses(comparison, &best, best_wins), ", at some cost in position"));
    let reason = loses.into_iter().chain(misses).reduce(Reason::and)?;
    Some((reason, gap))
}

fn is_recapture(comparison: &Comparison, loss: &Loss) -> bool {
    let last = comparison.before.moves().last();
    !loss.is_promotion && last.is_some_and(|mv| mv.is_capture() && mv.to() == loss.event.origin)
}

fn loses(comparison: &Comparison, account: &Account) -> Reason {
    let (promoted, taken): (Vec<Loss>, Vec<Loss>) =
        account.lost.iter().partition(|loss| loss.is_promotion);
    let fork = if is_forked(comparison, &taken) { " to a fork" } else { "" };
    let is_late = taken.iter().all(|loss| loss.event.ply >= LATE_PLY);
    let clauses = [
        clause(comparison, if is_late { "eventually loses " } else { "loses " }, &taken, fork),
        clause(comparison, "lets ", &promoted, " promote"),
    ];
    priced(clauses, &account.won)
}

/// Unless the best line `wins` material on the whole, it only gets more for what both lines lose.
fn misses(comparison: &Comparison, account: &Account, wins: bool) -> Reason {
    let (promoted, taken): (Vec<Loss>, Vec<Loss>) =
        account.won.iter().partition(|loss| loss.is_promotion);
    let only_recaptures = taken.iter().all(|loss| is_recapture(comparison, loss));
    let lesser_evil =
        format!("gets less in return than {}, which also takes ", comparison.best_move());
    let verb = match (only_recaptures, wins) {
        (true, _) => "fails to take back ",
        (false, true) => "misses a chance to win ",
        (false, false) => &lesser_evil,
    };
    let clauses = [
        clause(comparison, verb, &taken, ""),
        clause(comparison, "misses a chance to promote ", &promoted, ""),
    ];
    priced(clauses, &account.lost)
}

/// The greatest loss is named with its square, and the rest are counted.
fn clause(comparison: &Comparison, verb: &str, losses: &[Loss], tail: &str) -> Option<Reason> {
    let mut rest = losses.to_vec();
    rest.sort_by_key(|loss| (-loss.centipawns, loss.event.ply));
    let (name, square) = comparison.piece(rest.first()?.event.origin);
    let role = role_name(rest[0].event.piece.role);
    let more = counted(&rest[1..]).into_iter().map(|phrase| match phrase.split_once(' ') {
        Some(("a", kind)) if kind == role => format!("another {kind}"),
        Some((count, kind)) if kind.starts_with(role) => format!("{count} more {kind}"),
        _ => phrase,
    });
    let names = listed([name].into_iter().chain(more).collect());
    Some(Reason { words: format!("{verb}{names}{tail}"), squares: vec![square] })
}

fn priced(clauses: [Option<Reason>; 2], price: &[Loss]) -> Reason {
    let mut reason = clauses.into_iter().flatten().reduce(Reason::and).unwrap_or(Reason::new(""));
    if !price.is_empty() {
        let is_plain =
            !reason.words.contains(" and ") && reason.words.ends_with(|c: char| c.is_ascii_digit());
        let link = if is_plain { " for" } else { ", in return for" };
        reason.words = format!("{}{link} {}", reason.words, listed(counted(price)));
    }
    reason
}

/// Such as `a rook` and `two pawns`.
fn counted(losses: &[Loss]) -> Vec<String> {
    let kind = |loss: &Loss| {
        if loss.is_promotion { "promotion" } else { role_name(loss.event.piece.role) }
    };
    let kinds = ["promotion"].into_iter().chain(Role::ALL.into_iter().rev().map(role_name));
    let phrase = |name| match losses.iter().filter(|loss| kind(loss) == name).count() {
        0 => None,
        1 => Some(format!("a {name}")),
        2 => Some(format!("two {name}s")),
        3 => Some(format!("three {name}s")),
        count => Some(format!("{count} {name}s")),
    };
    kinds.filter_map(phrase).collect()
}

fn listed(mut names: Vec<String>) -> String {
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// Whether the reply attacks the one piece that is lost along with the king or a piece of a
/// greater kind than its own, and then takes it.
fn is_forked(comparison: &Comparison, taken: &[Loss]) -> bool {
    let (&[loss], &[played, reply, _, capture, ..]) = (taken, &comparison.played.moves[..]) else {
        return false;
    };
    let forked = after(&after(comparison.before.position(), played), reply);
    let board = forked.board();
    let attacked = board.attacks_from(reply.to()) & forked.us();
    let is_threatened = |square| board.role_at(square).is_some_and(|role| outranks(role, reply));
    loss.event.ply == 3
        && capture.from() == Some(reply.to())
        && attacked.contains(capture.to())
        && attacked.without(capture.to()).into_iter().any(is_threatened)
}

fn outranks(role: Role, attacker: Move) -> bool {
    role > attacker.role() && (role, attacker.role()) != (Role::Bishop, Role::Knight)
}
