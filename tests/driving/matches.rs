use serde_json::json;

use crate::sandbox::{Sandbox, extracted, is_mock_score, tags};

const MOCKS: &str = "match MOCK-A MOCK-B";

#[test]
fn openings_are_paired_and_the_result_is_the_same_with_any_concurrency() {
    let sandbox = Sandbox::new();
    let line = format!("{MOCKS} --nodes 1 --games 12 --option-a Greedy=true");
    let summary = sandbox.json(&format!("{line} -j 1 --pgn games.pgn"));
    assert_eq!(summary, sandbox.json(&format!("{line} -j 3")));

    let pgn = sandbox.read("games.pgn");
    assert_eq!(tags(&pgn, "White"), ["Mock (A)", "Mock (B)"].repeat(6));
    let wins =
        tags(&pgn, "Result").into_iter().zip(["1-0", "0-1"].repeat(6)).filter(|(a, b)| a == b);
    assert_eq!(summary["wins"], wins.count());
    assert!(summary["elo"].as_f64() > Some(100.0));

    let movetexts = pgn.split("\n\n").filter(|text| text.starts_with("1. "));
    let mut openings: Vec<_> =
        movetexts.map(|text| text.rsplit_once("{book}").unwrap().0).collect();
    assert!(openings.chunks(2).all(|pair| pair[0] == pair[1]));
    openings.dedup();
    assert_eq!(openings.len(), 6);
}

#[test]
fn the_scores_in_the_pgn_read_back_on_the_right_side_and_ply() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!(
        "{MOCKS} --tc 100+1 --games 2 --max-moves 40 --option Greedy=true --pgn games.pgn"
    ));
    let rows = extracted(&sandbox, "games.pgn");
    assert_eq!(rows.len(), sandbox.read("games.pgn").matches("/8 ").count());
    assert!(rows.iter().all(|(fen, centipawns)| is_mock_score(fen, centipawns.unwrap())));
}

#[test]
fn each_fault_loses_its_game_and_is_named() {
    let sandbox = Sandbox::new();
    for (arguments, kind) in [
        ("--option-b Fault=crash --nodes 1", "crash"),
        ("--option-b Fault=illegal --nodes 1", "illegal move"),
        ("--option-b Fault=hang --nodes 1 --timeout 1", "hang"),
        ("--option-b Fault=hang --nodes-a 1 --tc-b 0.2", "hang"),
        ("--option-b Delay=50 --nodes-a 1 --tc-b 0.12", "time forfeit"),
    ] {
        let summary = sandbox.json(&format!("{MOCKS} --games 2 --name-b Bad {arguments}"));
        assert_eq!((&summary["wins"], &summary["endings"]), (&json!(2), &json!({ kind: 2 })));
        assert_eq!([&summary["faults"][1]["side"], &summary["faults"][1]["kind"]], ["Bad", kind]);
        assert!(summary["elo"].is_f64() && summary["elo_error"].is_f64());
    }
    let line =
        format!("{MOCKS} --games 4 -j 1 --nodes 1 --option-a Fault=crash --option-a Once=mark");
    let text = String::from_utf8(sandbox.command(&line).output().unwrap().stdout).unwrap();
    assert!(
        text.contains("1 by Mock (A), 0 by Mock (B)") && text.contains("out of cheese"),
        "{text}"
    );
}

#[test]
fn a_test_stops_at_its_verdict_but_not_on_one_pair() {
    let sandbox = Sandbox::new();
    let line = format!("{MOCKS} --nodes 1 --option-b Fault=illegal --sprt");
    let summary = sandbox.json(&format!("{line} 0,100"));
    // Each won pair adds ln(0.640 / 0.5) = 0.247, and the bound is ln 19 = 2.944.
    assert_eq!((&summary["sprt"]["verdict"], &summary["games"]), (&json!("H1"), &json!(24)));
    assert!(sandbox.json(&format!("{line} -900,900 --games 2"))["sprt"]["verdict"].is_null());
    sandbox.refuses(&format!("{line} 5,0"), &["below its second"]);
}

#[test]
fn books_give_positions_or_lines_and_are_never_overwritten() {
    let sandbox = Sandbox::new();
    let fifty = "4k3/8/8/8/8/8/8/R3K3 b - - 99 80";
    sandbox.write("book.epd", &format!("{fifty}\nR6k/8/6K1/8/8/8/8/8 b - -\n"));
    let line = format!("{MOCKS} --nodes 1 --pgn games.pgn --games 2 --book");
    let summary = sandbox.json(&format!("{line} book.epd"));
    assert_eq!(summary["endings"], json!({ "fifty moves": 2 }));
    assert_eq!((&summary["elo"], &summary["mean_moves"]), (&json!(0.0), &json!(0.5)));
    assert_eq!(tags(&sandbox.read("games.pgn"), "FEN"), [fifty; 2]);

    sandbox.write("book.pgn", "1. e4 e5 2. Nf3 Nc6 *\n");
    sandbox.json(&format!("{line} book.pgn --opening-plies 3"));
    let pgn = sandbox.read("games.pgn");
    assert!(pgn.contains("1. e4 {book} 1... e5 {book} 2. Nf3 {book}"));
    assert_eq!(pgn.matches("{book}").count(), 6);

    sandbox.refuses(&format!("{line} games.pgn --opening-plies 2"), &["also an input"]);
    sandbox.write("over.pgn", "1. f3 e5 2. g4 Qh4# 0-1\n");
    sandbox.refuses(&format!("{line} over.pgn"), &["over.pgn has no opening"]);
}

#[test]
fn a_draw_goes_by_the_games_own_move_number_and_a_book_keeps_its_counters() {
    let sandbox = Sandbox::new();
    let line = format!(
        "{MOCKS} --nodes 1 --games 1 --book book.epd --draw 50 --draw-moves 2 --draw-after 40"
    );
    for (counters, moves) in [("fmvn 60;", 2.0), ("fmvn 38;", 3.0), ("hmvc 98; fmvn 80;", 1.0)] {
        sandbox.write("book.epd", &format!("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - {counters}\n"));
        assert_eq!(sandbox.json(&line)["mean_moves"], moves, "{counters}");
    }
}

#[test]
fn chess960_and_fixed_colours_are_played_as_asked() {
    let sandbox = Sandbox::new();
    let line = format!("{MOCKS} --nodes 1 --pgn games.pgn --max-moves 60");
    // The mock crashes on castling rights or moves in the wrong notation.
    assert_eq!(sandbox.json(&format!("{line} --games 40 --chess960"))["faults"], json!([]));
    let pgn = sandbox.read("games.pgn");
    assert!(tags(&pgn, "Variant") == ["Chess960"; 40] && pgn.contains("O-O"));

    let summary = sandbox.json(&format!("{line} --games 3 --startpos --fixed-colours"));
    let pgn = sandbox.read("games.pgn");
    assert!(tags(&pgn, "White") == ["Mock (A)"; 3] && !pgn.contains("book"));
    assert!(summary["repeated_games"] == 0 && summary["pentanomial"].is_null());
    let same =
        sandbox.json(&format!("{line} --games 3 --startpos --fixed-colours --option Seed=1"));
    assert_eq!(same["repeated_games"], 2);
}

/// Sends `signal` to a match during its second game.
#[cfg(unix)]
fn signalled(sandbox: &Sandbox, nohup: bool, signal: &str, flags: &str) -> std::process::Output {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    // A is first asked to move with Black in the second game, and then never answers.
    let plain = sandbox.command(&format!(
        "{MOCKS} --nodes 1 -j 1 --pgn games.pgn --json --option-a Fault=hang --option-a Once=mark \
         {flags}"
    ));
    let mut command = Command::new(if nohup { "nohup" } else { "env" });
    command.arg(plain.get_program()).args(plain.get_args()).args(["--option-a", "At=b KQkq - "]);
    command.envs(plain.get_envs().map(|(name, value)| (name, value.unwrap())));
    command.current_dir(plain.get_current_dir().unwrap()).process_group(0);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    crate::sandbox::wait_until(|| sandbox.path("mark").exists());
    Command::new("sh").args(["-c", &format!("kill -{signal} -{}", child.id())]).status().unwrap();
    child.wait_with_output().unwrap()
}

#[cfg(unix)]
#[test]
fn ctrl_c_or_a_kill_keeps_the_finished_games() {
    for (nohup, signal) in [(false, "INT"), (false, "TERM"), (true, "INT"), (true, "TERM")] {
        let sandbox = Sandbox::new();
        let output = signalled(&sandbox, nohup, signal, "");
        let summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((&summary["games"], &summary["faults"]), (&json!(1), &json!([])));
        assert!(!output.status.success());
        assert!(crate::sandbox::errors(&output).contains("interrupted"));
        assert_eq!(tags(&sandbox.read("games.pgn"), "Round"), ["1"]);
    }
}

#[cfg(unix)]
#[test]
fn a_match_under_nohup_outlives_a_hang_up() {
    let sandbox = Sandbox::new();
    let output = signalled(&sandbox, true, "HUP", "--games 4 --timeout 3");
    assert!(!crate::sandbox::errors(&output).contains("interrupted"));
    assert_eq!(tags(&sandbox.read("games.pgn"), "Round"), ["1", "2", "3", "4"]);
}

#[test]
fn models_model_files_and_players_are_sides() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine",
        r#"{"format": 1, "features": "six", "centipawns_per_unit": 15, "weights": {"own": 9, "empty": 1}}"#,
    );
    let summary = sandbox.json("match mine random --nodes 2000 --games 4");
    assert_eq!([&summary["a"], &summary["b"]], ["mine", "random"]);
    assert_eq!((&summary["wins"], &summary["faults"]), (&json!(4), &json!([])));

    let line = "match Hand RANDOM --depth 1 --games 6 --startpos --fixed-colours";
    let summary = sandbox.json(&format!("{line} -j 1"));
    assert_eq!(summary, sandbox.json(&format!("{line} -j 2")));
    assert_eq!(summary["repeated_games"], 0);

    sandbox.write("bad.json", "{\"format\": 99}");
    sandbox.refuses("match bad.json hand", &["bad.json"]);
    sandbox.refuses("match hand random --option-a Model=bad.json", &["bad.json"]);
    sandbox.refuses("match ful hand", &["no program ful", "full"]);
}
