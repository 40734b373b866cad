//! Who can be played against, and their moves.

use std::time::{Duration, SystemTime};

use elbowroom::models;
use elbowroom_engine::{Engine, Go, Level, Player};
use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal::Refusal;
use super::searches::Work;
use super::shelf::{Choice, Shelf};
use super::wire::{History, Ply};

/// For each move. A level stops sooner, at its own number of nodes.
const THINKING_TIME: Duration = Duration::from_secs(1);
const LEVEL_STEP: usize = 200;

/// The id, the name, the player, and its built-in model or else the board's.
const OTHERS: [(&str, &str, &str, Option<&str>); 8] = [
    ("engine", "Full strength", "search", Some(models::DEFAULT)),
    ("board", "The board’s model", "search", None),
    ("hand", "The guessed weights (hand)", "search", Some("hand")),
    ("proposal", "The whole proposal", "search", Some("proposal")),
    ("ratio", "The best ratio", "ratio", Some("proposal")),
    ("shannon", "Shannon’s minimax", "minimax", Some("shannon")),
    ("max-average", "Max-average", "max-average", Some("shannon")),
    ("random", "Random moves", "random", Some("hand")),
];

pub(super) fn list() -> Value {
    let levels = (Level::MIN_ELO..=Level::MAX_ELO).step_by(LEVEL_STEP).map(
        |elo| json!({ "id": elo.to_string(), "label": format!("Level {elo}"), "group": "Levels" }),
    );
    let others = OTHERS.map(|(id, label, _, model)| {
        let group = match model {
            Some(models::DEFAULT) => "Levels",
            Some(_) => "Classic players",
            None => "Your own",
        };
        json!({ "id": id, "label": label, "group": group })
    });
    levels.chain(others).collect()
}

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    history: History,
    opponent: String,
    model: Choice,
}

/// Finds the opponent's move, which is null once the game is over.
pub(super) fn reply(shelf: &Shelf, request: &Request) -> Result<Work, Refusal> {
    let level = request.opponent.parse().ok().and_then(Level::new);
    let (player, model) = match (level, OTHERS.iter().find(|other| other.0 == request.opponent)) {
        (Some(level), _) => (Player::Level(level), Some(models::DEFAULT)),
        (None, Some(&(_, _, player, model))) => (player.parse()?, model),
        (None, None) => return Err(Refusal::bad("there is no such opponent")),
    };
    let shelved = model.map_or_else(|| shelf.get(&request.model), |name| shelf.built_in(name))?;
    let game = request.history.replay()?;
    let mut go = Go::default();
    (go.player, go.time) = (player, Some(THINKING_TIME));
    go.seed = SystemTime::UNIX_EPOCH.elapsed()?.as_nanos() as u64;
    Ok(Box::new(move |job| {
        if game.ending().is_some() {
            return Ok(json!({ "move": null }));
        }
        let analysis = Engine::new(&shelved.model)?.search(&game, &go, &job.stop, |_| ())?;
        let mv = analysis.lines.first().and_then(|best| best.moves.first());
        Ok(json!({ "move": mv.map(|&mv| Ply::new(game.position(), mv)) }))
    }))
}
