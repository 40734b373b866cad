//! What one player keeps getting wrong, in a file that the page sends or in the server's own games.

use std::collections::HashSet;

use elbowroom_coach::player::{self, Played, Player, Report};
use elbowroom_coach::{Batch, MoveReview, Store, to_puzzles};
use elbowroom_games::Source;
use serde::Deserialize;
use serde_json::{Value, json};

use super::App;
use super::pgn::{listed, read_games, sent};
use crate::error::ApiError;
use crate::searches::Work;
use crate::wire::Ply;

/// The first line of a request. The file follows it.
#[derive(Deserialize)]
struct Request {
    name: String,
    /// The most games to review.
    latest: usize,
}

fn sources(app: &App, file: &[u8]) -> Vec<Source> {
    if file.is_empty() { app.collection.sources() } else { vec![sent(file)] }
}

pub(crate) fn names(app: &App, file: &[u8]) -> Result<Value, ApiError> {
    let (games, warnings) = read_games(sources(app, file), |_| true)?;
    Ok(json!({ "players": player::players(&games), "warnings": warnings }))
}

pub(crate) fn review(app: &App, body: &[u8]) -> Result<Work, ApiError> {
    let mut parts = body.splitn(2, |&byte| byte == b'\n');
    let Request { name, latest } = serde_json::from_slice(parts.next().unwrap_or_default())?;
    let sources = sources(app, parts.next().unwrap_or_default());
    let player = Player::find(&name, &read_games(sources.clone(), |_| true)?.0)?;
    let (mut games, _) = read_games(sources, |game| player.side(game).is_some())?;
    let mut seen = HashSet::new();
    games.retain(|game| seen.insert(game.repeat_key()));
    let games = player::latest(games, latest);
    let reviewer = app.models.reviewer()?;
    let signature = app.models.signature()?;
    Ok(Box::new(move |job| {
        let progress = |done, total| job.report(&json!({ "done": done, "total": total }));
        // Without a store the review is the same, but cannot be resumed.
        let store = Store::cached(&player.name, &reviewer).ok();
        let mut batch = Batch { reviewer: &reviewer, games: &games, player: Some(&player), store };
        let pool = rayon::ThreadPoolBuilder::new().build()?;
        let reviews =
            pool.install(|| batch.run(&job.cancelled, &progress, |_, _| Ok::<_, ApiError>(())))?;
        let own = games
            .iter()
            .zip(&reviews)
            .filter_map(|(game, review)| Some(Played { game, review, side: player.side(game)? }));
        let own: Vec<_> = own.collect();
        let report = Report::of(&player.name, &own);
        let mistakes = reviews
            .iter()
            .enumerate()
            .flat_map(|(game, review)| review.moves.iter().filter_map(move |mv| mistake(game, mv)));
        Ok(json!({
            "page": player::to_html(&report, &own, &signature)?,
            "report": report,
            "games": listed(&games),
            "mistakes": mistakes.collect::<Value>(),
            "puzzles": own.iter().flat_map(|it| to_puzzles(it.game, it.review)).collect::<String>(),
        }))
    }))
}

fn mistake(game: usize, mv: &MoveReview) -> Option<Value> {
    mv.judgement?;
    let position = mv.position();
    let mut fields = json!(mv);
    fields["game"] = game.into();
    fields["marked"] = mv.marked().into();
    fields["played"] = json!(Ply::new(&position, *mv.played_moves().first()?));
    fields["best"] = json!(Ply::new(&position, *mv.best_moves().first()?));
    fields["solution"] = json!(Ply::line(&position, &mv.solution_moves()));
    Some(fields)
}
