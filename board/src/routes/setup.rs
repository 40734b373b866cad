//! What the page needs to know when it opens.

use elbowroom_features::Category;
use elbowroom_features::explanation::meaning;
use elbowroom_games::pgn::GameTree;
use elbowroom_studies::find;
use serde_json::{Value, json};
use shakmaty::Chess;

use super::find::Collection;
use super::{opponents, pgn};
use crate::error::ApiError;
use crate::limits;
use crate::model_cache::{ModelCache, Weights};

pub(crate) fn describe(models: &ModelCache, collection: &Collection) -> Result<Value, ApiError> {
    let categories = Category::ALL
        .map(|category| json!({ "name": category.name(), "meaning": meaning(category) }));
    Ok(json!({
        "game": pgn::game_json(&[], &GameTree::new(Chess::default())),
        "models": models.names(),
        "is_model_given": models.given_name().is_some(),
        "categories": categories,
        "guessed": Weights::of(&models.built_in("hand")?.model),
        "fitted": Weights::of(&models.built_in("six")?.model),
        "opponents": opponents::list(),
        "files": collection.names(),
        "examples": find::EXAMPLES,
        "terms": find::vocabulary(),
        "max_seconds": limits::SEARCH_SECONDS,
        "max_bytes": limits::BODY_BYTES,
    }))
}
