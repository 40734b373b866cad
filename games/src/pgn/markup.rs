//! Writes scores and a review's verdicts into a user's game, and leaves the rest as it was written.

use super::export::in_export_format;
use super::lexer::{Token, Tokens};
use super::write::{last_line, push_wrapped, tag_line};
use crate::record::game::Game;
use crate::record::sample::Score;

/// In a game whose lines were wrapped, a new comment starts a line after this column.
const WRAP_COLUMN: usize = 64;
/// The comments that open a verdict's two variations. A later review knows its own by them.
const PREFACES: [&str; 2] = ["{Better}", "{Expected}"];
const VERDICT_END: &str = " was best.}";

/// What a review says of a bad move.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// Its numeric annotation glyph.
    pub glyph: u8,
    /// Such as "Blunder: allows mate in 1".
    pub reason: String,
    /// The best move.
    pub best: String,
    /// The numbered line of the best move.
    pub better: String,
    /// That of the move played, if anything follows it.
    pub expected: Option<String>,
}

/// The game with the labeller in a tag and `scores[n]` after move `n`. The main line's old
/// `[%eval]`s go, so that no score is credited to the wrong labeller.
pub fn with_scores(game: &Game, scores: &[Option<Score>], labeller: &str) -> String {
    rewrite(game, labeller, |text, stretch, index, wrapped| {
        let stretch = without_evals(stretch);
        match index.and_then(|index| *scores.get(index)?) {
            Some(score) => insert(text, &stretch, &score.eval_command(), wrapped),
            None => *text += &stretch,
        }
    })
}

/// The same with verdicts, in place of those of an earlier review.
pub fn with_review(
    game: &Game,
    moves: &[(Option<Score>, Option<Verdict>)],
    labeller: &str,
) -> String {
    rewrite(game, labeller, |text, stretch, index, wrapped| {
        let stretch = without_evals(&without_verdict(stretch));
        match index.and_then(|index| moves.get(index)) {
            Some((Some(score), Some(verdict))) => {
                let rest = after_glyphs(&stretch);
                *text += &stretch[..stretch.len() - rest.len()];
                push_wrapped(text, &verdict.to_pgn(*score));
                *text += rest;
            }
            Some((Some(score), None)) => insert(text, &stretch, &score.eval_command(), wrapped),
            _ => *text += &stretch,
        }
    })
}

/// Has `append` add each stretch, which runs from the end of one move to the end of the next. It is
/// told the index of the move before the stretch, and whether the game's lines are wrapped.
fn rewrite(
    game: &Game,
    labeller: &str,
    append: impl Fn(&mut String, &str, Option<usize>, bool),
) -> String {
    let exported = game.is_assembled.then(|| in_export_format(game)).flatten();
    let game = exported.as_ref().unwrap_or(game);
    let (tags, moves) = game.text.split_at(game.tags_end);
    let mut text = labelled(tags, game, labeller);
    let wrapped = exported.is_some() || moves.trim().contains('\n');
    let mut from = game.tags_end;
    for (count, to) in game.move_ends.iter().copied().chain([game.text.len()]).enumerate() {
        append(&mut text, &game.text[from..to], count.checked_sub(1), wrapped);
        from = to;
    }
    text + "\n\n"
}

impl Verdict {
    fn to_pgn(&self, score: Score) -> String {
        let Self { glyph, reason, best, better, expected } = self;
        let [for_better, for_expected] = PREFACES;
        let expected = expected.as_ref().map(|line| format!(" ({for_expected} {line})"));
        let comment = format!("{{{} {reason}. {best}{VERDICT_END}", score.eval_command());
        format!("${glyph} {comment} ({for_better} {better}){}", expected.unwrap_or_default())
    }
}

/// `stretch` without a verdict's glyph, comment and variations. A variation stays if someone has
/// written in it.
fn without_verdict(stretch: &str) -> String {
    let tokens: Vec<_> = Tokens { text: stretch, at: 0 }.collect();
    let word = |index: usize| tokens.get(index).map_or("", |(_, span)| &stretch[span.clone()]);
    let comment = (0..tokens.len()).find(|&index| !word(index).starts_with('$')).unwrap_or(0);
    let said = word(comment).replace('\n', " ");
    if comment == 0
        || !(said.starts_with("{[%eval ") && said.contains(": ") && said.ends_with(VERDICT_END))
    {
        return stretch.to_owned();
    }
    let mut last = comment;
    while word(last + 1) == "(" && PREFACES.contains(&word(last + 2)) {
        let is_move =
            |&index: &usize| tokens[index].0 == Token::Word && !word(index).starts_with('$');
        match (last + 3..tokens.len()).find(|index| !is_move(index)) {
            Some(end) if word(end) == ")" => last = end,
            _ => break,
        }
    }
    [stretch[..tokens[comment - 1].1.start].trim_end(), &stretch[tokens[last].1.end..]].concat()
}

fn after_glyphs(stretch: &str) -> &str {
    let mut rest = stretch;
    while let Some(glyph) = rest.trim_start().strip_prefix('$') {
        rest = glyph.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    rest
}

/// The tags with the labeller's: `Annotator`, or `Labeller` where the user has an annotator.
fn labelled(tags: &str, game: &Game, labeller: &str) -> String {
    if game.tag("Labeller").is_none() && game.tag("Annotator") == Some(labeller) {
        return tags.to_owned();
    }
    let taken = game.tag("Annotator").is_some() || game.tag("Labeller").is_some();
    let tag = tag_line(if taken { "Labeller" } else { "Annotator" }, labeller);
    let old = game.tag("Labeller").map(|old| tag_line("Labeller", old));
    match old {
        _ if tags.is_empty() => tag + "\n\n",
        Some(old) if tags.contains(&old) => tags.replace(&old, &tag),
        _ => format!("{tags}\n{tag}"),
    }
}

/// Appends `stretch` with `command` in its opening comment, or in a new one after its glyphs.
fn insert(text: &mut String, stretch: &str, command: &str, wrapped: bool) {
    let rest = after_glyphs(stretch);
    if let Some(comment) = rest.trim_start().strip_prefix('{') {
        let space = if comment.starts_with(' ') { ["", " "] } else { [" ", ""] };
        let head = &stretch[..stretch.len() - comment.len()];
        text.extend([head, space[1], command, space[0], comment]);
    } else {
        *text += &stretch[..stretch.len() - rest.len()];
        let long = wrapped && last_line(text).len() > WRAP_COLUMN;
        text.extend([if long { "\n{" } else { " {" }, command, "}", rest]);
    }
}

/// `stretch` without the `[%eval]`s in comments outside variations, or comments left empty by that.
fn without_evals(stretch: &str) -> String {
    let mut kept = String::new();
    let mut rest = stretch;
    let mut depth = 0;
    while let Some(at) = rest.find(['{', ';', '(', ')']) {
        kept += &rest[..at];
        rest = &rest[at..];
        let through = |close| rest.find(close).map_or(rest.len(), |at| at + 1);
        let length = match rest.as_bytes()[0] {
            b'{' => through('}'),
            b';' => through('\n'),
            bracket => {
                depth += if bracket == b'(' { 1 } else { -1 };
                1
            }
        };
        let mut token = rest[..length].to_owned();
        while depth == 0
            && let Some(start) = token.find("[%eval")
            && let Some(close) = token[start..].find(']')
        {
            let end = start + close + 1;
            token.replace_range(start..end + usize::from(token[end..].starts_with(' ')), "");
        }
        if token.len() < length && token.trim_matches(['{', '}']).trim().is_empty() {
            // One space goes with the comment, as long as another still parts its neighbours.
            if kept.ends_with([' ', '\n']) && rest[length..].starts_with([' ', '\n']) {
                kept.pop();
            } else if !kept.ends_with([' ', '\n']) {
                kept.push(' ');
            }
        } else {
            kept += &token;
        }
        rest = &rest[length..];
    }
    kept + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_replaces_the_old_one_and_leaves_the_rest() {
        for (stretch, expected) in [
            (" e5", " {S} e5"),
            (" $1 $14 e5", " $1 $14 {S} e5"),
            (" {good (very)} e5", " {S good (very)} e5"),
            (" { [%eval 0.1] [%clk 0:01:00] } 1... e5", " { S [%clk 0:01:00] } 1... e5"),
            (" {[%eval\n0.1]} e5", " {S} e5"),
            ("{[%eval 0.1]}e5", " {S} e5"),
            (" (1. d4 {[%eval 0.2]}) {[%eval 0.1]} e5", " {S} (1. d4 {[%eval 0.2]}) e5"),
            (" ; :-(\n{[%eval 0.1] é} e5", " {S} ; :-(\n{é} e5"),
        ] {
            let mut text = String::new();
            insert(&mut text, &without_evals(stretch), "S", false);
            assert_eq!(text, expected);
        }
    }
}
