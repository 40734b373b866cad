//! Reading the name or the code of an opening.

use std::sync::LazyLock;

use super::cursor::Cursor;
use super::words::words;
use crate::find::opening::{OPENINGS, Opening};
use crate::find::query::Fact;

/// Each name in the words of a query, with its opening's index.
static NAMES: LazyLock<Vec<(Vec<String>, usize)>> = LazyLock::new(|| {
    let openings = OPENINGS.iter().enumerate();
    openings
        .flat_map(|(index, (names, ..))| names.iter().map(move |name| (words(name), index)))
        .collect()
});

impl Cursor<'_, '_> {
    pub(super) fn opening(&mut self) -> Result<(), String> {
        let start = self.index;
        let mut end = self.index;
        let mut openings = Vec::new();
        while let Some((opening, after)) = self.opening_at(end + usize::from(!openings.is_empty()))
        {
            if opening.first > opening.last {
                return Err(format!("{opening} runs backwards"));
            }
            openings.push(opening);
            end = after;
            if !matches!(self.at(end), "or" | "and" | ",") {
                break;
            }
        }
        if !openings.is_empty() {
            let wanted = self.remove(start, end);
            self.query.facts.push((Fact::Opening(openings), wanted));
        }
        Ok(())
    }

    /// The opening that is named from `index` on, and the index after it.
    fn opening_at(&self, mut index: usize) -> Option<(Opening, usize)> {
        const AROUND: [&str; 9] = [
            "eco",
            "code",
            "opening",
            "defence",
            "defense",
            "variation",
            "system",
            "gambit",
            "the",
        ];
        let start = index;
        while AROUND.contains(&self.at(index)) {
            index += 1;
        }
        let is_code =
            |word: &str| matches!(word.as_bytes(), [b'a'..=b'e', b'0'..=b'9', b'0'..=b'9']);
        let codes = |first: &str, last: &str| Opening {
            names: &[],
            first: first.to_uppercase(),
            last: last.to_uppercase(),
        };
        let word = self.at(index);
        let rest = self.words.get(index..)?;
        let (opening, length) = match *rest {
            [_, "to", last, ..] if is_code(word) && is_code(last) => (codes(word, last), 3),
            [_, last, ..] if is_code(word) && is_code(last) => (codes(word, last), 2),
            [_, last, ..] if is_code(word) && is_code(&format!("a{last}")) => {
                (codes(word, &format!("{}{last}", &word[..1])), 2)
            }
            _ if is_code(word) => (codes(word, word), 1),
            _ if word.ends_with(['x', '*']) || self.words[start..index].contains(&"eco") => {
                let stem = word.replace("bishop", "b").replace("-file", "");
                let stem = stem.trim_end_matches(['x', '*']);
                let first = format!("{stem:0<3}");
                let last = format!("{stem:9<3}");
                (is_code(&first).then(|| codes(&first, &last))?, 1)
            }
            _ => {
                let fitting = NAMES
                    .iter()
                    .filter(|(name, _)| rest.get(..name.len()).is_some_and(|next| name == next));
                let (name, index) = fitting.max_by_key(|(name, _)| name.len())?;
                let (names, first, last) = OPENINGS[*index];
                (Opening { names, ..codes(first, last) }, name.len())
            }
        };
        let tail = rest[length..].iter().take_while(|word| AROUND[..8].contains(word)).count();
        Some((opening, index + length + tail))
    }
}
