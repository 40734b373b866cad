//! `sample` and `annotate --static`, and the columns that `annotate` passes on.

use std::collections::HashSet;
use std::fs;

use elbowroom_features::{pending_tactic, read_fen};
use serde_json::json;
use shakmaty::Position;

use crate::sandbox::{Sandbox, extracted, tags};

const ROOK: &str = "4k3/8/8/8/8/8/8/R3K3 b - - 0 1";
const PAWNS: &str = "4k3/pp6/8/8/8/8/8/4K3 w - - 7 40";
const CHECK: &str = "R3k3/8/8/8/8/8/8/4K3 b - - 0 1";
const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/datasets/sample.pgn.zst");

#[test]
fn static_scores_are_whites_and_a_position_in_check_has_none() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", &format!("{ROOK}\n{CHECK}\n{PAWNS}\n").repeat(300));
    let summary = sandbox.json("annotate in.txt -o out.csv MOCK --static --strict");
    assert_eq!(
        [&summary["positions"], &summary["unscored"], &summary["in_check"]],
        [600, 300, 300]
    );
    assert_eq!(summary["problems"], json!([]));
    let rows = format!("{ROOK},129,,\"Mock, static\"\n{PAWNS},-171,,\"Mock, static\"\n");
    assert_eq!(sandbox.read("out.csv"), format!("fen,cp,mate,labeller\n{}", rows.repeat(300)));

    sandbox.write("in.pgn", "1. e4 f5 2. Qh5+ g6 3. exf5 *\n");
    assert_eq!(sandbox.json("annotate in.pgn -o out.pgn MOCK --static")["in_check"], 1);
    assert!(sandbox.read("out.pgn").contains("Qh5+ g6 {[%eval 0.29]} 3. exf5 {[%eval 1.29]}"));

    sandbox.refuses(
        "annotate in.txt -o no.csv MOCK --static --option Eval=false",
        &["Mock gives no static score", "`eval`"],
    );
    sandbox.refuses("annotate in.txt -o no.csv MOCK --static --depth 1", &["--static"]);
}

#[test]
fn a_model_labels_with_its_own_score() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", ROOK);
    sandbox.json("annotate in.txt -o out.csv --engine hand --static");
    assert_eq!(extracted(&sandbox, "out.csv"), [(ROOK.into(), Some(190))]);
}

#[test]
fn a_crash_in_the_pipeline_costs_only_its_position() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", &[&format!("{ROOK}\n").repeat(300), PAWNS, "\n", ROOK].concat());
    let summary = sandbox
        .json("annotate in.txt -o out.csv MOCK --static --option Fault=crash --option At=/pp6/");
    assert_eq!([&summary["positions"], &summary["unscored"], &summary["in_check"]], [301, 1, 0]);
    assert!(summary["problems"][2].as_str().unwrap().starts_with("in.txt:301"));
}

#[test]
fn the_other_columns_of_every_input_are_kept() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.csv", &format!("game,FEN,cp,result,note\n12,{ROOK},999,1-0,\"x, \"\"y\"\"\"\n"));
    sandbox.write("b.csv", &format!("fen;id;result\n{PAWNS};007;0-1\n"));
    sandbox.json("annotate a.csv b.csv -o out.csv MOCK");
    let expected = format!(
        "fen,cp,mate,labeller,game,result,note,id\n\
         {ROOK},100,,\"Mock, 2000 nodes\",12,1-0,\"x, \"\"y\"\"\",\n\
         {PAWNS},-200,,\"Mock, 2000 nodes\",,0-1,,007\n"
    );
    assert_eq!(sandbox.read("out.csv"), expected);

    sandbox.json("annotate out.csv -o out.pq MOCK");
    assert!(sandbox.bytes("out.pq").starts_with(b"PAR1"));
    sandbox.json("annotate out.pq -o again.csv MOCK");
    assert_eq!(sandbox.read("again.csv"), expected);

    sandbox.json("annotate b.csv -o out.epd MOCK");
    let line = "4k3/pp6/8/8/8/8/8/4K3 w - - ce -200; c0 \"Mock, 2000 nodes\"; hmvc 7; fmvn 40; id \"007\"; c9 \"0-1\";\n";
    assert_eq!(sandbox.read("out.epd"), line);
    sandbox.json("annotate out.epd -o again.epd MOCK");
    assert_eq!(sandbox.read("again.epd"), line);
    assert_eq!(extracted(&sandbox, "out.epd"), [(PAWNS.into(), Some(-200))]);
}

#[test]
fn names_come_back_in_the_bytes_that_they_came_in() {
    let sandbox = Sandbox::new();
    // Каспаров, in Windows-1251.
    let name: &[u8] = b"\xca\xe0\xf1\xef\xe0\xf0\xee\xe2";
    let game = [b"[White \"", name, b"\"]\n\n1. e4 *\n"].concat();
    let table = [b"fen,", name, b"\n", ROOK.as_bytes(), b",", name, b"\n"].concat();
    for (kind, text, times) in [("pgn", game, 1), ("csv", table, 2)] {
        fs::write(sandbox.path(&format!("in.{kind}")), text).unwrap();
        sandbox.json(&format!("annotate in.{kind} -o out.{kind} MOCK"));
        let output = sandbox.bytes(&format!("out.{kind}"));
        assert_eq!(output.windows(name.len()).filter(|window| *window == name).count(), times);
    }
}

#[test]
fn games_in_tables_and_several_inputs_become_one_pgn() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pgn", "[Result \"0-1\"]\n\n1. d4 0-1\n");
    sandbox.write("b.csv", "result,moves\n1-0,e4 e5 Nf3\n");
    assert_eq!(sandbox.json("annotate a.pgn b.csv -o out.pgn MOCK")["positions"], 4);
    assert_eq!(tags(&sandbox.read("out.pgn"), "Result"), ["0-1", "1-0"]);
    sandbox.refuses("annotate b.csv -o out.csv MOCK", &["must end in .pgn"]);
}

#[test]
fn drawn_positions_are_quiet_distinct_seeded_and_keep_their_game() {
    let sandbox = Sandbox::new();
    fs::copy(GAMES, sandbox.path("games.pgn.zst")).unwrap();
    let line = "sample games.pgn.zst --limit 40";
    let summary = sandbox.json(&format!("{line} -o a.csv"));
    let count = |name: &str| summary[name].as_u64().unwrap();
    assert!(count("positions") > 3000);
    assert_eq!(count("positions") + count("unsettled") + count("duplicates"), 4000);

    sandbox.json("extract games.pgn.zst --keep-all -o known.csv");
    let known = sandbox.read("known.csv");
    let drawn = sandbox.read("a.csv");
    let known: HashSet<_> = known.lines().map(|row| row.split(',').next().unwrap()).collect();
    let mut positions = HashSet::new();
    let mut games = HashSet::new();
    for (fen, game) in drawn.lines().skip(1).map(|row| row.split_once(',').unwrap()) {
        let position = read_fen(fen).unwrap();
        assert!(pending_tactic(&position).is_none() && !position.is_game_over(), "{fen}");
        assert!(positions.insert(position) && known.contains(game), "{fen},{game}");
        games.insert(game);
    }
    assert_eq!(games.len(), 40);

    sandbox.command(&format!("{line} -o b.csv")).env("RAYON_NUM_THREADS", "1").output().unwrap();
    sandbox.json(&format!("{line} -o c.csv --seed 1"));
    assert!(sandbox.read("b.csv") == drawn && sandbox.read("c.csv") != drawn);

    // The commonest phase over the rarest.
    let spread = |flag: &str| {
        let summary = sandbox.json(&format!("sample games.pgn.zst --per-game 20 -o d.csv {flag}"));
        let counts: Vec<u32> = serde_json::from_value(summary["by_phase"].clone()).unwrap();
        f64::from(*counts.iter().max().unwrap()) / f64::from(*counts.iter().min().unwrap())
    };
    assert!(spread("--even-phases") < 1.4 && spread("") > 1.8);

    sandbox.json("annotate a.csv -o scored.csv MOCK --static");
    let scored = sandbox.read("scored.csv");
    let game = |row: &str| row.rsplit(',').next().unwrap().to_owned();
    assert!(scored.lines().map(game).eq(drawn.lines().map(game)));
    sandbox.json("fit scored.csv -o model.json");
}

#[test]
fn draws_can_be_kept_to_level_positions() {
    let sandbox = Sandbox::new();
    let game = |rook: &str, eval: &str| {
        format!("[FEN \"4k3/p7/8/8/8/8/P7/{rook}3K3 w - - 0 1\"]\n\n1. a3 {{[%eval {eval}]}} *\n\n")
    };
    sandbox.write(
        "in.pgn",
        &[game("R", "5.0"), game("Q", "#9"), game("1", "-0.5")].concat().replace("13K3", "4K3"),
    );
    let has_piece = |flag: &str| {
        sandbox.json(&format!("sample in.pgn -o out.csv {flag}"));
        sandbox.read("out.csv").contains(['R', 'Q'])
    };
    assert!(has_piece("") && !has_piece("--within 50"));
    sandbox.refuses("sample in.pgn -o out.csv --within 49", &["no game from which"]);
}
