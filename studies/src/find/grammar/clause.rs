//! Reading one clause: the words between two conjunctions.

use crate::motif::{Motif, Nature};
use shakmaty::Color;

use super::amounts::{self, is_force};
use super::phrases::motifs_in;
use super::walk::{Parts, walk};
use super::words::{LINKS, colour, is_filler, is_paper, is_slight, number};
use super::{fuzzy, vocabulary};
use crate::find::area::Area;
use crate::find::clause::{Clause, Named, Term};
use crate::find::kinds::Kind;

/// What a clause's words say.
#[derive(Default)]
pub(super) struct Reading {
    /// What is asked for: any of these. There are none if the words only name a side or a setting.
    pub(super) choices: Vec<Clause>,
    /// Terms among the words that cannot be about the same square.
    pub(super) apart: Vec<Clause>,
    /// The side that has it, and whether that is "the opponent", or both sides.
    pub(super) side: Option<Color>,
    pub(super) enemy: bool,
    pub(super) both: bool,
}

/// `negated` is whether "without" comes before the words.
pub(super) fn read(words: &[&str], negated: bool) -> Result<Reading, String> {
    let mut words = words.to_vec();
    let worth = amounts::take_worth(&mut words)?;
    let both = words.windows(2).any(|pair| matches!(pair, ["both" | "each", "side" | "player"]));
    if both {
        words.retain(|word| *word != "both");
    }
    let mut reading = Reading { both, ..Reading::default() };
    if worth.is_none() && reading.read_paper(&words).is_ok() {
        return Ok(reading);
    }
    let is_imbalance = is_force(&words) && words.contains(&"against");
    let (mut motifs, used) =
        if is_imbalance { (Vec::new(), vec![false; words.len()]) } else { motifs_in(&words) };
    drop_implied(&mut motifs, &words);
    let (settings, motifs): (Vec<_>, Vec<_>) =
        motifs.into_iter().partition(|(_, motif)| motif.nature == Nature::Setting);

    let is_implied = |word: &str| {
        let mut all = settings.iter().chain(&motifs).map(|(_, motif)| motif);
        match Kind::named(word) {
            Some(Kind::One(role)) => {
                all.any(|motif| motif.nature == Nature::Setting && motif.roles == [role])
            }
            _ => word == "weak" && all.any(|motif| motif.nature == Nature::Weakness),
        }
    };
    let rest: Vec<(usize, &str)> = (words.iter().copied().enumerate())
        .filter(|&(index, word)| !used[index] && !is_implied(word))
        .collect();
    let plain: Vec<&str> = rest.iter().map(|&(_, word)| word).collect();
    let mut terms: Vec<Named> = motifs.iter().map(|&(_, motif)| named(motif)).collect();

    if is_paper(&plain) {
        reading.read_paper(&plain)?;
        let also = terms.drain(..).map(|term| Clause::of(Term::Motif(term)));
        reading.choices[0]
            .also
            .extend(also.chain(worth.map(|worth| Clause::of(Term::Worth(worth)))));
    } else if terms.is_empty()
        && worth.is_none()
        && is_force(&plain)
        && plain.iter().any(|word| Kind::named(word).is_some())
    {
        reading.read_force(&plain, negated)?;
    } else {
        let Parts { clause, side, enemy } = walk(&words, &rest, &motifs, &mut terms)?;
        reading.side = side;
        reading.enemy = enemy;
        reading.assemble(clause, terms, worth.map(Term::Worth))?;
    }

    let mut settings: Vec<Clause> =
        settings.iter().map(|&(_, motif)| Clause::of(Term::Motif(named(motif)))).collect();
    if reading.choices.is_empty() {
        let count = if words.contains(&"or") { settings.len() } else { settings.len().min(1) };
        reading.choices.extend(settings.drain(..count));
    }
    reading.apart.extend(settings);
    Ok(reading)
}

fn named(motif: &'static Motif) -> Named {
    Named { motif, others: Vec::new(), others_area: Area::default() }
}

/// A "strong outpost" is an outpost, a "bad isolated pawn" an isolated pawn, and a "fork attacking
/// the queen" a fork of it.
fn drop_implied(motifs: &mut Vec<(usize, &'static Motif)>, words: &[&str]) {
    let all = motifs.clone();
    motifs.retain(|&(_, motif)| {
        let beside =
            |nature| all.iter().any(|&(_, other)| other != motif && other.nature == nature);
        match motif.name {
            "good piece" | "bad piece" => words.contains(&"or") || !beside(motif.nature),
            "attacking" | "attacked" => !beside(Nature::Tactic),
            _ => true,
        }
    });
}

impl Reading {
    /// Reads the words as weak squares or pins, with the places and fillers of the wider grammar.
    fn read_paper(&mut self, words: &[&str]) -> Result<(), String> {
        const KEPT: [&str; 5] = ["square", "point", "occupied", "holding", "piece"];
        if words.contains(&"outpost")
            && !words.windows(2).any(|pair| {
                pair == ["empty", "outpost"] || pair[0] == "for" && colour(pair[1]).is_none()
            })
        {
            return Err("a piece on an outpost is a motif".into());
        }
        let mut clause = Clause::of(Term::Piece);
        let mut text = Vec::new();
        for &word in words {
            match word {
                // "Weak colour" and "weak file" are motifs.
                "colour" | "diagonal" => {
                    return Err(format!("\"{word}\" does not go with a weak square"));
                }
                "file" if clause.area.is_anywhere() => return Err("which file?".into()),
                "backrank"
                    if !text
                        .iter()
                        .any(|word| matches!(*word, "pin" | "pinned" | "hole" | "square")) =>
                {
                    return Err("a weak back rank is a motif".into());
                }
                "pinning" => {
                    text.insert(text.len().saturating_sub(1), "by");
                    text.extend(["pin", "on"]);
                }
                "enemy" if text.is_empty() => self.enemy = true,
                "enemy" => {}
                _ if clause.area.add(word) => {}
                _ if is_filler(word) && !LINKS.contains(&word) && !KEPT.contains(&word) => {}
                _ => match number(word) {
                    Some(count) => clause.count = count as usize,
                    None => text.push(word),
                },
            }
        }
        let request = fuzzy::read(&text.join(" "))
            .map_err(|cause| vocabulary::unknown(&text).unwrap_or(cause))?;
        self.side = request.side;
        self.choices.push(Clause { term: Term::Paper(request.pattern), ..clause });
        Ok(())
    }

    fn read_force(&mut self, words: &[&str], negated: bool) -> Result<(), String> {
        let own = words.split(|word| *word == "against").next().unwrap_or_default();
        let named = |words: &[&str]| words.iter().find_map(|word| colour(word));
        self.side = named(own).or(named(words).map(|other| !other));
        self.enemy = own.contains(&"enemy");
        // "With rooks" and "without queens" are said of the board.
        let is_general = |word: &&str| {
            is_slight(word) && !amounts::is_lead(word) && !matches!(*word, "both" | "has" | "have")
                || *word == "or"
                || Kind::named(word).is_some() && word.ends_with('s')
        };
        self.both |= words.iter().all(is_general);
        self.choices = amounts::material(words, negated)?
            .into_iter()
            .map(|material| Clause::of(Term::Material(material)))
            .collect();
        Ok(())
    }

    /// Makes the clauses, from what narrows them and the terms in the order of the words.
    fn assemble(
        &mut self,
        mut base: Clause,
        terms: Vec<Named>,
        worth: Option<Term>,
    ) -> Result<(), String> {
        let (mut places, mut heads): (Vec<_>, Vec<_>) =
            terms.into_iter().partition(|term| term.motif.nature == Nature::Place);
        if heads.is_empty() && worth.is_none() {
            heads = std::mem::take(&mut places);
        }
        base.also.extend(places.into_iter().map(|place| Clause::of(Term::Motif(place))));
        if let Some(worth) = worth {
            if base.kinds.is_empty() {
                let roles = heads.first().map(|head| head.motif.roles).unwrap_or_default();
                base.kinds = if roles.is_empty() {
                    vec![Kind::Minor, Kind::Major]
                } else {
                    roles.iter().copied().map(Kind::One).collect()
                };
            }
            base.also.extend(heads.into_iter().map(|head| Clause::of(Term::Motif(head))));
            self.choices.push(Clause { term: worth, ..base });
            return Ok(());
        }
        let Some(first) = heads.first().map(|head| head.motif) else {
            if !base.kinds.is_empty() {
                self.choices.push(base);
            } else if !base.area.is_anywhere() {
                return Err(format!(
                    "it names neither a piece nor a motif to look for{}",
                    base.area
                ));
            }
            return Ok(());
        };
        let choices = if base.either { heads.len() } else { 1 };
        for head in heads.split_off(choices) {
            let shares_a_piece = head.motif.roles.iter().any(|role| first.roles.contains(role))
                && (head.motif.nature == Nature::Tactic) == (first.nature == Nature::Tactic);
            let list = if shares_a_piece { &mut base.also } else { &mut self.apart };
            list.push(Clause::of(Term::Motif(head)));
        }
        for head in heads {
            let motif = head.motif;
            if let Some(kind) =
                base.kinds.iter().find(|kind| !motif.roles.iter().any(|&role| kind.includes(role)))
            {
                return Err(format!("\"{}\" is not said of a {kind}", motif.name));
            }
            let mut clause = Clause { term: Term::Motif(head), ..base.clone() };
            if motif.roles.len() == 1 {
                clause.kinds.clear();
            }
            if !motif.graded {
                clause.min_degree = 0.0;
            }
            self.choices.push(clause);
        }
        Ok(())
    }
}
