//! Cutting a query into words, and spelling each of them one way.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::LazyLock;

use elbowroom_rules::role_name;
use shakmaty::{Color, Role, Square};

use super::spellings::{FILLERS, SIGNS, SPELLINGS};
use crate::find::area::Area;
use crate::find::kinds::Kind;

/// Words that lead from one part of a clause to the next, and so are not dropped with the fillers.
pub(super) const LINKS: [&str; 7] = ["on", "of", "at", "in", "to", "by", "for"];

pub(super) fn is_filler(word: &str) -> bool {
    static SET: LazyLock<HashSet<&str>> = LazyLock::new(|| FILLERS.split_whitespace().collect());
    SET.contains(word)
}

/// Whether the word says nothing by itself.
pub(super) fn is_slight(word: &str) -> bool {
    is_filler(word) || LINKS.contains(&word)
}

/// A piece's name keeps its plural, since "without queens" is not "without a queen".
pub(super) fn singular(word: &str) -> &str {
    if Kind::named(word).is_some() { word.strip_suffix('s').unwrap_or(word) } else { word }
}

pub(super) fn colour(word: &str) -> Option<Color> {
    word.parse().ok()
}

/// Whether the words ask for the paper's weak squares or pins, if no motif's name has a use for them.
pub(super) fn is_paper(words: &[&str]) -> bool {
    words.iter().any(|word| {
        matches!(*word, "weak" | "hole" | "pin" | "pinned" | "pinning" | "absolute" | "relative")
    })
}

pub(super) fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|_| word.starts_with(|c: char| c.is_ascii_digit()))
}

/// Every word that has another spelling.
pub(super) fn spellings() -> impl Iterator<Item = &'static str> {
    SPELLINGS.iter().flat_map(|(choices, _)| choices.split(['|', ' ']))
}

/// The words of `text`.
pub(super) fn words(text: &str) -> Vec<String> {
    let text =
        SIGNS.iter().fold(text.to_lowercase(), |text, (sign, word)| text.replace(sign, word));
    let cut = text.split(|c: char| c.is_whitespace() || "-_()[]\"“”?!—".contains(c));
    let stems: Vec<String> =
        cut.flat_map(unpack).map(|word| stem(&word)).filter(|word| !word.is_empty()).collect();
    join_places(&respell(&stems))
}

/// Takes apart "Nd5", "`KRPvKR`" and "150cp".
fn unpack(word: &str) -> Vec<String> {
    let word = word.trim_matches(['.', '\'', ':']);
    let name = |letter| Role::from_char(letter).map(role_name);
    let mut letters = word.chars();
    if let (Some(piece), rest) = (letters.next().and_then(name), letters.as_str())
        && rest.parse::<Square>().is_ok()
    {
        return [piece, "on", rest].map(String::from).into();
    }
    if let Some(amount) = word.strip_suffix("cp").filter(|amount| number(amount).is_some()) {
        return [amount, "cp"].map(String::from).into();
    }
    let force =
        |text: &str| -> Option<Vec<&str>> { text.strip_prefix('k')?.chars().map(name).collect() };
    let sides = word.split_once("vs").or(word.split_once('v'));
    match sides.and_then(|(ours, theirs)| force(ours).zip(force(theirs))) {
        Some((ours, theirs)) => {
            let all = [&["king"], &ours[..], &["against", "king"], &theirs, &["endgame"]].concat();
            all.into_iter().map(String::from).collect()
        }
        None => vec![word.to_owned()],
    }
}

/// Drops a possessive or a plural.
fn stem(word: &str) -> String {
    let word = word.strip_suffix("'s").unwrap_or(word);
    let kept = word.len() < 4 || ["ss", "us", "is"].iter().any(|end| word.ends_with(end));
    match (word.strip_suffix("sses"), word.strip_suffix("ies"), word.strip_suffix('s')) {
        _ if kept || Kind::named(word).is_some() => word.to_owned(),
        (Some(stem), ..) => format!("{stem}ss"),
        (_, Some(stem), _) => format!("{stem}y"),
        (.., stem) => stem.unwrap_or(word).to_owned(),
    }
}

fn respell(mut rest: &[String]) -> Vec<String> {
    /// Each run of words and its replacement, the longest first.
    static RUNS: LazyLock<Vec<(Vec<&str>, &str)>> = LazyLock::new(|| {
        let mut runs: Vec<(Vec<&str>, &str)> = Vec::new();
        for &(choices, to) in SPELLINGS {
            runs.extend(choices.split('|').map(|from| (from.split(' ').collect(), to)));
        }
        runs.sort_by_key(|(from, _)| Reverse(from.len()));
        runs
    });
    let mut words = Vec::new();
    while let Some(first) = rest.first() {
        let run =
            RUNS.iter().find(|(from, _)| rest.get(..from.len()).is_some_and(|next| next == from));
        let (length, to) = run.map_or((1, first.as_str()), |(from, to)| (from.len(), *to));
        words.extend(to.split(' ').map(String::from));
        rest = &rest[length..];
    }
    words
}

/// Makes one word of a file or a diagonal. "Diagonal" and "colour" are left as words only beside
/// "weak", where they name a weakness and not a place.
fn join_places(words: &[String]) -> Vec<String> {
    let at = |index: usize| words.get(index).map_or("", String::as_str);
    let is_letter = |word: &str| Area::is_place(&format!("{word}-file"));
    let is_weak = |from: usize, to: usize| {
        let skipped = |word: &&String| is_slight(word) || *word == "very";
        let before = words[..from].iter().rev().find(|word| !skipped(word));
        let after = words.iter().skip(to).find(|word| !skipped(word));
        // "A weak square on the long diagonal" is about a square.
        let direct = !words[..from].iter().rev().take_while(skipped).any(|word| word == "square");
        before.is_some_and(|word| word == "weak" && direct)
            || after.is_some_and(|word| word == "weak" || word == "complex")
    };
    let mut joined = Vec::new();
    let mut index = 0;
    while index < words.len() {
        let word = at(index);
        let next = at(index + 1);
        let diagonal = format!("{word}-{next}");
        let in_a_list =
            matches!(next, "and" | "or" | ",") && is_letter(at(index + 2)) && at(index + 2) != "a";
        let mut length = 1;
        // "The a pawn" is a file's, and "up a pawn" is not.
        let is_article = word == "a"
            && !(index > 0
                && ["the", "passed", "isolated", "doubled", "backward"].contains(&at(index - 1)));
        if is_letter(word)
            && (next == "file"
                || !is_article && (singular(next) == "pawn" || in_a_list || word > "b"))
        {
            joined.push(format!("{word}-file"));
        } else if word == "b" {
            joined.push("bishop".to_owned());
        } else if word == "long-diagonal"
            || at(index + 2) == "diagonal" && Area::is_place(&diagonal)
        {
            length = if word == "long-diagonal" { 2 } else { 3 };
            joined.extend(is_weak(index, index + length).then(|| "diagonal".to_owned()));
            joined.push(if length == 2 { word.to_owned() } else { diagonal });
        } else if matches!(word, "light" | "dark") && next != "bishop" && is_weak(index, index + 1)
        {
            joined.extend(["colour", word].map(String::from));
        } else {
            joined.push(word.to_owned());
        }
        index += length;
    }
    joined
}
