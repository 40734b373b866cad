//! Reads lines that start with a FEN: EPD, and the text formats of tuners.

use super::row::{Row, RowLabels};
use super::value;
use crate::input::notation::Written;
use crate::input::stats::{Fault, excerpt};
use crate::input::{Cause, GameResult, Notation, Unit};

/// The FEN that a line starts with, with its counters if it has them, and the rest of the line.
pub(super) fn split_fen(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_ascii();
    let mut end = 0;
    for field in 0..6 {
        let rest = line[end..].trim_ascii_start();
        let word = rest.split([' ', '\t', '|', ';', '[', '"']).next().unwrap_or_default();
        let holds = |allowed: &[u8]| word.bytes().all(|byte| allowed.contains(&byte));
        let fits = match field {
            0 => word.matches('/').count() >= 7 && holds(b"/12345678pnbrqkPNBRQK~"),
            1 => matches!(word, "w" | "b"),
            2 => holds(b"-KQkqABCDEFGHabcdefgh"),
            3 => matches!(word.as_bytes(), b"-" | [b'a'..=b'h', b'1'..=b'8']),
            _ => holds(b"0123456789"),
        };
        if word.is_empty() || !fits {
            return (field >= 2).then(|| line.split_at(end));
        }
        end = line.len() - rest.len() + word.len();
    }
    Some(line.split_at(end))
}

pub(super) fn is_fen(cell: &str) -> bool {
    split_fen(cell).is_some_and(|(_, rest)| rest.is_empty())
}

/// Whether a semicolon after the FEN starts EPD operations, as in `FEN; ce 34;`, and not a cell.
pub(super) fn has_operations(line: &str) -> bool {
    split_fen(line).is_some_and(|(_, rest)| {
        let rest = rest.trim_start_matches([' ', ';']);
        rest.starts_with('[') || ["ce ", "c9 ", "dm "].iter().any(|code| rest.starts_with(code))
    })
}

pub(super) fn parse(line: &str) -> Result<Row<'_>, Fault> {
    let (fen, rest) = split_fen(line).ok_or_else(|| value::not_a_fen(line))?;
    let rest = rest.trim_start_matches([' ', '\t', ';']);
    let is_epd = rest.starts_with(|c: char| c.is_ascii_alphabetic());
    let labels = if is_epd { operations(rest) } else { tuner_labels(rest) };
    Ok(Row { fen: fen.into(), labels, labeller: None })
}

/// `| 34 | 0.5`, `[0.5] 34`, `[0.5]`, `"1-0";` or `34`.
fn tuner_labels(text: &str) -> Result<RowLabels, Fault> {
    let unreadable =
        || Fault::new(Cause::BadRow, 0, format!("{} is not a score and a result", excerpt(text)));
    let words = |text| str::split(text, [' ', '\t', '|', ';', '"']).filter(|word| !word.is_empty());
    let (score, result) = if let Some((before, rest)) = text.split_once('[') {
        let (result, after) = rest.split_once(']').ok_or_else(unreadable)?;
        let mut scores = words(before).chain(words(after));
        match (scores.next(), scores.next()) {
            (score, None) => (score, result.trim_ascii()),
            _ => return Err(unreadable()),
        }
    } else {
        let mut words = words(text);
        // A result that stands alone is told from a score by its point or its dash.
        let is_result = |word: &str| word.len() > 2 && value::result(word, false).is_ok();
        match (words.next(), words.next(), words.next()) {
            (Some(result), score, None) if is_result(result) => (score, result),
            (score, result, None) => (score, result.unwrap_or_default()),
            _ => return Err(unreadable()),
        }
    };
    let score = score.map(|score| value::score(score, Unit::Centipawns)).transpose()?;
    Ok(RowLabels {
        score: score.map(|written| (Notation::Tuner, written)),
        result: value::result(result, false)?,
        ..RowLabels::default()
    })
}

/// The operand of `ce`, which counts a mate's plies down from 32,767.
fn evaluation(operand: &str) -> Result<Written, Fault> {
    Ok(match value::score(operand, Unit::Centipawns)? {
        Written::Number(number, _) if (32_267.0..=32_767.0).contains(&number.abs()) => {
            let plies = 32_767 - number.abs() as u32;
            Written::Mate { moves: plies, losing: number < 0.0 }.counted_in_plies()
        }
        other => other,
    })
}

/// `ce 34; dm 3; c9 "1-0";`, among any other operations.
fn operations(text: &str) -> Result<RowLabels, Fault> {
    let (mut centipawns, mut mate, mut result) = (None, None, None);
    let mut in_quotes = false;
    let operations = text.split(|c| {
        in_quotes ^= c == '"';
        c == ';' && !in_quotes
    });
    for operation in operations {
        let (code, operand) = operation.trim_ascii().split_once([' ', '\t']).unwrap_or_default();
        let operand = operand.trim_matches([' ', '\t', '"']);
        match code {
            "ce" => centipawns = Some(evaluation(operand)?),
            "dm" => mate = Some(value::mate(operand)?),
            // Test suites keep other things in their comments, so a bare number is no result.
            "c9" if operand.len() > 2 => result = value::result(operand, false).unwrap_or(None),
            "c0" | "c1" | "c2" if result.is_none() => {
                result = GameResult::from_marker(operand);
            }
            _ => {}
        }
    }
    let score = mate.or(centipawns).map(|written| (Notation::Epd, written));
    Ok(RowLabels { score, result, ..RowLabels::default() })
}
