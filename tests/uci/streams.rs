//! Pipes that close, and input that is not quite text.

use std::io::Write;

use crate::engine::{Engine, spawn, wait};
use crate::reply::START;

const STATES: [&str; 4] =
    ["isready", "go infinite", "go ponder wtime 900 btime 900", "go depth 3 ; go infinite"];

#[test]
fn closing_the_input_ends_the_engine_cleanly() {
    for commands in STATES {
        let mut engine = Engine::start();
        engine.send(commands);
        assert!(engine.close().0.success(), "{commands}");
    }
}

#[test]
fn quit_ends_the_engine_cleanly() {
    for commands in STATES.into_iter().chain(["go depth 99"]) {
        let mut engine = Engine::start();
        engine.send(&format!("{commands} ; quit"));
        assert!(engine.exit().0.success(), "{commands}");
    }
}

#[test]
fn closing_the_output_ends_the_engine_cleanly() {
    for commands in ["uci\n", "go infinite\n"] {
        let mut child = spawn();
        drop(child.stdout.take());
        child.stdin.as_mut().unwrap().write_all(commands.as_bytes()).unwrap();
        assert!(wait(&mut child).success(), "{commands}");
    }
}

#[test]
fn noise_is_ignored() {
    let mut engine = Engine::start();
    engine.send_bytes(b"\xff\xfe\x80 \x00\n\n   \nxyzzy\nsetoption\nsetoption name\ndebug on\n");
    engine.send_bytes(b"\tposition  startpos\r\n");
    engine.search("go\tdepth  3\r").assert_sound(START);
}

#[test]
fn options_set_during_a_search_do_not_block_stop() {
    let mut engine = Engine::start();
    engine.send("go infinite ; setoption name Hash value 2 ; ucinewgame");
    engine.search("stop").assert_sound(START);
    engine.search("position startpos ; go depth 3").assert_sound(START);
}
