//! What the server says of a position without a search.

use serde_json::{Value, json};

use crate::server::{START, Server};

fn named<'a>(list: &'a Value, field: &str, value: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|entry| entry[field] == value).unwrap()
}

fn squares(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["square"].as_str().unwrap()).collect()
}

#[test]
fn squares_add_up_to_a_piece_and_pieces_to_a_side_in_every_model() {
    let server = Server::start(&[]);
    let fen = "r1bq1rk1/ppp2ppp/2np1n2/2b1p1B1/2B1P3/2NP1N2/PPP2PPP/R2Q1RK1 b - - 0 7";
    let sum = |list: &[Value]| {
        list.iter().map(|entry| entry["worth"].as_f64().unwrap()).sum::<f64>() as i64
    };
    for name in server.post("setup", "").json()["models"].as_array().unwrap() {
        let standing =
            server.post("standing", &json!({ "fen": fen, "model": { "name": name } })).json();
        let pieces = standing["pieces"].as_array().unwrap();
        for piece in pieces {
            let remainder = piece["remainder"].as_i64().unwrap();
            assert!(
                remainder == 0 || !["reach", "hand", "six"].contains(&name.as_str().unwrap()),
                "{name} {piece}"
            );
            assert_eq!(
                piece["worth"],
                remainder + sum(piece["squares"].as_array().unwrap()),
                "{name}"
            );
        }
        assert_eq!(standing["armies"]["white"]["total"], sum(&pieces[..16]), "{name}");
        assert_eq!(named(&standing["weaknesses"], "square", "f6")["behind"], "d8");
    }
}

#[test]
fn a_walled_in_knight_is_the_worst_placed_piece() {
    let fen = "6k1/5ppp/8/3B4/1p6/1Pp5/2P2PPP/N5K1 w - - 0 1";
    let request = json!({ "fen": fen, "model": { "name": "reach" } });
    let white = &Server::start(&[]).post("standing", &request).json()["armies"]["white"];
    assert_eq!([&white["best"], &white["worst"]], ["d5", "a1"]);
}

#[test]
fn a_move_gains_and_gives_up_squares() {
    let server = Server::start(&[]);
    let effect = |fen, uci| {
        server
            .post("effect", &json!({ "fen": fen, "moves": [uci], "model": { "name": "hand" } }))
            .json()
    };
    let knight = effect(START, "g1f3");
    assert_eq!(squares(&knight["gained"]), ["e1", "d2", "h2", "d4", "h4", "e5", "g5"]);
    assert_eq!(squares(&knight["lost"]), ["e2", "h3"]);
    let en_passant = effect("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "e5d6");
    assert_eq!(named(&en_passant["changes"], "square", "d5")["captured"], true);
    let castle = effect("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1");
    assert_eq!(named(&castle["changes"], "piece", "R")["square"], "f1");
}

#[test]
fn the_history_decides_a_repetition() {
    let moves = ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(2);
    let request = json!({ "fen": START, "moves": moves, "model": { "name": "hand" } });
    let ending = &Server::start(&[]).post("standing", &request).json()["ending"];
    assert_eq!(ending, &json!({ "rule": "repetition", "result": "1/2-1/2" }));
}

#[test]
fn saved_sliders_load_as_the_same_model() {
    let server = Server::start(&[]);
    let weights = json!({ "unit": 10.0, "values": [1.0, 2.0, 0.0, 0.0, 0.5, 0.0], "tempo": 0.0 });
    let saved = server.post("save-model", &weights).json();
    let loaded = server.post("load-model", saved["text"].as_str().unwrap()).json();
    assert_eq!(loaded["weights"], weights);
    // A lone rook has its own square, ten free ones and three behind its king.
    for model in [json!({ "weights": weights }), json!({ "file": loaded["id"] })] {
        let request = json!({ "fen": "4k3/8/8/8/8/8/8/R3K3 b - - 0 1", "model": model });
        assert_eq!(server.post("standing", &request).json()["score"], 10 + 200 + 15);
    }
}
