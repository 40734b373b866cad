//! The answer in words: who stands better and why, and each side's best and worst piece.

use elbowroom::models;
use elbowroom_features::explanation::{Finish, Ledger, PieceLine, TypicalWorth};
use elbowroom_features::{Category, Model, Tactic, pending_tactic};
use elbowroom_rules::{role_name, side_name};
use shakmaty::{Board, Chess, Color, Position, Role};

use crate::inputs::counted;

/// The centipawns from which a side is slightly better, better and winning.
const GRADES: [(i64, &str); 3] =
    [(300, "is winning"), (90, "stands better"), (30, "stands slightly better")];
/// A smaller difference between the sides' pieces of one kind is not told.
const LEAST_TOLD: i64 = 15;

pub(super) fn lines(model: &Model, name: &str, position: &Chess, ledger: &Ledger) -> Vec<String> {
    let turn = side_name(position.turn());
    let mut lines = match ledger.finish {
        Some(Finish::Checkmate { winner }) => {
            return vec![format!("Checkmate: {} has won. Model: {name}.", side_name(winner))];
        }
        Some(Finish::Stalemate) => return vec![format!("Stalemate: a draw. Model: {name}.")],
        None => vec![format!("{turn} to move. Model: {name}. Figures are centipawns.")],
    };
    let leader = Color::from_white(ledger.score >= 0);
    let grade = GRADES.into_iter().find(|&(least, _)| ledger.score.abs() >= least);
    lines.push(match grade {
        Some((_, words)) => format!("{} {words}, by {}.", side_name(leader), ledger.score.abs()),
        None => format!("The position is about level, at {:+} for White.", ledger.score),
    });
    lines.extend(material(position.board()));
    lines.extend([leader, !leader].into_iter().filter_map(|side| activity(ledger, side)));
    lines.extend(pending_tactic(position).map(|tactic| {
        let fact = match tactic {
            Tactic::Check => "is in check",
            Tactic::Capture => "has a capture that wins material",
            Tactic::Promotion => "can promote",
        };
        format!("But {turn} {fact}, and a count of squares does not look ahead.")
    }));

    let typical = TypicalWorth::of(model);
    for side in Color::ALL.into_iter().filter(|_| ledger.by_reach) {
        let ranked = typical.ranked(ledger, side);
        let ends = match ranked[..] {
            [] => continue,
            [only] => vec![("only", only)],
            [best, .., worst] => vec![("best", best), ("worst", worst)],
        };
        for (rank, line) in ends {
            let piece = match line.piece.role {
                Role::Pawn => format!("pawn is on {}", line.square),
                role => format!("piece is the {} on {}", role_name(role), line.square),
            };
            let removal = models::player().removal(position, line.square).unwrap_or_default();
            let worth = format!("worth {} (removal {removal:.0})", line.worth());
            lines.push(format!("{}'s {rank} {piece}, {worth}.", side_name(side)));
            lines.push(format!("  {}", reach(position.board(), line)));
        }
    }
    lines
}

/// What each side has that the other lacks.
fn material(board: &Board) -> Option<String> {
    let extra = |side: Color| {
        let more = |role: Role| {
            let [own, other] = [side, !side].map(|side| board.by_piece(role.of(side)).count());
            (own > other).then(|| counted((own - other) as u64, role_name(role)))
        };
        Role::ALL.into_iter().rev().filter_map(more).collect::<Vec<_>>().join(" and ")
    };
    match Color::ALL.map(extra) {
        [white, black] if white.is_empty() && black.is_empty() => None,
        [white, black] if black.is_empty() => Some(format!("White has {white} more.")),
        [white, black] if white.is_empty() => Some(format!("Black has {black} more.")),
        [white, black] => Some(format!("White has {white} for {black}.")),
    }
}

/// Of the kinds that both sides have as many of, the one in which `side` is furthest ahead.
fn activity(ledger: &Ledger, side: Color) -> Option<String> {
    let compare = |role: Role| {
        let of = |side| ledger.pieces.iter().filter(move |line| line.piece == role.of(side));
        let [own, other] = [side, !side].map(|side| of(side).map(PieceLine::worth).sum::<i64>());
        (of(side).count() == of(!side).count()).then(|| (role, of(side).count(), own, other))
    };
    let ahead =
        Role::ALL.into_iter().filter_map(compare).max_by_key(|&(.., own, other)| own - other);
    let (role, count, own, other) = ahead.filter(|&(.., own, other)| own - other >= LEAST_TOLD)?;
    let verb = if count == 1 { " has" } else { "s have" };
    let name = side_name(side);
    Some(format!("{name}'s {}{verb} the better squares: {own} against {other}.", role_name(role)))
}

fn reach(board: &Board, line: &PieceLine) -> String {
    let targets = |category| {
        let all = line.squares.iter().filter_map(|&(target, _)| target);
        all.filter(move |target| target.category == category).map(|target| target.square)
    };
    let free = match targets(Category::Empty).count() {
        0 => "no free square".to_owned(),
        count => counted(count as u64, "free square"),
    };
    let later = match targets(Category::Xray).count() {
        0 => String::new(),
        count => format!(", and {count} that it can reach later"),
    };
    let victim = targets(Category::Opponent).max_by_key(|&square| board.role_at(square));
    let attack = victim.and_then(|square| {
        Some(format!(" It attacks the {} on {square}.", role_name(board.role_at(square)?)))
    });
    format!("It has {free}{later}.{}", attack.unwrap_or_default())
}
