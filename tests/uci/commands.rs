//! `go perft` and `eval`.

use std::process::Command;

use elbowroom_features::CodePath;

use crate::engine::{Engine, PROGRAM};
use crate::reply::{KIWIPETE, START};

#[test]
fn perft_gives_the_published_counts_move_by_move() {
    let mut engine = Engine::start();
    for (fen, chess960, depth, total) in [
        (START, false, 4, 197_281),
        (KIWIPETE, false, 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", false, 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", false, 4, 422_333),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", true, 4, 326_672),
        ("R6k/8/6K1/8/8/8/8/8 b - - 0 1", false, 2, 0),
    ] {
        engine.send(&format!("setoption name UCI_Chess960 value {chess960}"));
        engine.send(&format!("position fen {fen} ; go perft {depth}"));
        let mut lines = engine.until("Nodes searched");
        assert_eq!(lines.pop().unwrap(), format!("Nodes searched: {total}"));
        let by_move = lines.iter().filter_map(|line| line.split_once(": ")?.1.parse::<u64>().ok());
        assert_eq!(by_move.sum::<u64>(), total, "{fen}");
    }
    engine.assert_still_thinking();
}

#[test]
fn shannons_formula_is_in_centipawns_for_the_side_to_move() {
    let mut engine = Engine::with(&[("Model", "shannon")]);
    for (fen, centipawns) in [
        (START, 0),
        // 30 moves against 20.
        ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1", -100),
        // A rook, and 15 moves against 5.
        ("4k3/8/8/8/8/8/8/R3K3 b - - 0 1", -500 - 100),
        // Black has two isolated pawns, one of them doubled, and 6 moves against 5.
        ("4k3/p7/p7/8/8/8/8/4K3 w - - 0 1", -200 + 150 - 10),
    ] {
        engine.send(&format!("position fen {fen}"));
        assert_eq!(engine.eval(), centipawns, "{fen}");
    }
}

#[test]
fn bench_searches_the_same_nodes_on_each_code_path_or_names_the_missing_one() {
    let mut counts = Vec::new();
    for name in ["portable", "avx2", "avx512", "neon"] {
        let run = Command::new(PROGRAM).args(["bench", "3", name]).output().unwrap();
        let [said, error] = [run.stdout, run.stderr].map(|text| String::from_utf8(text).unwrap());
        if CodePath::available().iter().any(|path| path.name() == name) {
            let figures = said.split_once(&format!("code path {name}\n")).unwrap().1;
            counts.push(figures.split_once(" nodes").unwrap().0.parse::<u64>().unwrap());
        } else {
            assert!(error.contains(&format!("this processor has no {name}")), "{error}");
        }
    }
    assert!(counts[0] > 0 && counts.iter().all(|&count| count == counts[0]), "{counts:?}");
}
