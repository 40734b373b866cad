//! A scored position, and the user's text that travels with it.

use elbowroom_games::{Score, Verbatim};
use elbowroom_rules::fen;
use serde::{Deserialize, Serialize};
use shakmaty::Chess;

/// The user's text, and the bytes that it came in if those differ.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Text {
    Utf8(String),
    Encoded(String, Vec<u8>),
}

impl Default for Text {
    fn default() -> Self {
        Self::Utf8(String::new())
    }
}

impl Text {
    pub(super) fn of(verbatim: &Verbatim, text: &str) -> Self {
        match verbatim.encode(text) {
            bytes if *bytes == *text.as_bytes() => Self::Utf8(text.to_owned()),
            bytes => Self::Encoded(text.to_owned(), bytes.into_owned()),
        }
    }

    pub(super) fn as_str(&self) -> &str {
        let (Self::Utf8(text) | Self::Encoded(text, _)) = self;
        text
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Utf8(text) => text.as_bytes(),
            Self::Encoded(_, bytes) => bytes,
        }
    }
}

/// A scored position. The score is White's.
#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    pub(super) fen: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) cp: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) mate: Option<i32>,
    /// Names and values.
    pub(super) with: Vec<(Text, Text)>,
}

impl Row {
    pub(super) fn new(position: &Chess, score: Score, verbatim: &Verbatim) -> Self {
        let kept = verbatim.fields().iter().filter(|(name, value)| !is_old_labeller(name, value));
        let with = kept.map(|(name, value)| (Text::of(verbatim, name), Text::of(verbatim, value)));
        Self {
            fen: fen(position),
            cp: score.centipawns(),
            mate: score.mate_moves(),
            with: with.collect(),
        }
    }
}

/// A labeller's name that can stand between quotes.
pub(super) fn plain(labeller: &str) -> String {
    labeller.replace('"', "'").replace(char::is_control, " ")
}

/// Whether an EPD operation names the labeller of the score that is being replaced.
fn is_old_labeller(opcode: &str, operand: &str) -> bool {
    let is_limit = |part: &str| {
        let number = part.strip_suffix(" nodes").or(part.strip_prefix("depth "));
        part == "static" || number.is_some_and(|number| number.parse::<u64>().is_ok())
    };
    opcode == "labeller" || opcode == "c0" && operand.split(", ").skip(1).any(is_limit)
}
