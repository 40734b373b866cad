//! The `Player` option and the settings of the classic players.

use std::collections::HashSet;

use shakmaty::Position;

use crate::engine::Engine;
use crate::reply::{KIWIPETE, MATE_IN_TWO, START, play, position};

const CLASSIC: [&str; 4] = ["minimax", "max-average", "ratio", "random"];

#[test]
fn every_player_keeps_to_the_limits_of_go() {
    for player in CLASSIC {
        let mut engine = Engine::with(&[("Player", player)]);
        engine.send(&format!("position fen {KIWIPETE}"));
        for limits in ["depth 1", "nodes 1", "nodes 3000", "movetime 20", "wtime 0 btime 0"] {
            engine.search(&format!("go {limits}")).assert_sound(KIWIPETE);
        }
        assert_eq!(engine.search("go depth 1 searchmoves a2a3").best, "a2a3");
        for (go, end) in [("go infinite", "stop"), ("go ponder wtime 50 btime 50", "ponderhit")] {
            engine.send(go);
            engine.assert_still_thinking();
            play(&position(KIWIPETE), &engine.search(end).best);
        }
        let mated = engine.search("position fen R6k/8/6K1/8/8/8/8/8 b - - 0 1 ; go depth 2");
        assert!(mated.has_no_move());
    }
}

#[test]
fn the_thinking_players_report_mate_in_moves() {
    for player in ["minimax", "max-average", "ratio"] {
        let mut engine = Engine::with(&[("Player", player)]);
        for limits in ["depth 3", "mate 2"] {
            let reply = engine.search(&format!("position fen {MATE_IN_TWO} ; go {limits}"));
            assert_eq!(reply.last().score(), "mate 2", "{player}");
        }
    }
}

#[test]
fn alpha_beta_with_its_pruning_off_finds_the_minimax_value() {
    for model in ["shannon", "full"] {
        let mut minimax =
            Engine::with(&[("Model", model), ("Player", "minimax"), ("Quiescence", "false")]);
        let mut alpha_beta = Engine::with(&[("Model", model), ("Pruning", "false")]);
        for (fen, deepest) in [
            (START, 3),
            (KIWIPETE, 3),
            (MATE_IN_TWO, 4),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4),
            ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 3),
            ("7k/5K2/8/6P1/8/8/8/8 b - - 0 1", 4),
            ("8/8/4k3/8/8/8/4P3/R3K3 b - - 97 120", 4),
        ] {
            for depth in 1..=deepest {
                let go = format!("ucinewgame ; position fen {fen} ; go depth {depth}");
                let plain = minimax.search(&go);
                let cut = alpha_beta.search(&go);
                assert_eq!(plain.last().score(), cut.last().score(), "{model}: {go}");
            }
        }
    }
}

#[test]
fn quiescence_stops_minimax_taking_a_defended_rook() {
    let takes = |quiescence| {
        Engine::with(&[("Player", "minimax"), ("Model", "shannon"), ("Quiescence", quiescence)])
            .search("position fen 4k3/8/4p3/3r4/8/8/8/3QK3 w - - 0 1 ; go depth 1")
            .best
            == "d1d5"
    };
    assert!(takes("false") && !takes("true"));
}

#[test]
fn mixed_minimax_varies_between_mirrored_moves() {
    let played = |mixed| -> HashSet<String> {
        let mut engine =
            Engine::with(&[("Player", "minimax"), ("Model", "shannon"), ("Mixed", mixed)]);
        let knights = "ucinewgame ; position startpos ; go depth 1 searchmoves a2a3 h2h3 b1a3 g1h3";
        (0..20).map(|_| engine.search(knights).best).collect()
    };
    assert_eq!(played("false").len(), 1);
    assert_eq!(played("true"), HashSet::from(["b1a3".into(), "g1h3".into()]));
}

/// Plays a game between two engines, or one against itself, and says who mated.
fn game(sides: &mut [Engine], most_plies: usize) -> (Vec<String>, Option<shakmaty::Color>) {
    for side in &mut *sides {
        side.send("ucinewgame");
    }
    let mut board = position(START);
    let mut moves = Vec::new();
    while !board.is_game_over() && moves.len() < most_plies {
        let turn = moves.len() % sides.len();
        let go = format!("position startpos moves {} ; go depth 2", moves.join(" "));
        let mv = sides[turn].search(&go).best;
        board = play(&board, &mv);
        moves.push(mv);
    }
    (moves, board.is_checkmate().then(|| !board.turn()))
}

#[test]
fn a_seed_fixes_a_series_of_different_random_games() {
    let series = |seed| {
        let mut engine = [Engine::with(&[("Player", "random"), ("Seed", seed)])];
        [(); 2].map(|()| game(&mut engine, 10).0)
    };
    let first = series("7");
    assert_eq!(first, series("7"));
    assert_ne!(first[0], first[1]);
    assert_ne!(first[0], series("8")[0]);
}

#[test]
fn max_average_mates_the_random_player() {
    let mut sides = ["max-average", "random"]
        .map(|player| Engine::with(&[("Player", player), ("Model", "shannon"), ("Seed", "1")]));
    for _ in 0..3 {
        assert_eq!(game(&mut sides, 300).1, Some(shakmaty::Color::White));
    }
}
