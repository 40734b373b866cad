//! A game's review, with each better line in a form that the page can add to the game.

use elbowroom_coach::Reviewer;
use elbowroom_rules::after;
use serde_json::json;

use crate::error::ApiError;
use crate::limits;
use crate::model_cache::ModelCache;
use crate::searches::Work;
use crate::wire::{History, Ply};

pub(crate) fn review(models: &ModelCache, history: &History) -> Result<Work, ApiError> {
    let game = history.replay()?;
    let cached = models.player()?;
    if game.moves().len() > limits::REVIEWED_PLIES {
        return Err(ApiError::bad_request(format!(
            "a review takes up to {} plies",
            limits::REVIEWED_PLIES
        )));
    }
    Ok(Box::new(move |job| {
        let progress = |done, total| job.report(&json!({ "done": done, "total": total }));
        // In the common pool, a game that another tab opens would wait for the review.
        let pool = rayon::ThreadPoolBuilder::new().build()?;
        let reviewer = Reviewer::new(&cached.model);
        let review = pool.install(|| reviewer.review(&game, &job.cancelled, &progress))?;
        let mut position = game.start().clone();
        let mut verdicts = Vec::new();
        for (reviewed, &played) in review.moves.iter().zip(game.moves()) {
            let mut verdict = json!(reviewed);
            verdict["better"] = json!(Ply::line(&position, reviewed.best_moves()));
            verdicts.push(verdict);
            position = after(&position, played);
        }
        Ok(json!({ "moves": verdicts }))
    }))
}
