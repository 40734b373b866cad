//! What the page can ask.

use elbowroom::models;
use elbowroom_features::Category;
use elbowroom_features::explanation::meaning;
use elbowroom_games::input::GameTree;
use elbowroom_studies::find;
use hyper::StatusCode;
use serde_json::{Value, from_slice, json};
use shakmaty::Chess;

use super::collection::Collection;
use super::refusal::Refusal;
use super::searches::Work;
use super::shelf::{Shelf, Weights};
use super::{effect, limits, lines, opponents, pgn, review, standing};

/// All that outlasts a request.
pub(crate) struct Routes {
    shelf: Shelf,
    collection: Collection,
}

pub(super) enum Answer {
    Value(Value),
    Search(Work),
}

impl Routes {
    /// Serves the built-in models, and searches of the games in `files`.
    pub(crate) fn new(files: Vec<std::path::PathBuf>) -> anyhow::Result<Self> {
        Ok(Self { shelf: Shelf::default(), collection: Collection::open(files)? })
    }

    pub(super) fn answer(&self, route: &str, body: &[u8]) -> Result<Answer, Refusal> {
        let Self { shelf, collection } = self;
        match route {
            "setup" => self.setup().map(Answer::Value),
            "standing" => standing::measure(shelf, &from_slice(body)?).map(Answer::Value),
            "effect" => effect::measure(shelf, &from_slice(body)?).map(Answer::Value),
            "import" => pgn::import(body).map(Answer::Value),
            "export" => pgn::export(&from_slice(body)?).map(Answer::Value),
            "load-model" => shelf.add_file(body).map(Answer::Value),
            "save-model" => {
                let text = from_slice::<Weights>(body)?.to_model()?.to_json();
                Ok(Answer::Value(json!({ "text": text })))
            }
            "analyse" => lines::analyse(shelf, &from_slice(body)?).map(Answer::Search),
            "reply" => opponents::reply(shelf, &from_slice(body)?).map(Answer::Search),
            "review" => review::review(shelf, &from_slice(body)?).map(Answer::Search),
            "find" => collection
                .find(&shelf.built_in(models::EXPLAINER)?.model, &from_slice(body)?)
                .map(Answer::Search),
            _ => Err(Refusal::new(StatusCode::NOT_FOUND, "there is no such route")),
        }
    }

    fn setup(&self) -> Result<Value, Refusal> {
        let categories = Category::ALL
            .map(|category| json!({ "name": category.name(), "meaning": meaning(category) }));
        Ok(json!({
            "game": pgn::game_json(&[], &GameTree::new(Chess::default())),
            "models": Shelf::names(),
            "categories": categories,
            "guessed": Weights::of(&self.shelf.built_in("hand")?.model),
            "fitted": Weights::of(&self.shelf.built_in("six")?.model),
            "opponents": opponents::list(),
            "files": self.collection.names(),
            "examples": find::EXAMPLES,
        "terms": find::vocabulary(),
        "max_seconds": limits::SEARCH_SECONDS,
            "max_bytes": limits::BODY_BYTES,
        }))
    }
}
