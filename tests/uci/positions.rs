//! What `position` accepts, what it refuses, and roots at the edge of the rules.

use crate::engine::Engine;
use crate::reply::{MATE_IN_ONE, START, play, position};

#[test]
fn mate_beats_the_fifty_move_rule_but_nothing_slower_does() {
    let mut engine = Engine::start();
    let mate = engine.search("position fen 7k/8/6K1/8/8/8/8/R7 w - - 99 120 ; go depth 3");
    assert_eq!((mate.last().score().as_str(), mate.best.as_str()), ("mate 1", "a1a8"));
    let late = engine.search("position fen 7k/8/5K2/8/8/8/8/R7 w - - 98 120 ; go depth 6");
    assert!(late.last().number("cp").abs() <= 2, "{late:#?}");
}

#[test]
fn a_root_that_is_already_drawn_gets_a_legal_move() {
    let mut engine = Engine::start();
    for fen in ["7k/8/8/8/8/8/8/K7 w - - 0 1", "7k/8/8/8/8/8/8/KR6 w - - 150 200"] {
        engine.search(&format!("position fen {fen} ; go depth 5")).assert_sound(fen);
    }
    let thrice = "g1f3 g8f6 f3g1 f6g8 ".repeat(2);
    engine.search(&format!("position startpos moves {thrice} ; go depth 5")).assert_sound(START);
}

#[test]
fn a_finished_game_gets_no_move() {
    let mut engine = Engine::start();
    for (fen, score) in
        [("R6k/8/6K1/8/8/8/8/8 b - - 0 1", "mate 0"), ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "cp 0")]
    {
        let reply = engine.search(&format!("position fen {fen} ; go depth 3"));
        assert!(reply.has_no_move(), "{reply:#?}");
        assert_eq!(reply.last().score(), score);
    }
}

#[test]
fn the_losing_side_takes_a_repetition_from_the_moves_given() {
    let moves = "b1c1 g8h7 c1b1 h7g8 b1c1 g8h7 c1b1";
    let reply = Engine::start()
        .search(&format!("position fen 6k1/8/8/8/8/8/8/QK6 w - - 0 1 moves {moves} ; go depth 5"));
    assert_eq!(reply.best, "h7g8");
    assert!(reply.last().number("cp").abs() <= 2, "{reply:#?}");
}

#[test]
fn loose_and_long_positions_are_accepted() {
    let mut engine = Engine::start();
    for (given, fen) in [
        ("fen 7k/8/6K1/8/8/8/8/R7 w - -", MATE_IN_ONE),
        ("fen 7k/8/6K1/8/8/8/8/R7 w - - moves", MATE_IN_ONE),
        ("fen 7k/8/6K1/8/8/8/8/R7 b - - moves h8g8", "6k1/8/6K1/8/8/8/8/R7 w - - 1 2"),
        ("startpos moves", START),
        ("fen 4k3/p7/8/8/8/8/P7/4K3 w KQkq - 0 1", "4k3/p7/8/8/8/8/P7/4K3 w - - 0 1"),
        (&format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(750)), START),
    ] {
        let reply = engine.search(&format!("position {given} ; go depth 4"));
        play(&position(fen), &reply.best);
    }
}

#[test]
fn the_position_with_the_most_moves_is_searched() {
    let fen = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1";
    let reply =
        Engine::with(&[("MultiPV", "218")]).search(&format!("position fen {fen} ; go depth 2"));
    reply.assert_sound(fen);
    assert_eq!(reply.infos.last().unwrap().number("multipv"), 218);
}

#[test]
fn a_bad_position_is_named_and_the_old_one_is_not_searched() {
    let mut engine = Engine::start();
    for (given, culprit) in [
        ("startpos moves e2e4 e7e4", "e7e4"),
        ("startpos moves e2e4 castle", "castle"),
        ("fen 8/8/8/8/8/8/8/8 w - - 0 1", "8/8/8/8/8/8/8/8"),
        ("fen 7k/8/8/8/8/8/8/K6R w - - 0 1", "7k/8/8/8/8/8/8/K6R"),
        ("fen nonsense", "nonsense"),
        ("", "position"),
    ] {
        let said = engine.ask(&format!("position fen {MATE_IN_ONE} ; position {given}"));
        assert!(said.starts_with("info string") && said.contains(culprit), "{given}: {said}");
        let reply = engine.search("go depth 2");
        assert!(reply.has_no_move(), "{given}: {reply:#?}");
    }
    engine.search("position startpos ; go depth 2").assert_sound(START);
}
