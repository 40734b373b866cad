//! The pieces that change hands in one line and not in the other.

use std::cmp::Reverse;

use elbowroom_rules::{after, role_name};
use shakmaty::san::SanPlus;
use shakmaty::{ByRole, Color, Position, Role};

use super::board::{is_in_danger, listed};
use super::tactic::Tactic;
use super::{Comparison, Reason, positional};
use crate::cause::Cause;
use crate::playout::{Event, Playout, lead};

/// A pawn or two is not the reason for a fall in score that is this many times larger or smaller.
const MISMATCH: i32 = 4;
/// A piece has its fair price if what it is given for lacks less than one part in so many.
const FAIR_PRICE: i32 = 6;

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

/// Strikes out pairs that are a capture and its answer: those on one square first, and the closest
/// in time. Of a series on one square, that leaves the piece that it began with.
fn cancel(a: &mut Vec<Loss>, b: &mut Vec<Loss>, is_pair: impl Fn(&Loss, &Loss) -> bool) {
    loop {
        let pairs = (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j)));
        let pairs = pairs.filter(|&(i, j)| is_pair(&a[i], &b[j]));
        let distance = |&(i, j): &(usize, usize)| {
            let [a, b] = [a[i].event, b[j].event];
            (a.square != b.square, a.ply.abs_diff(b.ply), Reverse(a.ply))
        };
        let Some((i, j)) = pairs.min_by_key(distance) else { return };
        a.remove(i);
        b.remove(j);
    }
}

/// What the move loses or fails to win.
pub(super) fn difference(comparison: &Comparison) -> Option<Reason> {
    if !comparison.played.is_quiet || !comparison.best.is_quiet {
        return None;
    }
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
    let recaptures = |loss: &Loss| is_recapture(comparison, loss);
    cancel(&mut played.won, &mut best.won, |a, b| recaptures(a) && recaptures(b));
    cancel(&mut played.lost, &mut played.won, alike);
    cancel(&mut best.lost, &mut best.won, alike);
    let same = |a: &Loss, b: &Loss| alike(a, b) && a.event.origin == b.event.origin;
    for is_pair in [&same as &dyn Fn(&Loss, &Loss) -> bool, &alike] {
        cancel(&mut played.lost, &mut best.lost, is_pair);
        cancel(&mut played.won, &mut best.won, is_pair);
    }
    let is_slight = gap < values.knight - least;
    if is_slight && gap > MISMATCH * comparison.full_gap() {
        return None;
    }
    let lost = -played.net();
    let forgone = if comparison.hides_best { 0 } else { best.net() };
    // A loss is what a player needs to hear of, unless what was missed is much the greater.
    let missed = || (forgone >= least).then(|| misses(comparison, &best, best_wins))?;
    let is_loss = lost >= least && (2 * lost >= forgone || lost >= 3 * least);
    let mut reason = is_loss.then(|| loses(comparison, &played)).flatten().or_else(missed)?;
    if reason.cause == Cause::LostPawn && MISMATCH * gap < comparison.gap() {
        reason = reason.and(positional::reason(comparison));
    }
    Some(reason)
}

/// What the move loses, if that is over a pawn, and goes to a tactic or is kept by the best line.
/// This is told even where the best line gives up as much in another way.
pub(super) fn loss(comparison: &Comparison) -> Option<Reason> {
    let Comparison { played, best, values, .. } = comparison;
    let mut account = Account::new(played, comparison.mover(), values);
    cancel(&mut account.lost, &mut account.won, alike);
    let chief = account.lost.iter().max_by_key(|loss| loss.centipawns)?.event.origin;
    let is_kept = best.captures.iter().all(|event| event.origin != chief);
    let is_told = played.is_quiet
        && -account.net() >= values.pawn * 5 / 4
        && comparison.full_gap() >= values.pawn / 2
        && (is_kept || !comparison.allowed_tactics().is_empty());
    is_told.then(|| loses(comparison, &account))?
}

/// A tactic that the reply wins a piece by, though the move has first taken as much.
pub(super) fn allowed_tactic(comparison: &Comparison) -> Option<Reason> {
    let Tactic { name, detail, cause } = comparison.allowed_tactics().into_iter().next()?;
    let values = &comparison.values;
    let start = after(comparison.before.position(), comparison.played.moves[0]);
    let [had, has] =
        [&start, &comparison.played.end].map(|it| lead(it.board(), values, comparison.mover()));
    let is_costly = had - has > values.pawn && comparison.full_gap() >= values.pawn / 2;
    (cause != Cause::HangingPiece && is_costly)
        .then(|| Reason::new(cause, format!("allows {name}: {detail}")))
}

fn alike(a: &Loss, b: &Loss) -> bool {
    (a.is_promotion, a.centipawns) == (b.is_promotion, b.centipawns)
}

/// Those of the `tactics` that fit the `losses`. A piece hangs only if its capture at `ply` is one,
/// and only a pin is said to win a mere pawn.
fn fitting(mut tactics: Vec<Tactic>, losses: &[Loss], ply: usize) -> Vec<Tactic> {
    let hangs = losses.iter().any(|loss| loss.event.ply == ply);
    let is_pawns =
        losses.iter().all(|loss| loss.event.piece.role == Role::Pawn && !loss.is_promotion);
    tactics.retain(|tactic| match tactic.cause {
        Cause::Pin => true,
        Cause::HangingPiece => hangs && !is_pawns,
        _ => !is_pawns,
    });
    tactics
}

/// The moves by which the side that gains in `line` comes to the chief piece of the `account`, if
/// that cannot be put down to the chance of a long line.
///
/// That side may make one quiet move on the way, or two for a tactic. Unless the piece falls at once
/// or to a short tactic, the score must bear the loss out.
fn route(
    comparison: &Comparison,
    line: &Playout,
    account: &Account,
    is_tactic: bool,
) -> Option<String> {
    let is_played = std::ptr::eq(line, &raw const comparison.played);
    let first = usize::from(is_played);
    let losses = if is_played { &account.lost } else { &account.won };
    let chief = losses.iter().max_by_key(|loss| (loss.centipawns, Reverse(loss.event.ply)))?;
    let mut position = comparison.before.position().clone();
    let mut words = Vec::new();
    let mut quiet_moves = 0;
    // Whether the victim stood safe until its own side's last move, which was not forced.
    let mut is_self_inflicted = false;
    for (ply, &mv) in line.moves[..=chief.event.ply].iter().enumerate() {
        if ply + 1 == chief.event.ply && ply > first && !chief.is_promotion {
            let target = line.moves[chief.event.ply].to();
            let stood = if mv.to() == target { mv.from().unwrap_or(target) } else { target };
            let is_free = !mv.is_capture() && !position.is_check();
            is_self_inflicted = is_free && !is_in_danger(position.board(), stood);
        }
        let word = SanPlus::from_move_and_play_unchecked(&mut position, mv).to_string();
        let is_run = chief.is_promotion && mv.role() == Role::Pawn;
        let is_forcing = mv.is_capture() || position.is_check() || is_run;
        quiet_moves += usize::from(ply % 2 == first && !is_forcing);
        words.extend((ply >= first).then_some(word));
    }
    let is_borne_out = 5 * comparison.full_gap() >= 2 * account.net().abs();
    let is_pawn = chief.centipawns <= comparison.values.pawn;
    let holds = match words.len() {
        0..=1 => true,
        // A piece that is given up for nearly its worth is one defence among several.
        _ if FAIR_PRICE * account.net().abs() < chief.centipawns && !is_pawn => false,
        _ if is_tactic => words.len() <= if is_borne_out { 7 } else { 5 },
        _ if is_self_inflicted && is_pawn => false,
        2..=3 => is_borne_out || quiet_moves == 0,
        4..=5 => is_borne_out && quiet_moves <= usize::from(!is_pawn),
        _ => is_borne_out && quiet_moves == 0 && !is_pawn,
    };
    holds.then(|| words.join(" "))
}

fn is_recapture(comparison: &Comparison, loss: &Loss) -> bool {
    let last = comparison.before.moves().last();
    !loss.is_promotion && last.is_some_and(|mv| mv.is_capture() && mv.to() == loss.event.origin)
}

fn loses(comparison: &Comparison, account: &Account) -> Option<Reason> {
    let (promoted, taken): (Vec<Loss>, Vec<Loss>) =
        account.lost.iter().partition(|loss| loss.is_promotion);
    let all = comparison.allowed_tactics();
    let hangs =
        all.first().filter(|it| it.cause == Cause::HangingPiece).map(|it| it.detail.clone());
    let tactics = fitting(all, &account.lost, 1);
    let is_plain = tactics.first().is_some_and(|it| it.cause == Cause::HangingPiece);
    // The piece that hangs may be paid for later, at the cost of another.
    if let Some(detail) =
        hangs.filter(|_| !is_plain && -account.net() >= 2 * comparison.values.pawn)
    {
        let words = format!("loses material, starting with a hanging piece: {detail}");
        return Some(
            Reason::new(Cause::HangingPiece, words).about(comparison.played.moves[1].to()),
        );
    }
    let cause = match tactics.first() {
        Some(tactic) => tactic.cause,
        None if !promoted.is_empty() => Cause::Promotion,
        None if taken.iter().all(|loss| loss.event.piece.role == Role::Pawn) => Cause::LostPawn,
        None if taken.iter().any(|it| {
            it.event.ply == 1
                && it.event.piece.role != Role::Pawn
                && account.won.iter().all(|won| won.centipawns < it.centipawns)
        }) =>
        {
            Cause::HangingPiece
        }
        None => Cause::LostMaterial,
    };
    let clauses = [
        clause(comparison, "loses ", &taken, ""),
        clause(comparison, "lets ", &promoted, " promote"),
    ];
    let reason = Reason { cause, ..priced(clauses, &account.won)? };
    let route = route(comparison, &comparison.played, account, !tactics.is_empty())?;
    if tactics.is_empty() {
        return Some(reason.extended(&format!(", after {route}")));
    }
    Some(
        reason.by(
            if account.won.is_empty() && promoted.is_empty() { " to " } else { ", by " },
            &tactics,
        ),
    )
}

/// Unless the best line `wins` material on the whole, it only gets more for what both lines lose.
fn misses(comparison: &Comparison, account: &Account, wins: bool) -> Option<Reason> {
    let (promoted, taken): (Vec<Loss>, Vec<Loss>) =
        account.won.iter().partition(|loss| loss.is_promotion);
    let only_recaptures =
        taken.iter().all(|loss| loss.event.ply == 0 && is_recapture(comparison, loss));
    let takes_at_once = account.won.iter().any(|loss| loss.event.ply == 0);
    let verb = match (only_recaptures, wins) {
        (true, _) => "fails to take back ",
        (false, true) => "misses a chance to win ",
        (false, false) if takes_at_once => "misses a chance to take ",
        (false, false) => return None,
    };
    let tactics = fitting(comparison.missed_tactics(), &account.won, 0);
    let is_plain =
        tactics.first().map_or(takes_at_once, |tactic| tactic.cause == Cause::HangingPiece);
    let cause = if is_plain { Cause::MissedCapture } else { Cause::MissedTactic };
    if let Some(hanging) =
        tactics.first().filter(|_| is_plain && account.won.len() + account.lost.len() > 3)
    {
        let words = format!(
            "misses a chance to win material, starting with {}: {}",
            hanging.name, hanging.detail
        );
        return Some(Reason::new(cause, words).about(comparison.best.moves[0].to()));
    }
    let clauses = [
        clause(comparison, verb, &taken, ""),
        clause(comparison, "misses a chance to promote ", &promoted, ""),
    ];
    let reason = Reason { cause, ..priced(clauses, &account.lost)? };
    let route = route(comparison, &comparison.best, account, !tactics.is_empty())?;
    if tactics.is_empty() {
        return Some(reason.extended(&format!(", with {route}")));
    }
    Some(reason.by(", by ", &tactics))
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
    Some(Reason::new(Cause::LostMaterial, format!("{verb}{names}{tail}")).about(square))
}

fn priced(clauses: [Option<Reason>; 2], price: &[Loss]) -> Option<Reason> {
    let mut reason = clauses.into_iter().flatten().reduce(Reason::and)?;
    if !price.is_empty() {
        let is_plain =
            !reason.words.contains(" and ") && reason.words.ends_with(|c: char| c.is_ascii_digit());
        let link = if is_plain { " for" } else { ", in return for" };
        reason.words = format!("{}{link} {}", reason.words, listed(counted(price)));
    }
    Some(reason)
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
