//! All that is known of a position without a search: its moves, its squares and its weaknesses.

use elbowroom_features::Model;
use elbowroom_features::explanation::{
    Ledger, MoveNet, PieceLine, Target, TypicalWorth, ranked_moves,
};
use elbowroom_studies::weak::{Costs, Findings};
use serde::Deserialize;
use serde_json::{Value, json};
use shakmaty::{Chess, Color, Position, Role};

use crate::error::ApiError;
use crate::model_cache::{ModelCache, ModelChoice};
use crate::wire::{History, Ply};

#[derive(Deserialize)]
pub(crate) struct Request {
    #[serde(flatten)]
    pub(crate) history: History,
    pub(crate) model: ModelChoice,
}

pub(crate) fn measure(models: &ModelCache, request: &Request) -> Result<Value, ApiError> {
    let game = request.history.replay()?;
    let cached = models.get(&request.model)?;
    let position = game.position();
    let model = &cached.model;
    let typical = &cached.typical;
    let ledger = Ledger::new(model, position);
    let player = models.player()?;
    let removal = |line: &PieceLine| player.model.removal(position, line.square);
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
            "white": army(&ledger, typical, Color::White),
            "black": army(&ledger, typical, Color::Black),
        },
        "pieces": ledger.pieces.iter().map(|line| piece(line, typical, removal(line))).collect::<Value>(),
        "weaknesses": weaknesses.flatten().collect::<Vec<_>>(),
    }))
}

fn legal_move(model: &Model, position: &Chess, net: &MoveNet) -> Value {
    let mv = net.played;
    let mut fields = json!(Ply::new(position, mv));
    fields["rook"] = json!(mv.is_castle().then(|| mv.to().to_string()));
    fields["promotion"] = json!(mv.promotion().map(Role::char));
    fields["net"] = json!(net.without_tempo(model, position));
    fields["suspect"] = net.refutation.is_some().into();
    fields
}

/// A piece with its squares, in whole centipawns that add up to its worth.
fn piece(line: &PieceLine, typical: &TypicalWorth, removal: Option<f64>) -> Value {
    let squares = line.squares.iter().filter_map(|&(target, worth)| {
        let Target { square, category, turns, .. } = target?;
        Some(json!({ "square": square.to_string(), "category": category.name(), "turns": turns, "worth": worth }))
    });
    let remainder = line.squares.iter().find(|(target, _)| target.is_none());
    json!({
        "square": line.square.to_string(),
        "piece": line.piece.char(),
        "worth": line.worth(),
        "removal": removal,
        "remainder": remainder.map_or(0, |&(_, worth)| worth),
        "share": typical.share(line),
        "squares": squares.collect::<Value>(),
    })
}

/// A side's total, and its best and worst placed piece.
fn army(ledger: &Ledger, typical: &TypicalWorth, side: Color) -> Value {
    let mut squares = typical.ranked(ledger, side).into_iter().map(|line| line.square.to_string());
    json!({ "total": ledger.totals[side], "best": squares.next(), "worst": squares.next_back() })
}
