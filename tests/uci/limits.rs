//! The engine under the limits that a shell or a cluster sets.

use crate::engine::Engine;
use crate::reply::START;
use crate::tables::{ROOK_ENDING, won_rook_ending};

#[test]
fn threads_that_do_not_fit_are_refused_and_the_option_keeps_its_value() {
    let mut engine = Engine::limited("-v 1024000");
    let nodes =
        |engine: &mut Engine| engine.search("ucinewgame ; go depth 6").last().number("nodes");
    let before = nodes(&mut engine);
    let said = engine.ask("setoption name Threads value 1024");
    assert_eq!(said, "info string error: there is no memory for 1024 Threads");
    assert_eq!(nodes(&mut engine), before);
    assert_eq!(engine.ask("setoption name Threads value 4"), "");
    engine.search("go depth 6").assert_sound(START);
}

#[test]
fn threads_that_the_hash_has_crowded_out_are_counted() {
    let mut engine = Engine::limited("-v 1024000");
    assert_eq!(engine.ask("setoption name Threads value 12"), "");
    let fits =
        |megabytes: &i32| engine.ask(&format!("setoption name Hash value {megabytes}")).is_empty();
    (1..20).rev().map(|step| 50 * step).find(fits).unwrap();
    engine.send("go depth 6");
    let said = engine.until("bestmove").join("\n");
    assert!(said.contains("warning: the system would not start"), "{said}");
}

#[test]
fn the_limit_on_open_files_is_raised_or_else_named() {
    let tables = won_rook_ending();
    let commands =
        format!("setoption name SyzygyPath value {} ; {ROOK_ENDING}", tables.path().display());
    // The three standard streams leave room for one of the two tables.
    for (limit, told) in [("-Sn 4", false), ("-n 4", true)] {
        let mut engine = Engine::limited(limit);
        engine.send(&commands);
        let said = engine.until("bestmove").join("\n");
        assert_eq!(said.contains("Too many open files"), told, "{said}");
    }
}
