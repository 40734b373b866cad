use std::fs;
use std::process::Stdio;

use crate::sandbox::{Sandbox, extracted, tags, wait_until};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// Part of the FEN after 1. d4 d5, which only the last of `games` reaches.
const LAST_GAME: &str = "At=8/3p4/3P4/8";

fn games(count: usize) -> String {
    let game = |round| {
        let moves = if round < count { "1. e4 d5 2. exd5 Qxd5" } else { "1. d4 d5 2. c4 dxc4" };
        format!("[Round \"{round}\"]\n\n{moves} *\n\n")
    };
    (1..=count).map(game).collect()
}

#[test]
fn the_users_text_is_kept_around_the_scores() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "in.pgn",
        "[White \"A \\\"B\\\" é\"]\n[Annotator \"C\"]\n\n\
         {Start} 1. e4! $1 {[%eval 9.99] best} (1. d4 {[%eval 0.2]} d5) d5 2. exd5 1-0\n\n\
         [Variant \"Atomic\"]\n\n1. e4 *\n\n\
         [Event \"Mate\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n\
         [FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"]\n\n1. Qf7 1/2-1/2\n",
    );
    let summary = sandbox.json("annotate in.pgn -o out.pgn MOCK --depth 8");
    assert_eq!(
        sandbox.read("out.pgn"),
        "[White \"A \\\"B\\\" é\"]\n[Annotator \"C\"]\n[Labeller \"Mock, depth 8\"]\n\n\
         {Start} 1. e4! $1 {[%eval 0.00] best} (1. d4 {[%eval 0.2]} d5) d5 {[%eval 0.01]} \
         2. exd5 {[%eval 0.98]} 1-0\n\n\
         [Variant \"Atomic\"]\n\n1. e4 *\n\n\
         [Event \"Mate\"]\n[Annotator \"Mock, depth 8\"]\n\n\
         1. f3 {[%eval 0.00]} e5 {[%eval 0.01]} 2. g4 {[%eval -0.02]} Qh4# 0-1\n\n\
         [FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"]\n[Annotator \"Mock, depth 8\"]\n\n\
         1. Qf7 {[%eval 0.00]} 1/2-1/2\n\n"
    );
    assert_eq!((&summary["games"], &summary["positions"]), (&3.into(), &7.into()));
    assert_eq!(sandbox.listing(), ["in.pgn", "out.pgn"]);

    sandbox.json("annotate out.pgn -o again.pgn MOCK --nodes 5");
    let again = sandbox.read("again.pgn");
    assert_eq!(tags(&again, "Labeller"), ["Mock, 5 nodes"; 3]);
    assert_eq!(again.matches("[%eval").count(), 8);
}

#[test]
fn filters_choose_games_and_a_broken_game_takes_no_others_scores() {
    let sandbox = Sandbox::new();
    let rated = |elo| format!("[WhiteElo \"{elo}\"]\n[BlackElo \"{elo}\"]\n\n1. d4 d5 *\n\n");
    let broken = "[Round \"1\"]\n\n1. e4 {oops\n\n".to_owned();
    sandbox.write("in.pgn", &[broken.clone(), rated(1500), rated(2500)].concat());

    sandbox.json("annotate in.pgn -o all.pgn MOCK");
    assert!(sandbox.read("all.pgn").starts_with(&broken));
    let rows = extracted(&sandbox, "all.pgn");
    assert!(rows.len() == 4 && rows.iter().all(|(fen, _)| fen.contains("/3P4/")));

    sandbox.json("annotate in.pgn -o some.pgn MOCK --min-rating 2000");
    assert_eq!(tags(&sandbox.read("some.pgn"), "WhiteElo"), ["2500"]);
}

#[test]
fn lists_of_positions_read_back_and_dead_or_illegal_ones_are_never_sent() {
    let sandbox = Sandbox::new();
    let rook = "4k3/8/8/8/8/8/8/R3K3 b - - 0 1";
    let stalemate = "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1";
    let mate = "R6k/8/6K1/8/8/8/8/8 b - - 0 1";
    let nine_pawns = "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1";
    let no_king = "8/8/8/8/8/8/8/R3K3 w - - 0 1";
    sandbox.write("in.txt", &[START, rook, stalemate, nine_pawns, no_king, mate].join("\n"));
    for name in ["out.csv", "out.epd"] {
        let summary = sandbox.json(&format!("annotate in.txt -o {name} MOCK"));
        assert_eq!(summary["positions"], 4);
        assert!(!summary["problems"].to_string().contains("crashed"));
        assert_eq!(
            extracted(&sandbox, name)[..3],
            [(START.into(), Some(0)), (rook.into(), Some(100)), (stalemate.into(), Some(0))]
        );
    }
    assert!(sandbox.read("out.csv").ends_with(&format!("{mate},,0,\"Mock, 2000 nodes\"\n")));
    sandbox.refuses("annotate in.txt -o strict.csv MOCK --strict", &["in.txt:"]);
}

#[test]
fn workers_shards_and_standard_input_give_the_same_games() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", &games(7));
    sandbox.json("annotate in.pgn -o one.pgn MOCK -j 1");
    let mut piped = sandbox.command("annotate - -o two.pgn MOCK -j 2");
    assert!(piped.stdin(fs::File::open(sandbox.path("in.pgn")).unwrap()).output().is_ok());
    let whole = sandbox.read("one.pgn");
    assert_eq!(whole, sandbox.read("two.pgn"));

    for shard in 1..=3 {
        sandbox.json(&format!("annotate in.pgn -o part.pgn MOCK --shard {shard}/3"));
        let expected: String = whole.split_inclusive("*\n\n").skip(shard - 1).step_by(3).collect();
        assert_eq!(sandbox.read("part.pgn"), expected);
    }
    sandbox.refuses("annotate in.pgn -o part.pgn MOCK --shard 0/3", &["from 1 to N"]);
}

#[test]
fn a_restart_after_any_fault_leaves_the_scores_as_they_were() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", &games(3));
    sandbox.json("annotate in.pgn -o clean.pgn MOCK");
    for (fault, said) in [("crash", "out of cheese"), ("hang", "no answer"), ("illegal", "a1a1")] {
        let summary = sandbox.json(&format!(
            "annotate in.pgn -o out.pgn MOCK --timeout 2 --option Fault={fault} \
             --option {LAST_GAME} --option Once={fault}"
        ));
        let problems = summary["problems"].to_string();
        assert!(problems.contains(said) && problems.contains("in.pgn:9"), "{problems}");
        assert!(problems.contains("rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w"));
        assert_eq!(extracted(&sandbox, "out.pgn"), extracted(&sandbox, "clean.pgn"));
    }
}

#[test]
fn a_position_that_always_fails_gets_no_score_and_a_broken_engine_stops_the_job() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", &games(5));
    for fault in ["crash", "scoreless"] {
        let line = format!("annotate in.pgn -o out.pgn MOCK --option Fault={fault}");
        sandbox.refuses(&line, &["in.pgn:", "failed on 3 positions"]);
        assert_eq!(sandbox.listing(), ["in.pgn"]);

        let line = format!("{line} --option {LAST_GAME}");
        sandbox.refuses(&format!("{line} --strict"), &["in.pgn:17", "resumes"]);
        let summary = sandbox.json(&line);
        assert_eq!([&summary["resumed"], &summary["positions"], &summary["unscored"]], [16, 19, 1]);
        assert!(sandbox.read("out.pgn").contains("1. d4 {[%eval 0.00]} d5 2. c4 {"));
        fs::remove_file(sandbox.path("out.pgn")).unwrap();
    }
}

#[test]
fn a_killed_job_resumes_to_the_same_bytes() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", &games(20));
    sandbox.write("other.pgn", &games(2));
    // The mock holds the last game up until its mark exists.
    let options = format!("MOCK --option Fault=hang --option {LAST_GAME} --option Once=mark");
    let line = format!("annotate in.pgn -o out.pgn.zst {options}");
    let mut child = sandbox.command(&line).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| {
        let journal = fs::read_to_string(sandbox.path("out.pgn.zst.partial")).unwrap_or_default();
        journal.matches('\n').count() == 20 && sandbox.path("mark").exists()
    });
    sandbox.refuses(&line, &["another run"]);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(sandbox.listing(), ["in.pgn", "mark", "other.pgn", "out.pgn.zst.partial"]);

    sandbox.refuses(&format!("{line} --nodes 7"), &["other settings", "2000 nodes"]);
    sandbox.refuses(&line.replace("in.pgn", "other.pgn"), &["other input"]);
    assert_eq!(sandbox.json(&line)["resumed"], 76);
    sandbox.json(&line.replace("out.pgn", "whole.pgn"));
    assert_eq!(sandbox.bytes("out.pgn.zst"), sandbox.bytes("whole.pgn.zst"));
}

#[cfg(unix)]
#[test]
fn a_job_that_ran_out_of_room_resumes_to_the_same_bytes() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", &games(40));
    let output = sandbox
        .under("trap '' XFSZ; ulimit -f 4", "annotate in.pgn -o out.pgn MOCK")
        .output()
        .unwrap();
    assert!(
        crate::sandbox::errors(&output).contains("cannot keep the progress in out.pgn.partial")
    );

    assert!(sandbox.json("annotate in.pgn -o out.pgn MOCK")["resumed"].as_u64() > Some(0));
    sandbox.json("annotate in.pgn -o whole.pgn MOCK");
    assert_eq!(sandbox.read("out.pgn"), sandbox.read("whole.pgn"));
}

#[test]
fn the_input_is_never_overwritten_and_bad_input_leaves_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", &games(1));
    sandbox.write("atomic.pgn", "[Variant \"Atomic\"]\n\n1. e4 *\n");
    sandbox.refuses("annotate in.pgn -o ./in.pgn MOCK", &["also an input"]);
    sandbox.refuses("annotate missing.pgn -o out.pgn MOCK", &["missing.pgn"]);
    sandbox.refuses("annotate in.pgn -o no/out.pgn MOCK", &["no folder"]);
    sandbox.refuses("annotate atomic.pgn -o out.pgn MOCK", &["atomic.pgn"]);
    assert_eq!(sandbox.read("in.pgn"), games(1));
    assert_eq!(sandbox.listing(), ["atomic.pgn", "in.pgn"]);
}
