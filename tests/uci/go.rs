//! Every limit of `go`, pondering, and the `info` lines.

use std::time::{Duration, Instant};

use shakmaty::fen::Fen;
use shakmaty::{Chess, EnPassantMode, Position};

use crate::engine::Engine;
use crate::reply::{KIWIPETE, MATE_IN_ONE, MATE_IN_TWO, Reply, START, play, position};

#[test]
fn info_lines_carry_every_field_and_count_upwards() {
    let reply = Engine::start().search(&format!("position fen {KIWIPETE} ; go depth 7"));
    reply.assert_sound(KIWIPETE);
    for info in &reply.infos {
        for field in ["depth", "seldepth", "multipv", "nodes", "nps", "hashfull", "tbhits", "time"]
        {
            assert!(info.number(field) >= 0, "{info:?}");
        }
        assert!(info.number("hashfull") <= 1000 && info.after("wdl").is_none(), "{info:?}");
    }
    for field in ["depth", "nodes", "time"] {
        assert!(reply.infos.is_sorted_by_key(|info| info.number(field)), "{field}");
    }
    assert_eq!(reply.last().number("depth"), 7);
    assert!(reply.last().number("seldepth") > 7 && !reply.last().is_bound());
}

#[test]
fn scores_are_from_the_side_of_the_mover() {
    let mut engine = Engine::start();
    for (turn, sign) in [("w", 1), ("b", -1)] {
        let fen = format!("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR {turn} KQkq - 0 1");
        let reply = engine.search(&format!("position fen {fen} ; go depth 4"));
        assert!(reply.last().number("cp") * sign > 100, "{reply:#?}");
    }
    let doomed = engine.search("position fen 7k/8/6K1/8/8/8/8/R7 b - - 0 1 ; go depth 6");
    assert_eq!(doomed.last().score(), "mate -1");
}

#[test]
fn a_node_limit_is_kept_and_gives_the_same_search_each_time() {
    let mut engine = Engine::start();
    let [first, second] = [(); 2].map(|()| {
        let reply = engine.search("ucinewgame ; position startpos ; go nodes 20000");
        reply.assert_sound(START);
        let last = reply.last();
        (last.number("nodes"), last.score(), last.pv().to_vec())
    });
    assert_eq!(first, second);
    assert!((5000..=21_000).contains(&first.0), "{first:?}");
}

#[test]
fn movetime_is_used() {
    let mut engine = Engine::with(&[("Move Overhead", "0")]);
    let started = Instant::now();
    engine.search("position startpos ; go movetime 200").assert_sound(START);
    assert!(started.elapsed() >= Duration::from_millis(190));
}

#[test]
fn any_clock_gets_a_scored_line_and_a_legal_move() {
    let mut engine = Engine::start();
    for limits in [
        "wtime 4000 btime -35",
        "wtime -35 btime 4000",
        "wtime 0 btime 0",
        "wtime 0 btime 0 winc 50 binc 50",
        "wtime 100",
        "wtime 100 btime 100 winc 3600000 binc 3600000",
        "wtime 100 btime 100 movestogo 0",
        "wtime 100 btime 100 movestogo 1",
        "wtime 100 btime 99999999999",
        "wtime 99999999999 btime 99999999999 depth 2",
        "movetime 0",
        "nodes 1",
        "nodes 0",
        "depth 0",
    ] {
        engine.search(&format!("position fen {KIWIPETE} ; go {limits}")).assert_sound(KIWIPETE);
    }
}

#[test]
fn black_reads_its_own_clock() {
    let reply =
        Engine::start().search("position startpos moves e2e4 ; go wtime 99999999999 btime 50");
    play(&play(&position(START), "e2e4"), &reply.best);
}

#[test]
fn go_mate_ends_when_the_mate_is_found() {
    let reply = Engine::start().search(&format!("position fen {MATE_IN_TWO} ; go mate 2"));
    reply.assert_sound(MATE_IN_TWO);
    assert_eq!(reply.last().score(), "mate 2");
    let end = reply.last().pv().iter().fold(position(MATE_IN_TWO), |at, mv| play(&at, mv));
    assert!(end.is_checkmate(), "{reply:#?}");
}

#[test]
fn searchmoves_limits_one_search_wherever_it_stands() {
    let mut engine = Engine::start();
    engine.send(&format!("position fen {MATE_IN_ONE}"));
    for go in ["go depth 4 searchmoves a1a2 a1b1", "go searchmoves a1a2 a1b1 depth 4"] {
        let reply = engine.search(go);
        reply.assert_sound(MATE_IN_ONE);
        assert!(reply.infos.iter().all(|info| ["a1a2", "a1b1"].contains(&info.pv()[0].as_str())));
    }
    assert_eq!(engine.search("go depth 4").best, "a1a8");
    engine.search("go depth 2 searchmoves e2e4").assert_sound(MATE_IN_ONE);
}

#[test]
fn an_infinite_search_answers_input_and_waits_for_stop() {
    let mut engine = Engine::start();
    for fen in [START, MATE_IN_ONE, "R6k/8/6K1/8/8/8/8/8 b - - 0 1"] {
        engine.send(&format!("position fen {fen} ; go infinite"));
        engine.assert_still_thinking();
        let reply = engine.search("stop");
        if position(fen).is_checkmate() {
            assert!(reply.has_no_move());
        } else {
            play(&position(fen), &reply.best);
        }
    }
}

#[test]
fn pondering_waits_for_ponderhit_and_then_keeps_the_clock() {
    let mut engine = Engine::with(&[("Ponder", "true")]);
    for (fen, limits) in
        [(START, "wtime 50 btime 50"), (START, "depth 1"), (MATE_IN_ONE, "movetime 10")]
    {
        engine.send(&format!("position fen {fen} ; go ponder {limits}"));
        engine.assert_still_thinking();
        engine.search("ponderhit").assert_sound(fen);
    }
    let at_once = engine.search("position startpos ; go ponder wtime 50 btime 50 ; ponderhit");
    at_once.assert_sound(START);
    assert!(engine.search("go depth 5").ponder.is_some());
}

#[test]
fn a_missed_ponder_in_one_write_gives_exactly_two_moves() {
    let mut engine = Engine::start();
    let missed = engine.search(
        "go ponder wtime 900 btime 900 ; stop ; position startpos moves d2d4 ; go movetime 20",
    );
    missed.assert_sound(START);
    Reply::parse(engine.until("bestmove"))
        .assert_sound("rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1");
    engine.send("stop ; ponderhit");
    engine.assert_still_thinking();
}

#[test]
fn a_stray_stop_does_not_cut_the_next_search_short() {
    let reply = Engine::start().search("stop ; ponderhit ; position startpos ; go depth 6");
    assert_eq!(reply.last().number("depth"), 6);
}

#[test]
fn every_line_is_legal_and_stops_where_the_game_ends() {
    let mut engine = Engine::with(&[("MultiPV", "2")]);
    let mut random = fastrand::Rng::with_seed(5);
    let mut fens = vec![
        "8/8/4k3/8/8/8/4P3/R3K3 b - - 97 120".to_owned(),
        "8/8/4k3/3r4/4K3/8/8/3R4 w - - 0 1".to_owned(),
        "6k1/5p2/6p1/7Q/8/8/qr6/7K w - - 0 1".to_owned(),
    ];
    for _ in 0..40 {
        let mut game = Chess::default();
        for _ in 0..random.usize(..300) {
            let next = game.clone().play(random.choice(game.legal_moves()).unwrap()).unwrap();
            if next.is_game_over() || next.halfmoves() >= 100 {
                break;
            }
            game = next;
        }
        fens.push(Fen::from_position(&game, EnPassantMode::Legal).to_string());
    }
    for fen in &fens {
        engine.search(&format!("position fen {fen} ; go nodes 6000")).assert_sound(fen);
    }
}
