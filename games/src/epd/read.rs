//! Reads lines that start with a FEN: EPD, and the text formats of tuners.

use std::borrow::Cow;

use crate::fault::{Cause, Fault, excerpt};
use crate::labels::notation::{Notation, Written, WrittenResult};
use crate::labels::value;
use crate::options::Unit;
use crate::parsing::row::{Row, RowLabels};
use crate::record::sample::GameResult;

/// The FEN that a line starts with, with its counters if it has them, and the rest of the line.
pub(crate) fn split_fen(line: &str) -> Option<(&str, &str)> {
    split_fields(line, 6)
}

/// The same, with a FEN of at most `fields` fields.
fn split_fields(line: &str, fields: usize) -> Option<(&str, &str)> {
    let line = line.trim_ascii();
    let mut end = 0;
    for field in 0..fields {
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

pub(crate) fn is_fen(cell: &str) -> bool {
    split_fen(cell).is_some_and(|(_, rest)| rest.is_empty())
}

/// Whether a semicolon after the FEN starts EPD operations, as in `FEN; ce 34;`, and not a cell.
pub(crate) fn has_operations(line: &str) -> bool {
    split_fen(line).is_some_and(|(_, rest)| {
        let rest = rest.trim_start_matches([' ', ';']);
        rest.starts_with('[') || ["ce ", "c9 ", "dm "].iter().any(|code| rest.starts_with(code))
    })
}

/// How a list of positions writes labels that no bracket or opcode marks.
#[derive(Clone, Copy)]
pub(crate) struct ListStyle {
    /// Whether the first number after a FEN is a result, as in `FEN 0.5`, and not a score.
    result_is_first: bool,
    /// The most fields of a FEN. Where that is four, a whole number after them is a label.
    fen_fields: usize,
}

impl ListStyle {
    pub(crate) fn of<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Self {
        let fen_fields = if has_no_counters(lines.clone()) { 4 } else { 6 };
        let labels = lines.filter_map(|line| Some(split_line(line, fen_fields)?.1));
        let mut count = 0;
        let mut firsts = 0;
        let mut seconds = 0;
        let mut is_telling = false;
        for labels in labels.filter(|labels| !labels.contains('[') && !is_operations(labels)) {
            let mut words = words(labels);
            let Some(first) = words.next() else { continue };
            count += 1;
            firsts += usize::from(value::is_usual_result(first));
            seconds += usize::from(words.next().is_some_and(value::is_usual_result));
            // A few zeros and ones alone may as well be scores.
            is_telling |= first.len() > 2 && value::is_usual_result(first);
        }
        Self {
            fen_fields,
            result_is_first: (is_telling || count >= 10)
                && 10 * firsts >= 9 * count
                && firsts > seconds,
        }
    }

    pub(crate) fn parse(self, line: &str) -> Result<Row<'_>, Fault> {
        let (fen, rest) =
            split_line(line, self.fen_fields).ok_or_else(|| value::not_a_fen(line))?;
        let (fen, labels) = if is_operations(rest) {
            (with_counters(fen, rest), operation_labels(rest))
        } else {
            (fen.into(), self.tuner_labels(rest))
        };
        Ok(Row { fen, labels, unpacked: None, labeller: None })
    }

    /// `| 34 | 0.5`, `[0.5] 34`, `[0.5]`, `"1-0";` or `34`.
    fn tuner_labels(self, text: &str) -> Result<RowLabels, Fault> {
        let unreadable = || {
            Fault::new(Cause::BadRow, 0, format!("{} is not a score and a result", excerpt(text)))
        };
        let (score, result) = if let Some((before, rest)) = text.split_once('[') {
            let (result, after) = rest.split_once(']').ok_or_else(unreadable)?;
            let mut scores = words(before).chain(words(after));
            match (scores.next(), scores.next()) {
                (score, None) => (score, result.trim_ascii()),
                _ => return Err(unreadable()),
            }
        } else {
            let mut words = words(text);
            let is_result = |word| self.result_is_first || GameResult::from_marker(word).is_some();
            match (words.next(), words.next(), words.next()) {
                (Some(result), score, None) if is_result(result) => (score, result),
                (score, result, None) => (score, result.unwrap_or_default()),
                _ => return Err(unreadable()),
            }
        };
        let score = score.map(|score| value::score(score, Unit::Centipawns)).transpose()?;
        Ok(RowLabels {
            score: score.map(|written| (Notation::Tuner, written)),
            result: if result.is_empty() { None } else { value::result(result)? },
            ..RowLabels::default()
        })
    }
}

/// Whether the numbers after the FENs' four fields are labels: some could be no counter, or they are
/// many lone zeros and ones. No line may have both counters and a label.
fn has_no_counters<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut has_label = false;
    let mut lone = [0; 2];
    for (fen, rest) in lines.filter_map(|line| split_line(line, 6)) {
        match (fen.split_ascii_whitespace().count(), rest) {
            (6, rest) if !rest.is_empty() => return false,
            (5, "") if fen.ends_with(" 0") => lone[0] += 1,
            (5, "") if fen.ends_with(" 1") => lone[1] += 1,
            (4 | 5, rest) => has_label |= rest.split(' ').next().and_then(value::number).is_some(),
            _ => {}
        }
    }
    has_label || lone.iter().all(|&count| count >= 5)
}

fn split_line(line: &str, fen_fields: usize) -> Option<(&str, &str)> {
    split_fields(line, fen_fields)
        .map(|(fen, rest)| (fen, rest.trim_start_matches([' ', '\t', ';'])))
}

fn is_operations(labels: &str) -> bool {
    labels.starts_with(|c: char| c.is_ascii_alphabetic())
}

fn words(labels: &str) -> impl Iterator<Item = &str> {
    labels.split([' ', '\t', '|', ';', '"']).filter(|word| !word.is_empty())
}

/// The opcode and the unquoted operand of each operation.
fn operations(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut in_quotes = false;
    let operations = text.split(move |c| {
        in_quotes ^= c == '"';
        c == ';' && !in_quotes
    });
    operations.map(str::trim_ascii).filter(|operation| !operation.is_empty()).map(|operation| {
        let (code, operand) = operation.split_once([' ', '\t']).unwrap_or((operation, ""));
        (code, operand.trim_matches([' ', '\t', '"']))
    })
}

/// A line's operations, less those of its score and its counters.
pub(crate) fn other_operations(line: &str) -> Vec<(String, String)> {
    let labels =
        split_line(line, 6).map(|(_, labels)| labels).filter(|labels| is_operations(labels));
    (operations(labels.unwrap_or_default()))
        .filter(|(code, _)| !["ce", "dm", "acd", "hmvc", "fmvn"].contains(code))
        .map(|(code, operand)| (code.to_owned(), operand.to_owned()))
        .collect()
}

/// Completes a FEN of four fields from `hmvc` and `fmvn`.
fn with_counters<'a>(fen: &'a str, text: &str) -> Cow<'a, str> {
    if !text.contains("mv") || fen.split_ascii_whitespace().count() != 4 {
        return fen.into();
    }
    let operand = |wanted| Some(operations(text).find(|(code, _)| *code == wanted)?.1);
    match (operand("hmvc"), operand("fmvn")) {
        (None, None) => fen.into(),
        (clock, number) => {
            format!("{fen} {} {}", clock.unwrap_or("0"), number.unwrap_or("")).into()
        }
    }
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
fn operation_labels(text: &str) -> Result<RowLabels, Fault> {
    let mut centipawns = None;
    let mut mate = None;
    let mut result = None;
    let mut game = None;
    for (code, operand) in operations(text) {
        match code {
            "ce" => centipawns = Some(evaluation(operand)?),
            "game" => game = Some(value::game(operand)),
            "dm" => mate = Some(value::mate(operand)?),
            // Test suites keep other things in their comments, so a bare number is no result.
            "c9" if operand.len() > 2 => {
                let is_result =
                    |it: &_| !matches!(it, WrittenResult::Number(points) if points.abs() > 1.0);
                result = value::result(operand).unwrap_or(None).filter(is_result);
            }
            "c0" | "c1" | "c2" if result.is_none() => {
                result = GameResult::from_marker(operand).map(WrittenResult::Stated);
            }
            _ => {}
        }
    }
    let score = mate.or(centipawns).map(|written| (Notation::Epd, written));
    Ok(RowLabels { score, result, game, ..RowLabels::default() })
}
