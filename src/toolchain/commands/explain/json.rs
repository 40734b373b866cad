//! The `--json` form of an explanation. Its numbers are not rounded.

use elbowroom_features::explanation::{Finish, MoveNet, Refutation, Standing};
use elbowroom_features::{Category, PieceWorth};
use elbowroom_games::input::fen;
use serde_json::{Map, Value, json};
use shakmaty::{Chess, Color, Move, Position};

use super::moves::{reply_san, san};
use super::worth::role_name;

pub(super) fn explanation(position: &Chess, standing: &Standing, moves: &[MoveNet]) -> Value {
    json!({
        "fen": fen(position),
        "score": standing.score(),
        "ratio": standing.ratio(),
        "tempo": standing.tempo,
        "white": standing.total(Color::White),
        "black": standing.total(Color::Black),
        "finish": standing.finish.map(finish_name),
        "pieces": standing.pieces.iter().map(piece).collect::<Vec<_>>(),
        "moves": moves.iter().map(|net| move_net(position, net)).collect::<Vec<_>>(),
    })
}

fn piece(worth: &PieceWorth) -> Value {
    json!({
        "square": worth.square.to_string(),
        "worth": worth.parts.iter().sum::<f64>(),
        "side": worth.piece.color.fold_wb("white", "black"),
        "piece": role_name(worth.piece),
        "parts": by_category(worth.parts),
    })
}

fn move_net(position: &Chess, net: &MoveNet) -> Value {
    let uci = |played: Move| played.to_uci(position.castles().mode()).to_string();
    let mut parts = by_category(net.parts);
    parts.insert("capture".to_owned(), net.captured.into());
    parts.insert("turn".to_owned(), net.tempo.into());
    parts.insert("end".to_owned(), net.finish_worth.into());
    let loss = match net.refutation {
        Some(Refutation::Material { centipawns, .. }) => Some(centipawns),
        _ => None,
    };
    json!({
        "uci": uci(net.played),
        "net": net.net(),
        "san": san(position, net.played),
        "parts": parts,
        "finish": net.finish.map(finish_name),
        "loses_material": loss.is_some(),
        "allows_mate": matches!(net.refutation, Some(Refutation::Mate(_))),
        "reply": net.refutation.map(|refutation| json!({
            "uci": uci(refutation.reply()),
            "san": reply_san(position, net.played, refutation),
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
