//! Finds the score in a comment.

use crate::input::notation::{Written, decimal};
use crate::input::stats::excerpt;
use crate::input::{Notation, Unit};

/// What a comment says about scores.
#[derive(Debug, PartialEq)]
pub(super) enum Remark {
    Score(Notation, Written),
    /// The scores of the positions from ply `first` on.
    Profile {
        first: usize,
        scores: Vec<Option<Written>>,
    },
    /// The move came from an opening book.
    Book,
    /// A score is announced but cannot be read. This is the start of it.
    Unreadable(String),
}

/// A quick test that fails only for movetext with no scores. It has no branches, so it vectorises.
#[expect(clippy::needless_bitwise_bool, reason = "lazy operators would branch")]
pub(super) fn may_hold_score(movetext: &str) -> bool {
    let bytes = movetext.as_bytes();
    let triples = bytes.iter().zip(&bytes[bytes.len().min(1)..]).zip(&bytes[bytes.len().min(2)..]);
    triples.fold(false, |found, ((&a, &b), &c)| {
        found
            | ((a == b'.') & b.is_ascii_digit() & (c != b']'))
            | ((a == b'%') & (b == b'e') & (c == b'v'))
            | ((b == b'v') & (c == b'='))
            | (((a == b'M') | (a == b'#')) & (b.is_ascii_digit() | (b == b'-') | (b == b'+')))
    })
}

/// Reads the score of one move.
pub(super) fn read(comment: &str) -> Option<Remark> {
    let comment = comment.trim_ascii();
    let at_start = || split_at_byte(comment.strip_prefix("[%eval ")?, b']');
    match at_start().or_else(|| command(comment, "eval")) {
        Some((arguments, after)) => eval(arguments, after),
        None => runner(comment).or_else(|| tcec(comment)).or_else(|| scid(comment)),
    }
}

/// `split_once` for an ASCII byte that is near the start, where a plain loop is the fastest search.
fn split_at_byte(text: &str, separator: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == separator)?;
    Some((&text[..at], &text[at + 1..]))
}

/// The arguments of the first `[%name …]`, and the text after it.
fn command<'a>(comment: &'a str, name: &str) -> Option<(&'a str, &'a str)> {
    memchr::memchr_iter(b'%', comment.as_bytes()).find_map(|at| {
        let rest = comment[at + 1..].strip_prefix(name)?;
        let is_command = comment[..at].trim_ascii_end().ends_with('[')
            && !rest.starts_with(|c: char| c.is_ascii_alphabetic());
        is_command.then(|| rest.split_once(']').unwrap_or((rest, "")))
    })
}

/// `[%eval 0.29]`, `[%eval #-3]`, `[%eval 0.29,18]` or `[%eval 23,18]`.
fn eval(arguments: &str, after: &str) -> Option<Remark> {
    let (value, depth) =
        split_at_byte(arguments, b',').map_or((arguments, None), |(v, d)| (v, Some(d)));
    let value = value.trim_ascii();
    if let Some(mate) = Written::marked_mate(value) {
        // CCRL writes its mates so, in the place of the score: `{(Rd7) [%eval #19,53] 137s}`.
        let time = after.split_ascii_whitespace().next().and_then(|word| word.strip_suffix('s'));
        let is_ccrl = depth.is_some() && time.and_then(decimal).is_some();
        return Some(Remark::Score(if is_ccrl { Notation::Arena } else { Notation::Eval }, mate));
    }
    let Some(number) = decimal(value) else {
        return Some(Remark::Unreadable(excerpt(&format!("[%eval {}]", arguments.trim_ascii()))));
    };
    if depth.is_some() && !value.contains('.') {
        return chessbase(number).map(|written| Remark::Score(Notation::ChessBaseEval, written));
    }
    Some(Remark::Score(Notation::Eval, Written::Number(number, Unit::Pawns)))
}

/// A mate's plies are counted down from 30,000 or 32,767, and 32,767 itself is no value.
fn chessbase(number: f64) -> Option<Written> {
    let plies = match number.abs() as u32 {
        32_767 => return None,
        size @ 29_500..=30_000 => 30_000 - size,
        size @ 32_267..32_767 => 32_767 - size,
        _ => return Some(Written::Number(number, Unit::Centipawns)),
    };
    Some(Written::Mate { moves: plies, losing: number < 0.0 }.counted_in_plies())
}

/// `[%evp 0,3,16,28,41,8]`: the first ply, the last, and a value for each.
pub(super) fn read_profile(comment: &str) -> Option<Remark> {
    let (arguments, _) = command(comment, "evp")?;
    let numbers: Option<Vec<i32>> =
        arguments.split(',').map(|number| number.trim_ascii().parse().ok()).collect();
    Some(match numbers.as_deref() {
        Some(&[first @ 0..=i32::MAX, last, ref values @ ..])
            if i64::from(last) - i64::from(first) + 1 == values.len() as i64 =>
        {
            let scores = values.iter().map(|&value| chessbase(value.into())).collect();
            Remark::Profile { first: first as usize, scores }
        }
        _ => Remark::Unreadable(excerpt(&format!("[%evp{arguments}]"))),
    })
}

/// `+0.31` or `-M4`. The point tells a score from a date or a fraction.
fn pawns_or_mate(word: &str) -> Option<Written> {
    let number = || decimal(word).filter(|_| word.contains('.') && !word.ends_with('.'));
    Written::marked_mate(word).or_else(|| Some(Written::Number(number()?, Unit::Pawns)))
}

fn is_count(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `+0.31/12 0.5s`, `(Rc2) -0.28/29 10s`, `+0.31 12/20 159 377044` or `book`.
fn runner(comment: &str) -> Option<Remark> {
    let after_line = comment.strip_prefix('(').and_then(|rest| Some(rest.split_once(')')?.1));
    let text = after_line.unwrap_or(comment);
    let mut words = text.split_ascii_whitespace().map(|word| word.trim_end_matches([',', ';']));
    let (first, second) = (words.next()?, words.next());
    if comment == "book" || comment.starts_with("book,") {
        return Some(Remark::Book);
    }
    if let Some((value, depth)) = first.split_once('/') {
        let written = pawns_or_mate(value).filter(|_| is_count(depth))?;
        // CCRL's stand-in for a move that no engine searched.
        if (first, second) == ("+0.00/1", Some("0s")) {
            return Some(Remark::Book);
        }
        let notation = if after_line.is_some() { Notation::Arena } else { Notation::Cutechess };
        return Some(Remark::Score(notation, written));
    }
    let (depth, selective_depth) = second?.split_once('/')?;
    let written = pawns_or_mate(first).filter(|_| is_count(depth) && is_count(selective_depth))?;
    Some(Remark::Score(Notation::OpenBench, written.counted_in_plies()))
}

/// `d=37, …, wv=1.73, …`.
fn tcec(comment: &str) -> Option<Remark> {
    let value = comment.split(',').find_map(|field| field.trim_ascii().strip_prefix("wv="))?;
    let number = || Some(Written::Number(decimal(value)?, Unit::Pawns));
    Some(match Written::marked_mate(value).or_else(number) {
        Some(written) => Remark::Score(Notation::Tcec, written.counted_in_plies()),
        None => Remark::Unreadable(excerpt(&format!("wv={value}"))),
    })
}

/// `Stockfish 6: 17:+0.96`, or `+2.90 / +1.73` for the move played and the best one.
fn scid(comment: &str) -> Option<Remark> {
    let signed = |word: &str| pawns_or_mate(word).filter(|_| word.starts_with(['+', '-', 'M']));
    let with_depth = comment.split_ascii_whitespace().rev().find_map(|word| {
        let (before, value) = word.rsplit_once(':')?;
        signed(value).filter(|_| before.rsplit(':').next().is_some_and(is_count))
    });
    let written = with_depth.or_else(|| {
        let (played, best) = comment.split_once('/')?;
        signed(best.trim_ascii()).and(signed(played.trim_ascii()))
    })?;
    Some(Remark::Score(Notation::Scid, written))
}
