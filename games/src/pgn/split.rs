//! Finds where each game and its tags begin and end, without reading its moves.

use std::borrow::Cow;

use memchr::{memchr, memchr2, memmem, memrchr, memrchr2};

use super::tag::{
    first_tag_line, gap_between_tags, holds_blank_line, leading_blanks, opens_tag, read_tag,
    unescape,
};
use crate::fault::Cause;
use crate::limits;

/// The ways to close a game.
const MARKERS: [&str; 15] = [
    "1-0",
    "0-1",
    "1/2-1/2",
    "*",
    "½-½",
    "1–0",
    "0–1",
    "1/2–1/2",
    "½–½",
    "0.5-0.5",
    "0,5-0,5",
    "1 - 0",
    "0 - 1",
    "1/2 - 1/2",
    "½ - ½",
];
/// Both players have lost. Only the `Result` tag tells this from castling.
const DOUBLE_FORFEIT: &str = "0-0";

/// The tags that come before `Result` in the standard order.
const OPENING_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];
/// How many tags are compared to tell two headers apart. It keeps the search linear.
const BLOCKS_COMPARED: usize = 64;

/// The text of one game.
pub(crate) struct GameText<'a> {
    /// Where it starts in its chunk.
    pub(crate) start: usize,
    pub(crate) text: &'a str,
    /// Names and escaped values.
    tags: Vec<(&'a str, &'a str)>,
    pub(crate) tags_end: usize,
    /// The result that closes it.
    pub(crate) marker: Option<&'static str>,
    /// Where the moves end: at the marker, if there is one.
    pub(crate) moves_end: usize,
    /// The first thing wrong with its shape, and where.
    pub(crate) fault: Option<(Cause, usize, &'static str)>,
}

impl<'a> GameText<'a> {
    pub(crate) fn movetext(&self) -> &'a str {
        &self.text[self.tags_end..self.moves_end]
    }

    pub(crate) fn tag(&self, name: &str) -> Option<Cow<'a, str>> {
        let (_, value) = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(unescape(value))
    }

    pub(crate) fn tags(&self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        self.tags.iter().map(|&(name, value)| (name, unescape(value)))
    }

    fn set_fault(&mut self, cause: Cause, at: usize, detail: &'static str) {
        self.fault.get_or_insert((cause, at - self.start, detail));
    }
}

/// Iterates over the games of a text.
pub(crate) struct Splitter<'a> {
    text: &'a str,
    at: usize,
    /// If not, a comment that is still open may yet be closed, and takes all the text that is left.
    is_whole: bool,
}

impl<'a> Iterator for Splitter<'a> {
    type Item = GameText<'a>;

    fn next(&mut self) -> Option<GameText<'a>> {
        self.at += leading_blanks(self.rest());
        if self.rest().is_empty() {
            return None;
        }
        let start = self.at;
        let mut game = GameText {
            start,
            text: "",
            tags: Vec::with_capacity(24),
            tags_end: 0,
            marker: None,
            moves_end: 0,
            fault: None,
        };
        self.read_tags(&mut game);
        game.tags_end = self.at - start;
        self.read_movetext(&mut game);
        game.text = self.text[start..self.at].trim_end_matches(|c| c <= ' ');
        game.tags_end = game.tags_end.min(game.text.len());
        if game.marker.is_none() {
            game.moves_end = game.text.len();
            if game.movetext().ends_with(DOUBLE_FORFEIT)
                && game.tag("Result").as_deref() == Some(DOUBLE_FORFEIT)
            {
                game.marker = Some(DOUBLE_FORFEIT);
                game.moves_end -= DOUBLE_FORFEIT.len();
            }
        }
        Some(game)
    }
}

impl<'a> Splitter<'a> {
    pub(crate) fn new(text: &'a str, is_whole: bool) -> Self {
        Self { text, at: 0, is_whole }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn skip_line(&mut self) {
        self.at += memchr(b'\n', self.rest()).unwrap_or(self.rest().len());
    }

    /// Passes over the next line if it closes a tag and opens none, so that the tags after a broken
    /// one do not start a new game.
    fn skip_rest_of_tag(&mut self) {
        let line = self.text[self.at..].split('\n').nth(1).unwrap_or_default();
        if line.trim_end().ends_with(']') && !line.contains('[') {
            self.at += 1 + line.len();
        }
    }

    /// Stops just after the game's last tag.
    fn read_tags(&mut self, game: &mut GameText<'a>) {
        let mut blocks_seen = 0;
        loop {
            let gap = &self.rest()[..gap_between_tags(self.rest())];
            let open = self.at + gap.len();
            if self.text.as_bytes().get(open) != Some(&b'[') {
                return;
            }
            let Some((name, value, length)) = read_tag(&self.text[open..]) else {
                game.set_fault(Cause::BadTag, open, "a tag is not of the form [Name \"value\"]");
                self.at = open;
                self.skip_line();
                self.skip_rest_of_tag();
                continue;
            };
            if let Some(&(first, _)) = game.tags.first() {
                // Where a game has no moves, its tags run into those of the next.
                let has = |name| game.tags.iter().any(|&(known, _)| known == name);
                let is_repeat = name == first || (name == "Event" && has("Event"));
                let is_new_block = holds_blank_line(gap) && blocks_seen < BLOCKS_COMPARED;
                blocks_seen += usize::from(is_new_block);
                let starts_game = is_repeat || (is_new_block && self.opens_header(game, open));
                if starts_game {
                    return;
                }
            }
            game.tags.push((name, value));
            self.at = open + length;
        }
    }

    /// Whether the tags from `open`, which follow a blank line, are those of another game than
    /// `game`: they repeat one of its tags, or go back in the standard order after its result.
    fn opens_header(&self, game: &GameText<'a>, mut open: usize) -> bool {
        let has =
            |name: &str| game.tags.iter().take(BLOCKS_COMPARED).any(|&(known, _)| known == name);
        for index in 0..BLOCKS_COMPARED {
            let Some((name, _, length)) = read_tag(&self.text[open..]) else { break };
            if has(name) || (index == 0 && has("Result") && OPENING_TAGS.contains(&name)) {
                return true;
            }
            let after = &self.text.as_bytes()[open + length..];
            let gap = &after[..gap_between_tags(after)];
            if holds_blank_line(gap) {
                break;
            }
            open += length + gap.len();
        }
        false
    }

    /// Stops after the closing result, or at the next game's first tag.
    fn read_movetext(&mut self, game: &mut GameText<'a>) {
        let bytes = self.text.as_bytes();
        let mut depth = 0_usize;
        while let Some(skipped) = self.rest().iter().position(|&byte| SIGNIFICANT[byte as usize]) {
            self.at += skipped;
            let at = self.at;
            match bytes[at] {
                b'{' => {
                    if !self.read_comment(game) {
                        return;
                    }
                    continue;
                }
                b';' => self.skip_line(),
                b'%' if at == 0 || bytes[at - 1] == b'\n' => self.skip_line(),
                b'[' if opens_tag(self.rest()) => return,
                b'(' => depth += 1,
                b')' => depth = depth.saturating_sub(1),
                b'-' | b'*' | 0xe2 if depth == 0 => {
                    if let Some((start, marker)) = marker_around(bytes, at, game.start) {
                        game.marker = Some(marker);
                        game.moves_end = start - game.start;
                        self.at = start + marker.len();
                        self.read_closing_comment(game);
                        return;
                    }
                }
                _ => {}
            }
            self.at = self.at.max(at + 1);
        }
        self.at = bytes.len();
    }

    /// A comment on the line of the result belongs to the game that it follows.
    fn read_closing_comment(&mut self, game: &mut GameText<'a>) {
        let spaces = self.rest().iter().take_while(|&&byte| byte == b' ').count();
        match self.rest().get(spaces) {
            Some(b'{') => {
                self.at += spaces;
                self.read_comment(game);
            }
            Some(b';') => self.skip_line(),
            _ => {}
        }
    }

    /// Passes over a comment, and returns whether it was closed. If not, it stops at the next game.
    ///
    /// A comment may quote a tag. It was left open if, after the tag, another comment opens first.
    fn read_comment(&mut self, game: &mut GameText<'a>) -> bool {
        let open = self.at;
        let bytes = self.text.as_bytes();
        let reach = bytes.len().min(open + limits::COMMENT_BYTES);
        let mut from = open + 1;
        while let Some(distance) = memchr2(b'{', b'}', &bytes[from..reach]) {
            let brace = from + distance;
            if bytes[brace] == b'}' {
                self.at = brace + 1;
                return true;
            }
            if let Some(line) = first_tag_line(&bytes[from..brace]) {
                game.set_fault(Cause::UnclosedComment, open, "a comment is never closed");
                self.at = from + line;
                return false;
            }
            from = brace + 1;
        }
        let may_close = !self.is_whole && reach == bytes.len();
        let next_game = if may_close { None } else { first_tag_line(&bytes[from..]) };
        self.at = next_game.map_or(bytes.len(), |line| from + line);
        if self.at > reach {
            game.set_fault(Cause::OverLimit, open, "a comment is longer than the limit of 1 MB");
        } else {
            game.set_fault(Cause::UnclosedComment, open, "a comment is never closed");
        }
        false
    }
}

/// The bytes of movetext that can bear on where a game ends. `0xe2` starts a long dash.
const SIGNIFICANT: [bool; 256] = {
    let mut table = [false; 256];
    let bytes = b"{;%[()-*\xe2";
    let mut index = 0;
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
};

/// The result, if any, that holds the dash or star at `at`, and where it starts.
fn marker_around(bytes: &[u8], at: usize, floor: usize) -> Option<(usize, &'static str)> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'/');
    MARKERS.into_iter().find_map(|marker| {
        let start = at.checked_sub(memchr(bytes[at], marker.as_bytes())?)?;
        let after = bytes[start..].strip_prefix(marker.as_bytes())?;
        let stands_alone = !bytes[floor.min(start)..start].last().is_some_and(is_word)
            && !after.first().is_some_and(is_word);
        (start >= floor && (stands_alone || marker == "*")).then_some((start, marker))
    })
}

pub(crate) fn is_blank(text: &str) -> bool {
    leading_blanks(text.as_bytes()) == text.len()
}

/// The start of a late game in `text`, which starts with a game; or zero.
pub(crate) fn last_boundary(text: &str) -> usize {
    // The quick way: a tag after a line that ends in a result, with no comment open.
    let bytes = text.as_bytes();
    for end in memmem::rfind_iter(bytes, b"\n[").take(200) {
        let before = bytes[..end].trim_ascii_end();
        let line = &before[memrchr(b'\n', before).map_or(0, |end| end + 1)..];
        if MARKERS.iter().any(|marker| line.ends_with(marker.as_bytes()))
            && !matches!(line.trim_ascii().first(), Some(b'[' | b';' | b'%'))
            && opens_tag(&bytes[end + 1..])
            && memrchr2(b'{', b'}', before).is_none_or(|brace| before[brace] == b'}')
        {
            return end + 1;
        }
    }
    // The last game may be unfinished, and its start may depend on what follows. Not so the one before.
    let starts = Splitter::new(text, false).map(|game| game.start);
    starts.fold((0, 0), |(_, last), start| (last, start)).0
}
