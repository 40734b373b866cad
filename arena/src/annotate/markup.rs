//! Writes scores into the text of a user's game.

use elbowroom_games::pgn::tag_line;
use elbowroom_games::{Game, Score};

/// In a game whose lines were wrapped, a new comment starts a line after this column.
const WRAP_COLUMN: usize = 64;

/// The game as the user wrote it, with the labeller in a tag and `scores[n]` after move `n`.
/// The main line's old `[%eval]`s go, so that no score is credited to the wrong labeller.
pub(super) fn game(game: &Game, scores: &[Option<Score>], labeller: &str) -> String {
    let (tags, moves) = game.text.split_at(game.tags_end);
    let mut text = labelled(tags, game, labeller);
    let wrapped = moves.trim().contains('\n');
    let ends = game.move_ends.iter().copied().chain([game.text.len()]);
    let mut from = game.tags_end;
    // Each stretch runs from the end of one move to the end of the next.
    for (score, to) in [&None].into_iter().chain(scores).chain(std::iter::repeat(&None)).zip(ends) {
        let stretch = without_evals(&game.text[from..to]);
        match score {
            Some(score) => insert(&mut text, &stretch, &score.eval_command(), wrapped),
            None => text += &stretch,
        }
        from = to;
    }
    text + "\n\n"
}

/// The tags with the labeller's: `Annotator`, or `Labeller` where the user has an annotator.
fn labelled(tags: &str, game: &Game, labeller: &str) -> String {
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
    let mut rest = stretch;
    while let Some(glyph) = rest.trim_start().strip_prefix('$') {
        rest = glyph.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    if let Some(comment) = rest.trim_start().strip_prefix('{') {
        let space = if comment.starts_with(' ') { ["", " "] } else { [" ", ""] };
        let head = &stretch[..stretch.len() - comment.len()];
        text.extend([head, space[1], command, space[0], comment]);
    } else {
        *text += &stretch[..stretch.len() - rest.len()];
        let long = wrapped && text.rsplit('\n').next().is_some_and(|line| line.len() > WRAP_COLUMN);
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
