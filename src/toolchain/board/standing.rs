//! All that is known of a position without a search: its moves, its squares and its weaknesses.

use elbowroom::explain::{Ledger, PieceLine, Target};
use elbowroom_features::Model;
use elbowroom_features::explanation::{MoveNet, ranked_moves};
use elbowroom_features::weak::Costs;
use elbowroom_rules::{after, san};
use elbowroom_studies::weak::Findings;
use serde::Deserialize;
use serde_json::{Value, json};
use shakmaty::{ByRole, Chess, Color, Position, Role};

use super::refusal::Refusal;
use super::shelf::{Choice, Shelf};
use super::wire::{History, Ply};

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    pub(super) history: History,
    pub(super) model: Choice,
}

pub(super) fn measure(shelf: &Shelf, request: &Request) -> Result<Value, Refusal> {
    let (game, shelved) = (request.history.replay()?, shelf.get(&request.model)?);
    let (position, model, usual) = (game.position(), &shelved.model, &shelved.usual);
    let ledger = Ledger::new(model, position);
    let king = position.board().king_of(position.turn());
    let ending = game
        .ending()
        .map(|(rule, outcome)| json!({ "rule": rule.name(), "result": outcome.to_string() }));
    let moves =
        ranked_moves(model, position).into_iter().map(|net| legal_move(model, position, &net));
    let findings = Findings::of(position, None, Costs::default()).to_json();
    let weaknesses =
        ["pins", "squares", "routes"].into_iter().filter_map(|kind| findings[kind].as_array());
    Ok(json!({
        "check": king.filter(|_| position.is_check()).map(|king| king.to_string()),
        "ending": ending,
        "moves": moves.collect::<Value>(),
        "score": ledger.score,
        "context": ledger.context,
        "ratio": ledger.ratio,
        "armies": {
            "white": army(&ledger, usual, Color::White),
            "black": army(&ledger, usual, Color::Black),
        },
        "pieces": ledger.pieces.iter().map(|line| piece(line, usual)).collect::<Value>(),
        "weaknesses": weaknesses.flatten().collect::<Vec<_>>(),
    }))
}

/// What a move nets, but for passing the turn. That costs every move alike, and would make them
/// all look bad.
pub(super) fn squares_net(model: &Model, position: &Chess, net: &MoveNet) -> f64 {
    net.net() + net.context(model, position) - net.tempo
}

fn legal_move(model: &Model, position: &Chess, net: &MoveNet) -> Value {
    let mv = net.played;
    let mut fields = json!(Ply::new(position, mv));
    fields["rook"] = json!(mv.is_castle().then(|| mv.to().to_string()));
    fields["promotion"] = json!(mv.promotion().map(Role::char));
    fields["net"] = json!(squares_net(model, position, net));
    fields["refutation"] =
        json!(net.refutation.map(|found| san(&after(position, mv), found.reply())));
    fields
}

/// A piece with its squares, in whole centipawns that add up to its worth.
fn piece(line: &PieceLine, usual: &ByRole<f64>) -> Value {
    let squares = line.squares.iter().filter_map(|&(target, worth)| {
        let Target { square, category, turns, .. } = target?;
        Some(json!({ "square": square.to_string(), "category": category.name(), "turns": turns, "worth": worth }))
    });
    let remainder = line.squares.iter().find(|(target, _)| target.is_none());
    json!({
        "square": line.square.to_string(),
        "piece": line.piece.char(),
        "worth": line.worth(),
        "remainder": remainder.map_or(0, |&(_, worth)| worth),
        "share": share(line, usual),
        "squares": squares.collect::<Value>(),
    })
}

/// A piece's worth over the usual worth of its kind. A king is never traded, and has none.
fn share(line: &PieceLine, usual: &ByRole<f64>) -> Option<f64> {
    let usual = *usual.get(line.piece.role);
    (line.piece.role != Role::King && usual >= 1.0).then(|| line.worth() as f64 / usual)
}

/// A side's total, and its best and worst placed piece. Pawns count if it has fewer than two others.
fn army(ledger: &Ledger, usual: &ByRole<f64>, side: Color) -> Value {
    let own = ledger.pieces.iter().filter(|line| line.piece.color == side);
    let mut placed: Vec<_> = own.filter_map(|line| Some((share(line, usual)?, line))).collect();
    let is_officer = |(_, line): &(f64, &PieceLine)| line.piece.role != Role::Pawn;
    if placed.iter().filter(|entry| is_officer(entry)).count() >= 2 {
        placed.retain(is_officer);
    }
    placed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut squares = placed.iter().map(|(_, line)| line.square.to_string());
    json!({ "total": ledger.totals[side], "best": squares.next(), "worst": squares.next_back() })
}
