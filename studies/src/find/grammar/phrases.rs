//! Finding the names of motifs among a clause's words, in any order.

use std::sync::LazyLock;

use crate::motif::{Motif, motifs};

use super::words::{singular, words};
use crate::find::kinds::Kind;

/// A name with one of these in it is only a name with its words side by side: "blocked in".
const PARTICLES: [&str; 4] = ["in", "out", "to", "on"];

/// Every name of every motif, in the words of a query.
pub(super) static PHRASES: LazyLock<Vec<(Vec<String>, &'static Motif)>> = LazyLock::new(|| {
    let names = motifs().flat_map(|motif| {
        let names = motif.synonyms.split(',').chain([motif.name]);
        names.map(move |name| (significant(name), motif))
    });
    names.filter(|(words, _)| !words.is_empty()).collect()
});

fn significant(name: &str) -> Vec<String> {
    let words = words(name).into_iter().filter(|word| !is_article(word));
    words.map(|word| singular(&word).to_owned()).collect()
}

fn is_article(word: &str) -> bool {
    matches!(word, "a" | "an" | "the")
}

/// The motifs that `words` name, each with the index of its first word, and which words those
/// names use. Longer names are taken first, and then those whose words are closest together.
pub(super) fn motifs_in(words: &[&str]) -> (Vec<(usize, &'static Motif)>, Vec<bool>) {
    let mut found = Vec::<(usize, &Motif)>::new();
    let mut used = vec![false; words.len()];
    // "Isolated doubled pawns" shares a word between two names, and so does "open or half-open file".
    let is_shared = |word: &str| word == "pawn" || words.contains(&"or");
    loop {
        let placings = PHRASES.iter().filter_map(|(phrase, motif)| {
            let place = |word: &String| {
                let mut indices = (0..words.len()).filter(|&index| singular(words[index]) == word);
                indices.clone().find(|&index| !used[index]).or(indices.find(|_| is_shared(word)))
            };
            let places: Vec<usize> = phrase.iter().map(place).collect::<Option<_>>()?;
            let first = *places.iter().min()?;
            let last = *places.iter().max()?;
            let span = words[first..=last].iter().filter(|word| !is_article(word)).count();
            let in_order = span == places.len() && places.is_sorted();
            let is_fresh =
                places.iter().any(|&index| !used[index] && singular(words[index]) != "pawn");
            let has_particle = phrase.iter().any(|word| PARTICLES.contains(&word.as_str()));
            // "A weak pawn on an open file" is no weak file, and "an isolated pawn attacked by the
            // queen" no queen's pawn.
            let mut between =
                (first..last).filter(|index| !places.contains(index)).map(|index| words[index]);
            let is_broken = between.any(|word| match Kind::named(word) {
                Some(kind) => !motif.roles.iter().any(|&role| kind.includes(role)),
                None => word == "by" || word == "square" && motif.name == "weak file",
            });
            (is_fresh && !is_broken && (in_order || !has_particle))
                .then_some((places, span, first, *motif))
        });
        let best = placings
            .min_by_key(|(places, span, first, _)| (usize::MAX - places.len(), *span, *first));
        let Some((places, _, first, motif)) = best else { break };
        for index in places {
            used[index] = true;
        }
        if found.iter().all(|&(_, known)| known != motif) {
            found.push((first, motif));
        }
    }
    found.sort_by_key(|&(first, _)| first);
    (found, used)
}
