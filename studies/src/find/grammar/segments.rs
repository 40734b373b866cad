//! Cutting a query at its conjunctions. Not every "and" begins a new clause: "forks king and queen".

use crate::motif::Nature;

use super::amounts::{is_force, is_lead};
use super::phrases::motifs_in;
use super::words::{colour, is_paper, is_slight};
use crate::find::area::Area;
use crate::find::kinds::Kind;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Joint {
    And,
    With,
    Against,
    Without,
    Not,
}

/// The words of one clause, and what joins it to the one before.
pub(super) struct Segment<'w> {
    pub(super) joint: Joint,
    pub(super) words: Vec<&'w str>,
}

impl Joint {
    fn named(word: &str) -> Option<Self> {
        Some(match word {
            "and" | "," => Self::And,
            "with" => Self::With,
            "against" => Self::Against,
            "without" => Self::Without,
            "not" => Self::Not,
            _ => return None,
        })
    }

    pub(super) fn is_negative(self) -> bool {
        matches!(self, Self::Without | Self::Not)
    }
}

pub(super) fn segments<'w>(words: &[&'w str]) -> Result<Vec<Segment<'w>>, String> {
    let mut cut = vec![Segment { joint: Joint::And, words: Vec::new() }];
    for (index, &word) in words.iter().enumerate() {
        // The commas of "fork, skewer or pin" stand for "or".
        let next_joint = words[index + 1..]
            .iter()
            .find(|word| **word == "or" || **word != "," && Joint::named(word).is_some());
        let word = if word == "," && next_joint == Some(&"or") { "or" } else { word };
        match (Joint::named(word), cut.last_mut()) {
            (None, Some(last)) => last.words.push(word),
            (joint, _) => {
                cut.push(Segment { joint: joint.unwrap_or(Joint::And), words: Vec::new() });
            }
        }
    }
    let mut segments: Vec<Segment<'w>> = Vec::new();
    let mut cut = cut.into_iter().peekable();
    while let Some(mut segment) = cut.next() {
        // "Piece" is a filler, but not in "against a piece".
        let names_a_piece = segment.joint == Joint::Against && is_force(&segment.words);
        if says(&segment.words).next().is_none() && !names_a_piece {
            if segment.joint.is_negative() {
                match cut.peek_mut().filter(|next| next.joint == Joint::With) {
                    Some(next) => next.joint = segment.joint,
                    None => return Err("\"without\" and \"not\" need a term after them".into()),
                }
            }
            continue;
        }
        let leads_on = cut.peek().is_some_and(|next| next.joint != Joint::And);
        if !segments.last_mut().is_some_and(|last| absorb(last, &mut segment, leads_on)) {
            segments.push(segment);
        }
    }
    Ok(segments)
}

fn says<'a>(words: &'a [&'a str]) -> impl Iterator<Item = &'a str> + Clone {
    words.iter().copied().filter(|word| !is_slight(word))
}

/// Adds `next` to `last` if it goes on with it, and says whether it did. `leads_on` is whether the
/// words after `next` depend on it.
fn absorb<'w>(last: &mut Segment<'w>, next: &mut Segment<'w>, leads_on: bool) -> bool {
    let has = |words: &[&str], test: fn(Nature, &str) -> bool| {
        motifs_in(words).0.iter().any(|(_, motif)| test(motif.nature, motif.name))
    };
    let is_blow =
        |words: &[&str]| has(words, |nature, name| nature == Nature::Tactic || name == "attacking");
    let is_battery = |words: &[&str]| has(words, |_, name| name == "battery");
    let only =
        |test: fn(&str) -> bool| says(&next.words).all(test) && says(&next.words).next().is_some();
    let lists_pieces = is_force(&next.words) && !next.words.iter().any(|word| is_lead(word));
    let is_singular = !says(&next.words).any(|word| word.ends_with('s'));
    let is_king = only(|word| matches!(word, "king" | "enemy" | "white" | "black"))
        && next.words.contains(&"king");
    let ends_in_piece = says(&last.words).last().is_some_and(|word| Kind::named(word).is_some());
    let last_is_paper = is_paper(&last.words) && motifs_in(&last.words).0.is_empty();

    let link: &[&'static str] = match next.joint {
        Joint::Without | Joint::Not => return false,
        Joint::Against if only(|word| colour(word).is_some()) => &["against"],
        _ if only(|word| colour(word).is_some()) && !leads_on => &["for"],
        Joint::And if only(Area::is_place) => {
            // "Holes on f6 and h6" are a hole on f6 and a hole on h6.
            let terms =
                last.words.iter().filter(|word| !Area::is_place(word) && colour(word).is_none());
            if terms.clone().all(|word| is_slight(word)) {
                // And in "c- and d-pawns" the places come first.
                return false;
            }
            next.words.splice(0..0, terms.copied());
            return false;
        }
        Joint::And if says(&last.words).all(Area::is_place) => {
            let terms = next.words.iter().filter(|word| !Area::is_place(word));
            last.words.extend(terms);
            return false;
        }
        Joint::With if only(Area::is_place) => &[],
        // "A king with no luft", and "an open file with both rooks".
        Joint::With
            if is_force(&last.words)
                && only(|word| matches!(word, "trapped" | "exposed" | "weak" | "backrank")) =>
        {
            &[]
        }
        Joint::With
            if lists_pieces
                && last.words.contains(&"file")
                && !last.words.iter().any(|word| Kind::named(word).is_some()) =>
        {
            &[]
        }
        Joint::Against if is_force(&last.words) && is_force(&next.words) => &["against"],
        Joint::And
            if is_force(&last.words)
                && lists_pieces
                && !next.words.iter().any(|word| colour(word).is_some())
                && !last.words.iter().any(|word| is_lead(word)) =>
        {
            &[]
        }
        Joint::And
            if is_force(&last.words)
                && (is_blow(&next.words) || is_battery(&next.words))
                && says(&next.words).next().is_some_and(|word| Kind::named(word).is_some()) =>
        {
            &[]
        }
        Joint::And
            if lists_pieces
                && ends_in_piece
                && (is_blow(&last.words) || is_battery(&last.words)) =>
        {
            &[]
        }
        Joint::With if lists_pieces && is_singular && is_battery(&last.words) => &[],
        Joint::With if lists_pieces && is_singular && (is_blow(&last.words) || last_is_paper) => {
            &["by"]
        }
        Joint::Against if lists_pieces && last_is_paper => {
            if last.words.contains(&"pinned") || is_king { &["to"] } else { &["on"] }
        }
        Joint::Against if lists_pieces && is_blow(&last.words) => &["against"],
        Joint::Against if is_king || only(Area::is_place) => &["attacking"],
        _ => return false,
    };
    last.words.extend(link);
    last.words.append(&mut next.words);
    true
}

/// The choices of "knight fork or bishop skewer", which are whole by themselves. Those of
/// "isolated or doubled pawns" are not, and stay together.
pub(super) fn choices<'a, 'w>(words: &'a [&'w str]) -> Vec<&'a [&'w str]> {
    let parts: Vec<_> =
        words.split(|word| *word == "or").filter(|part| says(part).next().is_some()).collect();
    let has_head = |part: &[&str]| {
        is_paper(part) || motifs_in(part).0.iter().any(|(_, motif)| motif.nature != Nature::Place)
    };
    let has_piece = |part: &[&str]| part.iter().any(|word| Kind::named(word).is_some());
    let is_mixed =
        parts.iter().any(|part| is_paper(part)) && !parts.iter().all(|part| is_paper(part));
    let whole = |part: &&[&str]| {
        has_head(part)
            && (is_mixed
                || has_piece(part)
                || parts.len() > 1
                    && !has_piece(parts[parts.len() - 1])
                    && !words.iter().any(|word| Area::is_place(word)))
            || has_piece(part)
                && says(part).count() > 1
                && parts.iter().all(|part| has_piece(part) && part.contains(&"on"))
    };
    if parts.len() > 1 && parts.iter().all(whole) { parts } else { vec![words] }
}
