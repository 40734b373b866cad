//! Turns the moves in a cell, and any scores beside them, into PGN.

use crate::labels::notation::decimal;
use crate::labels::value;
use crate::{json, pgn};

/// A cell's PGN, or its moves if they are a list such as `['e4', 'e5']` or `e4,e5`.
pub(crate) fn of(cell: &str) -> String {
    let cell = cell.trim();
    if pgn::tag::opens_tag(cell.as_bytes()) || cell.contains('{') {
        cell.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        cell.replace(['[', ']', '\'', '"', ',', '|', '\r', '\u{a0}'], " ").trim().to_owned()
    }
}

/// Puts after each move its entry of a list such as `[{"eval": -60}, {"mate": -1}]`, which is in
/// centipawns from White's side. Moves that have tags or comments are left as they are.
pub(crate) fn with_analysis(moves: String, analysis: &str) -> String {
    if moves.contains(['[', '{']) {
        return moves;
    }
    let mut entries = json::objects(analysis);
    let mut text = String::new();
    for word in moves.split_whitespace() {
        text.extend([word, " "]);
        let is_move = word.contains(|c: char| c.is_ascii_alphabetic()) || word.starts_with("0-0");
        let Some((_, entry)) = is_move.then(|| entries.next()).flatten() else { continue };
        let in_pawns = |text: &str| Some(format!("{:.2}", decimal(text)? / 100.0));
        // What is no number is passed on too, to be counted and named as any bad score is.
        let score =
            member(entry, "eval").map(|text| in_pawns(text).unwrap_or_else(|| text.to_owned()));
        let score =
            score.or_else(|| Some(format!("#{}", member(entry, "mate")?.trim_end_matches(".0"))));
        text.extend(score.map(|score| format!("{{[%eval {score}]}} ")));
    }
    text
}

/// The value under `key`, in an object as JSON, Python or Arrow prints it.
fn member<'a>(object: &'a str, key: &str) -> Option<&'a str> {
    object.split(['{', ',', '}']).find_map(|member| {
        let (name, text) = member.split_once(':')?;
        let unquoted = |text| str::trim_matches(text, |c: char| c <= ' ' || c == '"' || c == '\'');
        Some(unquoted(text)).filter(|text| unquoted(name) == key && !value::is_missing(text))
    })
}
