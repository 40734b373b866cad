//! A review as annotated PGN.

use elbowroom_games::pgn::PgnWriter;
use elbowroom_games::{Game, Score};

use super::{Judgement, Review};

/// Tags that the writer sets from the start position, or that describe another program's scores.
const REPLACED: [&str; 4] = ["FEN", "SetUp", "Variant", "Labeller"];

/// The game's tags and moves, with a score after each move, and a glyph, a comment and the better
/// line at each marked one. Its own comments and variations are left out.
pub fn to_pgn(game: &Game, review: &Review, annotator: &str) -> String {
    let mut pgn = PgnWriter::new(&game.start);
    for (name, value) in game.tags.iter().filter(|(name, _)| !REPLACED.contains(&name.as_str())) {
        pgn.tag(name, value);
    }
    pgn.tag("Annotator", annotator);
    for mv in &review.moves {
        pgn.play(mv.played_moves[0]);
        if let (Some(judgement), Some(reason)) = (mv.judgement, &mv.reason) {
            pgn.nag(match judgement {
                Judgement::Inaccuracy => 6,
                Judgement::Mistake => 2,
                Judgement::Blunder => 4,
            });
            let score = mv.score;
            let title = judgement.title();
            let best = &mv.best;
            pgn.comment(&format!("[%eval {score}] {title}: {reason}. {best} was best."));
            pgn.variation(&mv.position, &mv.best_moves);
            if mv.played_moves.len() > 1 {
                pgn.variation(&mv.position, &mv.played_moves);
            }
        } else if !matches!(mv.score, Score::Mate { moves: 0, .. }) {
            pgn.comment(&format!("[%eval {}]", mv.score));
        }
    }
    pgn.finish(game.result)
}
