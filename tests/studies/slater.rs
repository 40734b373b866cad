use serde_json::Value;

use crate::{Desk, assert_near};

fn game(event: &str, moves: &str, result: &str) -> String {
    format!("[Event \"{event}\"]\n[Result \"{result}\"]\n\n{moves} {result}\n\n")
}

/// A side has 20 moves after Na3, 22 after Nf3 and 30 after e4, so M after move 1 is
/// +0.2 (30 against 20), 0 and −0.2.
fn collection() -> Desk {
    Desk::with_games(
        &[
            game("Open A", "1. e4 Na6", "1-0"),
            game("Open A", "1. e4 Na6 2. d4", "1/2-1/2"),
            game("Open B", "1. Nf3 Nf6", "1/2-1/2"),
            game("Open B", "1. Na3 e5", "0-1"),
            game("Open B", "1. e4", "1/2-1/2"),
            game("Club", "1. e4 Na6", "*"),
        ]
        .concat(),
    )
}

#[test]
fn the_line_is_the_one_worked_out_on_paper() {
    let found = collection().json(&["slater", "games.pgn", "--move", "1"]);
    let counts =
        ["games", "unfinished_games", "measured_games", "level_games"].map(|key| &found[key]);
    assert_eq!(counts, [6, 1, 4, 4]);
    // The points are (0.2, 1), (0.2, 0), (0, 0) and (−0.2, −1): Sxx = 0.11, Sxy = 0.4, Syy = 2.
    assert_near(&found["slope"], 0.4 / 0.11);
    assert_near(&found["intercept"], -0.05 * 0.4 / 0.11);
    assert_near(&found["slope_error"], ((2.0 - 0.16 / 0.11) / 2.0 / 0.11_f64).sqrt());
    assert_near(&found["misclassified_level"]["chance"], 75.0);
    assert_near(&found["misclassified_level"]["mobility"], 25.0);
    assert_eq!(found["decided_games"], 2);
    assert_near(&found["by_move"][0]["winners"], 30.0);
    assert_near(&found["by_move"][0]["losers"], 20.0);
}

#[test]
fn a_pawn_is_valued_by_the_results_of_the_games_with_it() {
    let white_up = "1. e4 d5 2. exd5 a6";
    let desk = Desk::with_games(
        &[
            game("A", white_up, "1-0"),
            game("A", white_up, "1/2-1/2"),
            game("A", "1. d4 e5 2. a3 exd4", "0-1"),
            game("A", "1. e4 Nf6 2. Qg4 Nxg4", "1-0"),
        ]
        .concat(),
    );
    let found = desk.json(&["slater", "games.pgn", "--move", "2", "--decided-by", "1"]);
    assert_near(&found["white_pawn_up"]["mean"], 0.5);
    assert_near(&found["black_pawn_up"]["mean"], -1.0);
    assert_eq!([&found["level_games"], &found["decided_games"]], [0, 0]);
}

#[test]
fn the_measured_position_is_the_one_after_blacks_twentieth_move() {
    let late = |moves| format!("[FEN \"4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 20\"]\n\n{moves} 1-0\n\n");
    let games = [late("20. Ke2"), late("20. Ke2 Ke7 21. exd5"), late("20. Ke2 dxe4")];
    let found = Desk::with_games(&games.concat()).json(&["slater", "games.pgn"]);
    assert_eq!([&found["games"], &found["measured_games"], &found["level_games"]], [3, 2, 1]);
}

#[test]
fn events_are_chosen_by_their_whole_name() {
    let desk = collection();
    let games = |options: &[&str]| {
        desk.json(&[&["slater", "games.pgn"], options].concat())["games"].clone()
    };
    assert_eq!(games(&["--event", "open a"]), 2);
    assert_eq!(games(&["--event", "Open A", "--event", "Club"]), 3);
    assert_eq!(games(&["--event", "Open*", "--exclude-event", "* A"]), 3);
    let refusal = desk.refusal(&["slater", "games.pgn", "--event", "Open"]);
    assert!(refusal.contains("Open B (3), Open A (2), Club (1)"), "{refusal}");
    assert!(
        desk.refusal(&["slater", "games.pgn", "--event", "Club"]).contains("none with a result")
    );
}

#[test]
fn games_too_short_to_measure_give_blanks_and_a_warning() {
    let desk = collection();
    assert_eq!(desk.json(&["slater", "games.pgn"])["slope"], Value::Null);
    let output = desk.run(&["slater", "games.pgn", "--report", "page.html"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("no line can be fitted"));
    for text in [String::from_utf8(output.stdout).unwrap(), desk.read("page.html")] {
        assert!(text.contains("1.658") && !text.contains("NaN"));
    }
}

#[test]
fn the_page_has_four_plots_and_escapes_the_tags() {
    let games = [("1. e4 Na6 2. d4 h5", "1-0"), ("1. Na3 e5 2. h4 d5", "0-1")];
    let games = games.map(|(moves, result)| {
        (1..=5)
            .map(|round| format!("[Round \"{round}\"]\n") + &game("<b>Open</b>", moves, result))
            .collect::<String>()
    });
    let desk = Desk::with_games(&games.concat());
    desk.text(&["slater", "games.pgn", "--move", "1", "--report", "page.html"]);
    let page = desk.read("page.html");
    assert_eq!(page.matches("<figure>").count(), 4);
    assert!(page.contains("&lt;b&gt;Open") && !page.contains("<b>Open"));
}
