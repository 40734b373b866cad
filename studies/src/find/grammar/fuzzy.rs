//! Reading a request for the paper's weak squares or pins.
//!
//! | Terms | Meaning |
//! |---|---|
//! | `weak`, `very weak` | a square of at least that grade |
//! | `empty square`, `occupied square`, `weak pawn`, `weak knight`… | what stands on it |
//! | `hole`, `outpost` | weak, empty, and no pawn of the defender's can guard it by advancing. `knight outpost` and `White's outpost` are an occupied outpost |
//! | `pin`, `pinned`; `absolute`, `strong`, `weak`, `relative` | a pin of that grade; `relative` is strong or weak |
//! | `on a knight` | the piece that is attacked or pinned |
//! | `by a bishop`, `for a knight` | the piece that attacks |
//! | `to the queen` | the piece behind a pin |
//! | `next to the king`, `near the king` | within one, or two, squares of the defender's king |
//! | `weak f-file` | the weak squares on that file. The motif is `weak file on the f-file` |
//! | `attack` | a piece bears on the square, which leaves out squares that only a pawn push reaches |
//! | `exploited` | the attacker moved or captured there while the weakness held; on a weak square, with the kind of piece that the query names |

use crate::weak::{PinGrade, SquareGrade};
use elbowroom_rules::role_name;
use shakmaty::{Bitboard, Color, File, Role, Square};

use crate::find::fuzzy::{Pattern, SquareKind, Subject};

const FILLERS: [&str; 13] =
    ["a", "an", "the", "any", "or", "is", "are", "was", "that", "which", "under", "piece", "his"];

/// What such a request says.
pub(super) struct Request {
    pub(super) pattern: Pattern,
    /// The side that has the weakness.
    pub(super) side: Option<Color>,
    pub(super) exploited: bool,
}

/// Reads a request that is in the paper's terms from first word to last.
pub(super) fn read(text: &str) -> Result<Request, String> {
    let plain = text.to_lowercase().replace('’', "'").replace(['-', '_', ',', '.'], " ");
    Draft::read(&plain.split_whitespace().map(stem).collect::<Vec<_>>())
}

/// Drops a possessive or a plural.
fn stem(word: &str) -> &str {
    const PLURALS: [&str; 9] =
        ["square", "hole", "outpost", "pin", "attack", "piece", "white", "black", "point"];
    let word = word.strip_suffix("'s").unwrap_or(word);
    let singular = word.strip_suffix('s');
    singular.filter(|word| PLURALS.contains(word) || role(word).is_some()).unwrap_or(word)
}

fn role(word: &str) -> Option<Role> {
    Role::ALL.into_iter().find(|&role| role_name(role) == word)
}

/// A hole is the defender's, but an outpost or a pin is the attacker's.
fn is_asset(word: &&str) -> bool {
    matches!(*word, "outpost" | "pin")
}

/// The preposition in force, which says what a piece or a colour after it is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Link {
    #[default]
    On,
    By,
    /// "For a knight" names the attacker. "For Black" names the side that has the hole or the pin.
    For,
    To,
    Within(u32),
}

#[derive(Default)]
struct Draft {
    pattern: Pattern,
    side: Option<Color>,
    exploited: bool,
    link: Link,
    /// Whether a word has asked for pins, or for weak squares.
    pin: bool,
    square: bool,
    least: Option<SquareGrade>,
    kind: SquareKind,
    grades: Vec<PinGrade>,
}

impl Draft {
    fn read(mut words: &[&str]) -> Result<Request, String> {
        let mut draft = Self::default();
        let all = words;
        while !words.is_empty() {
            words = &words[draft.take(words, all)?..];
        }
        draft.finish()
    }

    /// Reads one term from the front of `words`, which end `all`, and says how many words it had.
    fn take(&mut self, words: &[&str], all: &[&str]) -> Result<usize, String> {
        match *words {
            ["very", "weak", ..] => self.least = Some(SquareGrade::VeryWeak),
            ["next" | "adjacent", "to", ..] => self.link(Link::Within(1))?,
            ["close" | "near", "to", ..] => self.link(Link::Within(2))?,
            ["king", "side", ..] => self.take_word("kingside")?,
            ["queen", "side", ..] => self.take_word("queenside")?,
            [colour @ ("white" | "black"), ..] => {
                return self
                    .side(Color::from_white(colour == "white"), &words[1..], all)
                    .map(|()| 1);
            }
            [letter, "file", ..] => {
                let file = letter.parse().ok().and_then(File::from_char);
                self.pattern.squares |= file.ok_or(format!("there is no {letter}-file"))?;
            }
            _ => return self.take_word(words[0]).map(|()| 1),
        }
        Ok(2)
    }

    fn take_word(&mut self, word: &str) -> Result<(), String> {
        let files = |files: &[File]| files.iter().fold(Bitboard::EMPTY, |all, &file| all | file);
        match word {
            "weak" | "weakened" | "weakness" | "weaknesses" => {
                self.least.get_or_insert(SquareGrade::Weak);
            }
            "square" | "point" => self.square = true,
            "empty" => self.kind(SquareKind::Empty)?,
            "occupied" => self.kind(SquareKind::Occupied)?,
            "hole" | "outpost" => self.kind(SquareKind::Hole)?,
            "pin" | "pinned" => self.pin = true,
            "absolute" | "absolutely" => self.grades.push(PinGrade::Absolute),
            "strong" | "strongly" => self.grades.push(PinGrade::Strong),
            "relative" => self.grades.extend([PinGrade::Strong, PinGrade::Weak]),
            "attack" | "attacked" => self.pattern.attacked = true,
            "exploited" => self.exploited = true,
            "on" | "of" | "at" | "in" | "against" | "holding" => self.link(Link::On)?,
            "by" | "with" => self.link(Link::By)?,
            "for" => self.link(Link::For)?,
            "to" => self.link(Link::To)?,
            "beside" => self.link(Link::Within(1))?,
            "near" | "around" => self.link(Link::Within(2))?,
            "minor" => self.pieces(&[Role::Knight, Role::Bishop])?,
            "major" => self.pieces(&[Role::Rook, Role::Queen])?,
            "kingside" => self.pattern.squares |= files(&File::ALL[4..]),
            "queenside" => self.pattern.squares |= files(&File::ALL[..4]),
            "centre" | "center" | "central" => self.pattern.squares |= Bitboard::CENTER,
            _ if FILLERS.contains(&word) => {}
            _ => match (role(word), word.parse::<Square>()) {
                (Some(role), _) => self.pieces(&[role])?,
                (_, Ok(square)) => self.pattern.squares.add(square),
                _ => return Err(format!("\"{word}\" does not go with a weak square or a pin")),
            },
        }
        Ok(())
    }

    fn link(&mut self, link: Link) -> Result<(), String> {
        if let Link::Within(_) = self.link {
            return Err("\"near\" and \"next to\" must be followed by \"the king\"".into());
        }
        self.link = link;
        Ok(())
    }

    fn kind(&mut self, kind: SquareKind) -> Result<(), String> {
        self.square = true;
        self.kind = match (self.kind, kind) {
            (SquareKind::Any, _) | (SquareKind::Empty, SquareKind::Hole) => kind,
            (old, _) if old == kind => kind,
            (SquareKind::Hole, SquareKind::Empty) => SquareKind::Hole,
            _ => return Err("a square cannot be both empty and occupied".into()),
        };
        Ok(())
    }

    /// `rest` are the words after the colour, and `all` the whole request.
    fn side(&mut self, named: Color, rest: &[&str], all: &[&str]) -> Result<(), String> {
        let is_attacker = match self.link {
            Link::By => true,
            Link::For => {
                all.iter().any(is_asset) || rest.first().is_some_and(|word| role(word).is_some())
            }
            // "Black's pin", but not "a black knight in a pin".
            _ => rest.iter().take_while(|word| !matches!(**word, "in" | "under")).any(is_asset),
        };
        let defender = named ^ is_attacker;
        match self.side.replace(defender) {
            Some(other) if other != defender => Err("it gives the weakness to both sides".into()),
            _ => Ok(()),
        }
    }

    fn pieces(&mut self, roles: &[Role]) -> Result<(), String> {
        match self.link {
            Link::On => self.pattern.targets.extend(roles),
            Link::By | Link::For => self.pattern.attackers.extend(roles),
            Link::To => self.pattern.behind.extend(roles),
            Link::Within(distance) if roles == [Role::King] => {
                self.pattern.king_distance = Some(distance);
                self.link = Link::On;
            }
            Link::Within(_) => self.link(Link::On)?,
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Request, String> {
        self.link(Link::On)?;
        if self.pattern.targets.contains(&Role::King) {
            return Err(
                "a king is not a target; try \"next to the king\" or \"to the king\"".into()
            );
        }
        self.pattern.subject = if self.pin { self.pins()? } else { self.squares()? };
        Ok(Request { pattern: self.pattern, side: self.side, exploited: self.exploited })
    }

    fn pins(&mut self) -> Result<Subject, String> {
        let Pattern { attackers, behind, attacked, .. } = &mut self.pattern;
        if self.square {
            return Err("it asks for both squares and pins; search for one at a time".into());
        }
        match self.least {
            Some(SquareGrade::VeryWeak) => return Err("no pin is graded very weak".into()),
            Some(SquareGrade::Weak) => self.grades.push(PinGrade::Weak),
            None => {}
        }
        if attackers.iter().any(|role| matches!(role, Role::Pawn | Role::King))
            || *attackers == [Role::Knight]
        {
            return Err("only a bishop, a rook or a queen can pin".into());
        }
        if behind.contains(&Role::Pawn) {
            return Err("nothing is pinned to a pawn".into());
        }
        let possible = |grade: &PinGrade| {
            behind.iter().any(|&role| (role == Role::King) == (*grade == PinGrade::Absolute))
        };
        if !behind.is_empty() && !self.grades.iter().all(possible) {
            return Err("a pin to the king is absolute, and no other is".into());
        }
        // Every pinned piece is under attack.
        *attacked = false;
        self.grades.sort_unstable();
        self.grades.dedup();
        Ok(Subject::Pin { grades: self.grades.clone() })
    }

    fn squares(&self) -> Result<Subject, String> {
        if !self.grades.is_empty() || !self.pattern.behind.is_empty() {
            return Err("absolute, strong, relative and \"to a piece\" describe pins".into());
        }
        if !self.square && self.least.is_none() && !self.pattern.attacked {
            return Err("it asks for neither a weak square nor a pin".into());
        }
        if matches!(self.kind, SquareKind::Empty | SquareKind::Hole)
            && !self.pattern.targets.is_empty()
        {
            return Err("an empty square holds no piece; try \"for a knight\"".into());
        }
        Ok(Subject::Square { least: self.least.unwrap_or(SquareGrade::Weak), kind: self.kind })
    }
}
