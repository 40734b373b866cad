//! Whole games under a client that was written elsewhere.

use std::process::Command;

use crate::engine::PROGRAM;

#[test]
#[ignore = "needs python-chess"]
fn python_chess_plays_whole_games_with_lichess_bots_options() {
    let tables = tempfile::tempdir().unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/uci/python_chess_games.py");
    let output =
        Command::new("python3").args([script, PROGRAM]).arg(tables.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().count(), 3);
}
