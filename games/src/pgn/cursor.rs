//! Follows pgn-reader through a game's own text, since it tells neither where a token is nor what
//! it has dropped.

use std::ops::Range;

use memchr::memchr;
use shakmaty::san::SanPlus;

/// A place in movetext. Each method finds the next token, or gives none if something else is first.
pub(super) struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
    spelling: Vec<u8>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str, at: usize) -> Self {
        Self { text: text.as_bytes(), at, spelling: Vec::with_capacity(8) }
    }

    /// A move in its standard spelling, with any `!` and `?`.
    pub(super) fn san(&mut self, san: SanPlus) -> Option<Range<usize>> {
        self.spelling.clear();
        san.append_ascii_to(&mut self.spelling);
        let rest = self.skip_filler().strip_prefix(&self.spelling[..])?;
        let glyphs = rest.iter().take_while(|byte| matches!(byte, b'!' | b'?')).count();
        let ends_word = rest.get(glyphs).is_none_or(|byte| b" \n{()".contains(byte));
        ends_word.then(|| self.advance(self.spelling.len() + glyphs))
    }

    /// A comment, with its braces.
    pub(super) fn comment(&mut self) -> Option<Range<usize>> {
        let inside = self.skip_filler().strip_prefix(b"{")?;
        Some(self.advance(memchr(b'}', inside)? + 2))
    }

    /// The bracket that opens or closes a variation.
    pub(super) fn bracket(&mut self, bracket: u8) -> Option<Range<usize>> {
        (self.skip_filler().first() == Some(&bracket)).then(|| self.advance(1))
    }

    pub(super) fn is_at_end(&mut self) -> bool {
        self.skip_filler().is_empty()
    }

    /// Passes over blanks, move numbers and numeric glyphs. `0000` is a null move, and no number.
    fn skip_filler(&mut self) -> &'a [u8] {
        let mut is_in_number = false;
        while let Some(&byte) = self.text.get(self.at) {
            match byte {
                b' ' | b'\n' | b'.' => is_in_number = false,
                b'1'..=b'9' | b'$' => is_in_number = true,
                b'0' if is_in_number => {}
                _ => break,
            }
            self.at += 1;
        }
        &self.text[self.at..]
    }

    fn advance(&mut self, length: usize) -> Range<usize> {
        self.at += length;
        self.at - length..self.at
    }
}
