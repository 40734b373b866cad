use serde_json::json;

use crate::{Desk, assert_near};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const PINS: &str = "r1bqk2r/ppp2ppp/2np1n2/1Bb1p1B1/4P3/3P1N2/PPP2PPP/RN1QK2R w KQkq - 0 7";
const LOOSE_KNIGHT: &str = "4k3/8/5n2/8/8/8/8/4KR2 w - - 0 1";

#[test]
fn the_start_has_no_findings() {
    let desk = Desk::with_games("");
    let found = desk.json(&["weak", START]);
    assert_eq!((&found["squares"], &found["pins"]), (&json!([]), &json!([])));
    assert_eq!(desk.text(&["weak", START]), "No weak squares or pins.\n");
}

#[test]
fn a_square_names_its_defender_grade_degree_and_reason() {
    let desk = Desk::with_games("");
    let found = desk.json(&["weak", LOOSE_KNIGHT]);
    let square = &found["squares"][0];
    assert_eq!(
        [&square["square"], &square["side"], &square["grade"]],
        ["f6", "black", "very-weak"]
    );
    assert_near(&square["degree"], 0.957);
    assert!(square["reason"].as_str().unwrap().contains("Rxf6"));
    assert!(
        desk.text(&["weak", LOOSE_KNIGHT, "--pieces"]).contains("0.875        2.625       0.957")
    );

    let whites = desk.json(&["weak", LOOSE_KNIGHT, "--side", "white"]);
    assert!(whites["squares"].as_array().unwrap().iter().all(|square| square["side"] == "white"));
}

#[test]
fn pins_are_listed_by_the_pinned_piece_and_drawn() {
    let desk = Desk::with_games("");
    let pins = &desk.json(&["weak", PINS, "--svg", "board.svg"])["pins"];
    assert_eq!([&pins[0]["square"], &pins[0]["grade"]], ["c6", "absolute"]);
    assert_eq!([&pins[1]["square"], &pins[1]["grade"]], ["f6", "weak"]);
    assert!(desk.read("board.svg").contains("c6 is pinned to e8"));
}

#[test]
fn the_literal_reading_misses_a_hole_that_a_knight_guards() {
    let desk = Desk::with_games("");
    let fen = "r1bq1rk1/pp2bppp/2np1n2/4p3/4P3/1NN5/PPP1BPPP/R1BQ1RK1 w - - 0 9";
    assert!(desk.text(&["weak", fen]).contains("  d5  weak"));
    assert!(!desk.text(&["weak", fen, "--literal"]).contains("  d5  "));
}

#[test]
fn a_bad_position_is_refused() {
    let refusal = Desk::with_games("").refusal(&["weak", "8/8/8/8/8/8/8/8 w - - 0 1"]);
    assert!(refusal.contains("8/8/8/8/8/8/8/8"), "{refusal}");
}

#[test]
fn a_hole_some_moves_away_comes_with_its_route() {
    let desk = Desk::with_games("");
    let route = |knight: &str, options: &[&str]| {
        let fen = format!("6k1/pp3ppp/3p4/4p3/4P3/8/PPP2PPP/{knight} w - - 0 1");
        let found = desk.json(&[&["weak", &fen], options].concat());
        let routes = found["routes"].as_array().unwrap().iter();
        routes
            .filter(|route| route["square"] == "d5")
            .map(|route| route["route"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(route("5NK1", &[]), [json!(["f1", "e3", "d5"])]);
    assert_eq!(route("6NK", &[]), [json!(["g1", "e2", "c3", "d5"])]);
    assert!(route("6KN", &[]).is_empty() && route("5NK1", &["--literal"]).is_empty());
}
