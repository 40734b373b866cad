//! The terms as a user is shown them, and the nearest ones to a word that is not understood.

use crate::motif::{CHAPTERS, motifs};

use super::amounts::is_lead;
use super::phrases::PHRASES;
use super::words::{is_slight, number, spellings};
use crate::find::area::Area;
use crate::find::finding::list;
use crate::find::kinds::Kind;
use crate::find::opening::OPENINGS;

/// The terms of a query besides the motifs, as a table for the user.
pub const TERMS: &str = "\
A query names a motif, a piece, a weak square or a pin, and narrows it with any of these terms:
  squares   weak (takes in very weak), very weak; square, empty square, occupied square,
            hole or outpost (empty, and no pawn can ever guard it), weak pawn, weak knight...
  pins      pin, pinned; absolute, relative (the other two), strong, weak
  pieces    on a knight (the target), by a bishop (the attacker), to the queen (behind a pin);
            pawn, knight, bishop, rook, queen, king, minor piece, major piece
  worth     worth less than half a knight, worth more than the enemy bishop, under 150 centipawns
  places    f5, f3 or h3, d-file, seventh rank, long diagonal, dark squares, kingside, queenside,
            centre, rim, next to the king, near the king
  sides     Black's, for Black (Black has it); against Black, by White (it tells against Black)
  material  rook ending, queen against two rooks, a pawn up, without queens
  game      White won, lost, drawn, 1-0; B90, B90-B99, Sicilian
  position  a FEN, or moves such as 1. e4 c5 2. Nf3 e6, with no other words
  time      for ten moves, lasting, after move 30
  play      attack (a piece bears on the square), exploited (the attacker went on to play there)
  joining   and, with (the same side), against (the other side), without, not, or
For example: \"very weak square next to Black's king\", \"good knight against bad bishop\",
\"IQP without the bishop pair, lost\", \"a bishop worth less than half a knight for ten moves\".";

/// Queries that show what can be asked.
pub const EXAMPLES: &[&str] = &[
    "isolated queen's pawn",
    "good knight against bad bishop",
    "knight outpost on d5",
    "weak dark squares around the king",
    "rook on the seventh in a rook ending",
    "knight forks king and queen",
    "opposite castling and an exposed king",
    "a bishop worth less than half a knight for ten moves",
];

/// The words of the grammar that are in no motif's name.
const GRAMMAR: [&str; 30] = [
    "weak",
    "hole",
    "pin",
    "pinned",
    "absolute",
    "absolutely",
    "relative",
    "strongly",
    "empty",
    "next",
    "adjacent",
    "close",
    "beside",
    "white",
    "black",
    "worth",
    "exploited",
    "lasting",
    "kingside",
    "queenside",
    "seventh",
    "against",
    "without",
    "very",
    "or",
    "won",
    "lost",
    "drawn",
    "light",
    "dark",
];

/// Each motif's name and definition.
pub fn vocabulary() -> Vec<(&'static str, &'static str)> {
    motifs().map(|motif| (motif.name, motif.definition)).collect()
}

/// Every motif's definition and other names, as a page of Markdown.
pub fn glossary() -> String {
    let mut lines = vec![include_str!("glossary.md").trim_end().to_owned()];
    for (chapter, motifs) in CHAPTERS {
        lines.push(format!("\n## {chapter}\n\n| Term | Definition | Also |\n|---|---|---|"));
        lines.extend(
            motifs
                .iter()
                .map(|it| format!("| **{}** | {} | {} |", it.name, it.definition, it.synonyms)),
        );
    }
    lines.join("\n")
}

/// The names of the motifs by chapter, and then [`TERMS`].
pub fn help() -> String {
    const WIDTH: usize = 88;
    let mut text = "The motifs:".to_owned();
    for (chapter, motifs) in CHAPTERS {
        let mut line = format!("  {chapter}:");
        for motif in motifs {
            if line.len() + motif.name.len() > WIDTH {
                text = format!("{text}\n{line}");
                line = " ".repeat(5);
            }
            line = format!("{line} {},", motif.name);
        }
        text = format!("{text}\n{}", line.trim_end_matches(','));
    }
    format!("{text}\n{TERMS}")
}

fn is_known(word: &str) -> bool {
    is_slight(word)
        || is_lead(word)
        || GRAMMAR.contains(&word)
        || Area::is_place(word)
        || Kind::named(word).is_some()
        || number(word).is_some()
        || PHRASES.iter().any(|(name, _)| name.iter().any(|known| known == word))
}

/// What to say of the first of `words` that is in no term, if there is one.
pub(super) fn unknown(words: &[&str]) -> Option<String> {
    words.iter().find(|word| !is_known(word)).map(|word| misplaced(word))
}

/// What to say of a word that could not be given a part.
pub(super) fn misplaced(word: &str) -> String {
    let likeness =
        |known: &str| strsim::normalized_damerau_levenshtein(word, &known.to_lowercase());
    let of_motifs = PHRASES.iter().map(|(name, motif)| {
        // Of two names with the word in them, the shorter is nearer.
        let best =
            name.iter().map(|known| likeness(known)).fold(likeness(&name.concat()), f64::max);
        (best - 0.01 * name.len() as f64, motif.name)
    });
    let openings = OPENINGS.iter().map(|(names, ..)| names[0]);
    let roles = shakmaty::Role::ALL.map(elbowroom_rules::role_name);
    let others = GRAMMAR
        .into_iter()
        .chain(roles)
        .chain(openings)
        .chain(spellings().filter(|known| known.len() > 5));
    let mut terms: Vec<(f64, &str)> = of_motifs
        .chain(others.filter(|&known| known != word).map(|known| (likeness(known) - 0.015, known)))
        .collect();
    terms.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut nearest: Vec<&str> = Vec::new();
    for (_, term) in terms {
        if nearest.len() < 3 && !nearest.contains(&term) {
            nearest.push(term);
        }
    }
    let fault = if is_known(word) {
        "does not make a term with the words around it"
    } else {
        "is not a term"
    };
    format!(
        "\"{word}\" {fault}; the nearest are {}",
        list(nearest.iter().map(|term| format!("\"{term}\"")))
    )
}
