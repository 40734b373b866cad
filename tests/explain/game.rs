//! `explain` on a PGN file.

use super::*;

const GAMES: &str = r#"[White "<script>A"]
[Black "B & {{ 1 }}"]
[Result "0-1"]

1. f3 { [%eval -0.5] } e5 { [%eval -0.6] } 2. g4 { [%eval #-1] } Qh4# 0-1

[White "Broken"]

1. e4 e5 2. Ke3 *

[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 40"]

40... Kd7 41. Ra7+ *
"#;

#[test]
fn a_game_is_measured_after_every_move() {
    let folder = tempfile::tempdir().unwrap();
    let timeline = explain("hand", &write(folder.path(), "games.pgn", GAMES));
    let steps = items(&timeline["positions"]);
    let moves: Vec<_> = steps.iter().map(|step| step["after"].as_str().unwrap()).collect();
    assert_eq!(moves, ["start", "1. f3", "1... e5", "2. g4", "2... Qh4#"]);
    // 16 own squares, 34 empty ones, 20 teammates and 50 x-rays, at 15 a unit.
    assert_close(number(&steps[0]["white"]), 15.0 * (16.0 + 34.0 + 40.0 / 3.0 + 50.0 / 3.0));
    assert_eq!((&steps[0]["ratio"], &steps[4]["ratio"]), (&0.5.into(), &0.0.into()));
}

#[test]
fn the_page_has_its_charts_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = path_in(folder.path(), "game.html");
    succeed(&["explain", &write(folder.path(), "games.pgn", GAMES), "--report", &path]);
    let page = std::fs::read_to_string(path).unwrap();
    assert_self_contained(&page);
    assert!(page.contains("<h1>&lt;script&gt;A – B &amp; {{ 1 }}, 0-1</h1>"));
    assert_eq!(page.matches("aria-label=\"Chart").count(), 4);
    assert!(page.contains("The scores in the PGN") && page.contains("<td>2... Qh4#</td>"));
}

#[test]
fn a_game_and_a_move_can_be_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let games = write(folder.path(), "games.pgn", GAMES);
    let chosen = succeed(&["explain", &games, "--game", "3", "--after", "40b", "--json"]);
    assert!(chosen.contains("8/3k4/8/8/8/8/8/R3K3 w - - 1 41"));

    let broken = fail(&["explain", &games, "--game", "2"]);
    assert!(broken.contains("cannot read game 2") && broken.contains("Ke3"), "{broken}");
    assert!(broken.contains("games.pgn:") && !broken.contains("game:"), "{broken}");
    assert!(fail(&["explain", &games, "--game", "4"]).contains("which holds 3"));
    assert!(fail(&["explain", &games, "--after", "3w"]).contains("from 1w to 2b"));
    assert!(fail(&["explain", &games, "--piece", "e2"]).contains("--after"));
    assert!(fail(&["explain", &games, "--report", &games]).contains("also an input"));
}
