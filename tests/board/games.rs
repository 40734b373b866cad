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

#[test]
fn null_moves_are_kept_with_all_that_follows_them() {
    let server = Server::start(&[]);
    for moves in [
        "1. d4 d5 2. c4 e6 3. Nc3 -- 4. cxd5 exd5 5. Nxd5 {A late note.} 1-0",
        "1. e4 e5 2. Qh5 Nc6 ( 2... -- {the threat} 3. Qxe5+ Qe7 ) 3. Bc4 g6 *",
    ] {
        for text in [moves.to_owned(), format!("[Event \"Lesson\"]\n\n{moves}\n")] {
            assert_eq!(round_trip(&server, &text), (moves.to_owned(), json!([])));
        }
    }
    let history = json!({ "fen": crate::server::START, "moves": ["e2e4", "0000", "d2d4"] });
    assert_eq!(server.post("review", &history).json()["moves"][1]["number"], "2.");
}

#[test]
fn a_listed_game_with_no_closing_result_opens_whole() {
    let server = Server::start(&[]);
    let list = "[Round \"1\"]\n\n1. d4 *\n\n[Round \"2\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6\n\n[Round \"3\"]\n\n1. c4 *\n";
    let second = &server.post("import", list).json()["games"][1]["pgn"];
    assert_eq!(round_trip(&server, second.as_str().unwrap()).0, "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *");
}

#[test]
fn a_fen_may_be_wrapped_anywhere() {
    let server = Server::start(&[]);
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3";
    for cut in 1..fen.len() {
        let wrapped = format!("{}\r\n{}", &fen[..cut], &fen[cut..]);
        assert_eq!(server.post("import", &wrapped).json()["game"]["nodes"][0]["fen"], fen, "{cut}");
    }
}

#[test]
fn with_no_file_the_famous_games_are_searched_and_a_typo_gets_one_line() {
    let server = Server::start(&[]);
    assert_eq!(server.post("find", &json!({ "query": "absolute pin" })).json()["games"], 12);
    let answer = server.post("find", &json!({ "query": "knigt outpost" })).json();
    let message = answer["error"].as_str().unwrap();
    assert!(message.contains("knight") && !message.contains('\n'), "{message}");
}
