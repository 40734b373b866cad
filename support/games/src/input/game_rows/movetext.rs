//! Turns the moves in a cell, and any scores beside them, into PGN.

use crate::input::grid::json;
use crate::input::pgn;

/// A cell's PGN, or its moves if they are a list such as `['e4', 'e5']` or `e4,e5`.
pub(super) fn of(cell: &str) -> String {
    let cell = cell.trim();
    if pgn::opens_tag(cell.as_bytes()) || cell.contains('{') {
        cell.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        cell.replace(['[', ']', '\'', '"', ',', '|', '\r'], " ").trim().to_owned()
    }
}

/// Puts after each move its entry of a list such as `[{"eval": -60}, {"mate": -1}]`, which is in
/// centipawns from White's side. Moves that have tags or comments are left as they are.
pub(super) fn with_analysis(moves: String, analysis: &str) -> String {
    if moves.contains(['[', '{']) {
        return moves;
    }
    let (mut entries, mut text) = (json::objects(analysis), String::new());
    for word in moves.split_ascii_whitespace() {
        text.extend([word, " "]);
        let is_move = word.contains(|c: char| c.is_ascii_alphabetic()) || word.starts_with("0-0");
        let Some((_, entry)) = is_move.then(|| entries.next()).flatten() else { continue };
        let command = match (member(entry, "eval"), member(entry, "mate")) {
            (Some(centipawns), _) => Some(format!("{{[%eval {:.2}]}} ", centipawns / 100.0)),
            (None, mate) => mate.map(|moves| format!("{{[%eval #{moves}]}} ")),
        };
        text.extend(command);
    }
    text
}

/// The number under `key`, in an object as JSON, Python or Arrow prints it.
fn member(object: &str, key: &str) -> Option<f64> {
    object.split(['{', ',', '}']).find_map(|member| {
        let (name, value) = member.split_once(':')?;
        let unquoted = |text| str::trim_matches(text, |c: char| c <= ' ' || c == '"' || c == '\'');
        unquoted(value)
            .parse()
            .ok()
            .filter(|number: &f64| unquoted(name) == key && number.is_finite())
    })
}
