//! The names that columns go by.

use crate::fault::excerpt;

/// The names of a column, as [`simplify`] leaves them. An earlier group outranks a later one.
pub(crate) type Names = &'static [&'static [&'static str]];

pub(crate) const FEN: Names = &[&["fen"], &["epd", "position", "board", "fens"]];
pub(crate) const CENTIPAWNS: &[&str] =
    &["cp", "centipawns", "centipawn", "evalcp", "scorecp", "evaluationcp", "cpscore", "cpeval"];
pub(crate) const PAWNS: &[&str] = &["pawns", "evalpawns", "scorepawns", "evaluationpawns"];
pub(crate) const SCORE: Names = &[
    CENTIPAWNS,
    PAWNS,
    &["evaluation", "eval", "score"],
    &["stockfisheval", "stockfishscore", "sfeval", "sfscore", "engineeval", "enginescore"],
];
pub(crate) const MATE: Names = &[&["mate", "matein"], &["evalmate", "scoremate"]];
pub(crate) const RESULT: Names = &[&["result"], &["outcome", "wdl"], &["winner", "gameresult"]];
/// Results, if the table has no other label and these are in their range.
pub(crate) const LABEL: Names = &[&["label", "target"]];
pub(crate) const GAME: Names = &[&["game"], &["gameid"]];
pub(crate) const LABELLER: Names = &[&["labeller"]];
pub(crate) const DEPTH: Names = &[&["depth"]];

/// A whole game in one cell.
pub(crate) const MOVES: Names = &[
    &["pgn", "movetext", "an"],
    &["moves", "movessan", "sanmoves", "movelist", "gamemoves", "transcript"],
    &["movesuci", "ucimoves"],
];
/// The same, in a table with no column of positions.
pub(crate) const LIKELY_MOVES: Names = &[&["san", "uci", "game", "text", "notation"]];
/// The position that such a game starts from.
pub(crate) const START: Names = &[&["initialfen", "startfen", "startingfen", "initialsetup"]];

pub(crate) fn simplify(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(crate) fn is_among(kinds: &[Names], name: &str) -> bool {
    let name = simplify(name);
    kinds.iter().copied().flatten().any(|group| group.contains(&name.as_str()))
}

/// Whether a column of this name would be read as a position or a label.
pub fn is_known_column(name: &str) -> bool {
    is_among(&[FEN, SCORE, MATE, RESULT, LABEL, GAME, DEPTH, LABELLER], name)
}

pub(crate) fn looks_like_scores(name: &str) -> bool {
    let name = simplify(name);
    name.ends_with("cp") || ["eval", "score", "centipawn"].iter().any(|part| name.contains(part))
}

/// The columns that have one of these names, best first.
pub(crate) fn candidates(header: &[String], names: Names) -> Vec<usize> {
    let mut found: Vec<_> =
        (0..header.len()).filter_map(|at| Some((rank(&header[at], names)?, at))).collect();
    found.sort_unstable();
    found.into_iter().map(|(_, at)| at).collect()
}

pub(crate) fn first(header: &[String], names: Names) -> Option<usize> {
    candidates(header, names).first().copied()
}

/// The best column of these names. The error is the question that two of equal rank leave open.
pub(crate) fn only(header: &[String], names: Names, what: &str) -> Result<Option<usize>, String> {
    match candidates(header, names)[..] {
        [one, other, ..] if rank(&header[one], names) == rank(&header[other], names) => {
            let one = excerpt(&header[one]);
            let other = excerpt(&header[other]);
            Err(format!("both {one} and {other} could be the {what} column; rename one"))
        }
        ref found => Ok(found.first().copied()),
    }
}

fn rank(name: &str, names: Names) -> Option<usize> {
    let name = simplify(name);
    names.iter().position(|group| group.contains(&name.as_str()))
}
