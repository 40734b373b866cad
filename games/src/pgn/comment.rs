//! Finds the score in a comment.

use crate::fault::excerpt;
use crate::labels::conventions::Form;
use crate::labels::notation::{Written, decimal};
use crate::options::Unit;

/// What a comment says about scores.
#[derive(Debug, PartialEq)]
pub(crate) enum Remark {
    Score(Form, Written),
    /// The scores of the positions from ply `first` on.
    Profile {
        first: usize,
        scores: Vec<Option<Written>>,
    },
    /// The move came from an opening book.
    Book,
    /// A score is announced but cannot be read. This is the start of it.
    Unreadable(String),
    /// Something in no known notation looks like a score.
    Lookalike,
}

/// A quick test that fails only for movetext with no scores. It has no branches, so it vectorises.
#[expect(clippy::needless_bitwise_bool, reason = "lazy operators would branch")]
pub(crate) fn may_hold_score(movetext: &str) -> bool {
    let bytes = movetext.as_bytes();
    let triples = bytes.iter().zip(&bytes[bytes.len().min(1)..]).zip(&bytes[bytes.len().min(2)..]);
    triples.fold(false, |found, ((&a, &b), &c)| {
        found
            | ((a == b'.') & b.is_ascii_digit() & (c != b']'))
            | ((a == b'%') & (b == b'e') & (c == b'v'))
            | (((b == b'/') | (b == b'+') | (b == b'-')) & c.is_ascii_digit())
            | ((b == b'c') & (c == b'p'))
            | ((b == b'v') & (c == b'='))
            | (((a == b'M') | (a == b'#')) & (b.is_ascii_digit() | (b == b'-') | (b == b'+')))
    })
}

/// Reads the score of one move.
pub(crate) fn read(comment: &str) -> Option<Remark> {
    if !comment.is_ascii() && comment.contains(['−', '\u{a0}']) {
        return read(&comment.replace('−', "-").replace('\u{a0}', " "));
    }
    let comment = comment.trim_ascii();
    if let Some((arguments, after)) =
        comment.strip_prefix("[%eval ").and_then(|it| split_at_byte(it, b']'))
    {
        return eval(arguments, after, false);
    }
    if comment
        .strip_prefix("[%clk ")
        .and_then(|it| split_at_byte(it, b']'))
        .is_some_and(|(_, rest)| rest.is_empty())
    {
        return None;
    }
    match command(comment, "eval") {
        Some((arguments, after)) => eval(arguments, after, comment.starts_with('(')),
        None => (runner(comment).or_else(|| tcec(comment)).or_else(|| scid(comment)))
            .or_else(|| bare(comment))
            .or_else(|| looks_like_score(comment).then_some(Remark::Lookalike)),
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
fn eval(arguments: &str, after: &str, follows_move: bool) -> Option<Remark> {
    let parts = split_at_byte(arguments, b',').or_else(|| split_at_byte(arguments, b'/'));
    let (value, depth) = parts.map_or((arguments, None), |(value, depth)| (value, Some(depth)));
    let value = value.trim_ascii();
    if let Some(mate) = Written::marked_mate(value) {
        // CCRL writes its mates so, in the place of the score: `{(Rd7) [%eval #19,53] 137s}`.
        let time = after.split_ascii_whitespace().next().and_then(|word| word.strip_suffix('s'));
        let is_ccrl = depth.is_some() && time.and_then(decimal).is_some();
        return Some(Remark::Score(if is_ccrl { Form::Arena } else { Form::Eval }, mate));
    }
    let with_depth = || value.split_once(' ').filter(|(_, depth)| is_depth(depth));
    let Some(number) = decimal(value).or_else(|| decimal(with_depth()?.0)) else {
        let unreadable =
            || Remark::Unreadable(excerpt(&format!("[%eval {}]", arguments.trim_ascii())));
        return Some(
            Written::in_words(value).map_or_else(unreadable, |it| Remark::Score(Form::Eval, it)),
        );
    };
    let form = match depth.map(str::trim_ascii) {
        _ if value.contains('.') => {
            return Some(Remark::Score(Form::Eval, Written::Number(number, Unit::Pawns)));
        }
        None => {
            return Some(Remark::Score(Form::WholeEval, Written::Number(number, Unit::Centipawns)));
        }
        Some("0" | "1") if value == "0" => Form::Placeholder,
        Some(_) if follows_move => Form::ChessGui,
        Some(_) => Form::ChessBase,
    };
    chessbase(number).map(|written| Remark::Score(form, written))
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
pub(crate) fn read_profile(comment: &str) -> Option<Remark> {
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

/// `+0.31`, `+0,31` or `-M4`. The mark tells a score from a date or a fraction.
fn pawns_or_mate(word: &str) -> Option<Written> {
    let point = || decimal(word).filter(|_| word.contains('.') && !word.ends_with('.'));
    let comma = || word.split_once(',').filter(|(_, cents)| cents.len() == 2);
    let number = || point().or_else(|| decimal(&comma().map(|_| word.replace(',', "."))?));
    Written::marked_mate(word).or_else(|| Some(Written::Number(number()?, Unit::Pawns)))
}

fn is_count(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `12`, `d12`, or `12/20` with the selective depth.
fn is_depth(word: &str) -> bool {
    word.strip_prefix(['d', 'D']).unwrap_or(word).splitn(2, '/').all(is_count)
}

/// `+0.31/12 0.5s`, `950/4 3ms`, `(Rc2) -0.28/29 10s`, `+0.31 12/20 159 377044` or `book`.
fn runner(comment: &str) -> Option<Remark> {
    let after_line = comment.strip_prefix('(').and_then(|rest| Some(rest.split_once(')')?.1));
    let text = after_line.unwrap_or(comment);
    let mut words = text.split_ascii_whitespace().map(|word| word.trim_end_matches([',', ';']));
    let first = words.next()?;
    let second = words.next();
    if comment == "book" || comment.starts_with("book,") {
        return Some(Remark::Book);
    }
    if let Some((value, depth)) = first.split_once('/') {
        // CCRL's stand-in for a move that no engine searched.
        if (first, second) == ("+0.00/1", Some("0s")) {
            return Some(Remark::Book);
        }
        if let Some(written) = pawns_or_mate(value).filter(|_| is_depth(depth)) {
            return Some(Remark::Score(
                if after_line.is_some() { Form::Arena } else { Form::Runner },
                written,
            ));
        }
        let is_time = |word: &str| decimal(word.trim_end_matches(['m', 's'])).is_some();
        let centipawns =
            decimal(value).filter(|_| is_count(depth) && second.is_none_or(is_time))?;
        return Some(Remark::Score(
            Form::WholeRunner,
            Written::Number(centipawns, Unit::Centipawns),
        ));
    }
    let (depth, selective_depth) = second?.split_once('/')?;
    let written = pawns_or_mate(first).filter(|_| is_count(depth) && is_count(selective_depth))?;
    Some(Remark::Score(Form::OpenBench, written.counted_in_plies()))
}

/// `d=37, …, wv=1.73, …`.
fn tcec(comment: &str) -> Option<Remark> {
    let value = comment.split(',').find_map(|field| field.trim_ascii().strip_prefix("wv="))?;
    let number = || Some(Written::Number(decimal(value)?, Unit::Pawns));
    Some(match Written::marked_mate(value).or_else(number) {
        Some(written) => Remark::Score(Form::Tcec, written.counted_in_plies()),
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
    Some(Remark::Score(Form::Scid, written))
}

/// `+0.30`, `(-1.25)`, `0.30, planning Nf6` or `#-3`, at the start of a comment.
fn bare(comment: &str) -> Option<Remark> {
    let word = comment.split_ascii_whitespace().next()?;
    let is_whole_clause = word.len() == comment.len() || word.ends_with([',', ';']);
    let word = word.trim_start_matches(['(', '[']).trim_end_matches([',', ';', ')', ']']);
    let written = pawns_or_mate(word)?;
    if word.starts_with(['+', '-', '#']) || (is_whole_clause && word.starts_with('M')) {
        return Some(Remark::Score(Form::Signed, written));
    }
    let has_cents = word.rsplit(['.', ',']).next().is_some_and(|cents| cents.len() == 2);
    (is_whole_clause && has_cents).then_some(Remark::Score(Form::Unsigned, written))
}

/// Whether a comment has a signed decimal, a number that is called a score, or starts with a
/// signed number.
fn looks_like_score(comment: &str) -> bool {
    let is_apart = |c: char| c.is_whitespace() || "()[],;:=/|%".contains(c);
    let mut previous = None;
    comment.split(is_apart).filter(|word| !word.is_empty()).any(|word| {
        let before: Option<&str> = previous.replace(word);
        if decimal(word).is_none() && Written::marked_mate(word).is_none() {
            let is_unit = word == "cp" && before.and_then(decimal).is_some();
            return is_unit || word.strip_suffix("cp").and_then(decimal).is_some();
        }
        let is_named = |name: &str| {
            ["eval", "evaluation", "ev", "score", "cp"]
                .iter()
                .any(|it| name.eq_ignore_ascii_case(it))
        };
        let is_decimal = word.trim_end_matches('.').contains('.');
        before.is_some_and(is_named)
            || (word.starts_with(['+', '-']) && (is_decimal || before.is_none()))
    })
}
