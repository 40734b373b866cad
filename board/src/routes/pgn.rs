//! Games in and out: from a FEN or a PGN to the page's tree of moves, and back.

use std::iter::successors;
use std::ops::ControlFlow;

use elbowroom_coach::player::players;
use elbowroom_games::pgn::{GameTree, PgnWriter};
use elbowroom_games::{Cause, Game, GameResult, Options, Reader, Source, Summary, position_source};
use elbowroom_rules::read_fen;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use shakmaty::Position;

use crate::error::ApiError;
use crate::limits;
use crate::wire::{NULL_MOVE, Ply, check_length, legal_move};

/// Reads a FEN, moves, or the games of a PGN: the first as a tree, and all as a list to choose from.
pub(crate) fn import(bytes: &[u8]) -> Result<Value, ApiError> {
    if let Some(line) = str::from_utf8(bytes).ok().and_then(typed_line) {
        let game = Game { tags: Vec::new(), ..position_source::game(&line)? };
        let (game, cuts) = read_tree(&game);
        return Ok(json!({ "game": game, "games": [], "players": [], "warnings": cuts }));
    }
    let (games, mut warnings) = read_games(vec![sent(bytes)], |_| true)?;
    let first = games.first().ok_or_else(|| {
        ApiError::bad_request(
            warnings.last().map_or("there is no FEN and no game in it", String::as_str),
        )
    })?;
    let (game, cuts) = read_tree(first);
    if games.len() == 1 {
        warnings.extend(cuts);
    }
    Ok(
        json!({ "game": game, "games": listed(&games), "players": players(&games), "warnings": warnings }),
    )
}

/// A file that the page has sent.
pub(crate) fn sent(bytes: &[u8]) -> Source {
    Source::Bytes { name: "PGN".to_owned(), bytes: bytes.to_vec().into() }
}

/// The games that are wanted, up to the limits, and what was left out.
pub(crate) fn read_games(
    sources: Vec<Source>,
    is_wanted: impl Fn(&Game) -> bool,
) -> Result<(Vec<Game>, Vec<String>), ApiError> {
    let mut games = Vec::new();
    let mut size = 0;
    let keep = |game: Game| {
        if is_wanted(&game) {
            // A compressed file can hold far more than its size.
            size += game.text.len();
            if games.len() == limits::GAMES || size > limits::BODY_BYTES {
                return ControlFlow::Break(());
            }
            games.push(game);
        }
        ControlFlow::Continue(())
    };
    let mut summary = Reader::new(sources, Options::default()).read_games(|game| game, keep)?;
    // The board plays on past a null move.
    if summary.skipped.remove(&Cause::NullMove).is_some() {
        summary.examples.retain(|example| !example.contains("null move"));
    }
    let mut warnings = losses(&summary);
    if summary.stopped_early {
        let read = games.len();
        warnings.push(format!(
            "Only the first {read} games are read. `elbowroom serve FILE` searches all."
        ));
    }
    Ok((games, warnings))
}

pub(crate) fn listed(games: &[Game]) -> Value {
    games.iter().map(|game| json!({ "title": title(game), "pgn": whole_text(game) })).collect()
}

/// A game's PGN with a line end, so that one with no closing result does not seem cut short.
pub(crate) fn whole_text(game: &Game) -> String {
    format!("{}\n", game.text)
}

/// The text without any quotes around it, if it has no tags and is one line, or a FEN that was wrapped.
fn typed_line(text: &str) -> Option<String> {
    let text = text.trim_start_matches('\u{feff}').trim().trim_matches(['"', '\'']);
    let lines: Vec<_> = text.split(['\n', '\r']).map(str::trim).collect();
    if lines.len() == 1 {
        return (!text.starts_with('[')).then(|| text.to_owned());
    }
    [" ", ""].into_iter().map(|joint| lines.join(joint)).find(|fen| read_fen(fen).is_ok())
}

/// The game for the page, and the places where its variations were cut.
fn read_tree(game: &Game) -> (Value, Vec<String>) {
    let (tree, cuts) = GameTree::read(game);
    let mut fields = game_json(&game.tags, &tree);
    if let Some(result) = game.result {
        fields["tags"]["Result"] = result.to_string().into();
    }
    (fields, cuts)
}

/// What a read left out, and why.
pub(crate) fn losses(summary: &Summary) -> Vec<String> {
    let skipped =
        summary.skipped.iter().map(|(cause, count)| format!("Left out, {cause}: {count}."));
    skipped.chain(summary.examples.iter().chain(&summary.warnings).cloned()).collect()
}

/// The players, the event, the date and the result, as far as they are known.
pub(crate) fn title(game: &Game) -> String {
    let known =
        |name| game.tag(name).filter(|value| !value.is_empty() && !value.starts_with(['?', '*']));
    let players =
        known("White").zip(known("Black")).map(|(white, black)| format!("{white} – {black}"));
    let mut parts = vec![players.unwrap_or_else(|| format!("Game {}", game.number))];
    let details = ["Event", "Date", "Result"].into_iter().filter_map(known);
    parts.extend(details.map(|detail| detail.replace(".??", "")));
    parts.join(", ")
}

pub(crate) fn game_json(tags: &[(String, String)], tree: &GameTree) -> Value {
    let nodes = tree.nodes().iter().map(|node| {
        let mut fields = json!(match node.origin {
            Some((parent, Some(mv))) => Ply::new(&tree.nodes()[parent].position, mv),
            Some((_, None)) => Ply::null(&node.position),
            None => Ply::none(&node.position),
        });
        fields["parent"] = json!(node.origin.map(|(parent, _)| parent));
        fields["children"] = json!(node.children);
        fields["preface"] = json!(node.notes.preface);
        fields["comment"] = json!(node.notes.comment);
        fields["glyphs"] = json!(node.notes.glyphs);
        fields
    });
    let tags: Map<_, _> = tags.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
    json!({ "tags": tags, "nodes": nodes.collect::<Value>() })
}

/// A game as the page holds it. Nodes that it has deleted are still there, but have no parent.
#[derive(Deserialize)]
pub(crate) struct PageGame {
    tags: Map<String, Value>,
    nodes: Vec<PageNode>,
}

#[derive(Deserialize)]
struct PageNode {
    uci: String,
    fen: String,
    children: Vec<usize>,
    preface: String,
    comment: String,
    glyphs: Vec<u8>,
}

pub(crate) fn export(game: &PageGame) -> Result<Value, ApiError> {
    let node = |id: usize| {
        game.nodes.get(id).ok_or_else(|| ApiError::bad_request(format!("there is no node {id}")))
    };
    let start = read_fen(&node(0)?.fen)?;
    let mut tree = GameTree::new(start.clone());
    let mut seen = vec![false; game.nodes.len()];
    let mut waiting = vec![(0, 0)];
    while let Some((id, place)) = waiting.pop() {
        if std::mem::replace(&mut seen[id], true) {
            return Err(ApiError::bad_request(format!("node {id} has two parents")));
        }
        let PageNode { children, preface, comment, glyphs, .. } = node(id)?;
        let notes = tree.notes_mut(place);
        notes.preface.clone_from(preface);
        notes.comment.clone_from(comment);
        notes.glyphs.clone_from(glyphs);
        for &child in children {
            check_length(tree.nodes().len())?;
            let uci = Some(&node(child)?.uci).filter(|&uci| uci != NULL_MOVE);
            let mv = uci.map(|uci| legal_move(&tree.nodes()[place].position, uci)).transpose()?;
            let added = tree.add(place, mv);
            waiting.push((
                child,
                added.ok_or_else(|| ApiError::bad_request("a side in check cannot pass"))?,
            ));
        }
    }
    let mut pgn = PgnWriter::new(&start);
    for (name, value) in &game.tags {
        pgn.tag(name, value.as_str().unwrap_or_default());
    }
    pgn.play_tree(&tree);
    let result = game.tags.get("Result").and_then(Value::as_str);
    let results = [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins];
    let result = results.into_iter().find(|known| Some(known.to_string().as_str()) == result);
    Ok(json!({ "text": pgn.finish(result.or_else(|| result_on_board(&tree))) }))
}

/// The result, if the main line ends where no game could go on.
fn result_on_board(tree: &GameTree) -> Option<GameResult> {
    let main_line = successors(Some(0), |&id| tree.nodes()[id].children.first().copied());
    let outcome = tree.nodes()[main_line.last()?].position.outcome().known()?;
    Some(GameResult::from(outcome))
}
