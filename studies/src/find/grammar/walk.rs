//! A walk through the words that no motif's name has used, which gives each its part.

use crate::motif::{Motif, Nature};
use shakmaty::{Color, Role};

use super::vocabulary;
use super::words::{LINKS, colour, is_filler, number};
use crate::find::area::Area;
use crate::find::clause::{Clause, Named, Term};
use crate::find::finding::MARKED;
use crate::find::kinds::Kind;

/// What those words say.
pub(super) struct Parts {
    /// The pieces, places and amounts that narrow the motifs.
    pub(super) clause: Clause,
    pub(super) side: Option<Color>,
    pub(super) enemy: bool,
}

/// Reads `rest`, which are some of `words` with their indices. What is said of a motif's other
/// pieces goes into its entry in `terms`.
pub(super) fn walk<'a>(
    words: &'a [&'a str],
    rest: &[(usize, &'a str)],
    motifs: &'a [(usize, &'static Motif)],
    terms: &'a mut [Named],
) -> Result<Parts, String> {
    let parts = Parts { clause: Clause::of(Term::Piece), side: None, enemy: false };
    let mut walk = Walk { words, motifs, terms, parts, link: "", passive: false };
    walk.run(rest)?;
    Ok(walk.parts)
}

struct Walk<'a> {
    words: &'a [&'a str],
    motifs: &'a [(usize, &'static Motif)],
    terms: &'a mut [Named],
    parts: Parts,
    /// The last preposition since the last motif's name.
    link: &'a str,
    /// Whether what comes before a tactic's name is its victim: "a skewered queen".
    passive: bool,
}

impl<'a> Walk<'a> {
    fn run(&mut self, rest: &[(usize, &'a str)]) -> Result<(), String> {
        self.passive = self.is_passive(rest);
        let mut last = 0;
        for &(index, word) in rest {
            if self.motifs.iter().any(|&(at, _)| (last..index).contains(&at)) {
                self.link = "";
            }
            last = index;
            if let Some(kind) = Kind::named(word) {
                match self.owner(index) {
                    Some(owner) => self.terms[owner].others.push(kind),
                    None => self.parts.clause.kinds.push(kind),
                }
            } else if let Some(side) = colour(word) {
                self.side(index, side)?;
            } else if Area::is_place(word) {
                match self.owner(index).filter(|&owner| self.terms[owner].motif.name == "attacking")
                {
                    Some(owner) => self.terms[owner].others_area.add(word),
                    None => self.parts.clause.area.add(word),
                };
            } else if let Some(count) = number(word).or((word == "both").then_some(2.0)) {
                self.count(index, count as usize);
            } else {
                match word {
                    "or" => self.parts.clause.either = true,
                    "very" => self.parts.clause.min_degree = MARKED,
                    "enemy" => {
                        self.parts.enemy |= self.owner(index).is_none() && self.link.is_empty();
                    }
                    "least" | "more" | "than"
                        if rest.iter().any(|(_, word)| number(word).is_some()) =>
                    {
                        self.parts.clause.count += usize::from(word == "than");
                    }
                    "against" => self.link = word,
                    _ if LINKS.contains(&word) => self.link = word,
                    _ if is_filler(word) => {}
                    _ => return Err(vocabulary::misplaced(word)),
                }
            }
        }
        Ok(())
    }

    fn count(&mut self, index: usize, count: usize) {
        let next = self.words.get(index + 1).and_then(|word| Kind::named(word));
        match (self.owner(index), next) {
            (Some(owner), Some(kind)) => {
                self.terms[owner].others.extend(vec![kind; count.clamp(1, 16) - 1]);
            }
            (Some(_), None) => {}
            (None, _) => self.parts.clause.count += count.saturating_sub(1).min(64),
        }
    }

    fn is_passive(&self, rest: &[(usize, &str)]) -> bool {
        let Some(&(at, _)) = self.motifs.iter().find(|(_, motif)| motif.nature == Nature::Tactic)
        else {
            return false;
        };
        let kinds = |before: bool| {
            rest.iter()
                .filter(move |(index, word)| (*index < at) == before && Kind::named(word).is_some())
        };
        let name = self.words[at];
        let is_participle = name.ends_with("ed") && !matches!(name, "discovered" | "smothered");
        let is_active =
            kinds(true).count() > 0 && kinds(false).count() > 0 && !self.words.contains(&"by");
        is_participle && !is_active
            || name == "fork" && kinds(true).count() > 1 && !self.words.contains(&"or")
    }

    /// The term whose other pieces the word at `index` names, if it is not about the clause's own.
    fn owner(&self, index: usize) -> Option<usize> {
        let has_others = |&term: &usize| self.motifs[term].1.others.is_some();
        let terms = || (0..self.motifs.len()).filter(has_others);
        let is_tactic = |&term: &usize| self.motifs[term].1.nature == Nature::Tactic;
        if let Some(term) = terms().find(|&term| self.motifs[term].1.roles.is_empty()) {
            // A weak line is no piece, so any piece that is named bears on it.
            return Some(term).filter(|_| {
                Kind::named(self.words[index]).is_some_and(|kind| kind != Kind::One(Role::King))
            });
        }
        match terms().rfind(|&term| self.motifs[term].0 < index) {
            Some(term) if is_tactic(&term) || self.motifs[term].1.name == "attacking" => {
                Some(term).filter(|_| self.link != "by")
            }
            Some(term) => Some(term).filter(|_| matches!(self.link, "by" | "to" | "against")),
            None => terms().find(is_tactic).filter(|_| self.passive),
        }
    }

    fn side(&mut self, index: usize, named: Color) -> Result<(), String> {
        let mut natures = self.motifs.iter().map(|(_, motif)| motif.nature);
        let is_weakness = natures.find(|&nature| nature != Nature::Place) == Some(Nature::Weakness);
        let before_a_piece =
            self.words.get(index + 1).is_some_and(|word| Kind::named(word).is_some());
        let is_opponent = match self.owner(index).map(|owner| self.motifs[owner].1) {
            Some(motif) if before_a_piece => {
                !matches!(motif.name, "protected" | "overloaded piece")
            }
            Some(motif) if motif.nature == Nature::Tactic && self.link.is_empty() => true,
            _ => match self.link {
                "by" => is_weakness,
                "against" => !is_weakness,
                _ => false,
            },
        };
        match self.parts.side.replace(named ^ is_opponent) {
            Some(other) if other != named ^ is_opponent => {
                Err("it gives one thing to both sides".into())
            }
            _ => Ok(()),
        }
    }
}
