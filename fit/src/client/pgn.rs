//! Writing the games that engines played.

use std::fmt::Write;

use shakmaty::san::SanPlus;
use shakmaty::{KnownOutcome, Position};

use super::Score;
use super::game::{Game, fen, is_standard_start};

/// A tag pair and its line end. No value can break out of the quotes.
pub(crate) fn tag(name: &str, value: &str) -> String {
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{name} \"{value}\"]\n")
}

/// Centipawns as pawns, with two decimals.
pub(crate) fn pawns(centipawns: i32) -> String {
    format!("{:.2}", f64::from(centipawns) / 100.0)
}

/// A score for White, as Lichess writes it.
pub(crate) fn eval_command(score: Score) -> String {
    match score {
        Score::Centipawns(centipawns) => format!("[%eval {}]", pawns(centipawns)),
        Score::Mate(moves) => format!("[%eval #{moves}]"),
    }
}

/// A whole game, with `comments[n]` after ply `n` unless it is empty. Lines of moves are broken
/// before they pass `width`.
pub(crate) fn write(
    tags: &[(&str, &str)],
    game: &Game,
    comments: &[String],
    outcome: KnownOutcome,
    width: usize,
) -> String {
    let mut text: String = tags.iter().map(|(name, value)| tag(name, value)).collect();
    if game.is_chess960() {
        text += &tag("Variant", "Chess960");
    }
    if game.is_chess960() || !is_standard_start(game.start()) {
        text += &tag("SetUp", "1");
        text += &tag("FEN", &fen(game.start()));
    }
    text.push('\n');

    let mut column = 0;
    let mut append = |piece: &str| {
        if column > 0 {
            let fits = column + 1 + piece.len() <= width;
            text.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        text += piece;
        column += piece.len();
    };
    let mut position = game.start().clone();
    for (ply, &played) in game.moves().iter().enumerate() {
        let mut piece = match (position.turn().is_white(), ply) {
            (true, _) => format!("{}. ", position.fullmoves()),
            (false, 0) => format!("{}... ", position.fullmoves()),
            (false, _) => String::new(),
        };
        let _ = write!(piece, "{}", SanPlus::from_move_and_play_unchecked(&mut position, played));
        if let Some(comment) = comments.get(ply).filter(|comment| !comment.is_empty()) {
            let _ = write!(piece, " {{{}}}", comment.replace(['{', '}'], ""));
        }
        append(&piece);
    }
    append(outcome.as_str());
    text + "\n\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_and_tags_are_written_exactly() {
        assert_eq!(eval_command(Score::Centipawns(-5)), "[%eval -0.05]");
        assert_eq!(eval_command(Score::Centipawns(129)), "[%eval 1.29]");
        assert_eq!(eval_command(Score::Mate(-3)), "[%eval #-3]");
        assert_eq!(tag("White", "a\"]\n\\"), "[White \"a\\\"] \\\\\"]\n");
    }
}
