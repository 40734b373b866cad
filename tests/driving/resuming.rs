//! No stop loses work, and no output destroys another file.

use std::fs;
use std::process::Stdio;

use crate::sandbox::{Sandbox, errors, tags, wait_until};

const SELFPLAY: &str = "selfplay MOCK --games 60 --option Greedy=true";
const MATCH: &str = "match MOCK-A MOCK-B --nodes 1 --games 60 --max-moves 30 --resign 300 --option-a Greedy=true \
                     --option-b Fault=illegal --option-b At=3p4 --sprt -1,1";

/// Kills the job `kills` times, each soon after its `.partial` has grown, and then lets it finish.
fn finish_after_kills(
    sandbox: &Sandbox,
    line: &str,
    output: &str,
    kills: usize,
) -> serde_json::Value {
    let mut random = fastrand::Rng::with_seed(1);
    let length = || fs::metadata(sandbox.path(&format!("{output}.partial"))).map_or(0, |m| m.len());
    for _ in 0..kills {
        let goal = length() + random.u64(1..1500);
        let mut child =
            sandbox.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| length() >= goal || sandbox.path(output).exists());
        child.kill().unwrap();
        child.wait().unwrap();
        // On a busy machine the job may get to its end first.
        let _ = fs::remove_file(sandbox.path(output));
    }
    sandbox.json(line)
}

/// The words of a match's PGN, without the times and dates that differ from run to run.
fn timeless(pgn: &str) -> Vec<&str> {
    let words =
        pgn.lines().filter(|line| !line.starts_with("[Date")).flat_map(str::split_whitespace);
    words.filter(|word| !word.ends_with("s}") && !word.ends_with("s,")).collect()
}

#[test]
fn selfplay_killed_twenty_times_ends_with_the_bytes_of_an_unbroken_run() {
    let sandbox = Sandbox::new();
    let whole = sandbox.json(&format!("{SELFPLAY} -o whole.pgn.gz"));
    assert_eq!(
        finish_after_kills(&sandbox, &format!("{SELFPLAY} -o out.pgn.gz"), "out.pgn.gz", 20),
        whole
    );
    assert_eq!(sandbox.bytes("out.pgn.gz"), sandbox.bytes("whole.pgn.gz"));
}

#[test]
fn datagen_killed_ten_times_ends_with_the_bytes_of_an_unbroken_run() {
    let sandbox = Sandbox::new();
    let line = "datagen MOCK --positions 12000 -o";
    let whole = sandbox.json(&format!("{line} whole.bin"));
    assert_eq!(finish_after_kills(&sandbox, &format!("{line} out.bin"), "out.bin", 10), whole);
    assert!(sandbox.bytes("out.bin") == sandbox.bytes("whole.bin"));
}

#[test]
fn a_killed_match_ends_with_the_same_games_standing_and_test() {
    let sandbox = Sandbox::new();
    let whole = sandbox.json(&format!("{MATCH} --pgn whole.pgn"));
    assert!(whole["faults"][0].is_object() && whole["sprt"]["llr"].as_f64() > Some(0.0));
    assert_eq!(
        finish_after_kills(&sandbox, &format!("{MATCH} --pgn out.pgn"), "out.pgn", 8),
        whole
    );
    assert_eq!(timeless(&sandbox.read("out.pgn")), timeless(&sandbox.read("whole.pgn")));
}

#[cfg(unix)]
#[test]
fn a_full_disk_keeps_the_games_and_the_same_command_resumes() {
    for job in [format!("{SELFPLAY} -o"), format!("{MATCH} --pgn")] {
        let sandbox = Sandbox::new();
        let line = format!("{job} out.pgn");
        let message = errors(&sandbox.under("trap '' XFSZ; ulimit -f 20", &line).output().unwrap());
        assert!(
            message.contains("cannot keep the progress in out.pgn.partial")
                && message.contains("resumes"),
            "{message}"
        );
        assert_eq!(sandbox.listing(), ["out.pgn.partial"]);

        sandbox.refuses(&format!("{line} --seed 5"), &["other settings (seed 0)"]);
        sandbox.refuses(&line.replace("--games 60", "--games 1"), &["more games"]);
        let resumed = sandbox.command(&line).arg("--json").output().unwrap();
        assert!(errors(&resumed).contains("Resuming after"));
        let summary: serde_json::Value = serde_json::from_slice(&resumed.stdout).unwrap();
        assert_eq!(summary, sandbox.json(&format!("{job} whole.pgn")));
        assert_eq!(timeless(&sandbox.read("out.pgn")), timeless(&sandbox.read("whole.pgn")));
        assert_eq!(sandbox.listing(), ["out.pgn", "whole.pgn"]);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_replaces_only_an_earlier_part_of_itself() {
    let sandbox = Sandbox::new();
    let line = "selfplay MOCK --option Greedy=true -o out.pgn --games";
    let journal = || fs::read_to_string(sandbox.path("out.pgn.partial")).unwrap_or_default();
    let interrupt = || {
        let goal = journal().lines().count() + 3;
        let child = sandbox.start(&format!("{line} 1000000"));
        wait_until(|| journal().lines().count() > goal);
        sandbox.refuses(&format!("{line} 1000000"), &["another run"]);
        crate::sandbox::signal(child.id(), "INT");
        assert!(
            errors(&child.wait_with_output().unwrap())
                .contains("out.pgn.partial; the same command resumes")
        );
        sandbox.read("out.pgn")
    };
    let first = interrupt();
    let second = interrupt();
    assert!(second.starts_with(&first) && second.len() > first.len());

    let games = tags(&second, "Round").len() + 1;
    assert_eq!(sandbox.json(&format!("{line} {games}"))["games"], games);
    let complete = sandbox.read("out.pgn");
    assert_eq!(interrupt(), complete);
}

#[test]
fn a_model_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", "1. e4 e5 *\n");
    // The name must not be what saves it.
    sandbox.write("m", MODEL);
    for line in [
        "match m hand --pgn m",
        "match hand hand --option-b Model=m --pgn ./m",
        "selfplay --engine m -o m",
        "annotate in.pgn --engine m -o m",
        "annotate in.pgn --engine hand --option Model=m -o m",
    ] {
        sandbox.refuses(&format!("{line} --depth 1 --force"), &["also an input"]);
    }
    sandbox.refuses(
        "selfplay --engine hand --games 1 --depth 1 -o m",
        &["the file exists", "--force"],
    );
    let output = sandbox
        .command("annotate - -o in.pgn MOCK")
        .stdin(fs::File::open(sandbox.path("in.pgn")).unwrap())
        .output()
        .unwrap();
    assert!(cfg!(not(unix)) || errors(&output).contains("also an input"));
    assert_eq!(sandbox.read("m"), MODEL);
}

const MODEL: &str = r#"{"format": 1, "features": "six", "centipawns_per_unit": 15, "weights": {"own": 9, "empty": 1}}"#;

#[cfg(unix)]
#[test]
fn a_job_is_not_resumed_with_a_model_that_has_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", &"1. e4 e5 *\n\n".repeat(40));
    sandbox.write("m.json", MODEL);
    let line = "annotate in.pgn --engine m.json --depth 1 -o out.pgn";
    sandbox.under("trap '' XFSZ; ulimit -f 4", line).output().unwrap();
    sandbox.write("m.json", &MODEL.replace('9', "2"));
    sandbox.refuses(line, &["other settings (m.json with hash"]);
    sandbox.write("m.json", MODEL);
    assert!(sandbox.json(line)["resumed"].as_u64() > Some(0));
}

#[test]
fn the_resume_files_of_the_first_release_are_finished() {
    let sandbox = Sandbox::new();
    let games = include_str!("fixtures/games.pgn");
    let rows = include_str!("fixtures/rows.csv");
    for (input, text, output, journal) in [
        ("games.pgn", games, "out.pgn", include_str!("fixtures/annotate-1.pgn.partial")),
        ("rows.csv", rows, "out.csv", include_str!("fixtures/annotate-1.csv.partial")),
        ("rows.csv", rows, "out.epd", include_str!("fixtures/annotate-1.epd.partial")),
    ] {
        sandbox.write(input, text);
        sandbox.write(&format!("{output}.partial"), journal);
        assert_eq!(sandbox.json(&format!("annotate {input} -o {output} MOCK"))["resumed"], 3);
        sandbox.json(&format!("annotate {input} -o whole-{output} MOCK"));
        assert_eq!(sandbox.read(output), sandbox.read(&format!("whole-{output}")));
    }
}
