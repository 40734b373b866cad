//! Reading amounts: of material, and of worth.

use shakmaty::Role;

use super::words::{is_slight, number};
use crate::find::kinds::Kind;
use crate::find::material::{Force, Material};
use crate::find::worth::{Unit, Worth};

const AHEAD: [&str; 4] = ["up", "extra", "ahead", "more"];
const BEHIND: [&str; 3] = ["down", "behind", "less"];

/// Whether the word says that a side has more or less of something.
pub(super) fn is_lead(word: &str) -> bool {
    AHEAD.contains(&word) || BEHIND.contains(&word)
}

/// Whether the words list pieces, and say nothing of them but how many there are and whose.
pub(super) fn is_force(words: &[&str]) -> bool {
    let is_plain = |word: &&str| {
        is_slight(word)
            || is_lead(word)
            || Kind::named(word).is_some()
            || number(word).is_some()
            || matches!(
                *word,
                "white" | "black" | "enemy" | "or" | "against" | "lone" | "bare" | "single"
            )
    };
    words.iter().all(is_plain)
        && words.iter().any(|word| Kind::named(word).is_some() || *word == "piece")
}

/// Reads words that pass [`is_force`], as one or more choices.
pub(super) fn material(words: &[&str], one_by_one: bool) -> Result<Vec<Material>, String> {
    let has = |leads: &[&str]| words.iter().any(|word| leads.contains(word));
    let mut sides = words.split(|word| *word == "against");
    let first = sides.next().unwrap_or_default();
    let second = sides.next();
    let plural = if second.is_some() || has(&AHEAD) || has(&BEHIND) { 2 } else { 1 };
    let own = force(first, plural);
    Ok(match second {
        Some(_) if sides.next().is_some() => return Err("there are only two sides".into()),
        Some(other) => vec![Material::Imbalance(own, force(other, plural))],
        None if own.is_empty() => {
            return Err("say where the king is, or what is the matter with it".into());
        }
        None if has(&AHEAD) => vec![Material::Imbalance(own, Force::new())],
        None if has(&BEHIND) => vec![Material::Imbalance(Force::new(), own)],
        None if one_by_one || has(&["or"]) => {
            own.into_iter().map(|one| Material::Has(vec![one])).collect()
        }
        None => vec![Material::Has(own)],
    })
}

/// A plural with no number stands for `plural` pieces. Kings are left out.
fn force(words: &[&str], plural: usize) -> Force {
    let mut force = Force::new();
    let mut count = None;
    for (index, word) in words.iter().enumerate() {
        let is_piece = *word == "piece" && (index == 0 || Kind::named(words[index - 1]).is_none());
        match Kind::named(word).or(is_piece.then_some(Kind::Minor)) {
            Some(Kind::One(Role::King)) => {}
            Some(kind) => {
                let count = count.take().unwrap_or(if word.ends_with('s') { plural } else { 1 });
                match force.iter_mut().find(|(_, known)| *known == kind) {
                    Some((total, _)) => *total += count,
                    None => force.push((count, kind)),
                }
            }
            None if *word == "both" && words.get(index + 1) != Some(&"side") => count = Some(2),
            None => count = number(word).map(|number| number.min(64.0) as usize).or(count),
        }
    }
    force
}

/// Takes "worth less than half a knight" out of the words, if they have it.
pub(super) fn take_worth(words: &mut Vec<&str>) -> Result<Option<Worth>, String> {
    let Some(start) = words.iter().position(|word| *word == "worth") else { return Ok(None) };
    let mut less = None;
    let mut times = 1.0;
    let mut enemy = false;
    for (index, &word) in words.iter().enumerate().skip(start + 1) {
        let unit = match (word, Kind::named(word)) {
            ("centipawn", _) => Some(Unit::Centipawn),
            (_, Some(Kind::One(Role::King))) => break,
            (_, Some(kind)) if enemy => Some(Unit::Enemy(kind)),
            (_, Some(Kind::One(role))) => Some(Unit::Typical(role)),
            (_, Some(Kind::Minor)) => Some(Unit::Typical(Role::Knight)),
            _ => None,
        };
        if let Some(unit) = unit {
            let Some(less) = less else { break };
            words.drain(start..=index);
            return Ok(Some(Worth { less, times, unit }));
        }
        match word {
            "less" | "under" | "below" => less = Some(true),
            "more" | "over" | "above" | "least" => less = less.or(Some(false)),
            "only" | "just" | "barely" => less = less.or(Some(true)),
            "half" => times /= 2.0,
            "third" => times /= 3.0,
            "quarter" => times /= 4.0,
            "percent" => times /= 100.0,
            "twice" | "double" => times *= 2.0,
            "enemy" => enemy = true,
            "than" | "time" | "average" | "normal" | "ordinary" => {}
            _ if is_slight(word) => {}
            _ => match number(word) {
                Some(number) => times *= number,
                None => break,
            },
        }
    }
    Err("\"worth\" needs \"less than\" or \"more than\", and then pieces or centipawns: \"worth less than half a knight\"".into())
}
