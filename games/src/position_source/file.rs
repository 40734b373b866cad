//! One game of a file.

use std::ops::ControlFlow;
use std::path::Path;

use shakmaty::Chess;

use super::PositionSourceError;
use crate::pgn::read::why_skipped;
use crate::{Entry, Game, Options, Place, Reader, Source, Verbatim};

/// Whether a person means a file by this text. One that is missing is told from broken moves by
/// its extension, so that the error fits the mistake.
pub fn names_a_file(text: &str) -> bool {
    let path = Path::new(text);
    let extension = path.extension().and_then(|extension| extension.to_str());
    let is_extension = |text: &str| {
        text == "bz2" || (text.len() > 1 && text.chars().all(|c| c.is_ascii_alphabetic()))
    };
    text == "-" || path.exists() || extension.is_some_and(is_extension)
}

/// One game of a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Chosen {
    /// The game. A row of a list of positions is a game with no moves.
    pub game: Game,
    /// What it takes to write it back as it came.
    pub verbatim: Verbatim,
    /// The reader's doubts about it and its file.
    pub warnings: Vec<String>,
    /// Whether more games follow.
    pub has_more: bool,
}

/// Reads the game of this `number`, counting from 1.
///
/// # Errors
/// When it is missing or cannot be read: the next game never takes its place.
pub fn choose_game(source: Source, number: u64) -> Result<Chosen, PositionSourceError> {
    let mut games = 0;
    let mut found = None;
    let mut has_more = false;
    let summary =
        Reader::new(vec![source], Options::default()).read_verbatim(|entry, verbatim| {
            has_more = found.is_some();
            if has_more {
                return ControlFlow::Break(());
            }
            games += 1;
            found = (games == number).then_some((entry, verbatim));
            ControlFlow::Continue(())
        })?;
    let Some((entry, verbatim)) = found else {
        let names: Vec<_> = summary.files.iter().map(|file| file.name.as_str()).collect();
        return Err(PositionSourceError::NoSuchGame { file: names.join(", "), number, games });
    };
    let game = match entry {
        Entry::Game(game) => game,
        Entry::Position { position, place, .. } => without_moves(position, place),
        Entry::Skipped { text, place, is_game } => {
            let cause = is_game.then(|| why_skipped(&text)).flatten();
            let cause = cause.unwrap_or_else(|| "it is no game or position of chess".to_owned());
            return Err(PositionSourceError::BadGame { place, number, cause });
        }
    };
    // Only what lies within this game is worth telling, and the reader names it by its line.
    let lines = game.place.line..game.place.line + game.text.lines().count() as u64;
    let places: Vec<_> = lines.map(|line| format!("{}:{line}:", game.place.file)).collect();
    let is_own = |note: &String| places.iter().any(|place| note.starts_with(place));
    let mut warnings = summary.warnings;
    warnings.extend(summary.examples.into_iter().filter(is_own));
    Ok(Chosen { game, verbatim, warnings, has_more })
}

pub(super) fn without_moves(start: Chess, place: Place) -> Game {
    Game {
        place,
        number: 1,
        id: 0,
        tags: Vec::new(),
        start,
        moves: Vec::new(),
        scores: vec![None],
        result: None,
        text: String::new(),
        is_assembled: true,
        tags_end: 0,
        move_ends: Vec::new(),
    }
}
