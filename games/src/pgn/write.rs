//! Writes games, so that no tag or comment can be mistaken for anything else.

use elbowroom_rules::{fen, move_number, san};
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position};

use crate::record::sample::GameResult;
mod tree;

const LINE_WIDTH: usize = 80;

/// The tags that every game has, in their order, with the values that mean "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// A game that is being written.
#[derive(Clone, Debug)]
pub struct PgnWriter {
    tags: Vec<(String, String)>,
    position: Chess,
    movetext: String,
    column: usize,
    /// Black's move has a number only at the start and after a comment.
    follows_move: bool,
}

impl PgnWriter {
    /// A game with the seven standard tags, and those that describe an unusual `start`.
    pub fn new(start: &Chess) -> Self {
        let mut game = Self {
            tags: ROSTER.map(|(name, value)| (name.to_owned(), value.to_owned())).into(),
            position: start.clone(),
            movetext: String::new(),
            column: 0,
            follows_move: false,
        };
        if CastlingMode::detect(&start.to_setup(EnPassantMode::Legal)) == CastlingMode::Chess960 {
            game.tag("Variant", "Chess960");
        }
        let start = fen(start);
        if start != fen(&Chess::default()) {
            game.tag("SetUp", "1");
            game.tag("FEN", &start);
        }
        game
    }

    /// Sets a tag, replacing any of the same name.
    pub fn tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => value.clone_into(old),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }

    /// Adds a move, which must be legal.
    pub fn play(&mut self, played: Move) {
        self.append_move(&san(&self.position, played));
        self.position.play_unchecked(played);
    }

    fn append_move(&mut self, san: &str) {
        let is_numbered = self.position.turn().is_white() || !self.follows_move;
        let number = if is_numbered { move_number(&self.position) + " " } else { String::new() };
        self.append(&format!("{number}{san}"));
        self.follows_move = true;
    }

    /// Adds a comment, on one line if it fits. PGN cannot escape braces, so they become parentheses.
    pub fn comment(&mut self, text: &str) {
        let text = on_one_line(text).replace('{', "(").replace('}', ")");
        let comment = format!("{{{text}}}");
        if comment.len() < LINE_WIDTH {
            self.append(&comment);
        } else {
            push_wrapped(&mut self.movetext, &comment);
            self.column = last_line(&self.movetext).len();
        }
        self.follows_move = false;
    }

    /// The game's text, ending in a blank line.
    pub fn finish(mut self, result: Option<GameResult>) -> String {
        let result = result.map_or_else(|| "*".to_owned(), |result| result.to_string());
        self.tag("Result", &result);
        self.append(&result);
        let tags: Vec<_> = self.tags.iter().map(|(name, value)| tag_line(name, value)).collect();
        format!("{}\n\n{}\n\n", tags.join("\n"), self.movetext)
    }

    fn append(&mut self, token: &str) {
        if self.column > 0 && self.column + 1 + token.len() >= LINE_WIDTH {
            self.movetext.push('\n');
            self.column = 0;
        } else if self.column > 0 {
            self.movetext.push(' ');
            self.column += 1;
        }
        self.movetext.push_str(token);
        self.column += token.len();
    }
}

/// Appends words after a space, and starts a new line where one is full. No line starts with a `%`
/// or a `[`, which other readers would take for an escape or a tag, or within a `[%command]`.
pub(super) fn push_wrapped(text: &mut String, words: &str) {
    let mut pieces: Vec<String> = Vec::new();
    for word in words.split(' ') {
        match pieces.last_mut() {
            Some(last) if word.starts_with(['%', '[']) || last.rfind("[%") > last.rfind(']') => {
                last.extend([" ", word]);
            }
            _ => pieces.push(word.to_owned()),
        }
    }
    let mut column = last_line(text).len();
    for piece in pieces {
        if column > 0 && column + 1 + piece.len() >= LINE_WIDTH {
            text.push('\n');
            column = 0;
        } else if column > 0 {
            text.push(' ');
            column += 1;
        }
        text.push_str(&piece);
        column += piece.len();
    }
}

pub(super) fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or_default()
}

/// `[Name "value"]`, escaped, with no line end.
pub fn tag_line(name: &str, value: &str) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let value = on_one_line(value).replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{value}\"]")
}

fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
