//! Reading a query. Every word is understood or refused: none is passed over as noise but the
//! few in `FILLERS`.

use std::str::FromStr;

use elbowroom_features::weak::{PinGrade, SquareGrade};
use elbowroom_rules::role_name;
use shakmaty::{Bitboard, Color, File, Role, Square};

use super::query::{Query, SquareKind, Subject};

/// The terms of a query, as a table for the user.
pub const TERMS: &str = "\
A query names weak squares or pins, and narrows them with any of these terms:
  squares   weak (takes in very weak), very weak; square, empty square, occupied square,
            hole or outpost (empty, and no pawn can ever guard it), weak pawn, weak knight...
  pins      pin, pinned; absolute, relative (the other two), strong, weak
  pieces    on a knight (the target), by a bishop (the attacker), to the queen (behind a pin);
            pawn, knight, bishop, rook, queen, king, minor piece, major piece
  places    f5, f3 or h3, d-file, kingside, queenside, centre, next to the king, near the king
  sides     Black's, against Black, for Black (Black has the weakness); by White
  play      attack (a piece bears on the square), exploited (the attacker went on to play there)
For example: \"very weak square next to Black's king\", \"absolute pin on a knight\",
\"attack on a weak f5\", \"hole on d5 for a knight, exploited\".";

const FILLERS: [&str; 13] =
    ["a", "an", "the", "any", "or", "is", "are", "was", "that", "which", "under", "piece", "his"];

/// A query cannot be read. The message ends with [`TERMS`].
#[derive(Debug, thiserror::Error)]
#[error("cannot read the query \"{query}\": {cause}\n\n{TERMS}")]
pub struct QueryError {
    query: String,
    cause: String,
}

impl FromStr for Query {
    type Err = QueryError;

    fn from_str(text: &str) -> Result<Self, QueryError> {
        let plain = text.to_lowercase().replace('’', "'").replace(['-', '_', ',', '.'], " ");
        let words: Vec<&str> = plain.split_whitespace().map(stem).collect();
        Draft::read(&words).map_err(|cause| QueryError { query: text.to_owned(), cause })
    }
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

/// The preposition in force, which says what a piece or a colour after it is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Link {
    #[default]
    On,
    By,
    /// "For a knight" names the attacker, and "for Black" the defender.
    For,
    To,
    Within(u32),
}

#[derive(Default)]
struct Draft {
    query: Query,
    link: Link,
    /// Whether a word has asked for pins, or for weak squares.
    pin: bool,
    square: bool,
    least: Option<SquareGrade>,
    kind: SquareKind,
    grades: Vec<PinGrade>,
}

impl Draft {
    fn read(mut words: &[&str]) -> Result<Query, String> {
        let mut draft = Self::default();
        while !words.is_empty() {
            words = &words[draft.take(words)?..];
        }
        draft.finish()
    }

    /// Reads one term from the front of `words`, and says how many words it had.
    fn take(&mut self, words: &[&str]) -> Result<usize, String> {
        match *words {
            ["very", "weak", ..] => self.least = Some(SquareGrade::VeryWeak),
            ["next" | "adjacent", "to", ..] => self.link(Link::Within(1))?,
            ["close" | "near", "to", ..] => self.link(Link::Within(2))?,
            ["king", "side", ..] => self.take_word("kingside")?,
            ["queen", "side", ..] => self.take_word("queenside")?,
            [letter, "file", ..] => {
                let file = letter.parse().ok().and_then(File::from_char);
                self.query.squares |= file.ok_or(format!("there is no {letter}-file"))?;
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
            "attack" | "attacked" => self.query.attacked = true,
            "exploited" => self.query.exploited = true,
            "on" | "of" | "at" | "in" | "against" | "holding" => self.link(Link::On)?,
            "by" | "with" => self.link(Link::By)?,
            "for" => self.link(Link::For)?,
            "to" => self.link(Link::To)?,
            "beside" => self.link(Link::Within(1))?,
            "near" | "around" => self.link(Link::Within(2))?,
            "white" => self.side(Color::White)?,
            "black" => self.side(Color::Black)?,
            "minor" => self.pieces(&[Role::Knight, Role::Bishop])?,
            "major" => self.pieces(&[Role::Rook, Role::Queen])?,
            "kingside" => self.query.squares |= files(&File::ALL[4..]),
            "queenside" => self.query.squares |= files(&File::ALL[..4]),
            "centre" | "center" | "central" => self.query.squares |= Bitboard::CENTER,
            "and" => return Err("a hit is one square or one pin; join choices with \"or\"".into()),
            _ if FILLERS.contains(&word) => {}
            _ => match (role(word), word.parse::<Square>()) {
                (Some(role), _) => self.pieces(&[role])?,
                (_, Ok(square)) => self.query.squares.add(square),
                _ => return Err(format!("\"{word}\" is not a term")),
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

    fn side(&mut self, named: Color) -> Result<(), String> {
        let defender = if self.link == Link::By { !named } else { named };
        match self.query.side.replace(defender) {
            Some(other) if other != defender => Err("it gives the weakness to both sides".into()),
            _ => Ok(()),
        }
    }

    fn pieces(&mut self, roles: &[Role]) -> Result<(), String> {
        match self.link {
            Link::On => self.query.targets.extend(roles),
            Link::By | Link::For => self.query.attackers.extend(roles),
            Link::To => self.query.behind.extend(roles),
            Link::Within(distance) if roles == [Role::King] => {
                self.query.king_distance = Some(distance);
                self.link = Link::On;
            }
            Link::Within(_) => self.link(Link::On)?,
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Query, String> {
        self.link(Link::On)?;
        if self.query.targets.contains(&Role::King) {
            return Err(
                "a king is not a target; try \"next to the king\" or \"to the king\"".into()
            );
        }
        self.query.subject = if self.pin { self.pins()? } else { self.squares()? };
        Ok(self.query)
    }

    fn pins(&mut self) -> Result<Subject, String> {
        let Query { attackers, behind, attacked, .. } = &mut self.query;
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
        if !self.grades.is_empty() || !self.query.behind.is_empty() {
            return Err("absolute, strong, relative and \"to a piece\" describe pins".into());
        }
        if !self.square && self.least.is_none() && !self.query.attacked {
            return Err("it asks for neither a weak square nor a pin".into());
        }
        if matches!(self.kind, SquareKind::Empty | SquareKind::Hole)
            && !self.query.targets.is_empty()
        {
            return Err("an empty square holds no piece; try \"for a knight\"".into());
        }
        Ok(Subject::Square { least: self.least.unwrap_or(SquareGrade::Weak), kind: self.kind })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_is_taken_to_mean_what_a_player_means() {
        for (text, meaning) in [
            (
                "a very weak square next to Black’s king",
                "very weak square next to the king against Black",
            ),
            ("an absolute pin on a knight", "absolute pin of a knight"),
            ("an attack on a weak f5", "attack on weak square on f5"),
            ("very-weak f3 or h3 for White", "very weak square on f3 or h3 against White"),
            ("holes on d5 for a knight, exploited", "weak hole on d5 by a knight, exploited"),
            ("weak pawns near the king", "weak square holding a pawn near the king"),
            (
                "knight pinned to the queen by White's bishop",
                "pin of a knight by a bishop to a queen against Black",
            ),
            ("relative pin on a minor piece", "weak or strong pin of a knight or bishop"),
            ("weak pin on the a-file", "weak pin on a1 or a2 or a3 or a4 or a5 or a6 or a7 or a8"),
        ] {
            let query: Query = text.parse().unwrap();
            assert_eq!(query.to_string(), meaning);
            assert_eq!(meaning.parse::<Query>().unwrap(), query);
        }
    }

    #[test]
    fn a_query_that_cannot_be_met_is_refused_with_its_cause_and_the_terms() {
        for (text, cause) in [
            ("", "neither"),
            ("f5", "neither"),
            ("weak f9", "\"f9\" is not a term"),
            ("not a pin", "\"not\" is not a term"),
            ("weak f3 and h3", "\"or\""),
            ("absolute square", "describe pins"),
            ("weak square near the queen", "the king"),
            ("weak square next to", "the king"),
            ("pin by a knight", "can pin"),
            ("absolute pin to the queen", "no other is"),
            ("Black's weak square by Black", "both sides"),
            ("hole on a knight", "holds no piece"),
            ("pinned king", "not a target"),
        ] {
            let message = text.parse::<Query>().unwrap_err().to_string();
            let (first_line, rest) = message.split_once('\n').unwrap();
            assert!(first_line.contains(cause), "{text}: {first_line}");
            assert!(rest.contains(TERMS));
        }
    }
}
