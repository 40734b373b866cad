//! Splits JSON into objects, and an object into named cells.

pub(crate) mod lichess;

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::limits;
use crate::record::cell::Cell;

/// How many levels of objects within objects are flattened, as in `players.white.user.name`.
const LEVELS: usize = 3;

/// The objects of an array, or of a series, each with its offset. Anything else between them comes
/// as a record too, and fails to parse.
pub(crate) fn objects(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        at += bytes[at..].iter().position(|byte| *byte > b' ' && !b",[]}".contains(byte))?;
        let start = at;
        at += match bytes[start] {
            b'{' => object_length(&bytes[start..]),
            _ => memchr::memchr(b'{', &bytes[start..]),
        }
        .unwrap_or(bytes.len() - start);
        Some((start, &text[start..at]))
    })
}

fn object_length(bytes: &[u8]) -> Option<usize> {
    let mut depth = 0_usize;
    let mut in_string = false;
    let mut is_escaped = false;
    let end = bytes.iter().position(|&byte| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = in_string,
            b'"' => in_string = !in_string,
            // No string spans lines, so one that is left open spoils only its own object.
            b'\n' => in_string = false,
            b'{' if !in_string => depth += 1,
            b'}' if !in_string => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    end.map(|end| end + 1)
}

/// Where the rows start in `head`, if it is one JSON document and not one object a line: an array,
/// an object that has `games` or opens with an array, or objects
/// that are spread over lines.
pub(crate) fn document_start(head: &str) -> Option<usize> {
    let start = head.trim_ascii_start();
    let array = start.strip_prefix('{').map_or(Some(start), |members| {
        let (key, value) = members.trim_ascii_start().strip_prefix('"')?.split_once('"')?;
        value.trim_ascii_start().strip_prefix(':').filter(|_| key.is_ascii())
    });
    let rows = array.and_then(|array| array.trim_ascii_start().strip_prefix('['));
    let holds_objects = |rows: &&str| rows.trim_ascii_start().starts_with('{');
    let games = || {
        let (_, after) = start.strip_prefix('{')?.split_once("\"games\"")?;
        after.trim_ascii_start().strip_prefix(':')?.trim_ascii_start().strip_prefix('[')
    };
    match games().filter(holds_objects).or(rows.filter(holds_objects)) {
        Some(rows) => Some(head.len() - rows.len()),
        None => (start.lines().next()?.trim_ascii_end() == "{").then_some(0),
    }
}

/// Calls `visit` with each member of an object. An array stays as its text.
pub(crate) fn members<'a>(
    object: &'a str,
    visit: &mut dyn FnMut(&str, Cell<'a>),
) -> serde_json::Result<()> {
    walk(object, "", 0, visit)
}

fn walk<'a>(
    object: &'a str,
    prefix: &str,
    level: usize,
    visit: &mut dyn FnMut(&str, Cell<'a>),
) -> serde_json::Result<()> {
    for (Text(key), value) in serde_json::from_str::<Members<'a>>(object)?.0 {
        let key = if level == 0 { key } else { format!("{prefix}.{key}").into() };
        let raw = value.get();
        match raw.as_bytes() {
            [b'{', ..] if level < LEVELS && key.len() < 100 => walk(raw, &key, level + 1, visit)?,
            [b'"', text @ .., b'"'] if !text.contains(&b'\\') => {
                visit(&key, raw[1..raw.len() - 1].into());
            }
            [b'"', ..] => visit(&key, Cell::Text(serde_json::from_str::<Text<'a>>(raw)?.0)),
            b"null" => visit(&key, Cell::Empty),
            _ => {
                let number =
                    raw.parse().map(Cell::Integer).or_else(|_| raw.parse().map(Cell::Float));
                visit(&key, number.unwrap_or(raw.into()));
            }
        }
    }
    Ok(())
}

#[derive(serde::Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// An object's members, in order and unparsed.
struct Members<'a>(Vec<(Text<'a>, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::with_capacity(8)))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            if self.0.len() == limits::COLUMNS {
                return Err(de::Error::custom(format!(
                    "more than the limit of {} columns",
                    limits::COLUMNS
                )));
            }
            self.0.push(member);
        }
        Ok(self)
    }
}
