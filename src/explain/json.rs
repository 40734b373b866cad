//! An explanation as JSON.

use elbowroom_features::explanation::{
    Finish, MoveNet, Refutation, StaticEval, Target, listed_squares, ranked_moves,
};
use elbowroom_features::{Category, ContextSquare, Model, PieceWorth, SquareWorth};
use elbowroom_rules::{after, fen, role_name, san};
use serde_json::{Map, Value, json};
use shakmaty::{Chess, Color, Move, Position};

/// The score, each piece's worth and each move's net, unrounded. The manual lists the fields.
pub fn to_json(model: &Model, position: &Chess) -> Value {
    let standing = StaticEval::of(model, position);
    let moves = ranked_moves(model, position);
    let squares = model.squares(position);
    let context = model.context(position);
    let (shifts, tempo_shift) = model.context_squares(position);
    json!({
        "fen": fen(position),
        "score": standing.score() + context,
        "ratio": standing.ratio(),
        "tempo": standing.tempo,
        "context": context,
        "context_tempo": tempo_shift,
        "context_squares": shifts.iter().map(context_square).collect::<Value>(),
        "white": standing.total(Color::White),
        "black": standing.total(Color::Black),
        "finish": standing.finish.map(finish_name),
        "pieces": standing.pieces.iter().map(|worth| piece(worth, &squares, position)).collect::<Vec<_>>(),
        "moves": moves.iter().map(|net| move_net(model, position, net)).collect::<Vec<_>>(),
    })
}

fn piece(worth: &PieceWorth, squares: &[SquareWorth], position: &Chess) -> Value {
    let entry = |(at, worth): (Option<Target>, f64)| {
        json!({
            "square": at.map(|at| at.square.to_string()),
            "category": at.map(|at| at.category.name()),
            "turns": at.map(|at| at.turns),
            "worth": worth,
        })
    };
    json!({
        "square": worth.square.to_string(),
        "worth": worth.parts.iter().sum::<f64>(),
        "removal": crate::models::player().removal(position, worth.square),
        "side": worth.piece.color.fold_wb("white", "black"),
        "piece": role_name(worth.piece.role),
        "parts": by_category(worth.parts),
        "squares": listed_squares(worth, squares).into_iter().map(entry).collect::<Value>(),
    })
}

fn context_square(shift: &ContextSquare) -> Value {
    json!({
        "piece": shift.piece.to_string(),
        "square": shift.square.to_string(),
        "category": shift.category.name(),
        "worth": shift.centipawns,
    })
}

fn move_net(model: &Model, position: &Chess, net: &MoveNet) -> Value {
    let uci = |played: Move| played.to_uci(position.castles().mode()).to_string();
    let mut parts = by_category(net.parts);
    parts.insert("capture".to_owned(), net.captured.into());
    parts.insert("turn".to_owned(), net.tempo.into());
    parts.insert("end".to_owned(), net.finish_worth.into());
    let context = net.context(model, position);
    if model.gate_count() > 0 {
        parts.insert("context".to_owned(), context.into());
    }
    let loss = match net.refutation {
        Some(Refutation::Material { centipawns, .. }) => Some(centipawns),
        _ => None,
    };
    json!({
        "uci": uci(net.played),
        "net": net.net() + context,
        "san": san(position, net.played),
        "parts": parts,
        "finish": net.finish.map(finish_name),
        "loses_material": loss.is_some(),
        "allows_mate": matches!(net.refutation, Some(Refutation::Mate(_))),
        "reply": net.refutation.map(|refutation| json!({
            "uci": uci(refutation.reply()),
            "san": san(&after(position, net.played), refutation.reply()),
            "loss": loss,
        })),
    })
}

fn by_category(parts: [f64; 6]) -> Map<String, Value> {
    let names = Category::ALL.map(|category| category.name().to_owned());
    names.into_iter().zip(parts.map(Value::from)).collect()
}

fn finish_name(finish: Finish) -> &'static str {
    match finish {
        Finish::Checkmate { .. } => "checkmate",
        Finish::Stalemate => "stalemate",
    }
}
