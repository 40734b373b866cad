//! A game's review, with each better line in a form that the page can add to the game.

use elbowroom::models;
use elbowroom::review::Reviewer;
use elbowroom_rules::after;
use serde_json::json;

use super::limits;
use super::refusal::Refusal;
use super::searches::Work;
use super::shelf::Shelf;
use super::wire::{History, Ply};

pub(super) fn review(shelf: &Shelf, history: &History) -> Result<Work, Refusal> {
    let (game, shelved) = (history.replay()?, shelf.built_in(models::DEFAULT)?);
    if game.moves().len() > limits::REVIEWED_PLIES {
        return Err(Refusal::bad(format!("a review takes up to {} plies", limits::REVIEWED_PLIES)));
    }
    Ok(Box::new(move |job| {
        let progress = |done, total| job.report(&json!({ "done": done, "total": total }));
        // In the common pool, a game that another tab opens would wait for the review.
        let pool = rayon::ThreadPoolBuilder::new().build()?;
        let reviewer = Reviewer::new(&shelved.model);
        let review = pool.install(|| reviewer.review(&game, &job.cancelled, &progress))?;
        let (mut position, mut verdicts) = (game.start().clone(), Vec::new());
        for (reviewed, &played) in review.moves.iter().zip(game.moves()) {
            let mut verdict = json!(reviewed);
            verdict["better"] = json!(Ply::line(&position, reviewed.best_moves()));
            verdicts.push(verdict);
            position = after(&position, played);
        }
        Ok(json!({ "moves": verdicts }))
    }))
}
