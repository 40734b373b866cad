//! Games in and out, and searches of a file.

use std::fs;

use serde_json::{Value, json};

use crate::server::Server;

/// The exported moves on one line, and the warnings of the import.
fn round_trip(server: &Server, pgn: &str) -> (String, Value) {
    let imported = server.post("import", pgn).json();
    let exported = server.post("export", &imported["game"]).json();
    let moves = exported["text"].as_str().unwrap().split("\n\n").nth(1).unwrap();
    (moves.replace('\n', " "), imported["warnings"].clone())
}

#[test]
fn variations_comments_and_glyphs_come_back() {
    let server = Server::start(&[]);
    let pgn = "{Start} 1.e4! e5 ({Or} 1...c5 2.Nf3 (2.c3!? d5) d6 +=) (1...e7-e6) 2.Nf3 $14 ; calm\n\
               Nc6 {[%clk 0:01:00]} 1-0";
    let expected = "{Start} 1. e4 $1 e5 ( {Or} 1... c5 2. Nf3 ( 2. c3 $5 d5 ) 2... d6 $14 ) \
                    ( 1... e6 ) 2. Nf3 $14 {calm} 2... Nc6 {[%clk 0:01:00]} 1-0";
    let with_tag = |moves| format!("[Result \"1-0\"]\n\n{moves}");
    for text in [pgn.to_owned(), with_tag(pgn), with_tag(expected)] {
        assert_eq!(round_trip(&server, &text), (expected.to_owned(), json!([])));
    }
}

#[test]
fn a_mate_gives_a_game_its_result() {
    let (moves, _) = round_trip(&Server::start(&[]), "f3 e5 g4 Qh4");
    assert_eq!(moves, "1. f3 e5 2. g4 Qh4# 0-1");
}

#[test]
fn a_broken_variation_is_cut_and_named() {
    let (moves, warnings) =
        round_trip(&Server::start(&[]), "1. e4 (1. d4 Sf6 2. c4 (2. Nf3)) e5 *");
    assert_eq!(moves, "1. e4 ( 1. d4 ) 1... e5 *");
    assert!(warnings.to_string().contains("1... ") && warnings.to_string().contains("Sf6"));
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    let server = Server::start(&[]);
    for (text, cause) in [
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "king"),
        ("rnbqkbnr/pppppppp/8/8 w", "bad FEN"),
        ("1. e4 e5 2. Ke3 *", "Ke3"),
        ("1. e4 (1. d4 *", "never closed"),
        ("[Variant \"Atomic\"]\n\n1. e4 *", "Atomic"),
        ("hello", "hello"),
        ("hello\nthere", "no games"),
        ("", "no "),
    ] {
        server.post("import", text).assert_refused(400, cause);
    }
}

#[test]
fn the_games_of_a_file_are_offered_up_to_the_limit() {
    let server = Server::start(&[]);
    let game = b"[White \"R\xe9ti\"]\r\n[Black \"Alekhine\"]\r\n[Date \"1925.??.??\"]\r\n\r\n1. g3 0-1\r\n\r\n";
    let imported = server.post_from("one", "import", &game.repeat(2001)).json();
    assert_eq!(imported["games"].as_array().unwrap().len(), 2000);
    assert_eq!(imported["games"][0]["title"], "Réti – Alekhine, 1925");
    assert!(imported["warnings"].to_string().contains("first 2000"));
}

#[test]
fn an_export_that_is_no_tree_is_refused() {
    let server = Server::start(&[]);
    let mut game = server.post("import", "1. Nf3 Nf6 2. Ng1 Ng8 *").json()["game"].take();
    for (child, cause) in [(1, "two parents"), (9, "no node 9")] {
        game["nodes"][4]["children"] = json!([child]);
        server.post("export", &game).assert_refused(400, cause);
    }
}

#[test]
fn a_hit_opens_at_its_position() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my games.pgn");
    fs::write(&path, "1. d4 Nf6 (1... d5) 2. c4 e6 3. Nc3 Bb4 *\n").unwrap();
    let server = Server::start(&[path.to_str().unwrap()]);
    let found = server.post("find", &json!({ "query": "absolute pin on a knight" })).json();
    let hit = &found["hits"][0];
    assert_eq!((&hit["square"], &hit["ply"]), (&json!("c3"), &json!(6)));
    let game = &server.post("import", hit["pgn"].as_str().unwrap()).json()["game"];
    assert_eq!(game["nodes"][7]["fen"], hit["fen"]);
    server.post("find", &json!({ "query": "zebra" })).assert_refused(400, "zebra");
}
