use std::collections::HashSet;
use std::fs;

use crate::sandbox::{Sandbox, extracted, is_mock_score, tags};

fn movetexts(pgn: &str) -> Vec<String> {
    pgn.split("\n\n").filter(|text| text.starts_with("1. ")).map(Into::into).collect()
}

#[test]
fn the_seed_alone_decides_the_games() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("selfplay MOCK --games 6 -j 1 -o one.pgn");
    sandbox.json("selfplay MOCK --games 6 -j 3 -o three.pgn.zst");
    sandbox.json("selfplay MOCK --games 6 --seed 1 -o other.pgn");

    let one = sandbox.read("one.pgn");
    let three = zstd::decode_all(&*fs::read(sandbox.path("three.pgn.zst")).unwrap()).unwrap();
    assert_eq!(one.as_bytes(), three);
    let both = one.clone() + &sandbox.read("other.pgn");
    assert_eq!(movetexts(&both).into_iter().collect::<HashSet<_>>().len(), 12);
    // PGN's export format.
    assert!(one.lines().all(|line| line.len() < 80) && one.contains("]} 1... "));
    assert_eq!(tags(&one, "Annotator"), ["Mock, 2000 nodes"; 6]);
    assert_eq!(summary["positions"], one.matches("[%eval").count());
}

#[test]
fn each_score_is_whites_and_follows_the_move_that_made_its_position() {
    let sandbox = Sandbox::new();
    sandbox.json("selfplay MOCK --option Greedy=true --games 1 -o game.pgn");
    let rows = extracted(&sandbox, "game.pgn");
    assert!(rows.len() > 20);
    // The start had the first search, so the position after ply n had search n.
    for (ply, (fen, centipawns)) in (1..100).zip(&rows) {
        assert!(is_mock_score(fen, centipawns.unwrap()), "{fen}");
        assert_eq!((centipawns.unwrap() * if ply % 2 == 0 { 1 } else { -1 }).rem_euclid(100), ply);
    }
}

#[test]
fn one_crash_changes_nothing_and_a_second_is_named() {
    let sandbox = Sandbox::new();
    let moves = |name| movetexts(&sandbox.read(name));
    sandbox.json("selfplay MOCK --games 2 -o clean.pgn");
    let summary =
        sandbox.json("selfplay MOCK --games 2 -o once.pgn --option Fault=crash --option Once=mark");
    assert_eq!(summary["restarts"].as_array().unwrap().len(), 1);
    assert_eq!(moves("once.pgn"), moves("clean.pgn"));

    sandbox.refuses(
        "selfplay MOCK -o never.pgn --option Fault=crash",
        &["game 1", "crashed", "out of cheese", "rnbqkbnr/pppppppp"],
    );
    assert_eq!(sandbox.listing(), ["clean.pgn", "mark", "once.pgn"]);
}

#[test]
fn bad_engines_and_options_are_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "not a program");
    for (arguments, phrase) in [
        ("--engine no-such-engine", "no program no-such-engine"),
        ("--engine notes.txt", "cannot start"),
        ("MOCK --arg=--no-such-flag", "did not start as a UCI engine"),
        ("MOCK --option Hush=1", "no option \"Hush\"; it has: Fault"),
        ("MOCK --option delay=-1", "0 to 5000"),
        ("MOCK --option Greedy=yes", "true, false"),
        ("MOCK --random-rate 2", "0 to 1"),
    ] {
        sandbox.refuses(&format!("selfplay -o games.pgn {arguments}"), &[phrase]);
    }
    let mut smuggler = sandbox.command("selfplay -o games.pgn MOCK --option");
    let output = smuggler.arg("At=x\nquit").output().unwrap();
    assert!(crate::sandbox::errors(&output).contains("one line of text"));
    assert_eq!(sandbox.listing(), ["notes.txt"]);
}
