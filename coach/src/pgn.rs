//! A review as annotated PGN.

use elbowroom_games::pgn::markup::{self, Verdict};
use elbowroom_games::{Game, Score};

use crate::record::{Judgement, MoveReview, Review};

/// The game as it was written, with a score after each move, and a glyph, a comment and both lines
/// at each marked one. Those of an earlier review are replaced.
pub fn to_pgn(game: &Game, review: &Review, annotator: &str) -> String {
    let score = |mv: &MoveReview| {
        Some(mv.score).filter(|score| !matches!(score, Score::Mate { moves: 0, .. }))
    };
    let moves: Vec<_> = review.moves.iter().map(|mv| (score(mv), verdict(mv))).collect();
    markup::with_review(game, &moves, annotator)
}

fn verdict(mv: &MoveReview) -> Option<Verdict> {
    let judgement = mv.judgement?;
    Some(Verdict {
        glyph: match judgement {
            Judgement::Inaccuracy => 6,
            Judgement::Mistake => 2,
            Judgement::Blunder => 4,
        },
        reason: format!("{}: {}", judgement.title(), mv.reason.as_ref()?),
        best: mv.best.clone(),
        better: mv.best_text(),
        expected: (!mv.refutation.is_empty()).then(|| mv.played_text()),
    })
}
