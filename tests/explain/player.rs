//! `review --player`, its puzzles, and reviews that go on from an earlier run.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::*;

/// Ann leaves her queen to be taken in each game, with 25 seconds on her clock.
fn export(games: std::ops::Range<usize>) -> String {
    let game = |number: usize| {
        let wait = ["a3", "a4", "b3", "b4", "c3", "d3", "h3", "Nc3"][number % 8];
        format!(
            "[White \"Ann Lee\"]\n[Black \"Bo Lee{number}\"]\n[UTCDate \"2024.01.{:02}\"]\n[Opening \"King's Pawn Game: Wayward Queen\"]\n\n\
             1. e4 {{ [%clk 0:03:00] }} e5 2. Qh5 {{ [%clk 0:00:25] }} Nf6 3. {wait} {{ [%clk 0:00:20] }} Nxh5 0-1\n\n",
            number + 1
        )
    };
    games.map(game).collect()
}

#[test]
fn a_habit_is_found_and_a_second_run_reviews_only_the_new_games() {
    let folder = tempfile::tempdir().unwrap();
    let page = path_in(folder.path(), "me.html");
    let run = |games: String| {
        let file = write(folder.path(), "games.pgn", &games);
        let arguments =
            ["review", &file, "--player", "ann", "--nodes", "3000", "--json", "--report", &page];
        let Output { stdout, stderr, .. } = run_with_cache(folder.path(), &arguments);
        let report = serde_json::from_slice::<Value>(&stdout).unwrap()["player"].take();
        (report, String::from_utf8(stderr).unwrap())
    };
    let (few, _) = run(export(0..4));
    assert_eq!(few["causes"][0]["cause"], "hanging_piece");
    assert!(items(&few["habits"]).is_empty());

    // The second copy of a game counts for nothing.
    let (report, notes) = run(export(0..7) + &export(0..2));
    assert!(notes.contains("reviewed 4 games, which leaves 3"), "{notes}");
    assert_eq!((&report["name"], &report["games"]), (&"Ann Lee".into(), &7.into()));
    let habit = &report["habits"][0];
    assert_eq!((&habit["cause"], &habit["games"]), (&"hanging_piece".into(), &7.into()));
    assert_eq!(report["clock"][0]["name"], "10 to 30 seconds");
    assert_eq!(report["clock"][0]["marked"], 7);
    assert_eq!(report["openings"][0]["name"], "King's Pawn Game as White");
    for groups in ["causes", "phases", "colours", "clock"] {
        let sum = items(&report[groups]).iter().map(|group| number(&group["loss"])).sum();
        assert_close(sum, number(&report["loss"]));
    }
    let page = std::fs::read_to_string(&page).unwrap();
    assert_self_contained(&page);
    assert!(
        page.contains("Habit 1: leaving pieces hanging") && page.matches("<figure>").count() >= 3
    );
}

#[test]
fn a_name_that_fits_nobody_or_several_lists_the_names() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "games.pgn", &export(0..2));
    for (name, cause) in [("Cy", "nobody"), ("Lee", "several")] {
        let message = fail(&["review", &file, "--player", name]);
        assert!(
            message.contains(cause) && message.contains("Ann Lee (2); Bo Lee0 (1)"),
            "{message}"
        );
    }
}

#[test]
fn only_a_mistake_with_one_clearly_best_move_becomes_a_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    // Many moves would have saved the queen, and only one takes it.
    let file = path_in(folder.path(), "puzzles.pgn");
    succeed(&["review", "e4 d6 Qh5 Nf6 a3 a6", "--nodes", "8000", "--puzzles", &file]);
    let puzzles = std::fs::read_to_string(&file).unwrap();
    assert_eq!(puzzles.matches("[FEN ").count(), 1, "{puzzles}");
    let game =
        elbowroom_games::position_source::choose_game(Path::new(&file).into(), 1).unwrap().game;
    assert_eq!(elbowroom_rules::numbered(&game.start, &game.moves), "3... Nxh5");
}

#[test]
fn a_review_that_was_killed_goes_on_to_the_same_result() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "games.pgn", &export(0..8));
    let [whole, resumed] = ["whole.pgn", "resumed.pgn"].map(|name| path_in(folder.path(), name));
    let arguments = |output| ["review", &file, "--nodes", "10000", "-j", "1", "--pgn", output];
    let mut command = Command::new(env!("CARGO_BIN_EXE_elbowroom"));
    let mut child = command
        .args(arguments(&resumed))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // A game is printed once it has been kept.
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!Path::new(&resumed).exists());
    assert!(String::from_utf8(run(&arguments(&resumed)).stderr).unwrap().contains("Resuming"));
    succeed(&arguments(&whole));
    assert_eq!(std::fs::read(whole).unwrap(), std::fs::read(resumed).unwrap());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 3);
}
