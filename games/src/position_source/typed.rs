//! A position or a game that is typed or pasted.

use elbowroom_rules::{fen, numbered, read_fen};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position};

use super::PositionSourceError;
use super::file::{choose_game, without_moves};
use crate::pgn::tag_line;
use crate::{Game, Place, Source};

const NAME: &str = "the text";

/// The game that a FEN, `startpos`, a list of moves or the first game of a PGN text describes. It
/// never opens a file.
///
/// # Errors
/// When the text is none of these.
pub fn game(text: &str) -> Result<Game, PositionSourceError> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.starts_with('[') {
        return first_game(text.to_owned());
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_preamble =
        |word: &&str| ["position", "fen"].iter().any(|it| it.eq_ignore_ascii_case(word));
    let words = &words[words.iter().copied().take_while(is_preamble).count()..];
    let first = words.first().ok_or(PositionSourceError::Empty)?;
    let (start, moves) = if first.eq_ignore_ascii_case("startpos") {
        (Chess::default(), &words[1..])
    } else if first.contains('/') {
        let end = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
        (read_fen(&words[..end].join(" "))?, &words[end..])
    } else {
        (Chess::default(), words)
    };
    let moves = moves.strip_prefix(&["moves"]).unwrap_or(moves);
    if moves.is_empty() {
        return Ok(without_moves(start, Place { file: NAME.into(), line: 1 }));
    }
    let movetext = match uci_moves(&start, moves) {
        Some(moves) => numbered(&start, &moves),
        // The line ends stay, since they close `;` comments.
        None => text[moves[0].as_ptr().addr() - text.as_ptr().addr()..].to_owned(),
    };
    let variant = if start.castles().mode().is_chess960() { "Chess960" } else { "Standard" };
    let tags = [tag_line("Variant", variant), tag_line("FEN", &fen(&start))].join("\n");
    let game = first_game(format!("{tags}\n\n{movetext}"));
    game.map(|game| Game { is_assembled: true, ..game }).map_err(|error| match error {
        PositionSourceError::BadGame { cause, .. } => PositionSourceError::BadMoves { cause },
        error => error,
    })
}

fn first_game(pgn: String) -> Result<Game, PositionSourceError> {
    let bytes = (pgn + "\n").into_bytes().into();
    Ok(choose_game(Source::Bytes { name: NAME.to_owned(), bytes }, 1)?.game)
}

fn uci_moves(start: &Chess, words: &[&str]) -> Option<Vec<Move>> {
    let mut position = start.clone();
    let play = |word: &&str| {
        let mv = word.parse::<UciMove>().ok()?.to_move(&position).ok()?;
        position.play_unchecked(mv);
        Some(mv)
    };
    words.iter().map(play).collect()
}
