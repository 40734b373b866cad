//! Reads scores and results as programs and spreadsheets write them.

use std::borrow::Cow;

use crate::input::notation::Written;
use crate::input::sample::Identity;
use crate::input::stats::{Fault, excerpt};
use crate::input::{Cause, Cell, GameResult, Unit};

/// Whether a cell says that it has no value.
pub(super) fn is_missing(cell: &str) -> bool {
    ["", "nan", "na", "n/a", "#n/a", "null", "none", "\\n", "<na>"]
        .iter()
        .any(|word| cell.eq_ignore_ascii_case(word))
}

pub(super) fn is_absent(cell: &Cell<'_>) -> bool {
    cell.stored_number().is_none() && is_missing(&cell.text())
}

/// Undoes typography: long dashes, full-width forms and unusual spaces.
pub(super) fn plain(cell: Cow<'_, str>) -> Cow<'_, str> {
    if cell.is_ascii() {
        return cell;
    }
    let plain = |c| match c {
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '’' => '\'',
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    cell.chars().map(plain).collect()
}

/// Reads a number with a decimal point or comma, with its thousands marked beyond doubt, or
/// negative as accountants write it.
pub(super) fn number(cell: &str) -> Option<f64> {
    let parse = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
    parse(cell).or_else(|| {
        // An apostrophe in front keeps a spreadsheet from taking `+56` for a formula.
        let cell = cell.strip_prefix('\'').unwrap_or(cell);
        let in_brackets = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let negated = in_brackets.or(cell.strip_suffix('-')).map(|size| format!("-{size}"));
        let mut text = negated.unwrap_or_else(|| cell.to_owned());
        let mut thousands = vec![' ', '\''];
        if let (Some(comma), Some(point)) = (text.rfind(','), text.rfind('.')) {
            thousands.push(if comma < point { ',' } else { '.' });
        }
        let is_group = |rest: &str| rest.bytes().take_while(u8::is_ascii_digit).count() == 3;
        if text.split(&thousands[..]).skip(1).all(is_group) {
            text = text.replace(&thousands[..], "");
        }
        parse(&text.replace(',', "."))
    })
}

/// Whether a cell such as `1,234` or `1.234` may be a whole number with its thousands marked.
pub(super) fn may_mark_thousands(cell: &str) -> bool {
    let digits = cell.trim_matches(['+', '-', '(', ')', '\'']);
    digits.split_once([',', '.']).is_some_and(|(high, low)| {
        let are_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        matches!(high.len(), 1 | 2)
            && !high.starts_with('0')
            && low.len() == 3
            && are_digits(high)
            && are_digits(low)
    })
}

/// Reads `+56`, `0,56` or `#-3`.
pub(super) fn score(cell: &str, unit: Unit) -> Result<Written, Fault> {
    (Written::marked_mate(cell).or_else(|| Some(Written::Number(number(cell)?, unit))))
        .ok_or_else(|| Fault::new(Cause::BadScore, 0, format!("{} is not a score", excerpt(cell))))
}

/// Reads a signed count of moves: `-3`, `#-3`, or `-3.0` from a column that has gaps.
pub(super) fn mate(cell: &str) -> Result<Written, Fault> {
    let counted = || {
        let moves = number(cell).filter(|moves| moves.fract() == 0.0 && moves.abs() < 65_536.0)?;
        Some(Written::Mate { moves: moves.abs() as u32, losing: moves.is_sign_negative() })
    };
    Written::marked_mate(cell).or_else(counted).ok_or_else(|| {
        Fault::new(Cause::BadScore, 0, format!("{} is not a count of moves to mate", excerpt(cell)))
    })
}

/// Reads `1-0` or White's points. Where results are `signed`, a draw is 0 and a loss is −1.
pub(super) fn result(cell: &str, signed: bool) -> Result<Option<GameResult>, Fault> {
    if is_missing(cell) || matches!(cell, "*" | "?") {
        return Ok(None);
    }
    let from_points = || match (number(cell)?, signed) {
        (1.0, _) => Some(GameResult::WhiteWins),
        (0.5, false) | (0.0, true) => Some(GameResult::Draw),
        (0.0, false) | (-1.0, true) => Some(GameResult::BlackWins),
        _ => None,
    };
    let draw = matches!(cell, "1/2" | "½").then_some(GameResult::Draw);
    match GameResult::from_marker(cell).or(draw).or_else(from_points) {
        None => Err(Fault::new(Cause::BadRow, 0, format!("{} is not a result", excerpt(cell)))),
        result => Ok(result),
    }
}

/// A game's number, or a hash of its name.
pub(super) fn game(cell: &str) -> u64 {
    let hash = || cell.bytes().map(u64::from).fold(Identity::default(), Identity::with).finish();
    let whole = cell.strip_suffix(".0").or(cell.strip_suffix(",0")).unwrap_or(cell);
    let ungrouped = || {
        let groups: Vec<&str> = whole.split([',', '.', ' ', '\'']).collect();
        groups[1..].iter().all(|group| group.len() == 3).then(|| groups.concat().parse().ok())?
    };
    whole.parse().ok().or_else(ungrouped).unwrap_or_else(hash)
}

pub(super) fn not_a_fen(text: &str) -> Fault {
    Fault::new(Cause::BadFen, 0, format!("{} is not a FEN with a side to move", excerpt(text)))
}
