//! `elbowroom solve`, from outside.

#![cfg(feature = "toolchain")]

use std::process::{Command, Output};

use serde_json::{Value, json};

const MATE_IN_TWO: &str = "7k/8/5K2/8/8/8/8/R7 w - - 0 1";
const FOUR_MEN: &str = "4k3/8/8/8/8/8/8/1NB1K3 w - - 0 1";

fn run(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_elbowroom")).arg("solve").args(arguments).output().unwrap()
}

fn solved(arguments: &[&str]) -> Value {
    serde_json::from_slice(&run(&[arguments, &["--json"]].concat()).stdout).unwrap()
}

fn refusal(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert!(output.status.code() == Some(1) && output.stdout.is_empty(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_win_comes_with_its_line() {
    let report = solved(&["7k/8/6K1/8/8/8/8/R7 b - - 0 1"]);
    assert_eq!((&report["value"], &report["side"]), (&json!(0.0), &json!("black")));
    assert_eq!(report["line"], json!(["h8g8", "a1a8"]));
    let text = String::from_utf8(run(&["7k/8/6K1/8/8/8/8/R7 b - - 0 1"]).stdout).unwrap();
    assert!(text.contains("loss, mate in 2 plies") && text.contains("1... Kg8 2. Ra8#"), "{text}");
}

#[test]
fn the_draw_rule_and_the_clock_limit_a_win() {
    assert_eq!(solved(&[MATE_IN_TWO, "--draw-rule", "2"])["value"], 1.0);
    assert_eq!(solved(&[MATE_IN_TWO, "--draw-rule", "1"])["value"], 0.5);
    for (clock, value) in [(97, 1.0), (98, 0.5), (250, 0.5)] {
        assert_eq!(solved(&[&format!("7k/8/5K2/8/8/8/8/R7 w - - {clock} 200")])["value"], value);
    }
}

#[test]
fn a_drawn_ending_is_nearly_won_against_random() {
    let rook_pawn = "k7/8/8/8/8/8/P7/K7 w - - 0 1";
    assert_eq!(solved(&[rook_pawn])["value"], 0.5);
    let report = solved(&[rook_pawn, "--against", "random"]);
    assert!(report["win"].as_f64().unwrap() > 0.9 && report["draw"].as_f64().unwrap() > 0.0);
}

#[test]
fn finished_and_dead_games_have_values() {
    for (fen, value, has_move) in [
        ("R6k/8/6K1/8/8/8/8/8 b - - 100 90", 0.0, false),
        ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", 0.5, false),
        ("7k/8/6K1/8/8/8/8/8 w - - 0 1", 0.5, true),
        ("7k/8/6K1/8/8/8/8/N7 w - - 0 1", 0.5, true),
    ] {
        let report = solved(&[fen]);
        assert_eq!(report["value"], value, "{fen}");
        assert_eq!(report["best_move"].is_string(), has_move, "{fen}");
    }
}

#[test]
fn what_cannot_be_solved_is_refused_with_its_cause() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    assert!(refusal(&[start]).contains("32 men"));
    assert!(refusal(&[FOUR_MEN]).contains("--syzygy"));
    assert!(refusal(&[FOUR_MEN, "--against", "random"]).contains("the best opponent"));
    assert!(refusal(&[MATE_IN_TWO, "--draw-rule", "0"]).contains("from 1 to 1000"));
    assert!(refusal(&["7k/8/8 w"]).contains("7k/8/8 w"));
}

#[test]
fn missing_and_damaged_tables_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    assert!(refusal(&[FOUR_MEN, "--syzygy", &format!("{path}/absent")]).contains("absent"));
    assert!(refusal(&[FOUR_MEN, "--syzygy", path]).contains("holds no Syzygy tables"));
    for name in ["KQvKR.rtbw", "KBNvK.rtbw"] {
        std::fs::write(folder.path().join(name), [0; 80]).unwrap();
        assert!(refusal(&[FOUR_MEN, "--syzygy", path]).contains("KBNvK"));
    }
}
