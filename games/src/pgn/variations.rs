//! Reads the whole movetext of a game whose main line has been vetted.

use elbowroom_rules::move_number;
use shakmaty::san::San;

use super::lexer::{Token, Tokens, Word};
use super::replay::loosely;
use super::tree::GameTree;
use crate::fault::excerpt;
use crate::limits;
use crate::record::game::Game;

/// The glyphs that are written as symbols, each before any that it ends with.
const SYMBOLS: [(&str, u8); 19] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("□", 7),
    ("∞", 13),
    ("+=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("=", 10),
];

/// A line that is being read.
#[derive(Default)]
struct OpenLine {
    node: usize,
    /// Whether it has a move yet. The main line's first comment needs none.
    started: bool,
    /// Whether the rest is passed over, after a move that cannot be played.
    cut: bool,
    preface: String,
}

impl GameTree {
    /// Reads a game's variations, comments and glyphs. A variation ends before a move that cannot
    /// be played, and each such place is named in the list that comes with the tree.
    pub fn read(game: &Game) -> (Self, Vec<String>) {
        let mut tree = Self::new(game.start.clone());
        let mut cuts = Vec::new();
        let text = &game.text;
        let mut line = OpenLine { started: true, ..OpenLine::default() };
        let mut outer = Vec::new();
        let mut read_to = game.tags_end;
        for (token, span) in (Tokens { text, at: read_to }) {
            // Between tokens lie the comments that run from `;` to the end of their line.
            for (_, comment) in text[read_to..span.start].lines().filter_map(|l| l.split_once(';'))
            {
                line.remark(&mut tree, comment);
            }
            read_to = span.end;
            let word = &text[span];
            match token {
                Token::Open => {
                    let origin = tree.nodes()[line.node].origin.filter(|_| line.started);
                    if origin.is_none() && !line.cut {
                        cuts.push("A variation that follows no move is left out.".to_owned());
                    }
                    let node = origin.map_or(0, |(parent, _)| parent);
                    let inner =
                        OpenLine { node, cut: line.cut || origin.is_none(), ..OpenLine::default() };
                    outer.push(std::mem::replace(&mut line, inner));
                }
                Token::Close => {
                    let closed = std::mem::replace(&mut line, outer.pop().unwrap_or_default());
                    line.remark(&mut tree, &closed.preface);
                }
                Token::Comment => line.remark(&mut tree, word[1..].trim_end_matches('}')),
                Token::Word if line.cut => {}
                // The main line has been vetted, so this can only be its result.
                Token::Word if outer.is_empty() && matches!(Word::read(word), Word::Unreadable) => {
                }
                Token::Word if tree.nodes().len() > limits::PLIES => {
                    cuts.push(format!("The game is cut at its limit of {} plies.", limits::PLIES));
                    break;
                }
                Token::Word => {
                    if !line.read(&mut tree, word) {
                        let number = move_number(&tree.nodes()[line.node].position);
                        cuts.push(format!(
                            "A line is cut at {number} {}, which cannot be played.",
                            excerpt(word)
                        ));
                        line.cut = true;
                    }
                }
            }
        }
        (tree, cuts)
    }
}

impl OpenLine {
    fn remark(&mut self, tree: &mut GameTree, text: &str) {
        let known =
            if self.started { &mut tree.notes_mut(self.node).comment } else { &mut self.preface };
        for word in text.split_whitespace().filter(|_| !self.cut) {
            known.extend([if known.is_empty() { "" } else { " " }, word]);
        }
    }

    /// Takes in a move or a glyph, and says whether it could.
    fn read(&mut self, tree: &mut GameTree, word: &str) -> bool {
        let played = match Word::read(word) {
            Word::Move(san) => {
                let position = &tree.nodes()[self.node].position;
                let play = |san: San| san.to_move(position).ok().or_else(|| loosely(san, position));
                let Some(mv) = san.parse().ok().and_then(play) else { return false };
                Some(Some(mv))
            }
            Word::Null => Some(None),
            Word::Ornament => None,
            Word::Unreadable => return false,
        };
        if let Some(mv) = played {
            let Some(node) = tree.add(self.node, mv) else { return false };
            self.node = node;
            self.started = true;
            tree.notes_mut(node).preface = std::mem::take(&mut self.preface);
        }
        let symbol =
            SYMBOLS.iter().find(|(symbol, _)| word.ends_with(symbol)).map(|&(_, glyph)| glyph);
        let glyph = word.strip_prefix('$').and_then(|digits| digits.parse().ok()).or(symbol);
        tree.notes_mut(self.node).glyphs.extend(glyph.filter(|_| self.started));
        true
    }
}
