//! Reads scores and results as programs and spreadsheets write them.

use std::borrow::Cow;

use super::notation::{Written, WrittenResult};
use crate::fault::{Cause, Fault, excerpt};
use crate::options::Unit;
use crate::record::cell::Cell;
use crate::record::sample::{GameResult, Identity};

/// Whether a cell says that it has no value.
pub(crate) fn is_missing(cell: &str) -> bool {
    !cell.ends_with(|c: char| c.is_ascii_digit())
        && ["", "nan", "na", "n/a", "#n/a", "null", "none", "\\n", "<na>"]
            .iter()
            .any(|word| cell.eq_ignore_ascii_case(word))
}

/// Cuts blanks from both ends, and the Ctrl-Z or the zeros that some files end in.
pub(crate) fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        [] | [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => cell,
        _ => cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1a}')),
    }
}

/// A cell's text, as it is interpreted.
pub(crate) fn text(cell: Cell<'_>) -> Cow<'_, str> {
    plain(match cell.into_text() {
        Cow::Borrowed(text) => trim(text).into(),
        Cow::Owned(text) => trim(&text).to_owned().into(),
    })
}

/// A cell that has a value.
pub(crate) enum Value<'a> {
    Number(f64),
    Text(Cow<'a, str>),
}

impl<'a> Value<'a> {
    pub(crate) fn at(cells: &'a [Cell<'_>], index: Option<usize>) -> Option<Self> {
        let cell = cells.get(index?)?;
        if let Some(number) = cell.stored_number() {
            return Some(Self::Number(number));
        }
        Some(text(cell.borrowed())).filter(|text| !is_missing(text)).map(Self::Text)
    }

    pub(crate) fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => number(text),
        }
    }

    pub(crate) fn into_text(self) -> Cow<'a, str> {
        match self {
            Self::Number(number) => number.to_string().into(),
            Self::Text(text) => text,
        }
    }

    pub(crate) fn result(&self) -> Result<Option<WrittenResult>, Fault> {
        match self {
            Self::Number(number) => Ok(Some(WrittenResult::Number(*number))),
            Self::Text(text) => result(text),
        }
    }
}

/// The values that a column has in some rows.
pub(crate) fn column<'a>(
    rows: &'a [Vec<Cell<'_>>],
    index: usize,
) -> impl Iterator<Item = Value<'a>> {
    rows.iter().filter_map(move |cells| Value::at(cells, Some(index)))
}

/// Undoes typography: long dashes, full-width forms and unusual spaces.
fn plain(cell: Cow<'_, str>) -> Cow<'_, str> {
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
pub fn number(cell: &str) -> Option<f64> {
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
pub(crate) fn may_mark_thousands(cell: &str) -> bool {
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

/// Reads `+56`, `0,56`, `#-3` or `cp 56`.
pub(crate) fn score(cell: &str, unit: Unit) -> Result<Written, Fault> {
    (Written::marked_mate(cell).or_else(|| Some(Written::Number(number(cell)?, unit))))
        .or_else(|| Written::in_words(cell))
        .ok_or_else(|| Fault::new(Cause::BadScore, 0, format!("{} is not a score", excerpt(cell))))
}

/// Reads a signed count of moves: `-3`, `#-3`, or `-3.0` from a column that has gaps.
pub(crate) fn mate(cell: &str) -> Result<Written, Fault> {
    let counted = || {
        let moves = number(cell).filter(|moves| moves.fract() == 0.0 && moves.abs() < 65_536.0)?;
        Some(Written::Mate { moves: moves.abs() as u32, losing: moves.is_sign_negative() })
    };
    Written::marked_mate(cell)
        .or_else(counted)
        .or_else(|| Written::in_words(cell).filter(|it| matches!(it, Written::Mate { .. })))
        .ok_or_else(|| {
            Fault::new(
                Cause::BadScore,
                0,
                format!("{} is not a count of moves to mate", excerpt(cell)),
            )
        })
}

/// The one score of a row that has a column for scores and another for mates.
pub(crate) fn score_or_mate(
    score: Option<Result<Written, Fault>>,
    moves: Option<&str>,
) -> Result<Option<Written>, Fault> {
    match (score, moves.map(mate).transpose()?) {
        // Some tables fill the mate column with zeros where there is no mate.
        (Some(score), None | Some(Written::Mate { moves: 0, .. })) => score.map(Some),
        (_, mate) => Ok(mate),
    }
}

/// Reads `1-0`, a number, or a word such as `black`, `draw` or `win`.
pub(crate) fn result(cell: &str) -> Result<Option<WrittenResult>, Fault> {
    use GameResult::{BlackWins, Draw, WhiteWins};
    use WrittenResult::{Number, Stated, Won};

    if let Some(result) = GameResult::from_marker(cell) {
        return Ok(Some(Stated(result)));
    }
    if let Some(number) = number(cell) {
        return Ok(Some(Number(number)));
    }
    let word = cell.to_lowercase().replace([' ', '_'], "").replace(':', "-").replace(',', ".");
    Ok(Some(match word.as_str() {
        _ if is_missing(cell) => return Ok(None),
        "*" | "?" | "unknown" | "unfinished" => return Ok(None),
        "white" | "whitewin" | "whitewins" | "whitewon" | "1.0-0.0" => Stated(WhiteWins),
        "b" | "black" | "blackwin" | "blackwins" | "blackwon" | "0.0-1.0" => Stated(BlackWins),
        "d" | "draw" | "drawn" | "tie" | "=" | "1/2" | "½" | "=-=" => Stated(Draw),
        // A `w` for White reads the same, since a column that has `b` is from White's side.
        "w" | "win" | "won" => Won(true),
        "l" | "loss" | "lose" | "lost" => Won(false),
        _ => Stated(GameResult::from_marker(&word).ok_or_else(|| {
            Fault::new(Cause::BadRow, 0, format!("{} is not a result", excerpt(cell)))
        })?),
    }))
}

/// Whether a cell with no name is a result, by its look.
pub(crate) fn is_usual_result(cell: &str) -> bool {
    match result(cell) {
        Ok(Some(WrittenResult::Number(points))) => [0.0, 0.5, 1.0].contains(&points),
        Ok(Some(_)) => cell.len() > 1,
        other => other.is_ok(),
    }
}

/// Reads `20`, `d20` or `20/31`.
pub(crate) fn depth(value: Value<'_>) -> Option<u32> {
    value.number().map(|depth| depth as u32).or_else(|| {
        value
            .into_text()
            .split(|c: char| !c.is_ascii_digit())
            .find_map(|digits| digits.parse().ok())
    })
}

/// A game's number, or a hash of its name.
pub(crate) fn game(cell: &str) -> u64 {
    let hash = || cell.bytes().map(u64::from).fold(Identity::default(), Identity::with).finish();
    let whole = cell.strip_suffix(".0").or(cell.strip_suffix(",0")).unwrap_or(cell);
    let ungrouped = || {
        let groups: Vec<&str> = whole.split([',', '.', ' ', '\'']).collect();
        groups[1..].iter().all(|group| group.len() == 3).then(|| groups.concat().parse().ok())?
    };
    whole.parse().ok().or_else(ungrouped).unwrap_or_else(hash)
}

pub(crate) fn not_a_fen(text: &str) -> Fault {
    Fault::new(Cause::BadFen, 0, format!("{} is not a FEN with a side to move", excerpt(text)))
}
