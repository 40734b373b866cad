//! Makes a game's PGN out of the cells of a table's row.

use std::collections::HashSet;

use super::lexer::opens_with_move;
use super::split::{GameText, Splitter};
use super::write::tag_line;
use crate::fault::Fault;
use crate::record::sample::GameResult;

/// A row that holds a game.
pub(crate) struct GameRow {
    /// In its chunk.
    pub(crate) offset: usize,
    /// Its rank in its file, from 1.
    pub(crate) number: u64,
    /// The game, or why the row gives none and the row's text.
    pub(crate) pgn: Result<String, (Fault, String)>,
}

/// Whether `text` starts with a move, after any tags and comments.
pub(crate) fn opens_game(text: &str) -> bool {
    Splitter::new(text, true).next().is_some_and(|game| opens_with_move(game.movetext()))
}

/// Whether a game closes with a result, or has one in a tag.
pub(crate) fn has_result(text: &str) -> bool {
    Splitter::new(text, true)
        .next()
        .is_some_and(|game| game.marker.is_some() || game.tag("Result").is_some())
}

/// Gives `text`, which is movetext or a whole game, the `tags` and the `result` that it lacks.
pub(crate) fn assemble(
    text: &str,
    mut tags: Vec<(String, String)>,
    result: Option<GameResult>,
) -> String {
    let own = Splitter::new(text, true).next();
    let marker = own.as_ref().and_then(|game| game.marker);
    let tagged = own.as_ref().and_then(|game| GameResult::from_marker(&game.tag("Result")?));
    let result = tagged.or(result).or(marker.and_then(GameResult::from_marker));
    let result = result.map_or_else(|| "*".to_owned(), |result| result.to_string());
    let roster = ["Event", "Site", "Date", "Round", "White", "Black"];
    tags.insert(
        tags.iter().take_while(|(name, _)| roster.contains(&name.as_str())).count(),
        ("Result".to_owned(), result.clone()),
    );

    let (own_tags, moves) =
        text.split_at(own.as_ref().map_or(0, |game| game.start + game.tags_end));
    let mut lines: Vec<String> =
        Some(own_tags.trim().to_owned()).filter(|it| !it.is_empty()).into_iter().collect();
    let mut known: HashSet<String> = own
        .iter()
        .flat_map(GameText::tags)
        .map(|(name, _)| format!("[{name}").to_lowercase())
        .collect();
    for (name, value) in &tags {
        let line = tag_line(name, value);
        if known.insert(line.split(' ').next().unwrap_or_default().to_lowercase()) {
            lines.push(line);
        }
    }
    let moves = moves.trim();
    let closing = match marker {
        Some(_) => String::new(),
        // A semicolon's comment runs to the end of its line.
        None => format!("{}{result}", if moves.contains(';') { "\n" } else { " " }),
    };
    format!("{}\n\n{moves}{closing}\n", lines.join("\n"))
}
