//! Who can be played against, and their moves.

use std::time::{Duration, SystemTime};

use elbowroom_engine::{Engine, Go, Level, Player};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::ApiError;
use crate::model_cache::{ModelCache, ModelChoice};
use crate::searches::Work;
use crate::wire::{History, Ply};

/// For each move. A level stops sooner, at its own number of nodes.
const THINKING_TIME: Duration = Duration::from_secs(1);
const LEVEL_STEP: usize = 200;

/// The model that an opponent plays with.
#[derive(Clone, Copy)]
enum Plays {
    EnginesModel,
    BoardsModel,
    BuiltIn(&'static str),
}

/// The id, the name, the player, and its model.
const OTHERS: [(&str, &str, &str, Plays); 8] = [
    ("engine", "Full strength", "search", Plays::EnginesModel),
    ("board", "The board’s model", "search", Plays::BoardsModel),
    ("hand", "The guessed weights (hand)", "search", Plays::BuiltIn("hand")),
    ("proposal", "The whole proposal", "search", Plays::BuiltIn("proposal")),
    ("ratio", "The best ratio", "ratio", Plays::BuiltIn("proposal")),
    ("shannon", "Shannon’s minimax", "minimax", Plays::BuiltIn("shannon")),
    ("max-average", "Max-average", "max-average", Plays::BuiltIn("shannon")),
    ("random", "Random moves", "random", Plays::BuiltIn("hand")),
];

pub(crate) fn list() -> Value {
    let levels = (Level::MIN_ELO..=Level::MAX_ELO).step_by(LEVEL_STEP).map(
        |elo| json!({ "id": elo.to_string(), "label": format!("Level {elo}"), "group": "Levels" }),
    );
    let others = OTHERS.map(|(id, label, _, model)| {
        let group = match model {
            Plays::EnginesModel => "Levels",
            Plays::BuiltIn(_) => "Classic players",
            Plays::BoardsModel => "Your own",
        };
        json!({ "id": id, "label": label, "group": group })
    });
    levels.chain(others).collect()
}

#[derive(Deserialize)]
pub(crate) struct Request {
    #[serde(flatten)]
    history: History,
    opponent: String,
    model: ModelChoice,
}

/// Finds the opponent's move, which is null once the game is over.
pub(crate) fn reply(models: &ModelCache, request: &Request) -> Result<Work, ApiError> {
    let level = request.opponent.parse().ok().and_then(Level::new);
    let (player, model) = match (level, OTHERS.iter().find(|other| other.0 == request.opponent)) {
        (Some(level), _) => (Player::Level(level), Plays::EnginesModel),
        (None, Some(&(_, _, player, model))) => (player.parse()?, model),
        (None, None) => return Err(ApiError::bad_request("there is no such opponent")),
    };
    let cached = match model {
        Plays::EnginesModel => models.player()?,
        Plays::BoardsModel => models.get(&request.model)?,
        Plays::BuiltIn(name) => models.built_in(name)?,
    };
    let game = request.history.replay()?;
    let mut go = Go::default();
    go.player = player;
    go.time = Some(THINKING_TIME);
    go.seed = SystemTime::UNIX_EPOCH.elapsed()?.as_nanos() as u64;
    Ok(Box::new(move |job| {
        if game.ending().is_some() {
            return Ok(json!({ "move": null }));
        }
        let analysis = Engine::new(&cached.model)?.search(&game, &go, &job.stop, |_| ())?;
        let mv = analysis.lines.first().and_then(|best| best.moves.first());
        Ok(json!({ "move": mv.map(|&mv| Ply::new(game.position(), mv)) }))
    }))
}
