//! The engine's lines, its moves and its review, and how searches are cancelled.

use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use crate::server::{Reply, START, Server};

fn analyse(server: &Server, tab: &str, seconds: f64) -> Reply {
    let request = json!({ "fen": START, "lines": 1, "seconds": seconds });
    server.post_from(tab, "analyse", request.to_string().as_bytes())
}

#[test]
fn a_search_is_cancelled_by_its_own_tab_and_by_no_other() {
    let server = Server::start(&[]);
    let mine = analyse(&server, "mine", 60.0);
    let theirs = analyse(&server, "theirs", 0.3);
    assert!(analyse(&server, "mine", 0.01).json()["lines"][0].is_object());
    assert!(mine.json()["error"].to_string().contains("newer search"));
    assert!(theirs.json()["lines"][0].is_object());
}

#[test]
fn searches_are_limited_and_one_that_is_left_makes_room() {
    let server = Server::start(&[]);
    let mut running: Vec<_> = (0..16).map(|tab| analyse(&server, &tab.to_string(), 60.0)).collect();
    analyse(&server, "late", 0.01).assert_refused(503, "16 searches");
    running.pop();
    let admitted = (0..600).any(|_| {
        sleep(Duration::from_millis(50));
        analyse(&server, "late", 0.01).status == 200
    });
    assert!(admitted);
}

#[test]
fn the_threat_is_the_opponents_move_with_a_score_from_whites_side() {
    let server = Server::start(&[]);
    let threat = |fen| {
        let request = json!({ "fen": fen, "lines": 2, "seconds": 0.01, "threat": true });
        server.post("analyse", &request).json()["threat"].take()
    };
    let back_rank = threat("r5k1/8/8/8/8/8/5PPP/6K1 w - - 0 1");
    assert_eq!(back_rank["moves"][0]["san"], "Ra1#");
    assert_eq!(back_rank["score"], json!({ "mate": -1 }));
    assert!(threat("6k1/8/8/8/8/8/5PP1/r5K1 w - - 0 1").is_null());
}

#[test]
fn every_opponent_moves_until_the_game_is_over() {
    let server = Server::start(&[]);
    let reply = |fen, opponent| {
        let request = json!({ "fen": fen, "opponent": opponent, "model": { "name": "six" } });
        server.post("reply", &request).json()
    };
    let setup = server.post("setup", "").json();
    // Each has one move, and is then mated, so none thinks for long.
    for opponent in setup["opponents"].as_array().unwrap() {
        let forced = reply("k7/2K5/8/8/8/8/8/7R b - - 0 1", &opponent["id"]);
        assert_eq!(forced["move"]["san"], "Ka7", "{opponent}");
    }
    let drawn = reply("k7/8/2K5/8/8/8/8/8 b - - 0 1", &setup["opponents"][0]["id"]);
    assert_eq!(drawn, json!({ "move": null }));
}

#[test]
fn a_review_reports_progress_and_gives_the_better_line() {
    let request = json!({ "fen": START, "moves": ["f2f3", "e7e5", "g2g4", "a7a6"] });
    let updates = Server::start(&[]).post("review", &request).text();
    assert!(updates.starts_with("{\"done\":"));
    let review: serde_json::Value = serde_json::from_str(updates.lines().last().unwrap()).unwrap();
    assert_eq!(review["moves"][2]["judgement"], "blunder");
    assert_eq!(review["moves"][3]["better"][0]["san"], "Qh4#");
}

#[test]
fn a_move_is_said_to_lose_only_if_a_search_agrees() {
    let server = Server::start(&[]);
    let replies = |moves: &str, suspects: [&str; 2]| {
        let moves: Vec<_> = moves.split(' ').collect();
        server
            .post("refutations", &json!({ "fen": START, "moves": moves, "suspects": suspects }))
            .json()
    };
    assert_eq!(
        replies("d2d4 d7d5", ["c2c4", "c1h6"]).as_object().unwrap().keys().collect::<Vec<_>>(),
        ["c1h6"]
    );
    let legal = replies("e2e4 e7e5 g1f3 d7d6 f1c4 c8g4 b1c3 g7g6", ["f3e5", "f3h4"]);
    assert!(legal["f3e5"].is_null() && legal["f3h4"] == "Bxd1", "{legal}");
}

#[test]
fn a_model_on_the_command_line_is_offered_first_and_plays() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/models/six.json");
    let server = Server::start(&["--model", file]);
    assert_eq!(server.post("setup", "").json()["models"][0], file);
    let request = json!({ "fen": START, "opponent": "board", "model": { "name": file } });
    assert!(server.post("reply", &request).json()["move"]["san"].is_string());
}
