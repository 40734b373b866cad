//! The engine's best lines in a position, and what the opponent would do with a free move.

use std::time::{Duration, Instant};

use elbowroom_engine::{Analysis, Engine, Go, Variation};
use elbowroom_features::win_probability;
use elbowroom_rules::Game;
use serde::Deserialize;
use serde_json::{Value, json};
use shakmaty::{Chess, Position};

use crate::error::ApiError;
use crate::limits;
use crate::model_cache::ModelCache;
use crate::searches::{RunningSearch, Work};
use crate::wire::{History, Ply};

const THREAT_NODES: u64 = 60_000;
/// The first depths come faster than they can be read.
const UPDATE_INTERVAL: Duration = Duration::from_millis(60);

#[derive(Deserialize)]
pub(crate) struct Request {
    #[serde(flatten)]
    history: History,
    lines: usize,
    seconds: f64,
    #[serde(default)]
    threat: bool,
}

pub(crate) fn analyse(models: &ModelCache, request: &Request) -> Result<Work, ApiError> {
    let &Request { lines, seconds, threat, .. } = request;
    if !(0.0..=limits::SEARCH_SECONDS).contains(&seconds) || !(1..=limits::LINES).contains(&lines) {
        let seconds = limits::SEARCH_SECONDS;
        let lines = limits::LINES;
        return Err(ApiError::bad_request(format!(
            "a search has up to {seconds} seconds and {lines} lines"
        )));
    }
    let game = request.history.replay()?;
    let cached = models.player()?;
    Ok(Box::new(move |job| {
        let mut engine = Engine::new(&cached.model)?;
        let threat = if threat { find_threat(&mut engine, game.position(), job)? } else { None };
        let describe = |analysis: &Analysis| {
            let lines = analysis.lines.iter().map(|found| line(game.position(), found));
            json!({
                "depth": analysis.lines.first().map_or(0, |best| best.depth),
                "nodes": analysis.nodes,
                "lines": lines.collect::<Value>(),
                "threat": threat,
            })
        };
        let mut go = Go::default();
        go.lines = lines;
        go.time = Some(Duration::from_secs_f64(seconds));
        let mut reported: Option<Instant> = None;
        let last = engine.search(&game, &go, &job.stop, |analysis| {
            if reported.is_none_or(|at| at.elapsed() >= UPDATE_INTERVAL) {
                job.report(&describe(analysis));
                reported = Some(Instant::now());
            }
        })?;
        Ok(describe(&last))
    }))
}

/// The opponent's best line if the side to move passed, which in check it cannot.
fn find_threat(
    engine: &mut Engine,
    position: &Chess,
    job: &RunningSearch,
) -> Result<Option<Value>, ApiError> {
    let Some(passed) = elbowroom_rules::after_pass(position) else { return Ok(None) };
    let mut go = Go::default();
    go.nodes = Some(THREAT_NODES);
    let analysis = engine.search(&Game::new(passed.clone()), &go, &job.stop, |_| ())?;
    Ok(analysis.lines.first().map(|best| line(&passed, best)))
}

fn line(position: &Chess, variation: &Variation) -> Value {
    let sign = position.turn().fold_wb(1, -1);
    let centipawns = sign * variation.centipawns;
    let mate = variation.mate.map(|moves| json!({ "mate": sign * moves }));
    json!({
        "score": mate.unwrap_or_else(|| json!({ "cp": centipawns })),
        "win": win_probability(centipawns.into()),
        "moves": Ply::line(position, &variation.moves),
    })
}
