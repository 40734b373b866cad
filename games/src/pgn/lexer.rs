//! Reads the movetext that pgn-reader cannot: `e2-e4`, `e8Q`, figurines, glyphs in words and
//! blank lines. It respells a main line in standard PGN, or names the word that is no move.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memchr;
use shakmaty::san::San;

use crate::fault::{Cause, Fault, excerpt};
use crate::limits;

/// The moves and comments of a main line.
#[derive(Default)]
pub(crate) struct MainLine {
    /// Standard movetext, with no variations, move numbers or glyphs.
    pub(crate) movetext: String,
    /// Where each of its moves and comments is in the game's own text.
    pub(crate) spans: Vec<Range<usize>>,
    /// Where the null move is that ended the line.
    pub(crate) null_move: Option<usize>,
}

impl MainLine {
    /// Reads `text` from the offset `at`.
    pub(crate) fn read(text: &str, at: usize) -> Result<Self, Fault> {
        let mut line = Self::default();
        let mut plies = 0;
        let mut open_variations = Vec::new();
        for (token, span) in (Tokens { text, at }) {
            let fault = |cause, detail: String| Err(Fault::new(cause, span.start, detail));
            match token {
                Token::Open if open_variations.len() == limits::NESTING => {
                    let detail = format!("variations nest past the limit of {}", limits::NESTING);
                    return fault(Cause::OverLimit, detail);
                }
                Token::Open => open_variations.push(span.start),
                Token::Close => {
                    if open_variations.pop().is_none() {
                        return fault(Cause::UnbalancedVariation, "a `)` closes nothing".into());
                    }
                }
                _ if !open_variations.is_empty() => {}
                Token::Comment => {
                    line.movetext.push_str(&text[span.clone()]);
                    line.spans.push(span);
                }
                Token::Word => match Word::read(&text[span.clone()]) {
                    Word::Ornament => {}
                    Word::Null => {
                        line.null_move = Some(span.start);
                        return Ok(line);
                    }
                    Word::Move(_) if plies == limits::PLIES => {
                        let detail =
                            format!("the game passes the limit of {} plies", limits::PLIES);
                        return fault(Cause::OverLimit, detail);
                    }
                    Word::Move(san) => {
                        line.movetext.push_str(&san);
                        line.movetext.push(' ');
                        line.spans.push(span);
                        plies += 1;
                    }
                    Word::Unreadable => {
                        let detail = format!("{} is not a move", excerpt(&text[span.clone()]));
                        return fault(Cause::UnreadableMove, detail);
                    }
                },
            }
        }
        match open_variations.first() {
            Some(&at) => Err(Fault::new(Cause::UnbalancedVariation, at, "a `(` is never closed")),
            None => Ok(line),
        }
    }
}

/// Whether the first thing in `text` after any comments is a move.
pub(crate) fn opens_with_move(text: &str) -> bool {
    let mut tokens = Tokens { text, at: 0 }.filter(|(token, _)| *token != Token::Comment);
    tokens.next().is_some_and(|(_, span)| matches!(Word::read(&text[span]), Word::Move(_)))
}

pub(crate) fn is_only_comments(text: &str) -> bool {
    Tokens { text, at: 0 }.all(|(token, _)| token == Token::Comment)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Token {
    Comment,
    Open,
    Close,
    Word,
}

/// The tokens of movetext, less move numbers and comments that run to the end of a line.
pub(crate) struct Tokens<'a> {
    pub(crate) text: &'a str,
    pub(crate) at: usize,
}

impl Iterator for Tokens<'_> {
    type Item = (Token, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        let bytes = self.text.as_bytes();
        loop {
            let start = self.at;
            let rest = &bytes[start..];
            let through = |end| memchr(end, rest).map_or(rest.len(), |at| at + 1);
            let (token, length) = match *rest.first()? {
                0..=b' ' | b'.' => (None, 1),
                b'{' => (Some(Token::Comment), through(b'}')),
                b';' => (None, through(b'\n')),
                b'%' if start == 0 || bytes[start - 1] == b'\n' => (None, through(b'\n')),
                b'(' => (Some(Token::Open), 1),
                b')' => (Some(Token::Close), 1),
                _ if rest.starts_with(NO_BREAK_SPACE) => (None, NO_BREAK_SPACE.len()),
                _ if rest.starts_with(ELLIPSIS) => (None, ELLIPSIS.len()),
                _ => match move_number(rest) {
                    0 => (Some(Token::Word), word_length(rest)),
                    digits => (None, digits),
                },
            };
            self.at += length;
            if let Some(token) = token {
                return Some((token, start..self.at));
            }
        }
    }
}

const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();
const ELLIPSIS: &[u8] = "…".as_bytes();

/// The length of the move number that `bytes` start with. `0-0` and `0000` are moves.
fn move_number(bytes: &[u8]) -> usize {
    let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_move = bytes[0] == b'0' && bytes.get(digits) != Some(&b'.');
    if is_move || matches!(bytes.get(digits), Some(b'-' | b'/')) { 0 } else { digits }
}

fn word_length(bytes: &[u8]) -> usize {
    let ends_word = |at: usize| match bytes[at] {
        0..=b' ' | b'{' | b'(' | b')' | b';' | b'$' => true,
        0xc2 => bytes[at..].starts_with(NO_BREAK_SPACE),
        _ => false,
    };
    (1..bytes.len()).find(|&at| ends_word(at)).unwrap_or(bytes.len())
}

pub(crate) enum Word<'a> {
    /// In standard spelling, with no suffix.
    Move(Cow<'a, str>),
    Null,
    /// A glyph, which says nothing about the moves.
    Ornament,
    Unreadable,
}

impl<'a> Word<'a> {
    pub(crate) fn read(word: &'a str) -> Self {
        let bare = word.trim_end_matches(is_glyph);
        if is_move(bare) {
            return Self::Move(bare.into());
        }
        if matches!(word.trim_end_matches(['!', '?']), "--" | "Z0" | "0000" | "@@@@") {
            return Self::Null;
        }
        let is_numbered_glyph = |digits: &str| digits.parse::<u16>().is_ok();
        // SCID marks a diagram with `D` and a novelty with `N`.
        if matches!(bare, "" | "D" | "N" | "TN" | "RR" | "e.p." | "e.p" | "ep")
            || word.strip_prefix('$').is_some_and(is_numbered_glyph)
        {
            return Self::Ornament;
        }
        let respelt = respell(bare);
        if is_move(&respelt) { Self::Move(respelt.into()) } else { Self::Unreadable }
    }
}

fn is_move(word: &str) -> bool {
    matches!(San::from_ascii(word.as_bytes()), Ok(San::Normal { .. } | San::Castle(_)))
}

/// Checks, judgements of a move and judgements of a position.
fn is_glyph(c: char) -> bool {
    matches!(c, '+' | '#' | '!' | '?' | '=' | '-' | '/' | '~')
        || (!c.is_ascii() && "±∓⩲⩱∞□⨀⊙↑→⇆⟳∆⌓−†‡‼⁇⁉⁈".contains(c))
}

/// Rewrites `0-0`, `e2-e4`, `e8Q`, `exd6e.p.` and `♘f3`.
fn respell(word: &str) -> String {
    match word.replace(['0', 'o'], "O").replace(['–', '—'], "-").as_str() {
        "O-O" | "OO" => return "O-O".to_owned(),
        "O-O-O" | "OOO" => return "O-O-O".to_owned(),
        _ => {}
    }
    let suffix = ["e.p.", "e.p", "ep"].into_iter().find_map(|suffix| word.strip_suffix(suffix));
    let mut letters: String = (suffix.unwrap_or(word).trim_end_matches(is_glyph).chars())
        .filter_map(|c| match c {
            '-' | '–' | '=' | '♙' | '♟' => None,
            ':' | '×' => Some('x'),
            '♔' | '♚' => Some('K'),
            '♕' | '♛' => Some('Q'),
            '♖' | '♜' => Some('R'),
            '♗' | '♝' => Some('B'),
            '♘' | '♞' => Some('N'),
            other => Some(other),
        })
        .collect();
    if let [.., b'1' | b'8', piece] = *letters.as_bytes()
        && b"QRBN".contains(&piece.to_ascii_uppercase())
    {
        letters.pop();
        letters.extend(['=', char::from(piece.to_ascii_uppercase())]);
    }
    letters
}
