//! The parts of a query that may stand anywhere in it: how long, when, the opening, the ending and
//! the result. Each is read, and taken out of the words.

use shakmaty::Color;

use super::cursor::Cursor;
use super::phrases::PHRASES;
use super::words::{colour, is_slight};
use crate::find::area::Area;
use crate::find::clause::{Clause, Term};
use crate::find::kinds::Kind;
use crate::find::material::{Force, Material};
use crate::find::query::{Condition, Fact, Query, Whose};

/// Moves all that it can read from `words` to `query`.
pub(super) fn take(words: &mut Vec<&str>, query: &mut Query) -> Result<(), String> {
    let mut index = 0;
    while index < words.len() {
        let before = words.len();
        let mut cursor = Cursor { words, index, query };
        cursor.opening()?;
        cursor.time()?;
        cursor.ending();
        // What was taken out may have begun before the word at hand.
        index = if words.len() < before { 0 } else { index + 1 };
    }
    // A result comes last, so that "won a rook ending" is not "won a rook".
    for index in (0..words.len()).rev() {
        Cursor { words, index, query }.outcome();
    }
    Ok(())
}

impl Cursor<'_, '_> {
    /// Reads the pieces before "endgame". With none there, it is left to be read as the phase.
    fn ending(&mut self) {
        if self.at(self.index) != "endgame" {
            return;
        }
        let is_kind = |word: &str| Kind::named(word).is_some();
        let in_chain = |word: &&str| {
            is_kind(word) || matches!(*word, "and" | "against" | "piece" | "2" | "double")
        };
        let mut start = self.words[..self.index]
            .iter()
            .rposition(|word| !in_chain(word))
            .map_or(0, |at| at + 1);
        // In "bad bishop ending" the bishop belongs to the word before it.
        let previous = start.checked_sub(1).map_or("", |before| self.at(before));
        let is_described = is_kind(self.at(start))
            && (previous == "colour"
                || !is_slight(previous)
                    && PHRASES.iter().any(|(name, _)| name.contains(&previous.to_owned()))
                || Area::is_place(previous));
        start += usize::from(is_described);
        while matches!(self.at(start), "and" | "against" | "piece") && !is_described
            || self.at(start) == "and"
        {
            start += 1;
        }
        let chain = &self.words[start..self.index];
        let officers = |words: &[&str]| -> Vec<Kind> {
            let kinds = words.iter().filter_map(|word| Kind::named(word));
            kinds.filter(|kind| kind.is_officer()).collect()
        };
        let mut all = officers(self.words);
        all.sort_by_key(Kind::to_string);
        all.dedup();
        let material = if chain.iter().any(|word| is_kind(word)) && !chain.contains(&"against") {
            let count =
                if chain.iter().any(|word| matches!(*word, "2" | "double")) { 2 } else { 1 };
            Material::Ending(
                officers(chain).into_iter().map(|kind| (count, kind)).collect::<Force>(),
            )
        } else if chain.contains(&"against")
            || is_described && !officers(&[self.at(start - 1)]).is_empty()
        {
            start = self.index;
            Material::Only(all)
        } else {
            return;
        };
        let wanted = self.remove(start, self.index + 1);
        let clauses = vec![Clause::of(Term::Material(material))];
        self.query.conditions.push(Condition { clauses, whose: Whose::Ours, wanted });
    }

    fn outcome(&mut self) {
        let index = self.index;
        let object =
            self.words.iter().skip(index + 1).find(|word| !matches!(**word, "a" | "an" | "the"));
        let is_gain = object.is_some_and(|word| {
            Kind::named(word).is_some() || matches!(*word, "piece" | "material" | "exchange" | "it")
        });
        let fact = match self.at(index) {
            "won" if is_gain => {
                self.query.exploited = Some(self.remove(index, index + 1));
                self.words.retain(|word| !matches!(*word, "material" | "exchange"));
                return;
            }
            "exploited" => {
                self.query.exploited = Some(self.remove(index, index + 1));
                return;
            }
            "1:0" => Fact::WonBy(Whose::Of(Color::White)),
            "0:1" => Fact::WonBy(Whose::Of(Color::Black)),
            "decisive" => Fact::WonBy(Whose::Both),
            "drawn" => Fact::Drawn,
            "won" => Fact::WonBy(self.take_player()),
            "lost" => Fact::WonBy(self.take_player().opposite()),
            _ => return,
        };
        let wanted = self.remove(self.index, self.index + 1);
        self.query.facts.push((fact, wanted));
    }

    /// Who won or lost. A colour that opens the query stays, since it is also the subject's:
    /// "White wins with the bishop pair".
    fn take_player(&mut self) -> Whose {
        let index = self.index;
        if let (true, Some(side)) =
            (matches!(self.at(index + 1), "by" | "for" | "as"), colour(self.at(index + 2)))
        {
            self.words.drain(index + 1..index + 3);
            return Whose::Of(side);
        }
        let subject =
            self.words[..index].iter().rposition(|word| !is_slight(word) && *word != "not");
        let Some(at) = subject else { return Whose::Ours };
        let whose = match (self.at(at), colour(self.at(at))) {
            ("enemy", _) => Whose::Theirs,
            (_, Some(side)) => Whose::Of(side),
            _ => return Whose::Ours,
        };
        if self.words[..at].iter().any(|word| !is_slight(word) && *word != "and") {
            self.words.remove(at);
            self.index -= 1;
        }
        whose
    }
}
