//! The reviewer's verdicts: on a game, on an attempt at a puzzle, and on moves that seem to lose.

use elbowroom_coach::MoveReview;
use elbowroom_rules::{after, san};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use shakmaty::Position;

use crate::error::ApiError;
use crate::limits;
use crate::model_cache::ModelCache;
use crate::searches::Work;
use crate::wire::{History, Ply, legal_move};

/// A verdict for each move but the null ones, with the better line in a form that the page can play.
pub(crate) fn review(models: &ModelCache, history: &History) -> Result<Work, ApiError> {
    let parts = history.parts()?;
    let reviewer = models.reviewer()?;
    if parts.iter().map(|game| game.moves().len() + 1).sum::<usize>() > limits::REVIEWED_PLIES + 1 {
        let message = format!("a review takes up to {} plies", limits::REVIEWED_PLIES);
        return Err(ApiError::bad_request(message));
    }
    Ok(Box::new(move |job| {
        let progress = |done, total| job.report(&json!({ "done": done, "total": total }));
        // In the common pool, a game that another tab opens would wait for the review.
        let pool = rayon::ThreadPoolBuilder::new().build()?;
        let mut verdicts = Vec::new();
        for game in &parts {
            let review = pool.install(|| reviewer.review(game, &job.cancelled, &progress))?;
            verdicts.extend(review.moves.iter().map(verdict));
        }
        Ok(json!({ "moves": verdicts }))
    }))
}

fn verdict(mv: &MoveReview) -> Value {
    let mut fields = json!(mv);
    fields["better"] = json!(Ply::line(&mv.position(), &mv.best_moves()));
    fields
}

#[derive(Deserialize)]
pub(crate) struct Attempt {
    #[serde(flatten)]
    history: History,
    tried: String,
    best: String,
}

pub(crate) fn attempt(models: &ModelCache, request: &Attempt) -> Result<Work, ApiError> {
    let game = request.history.replay()?;
    let tried = legal_move(game.position(), &request.tried)?;
    let best = legal_move(game.position(), &request.best)?;
    let reviewer = models.reviewer()?;
    Ok(Box::new(move |job| Ok(json!(reviewer.attempt(&game, tried, best, &job.cancelled)?))))
}

#[derive(Deserialize)]
pub(crate) struct Suspects {
    #[serde(flatten)]
    history: History,
    suspects: Vec<String>,
}

/// The reply to each suspect that really loses, by the suspect's UCI.
pub(crate) fn refutations(models: &ModelCache, request: &Suspects) -> Result<Work, ApiError> {
    let game = request.history.replay()?;
    let suspects = request.suspects.iter().map(|uci| legal_move(game.position(), uci));
    let suspects = suspects.collect::<Result<Vec<_>, _>>()?;
    let reviewer = models.reviewer()?;
    Ok(Box::new(move |job| {
        let position = game.position();
        let refuted = reviewer.refutations(&game, &suspects, &job.cancelled)?;
        let entries = refuted.into_iter().map(|(mv, reply)| {
            (
                mv.to_uci(position.castles().mode()).to_string(),
                san(&after(position, mv), reply).into(),
            )
        });
        Ok(entries.collect::<Map<_, _>>().into())
    }))
}
