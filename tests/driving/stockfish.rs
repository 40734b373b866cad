use serde_json::json;

use crate::sandbox::{Sandbox, extracted};

#[test]
#[ignore = "needs Stockfish"]
fn scores_are_for_white_whoever_is_to_move() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", "1. e4 e5 2. Qh5 Nc6 3. Qxf7+ Kxf7 *\n\n1. f3 e5 2. g4 Qh4# 0-1\n");
    sandbox.json("annotate in.pgn -o out.pgn --depth 8");
    let rows = extracted(&sandbox, "out.pgn");
    assert!(rows[..4].iter().all(|(_, centipawns)| centipawns.unwrap().abs() < 150));
    assert!(rows[4..6].iter().all(|(_, centipawns)| centipawns.unwrap() < -300));
    assert!(sandbox.read("out.pgn").contains("2. g4 {[%eval #-1]} Qh4# 0-1"));
}

#[test]
#[ignore = "needs Stockfish"]
fn one_worker_and_two_write_the_same_files() {
    let sandbox = Sandbox::new();
    for workers in [1, 2] {
        let options = format!("--nodes 500 -j {workers}");
        sandbox.json(&format!("selfplay -o played{workers}.pgn --games 4 {options}"));
        sandbox.json(&format!("annotate played1.pgn -o scored{workers}.pgn {options}"));
    }
    assert_eq!(sandbox.read("played1.pgn"), sandbox.read("played2.pgn"));
    assert_eq!(sandbox.read("scored1.pgn"), sandbox.read("scored2.pgn"));
}

#[test]
#[ignore = "needs Stockfish"]
fn more_nodes_win_a_chess960_match() {
    let sandbox = Sandbox::new();
    let summary =
        sandbox.json("match stockfish stockfish --nodes-a 3000 --nodes-b 30 --games 4 --chess960");
    assert_eq!((&summary["wins"], &summary["faults"]), (&json!(4), &json!([])));
}

#[test]
#[ignore = "needs Stockfish"]
fn generated_openings_are_roughly_level() {
    let sandbox = Sandbox::new();
    sandbox.json("match stockfish stockfish --nodes 20000 --games 100 --fixed-colours --max-moves 5 --pgn games.pgn");
    let rows = extracted(&sandbox, "games.pgn");
    let mut leads: Vec<_> = rows.iter().step_by(2).map(|(_, cp)| cp.unwrap().abs()).collect();
    leads.sort_unstable();
    assert!(leads[50] < 75 && leads[95] < 200, "{leads:?}");
}

#[test]
#[ignore = "needs Stockfish"]
fn static_scores_are_for_white_and_its_refusals_are_heard() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", "1. e4 e5 2. Qh5 Nc6 3. Qxf7+ Kxf7 4. Nf3 *\n");
    assert_eq!(sandbox.json("annotate in.pgn -o out.pgn --static")["in_check"], 1);
    let rows = extracted(&sandbox, "out.pgn");
    assert!(rows.len() == 6 && rows[4..].iter().all(|(_, cp)| cp.unwrap() < -300), "{rows:?}");

    let line = "match stockfish hand --nodes 100 --games 2 --option-a";
    sandbox.refuses(&format!("{line} SyzygyPath=/nope"), &["Found 0 "]);
    sandbox.refuses(&format!("{line} EvalFile=nope.nnue"), &["refused an option", "nope.nnue"]);
}
