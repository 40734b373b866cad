//! Engines that do not do as they are told.

use std::path::Path;

use elbowroom_arena::client::{Interrupt, Limit, Program};
use elbowroom_arena::matches::{self, Adjudication, Openings, Pace, Settings, Side, Sprt};

use crate::sandbox::{BINARY, Sandbox, errors};

const JOBS: [&str; 3] = [
    "annotate in.pgn -o out.pgn MOCK",
    "selfplay -o out.pgn --games 1 MOCK",
    "match MOCK-A MOCK-B --games 2 --max-moves 9 --nodes 2000 --pgn out.pgn",
];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", "1. e4 e5 *\n");
    sandbox
}

#[test]
fn a_refused_option_stops_the_job_with_the_engines_words() {
    let sandbox = sandbox();
    for job in JOBS {
        for (option, words) in [
            ("Tables", "Found 0 tablebases"),
            ("Book", "cannot open nope"),
            ("Network", "ERROR: no network"),
        ] {
            sandbox
                .refuses(&format!("{job} --option {option}=nope"), &["refused an option", words]);
        }
    }
    sandbox.refuses(
        "match hand hand --depth 1 --option-a SyzygyPath=nope",
        &["refused an option", "nope"],
    );
    assert_eq!(sandbox.listing(), ["in.pgn"]);

    // The mock always says that it cannot find its settings, and echoes a good path.
    sandbox.write("error.bin", "");
    assert_eq!(sandbox.json(&format!("{} --option Tables=error.bin", JOBS[0]))["positions"], 2);
}

#[test]
fn an_engine_that_ignores_the_node_limit_is_refused() {
    let sandbox = sandbox();
    for job in JOBS {
        for manner in ["shallow", "endless"] {
            sandbox.refuses(
                &format!("{job} --option Nodes={manner}"),
                &["ignores `go nodes 2000`", "--depth"],
            );
        }
    }
    assert_eq!(sandbox.listing(), ["in.pgn"]);
    for flags in ["Nodes=shallow --depth 4", "Nodes=weak"] {
        assert_eq!(sandbox.json(&format!("{} --option {flags}", JOBS[0]))["positions"], 2);
    }
}

#[test]
fn the_timeout_covers_every_wait() {
    let sandbox = sandbox();
    sandbox.refuses(
        &format!("{} --timeout 0.4 --option Deaf=always", JOBS[0]),
        &["no answer in 3.4 s"],
    );
    sandbox.refuses(
        &format!("{} --timeout 2 --option Deaf=playing", JOBS[1]),
        &["game 1", "no answer in 2.0 s"],
    );
}

#[cfg(unix)]
#[test]
fn no_process_is_left_behind_a_wrapper_script() {
    use std::process::Command;

    use crate::sandbox::{signal, wait_until};

    for end in ["TERM", "KILL", "timeout"] {
        let sandbox = sandbox();
        sandbox.write("wrapper", "sh -c 'echo $$ > next; mv next pid; exec sleep 600'; true\n");
        let timeout = if end == "timeout" { "0.1" } else { "600" };
        let child = sandbox
            .start(&format!("selfplay -o out.pgn --engine sh --arg wrapper --timeout {timeout}"));
        wait_until(|| sandbox.path("pid").exists());
        if end != "timeout" {
            signal(child.id(), end);
        }
        assert!(!child.wait_with_output().unwrap().status.success());
        // Where nothing reaps orphans, a dead one stays listed as a zombie.
        let pid = sandbox.read("pid").trim().to_owned();
        let is_zombie = || {
            std::fs::read_to_string(format!("/proc/{pid}/stat"))
                .is_ok_and(|stat| stat.contains(") Z"))
        };
        let is_listed = || {
            Command::new("sh")
                .args(["-c", &format!("kill -0 {pid}")])
                .output()
                .unwrap()
                .status
                .success()
        };
        wait_until(|| is_zombie() || !is_listed());
    }
}

#[cfg(unix)]
#[test]
fn a_game_that_was_suspended_is_played_again() {
    use crate::sandbox::{signal, wait_until};

    let sandbox = Sandbox::new();
    // B's first answer never comes, which would lose the game.
    let child = sandbox.start("match MOCK-A MOCK-B --games 1 --max-moves 6 --nodes-a 1 --tc-b 5 --option-b Fault=hang --option-b Once=mark --json");
    wait_until(|| sandbox.path("mark").exists());
    signal(child.id(), "STOP");
    signal(child.id(), "CONT");
    let summary: serde_json::Value =
        serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(summary["endings"], serde_json::json!({ "adjudication": 1 }));
}

#[cfg(target_os = "linux")]
#[test]
fn too_many_workers_for_the_memory_is_an_error() {
    let line = "match hand hand --depth 1 --games 5000 --startpos -j 5000";
    let output = Sandbox::new().under("ulimit -v 1024000", line).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{}", errors(&output));
    assert!(errors(&output).contains("5000 workers") && errors(&output).contains("lower -j"));
}

#[test]
fn a_verdict_stops_only_its_own_match() {
    let side = |player| Side {
        program: Program::find(Path::new(BINARY))
            .unwrap()
            .with_argument("uci")
            .with_option("Player", player),
        pace: Pace::Fixed(Limit::Depth(1)),
    };
    let settings = Settings {
        force: false,
        sides: [side("random"), side("random")],
        games: 100,
        openings: Openings::Generated { plies: 0, chess960: false },
        paired: true,
        seed: 0,
        adjudication: Adjudication { max_moves: Some(1), ..Adjudication::default() },
        sprt: Some(Sprt::new(0.0, 1000.0, 0.05, 0.05).unwrap()),
        time_margin: std::time::Duration::ZERO,
        timeout: None,
        workers: 2.try_into().unwrap(),
    };
    let interrupt = Interrupt::default();
    for _ in 0..2 {
        assert_eq!(matches::run(&settings, None, &interrupt, |_| ()).unwrap().tally.games(), 10);
    }
    assert!(!interrupt.is_raised());
}
