//! Endings without tablebases.

use shakmaty::Position;

use crate::engine::Engine;
use crate::reply::{play, position};

fn score(engine: &mut Engine, fen: &str) -> i64 {
    let reply = engine.search(&format!("ucinewgame ; position fen {fen} ; go nodes 30000"));
    let last = reply.last();
    if last.score().starts_with("mate") { i64::MAX } else { last.number("cp").abs() }
}

#[test]
fn dead_draws_score_level_and_their_won_twins_do_not() {
    let mut engines = ["full", "reach", "adaptive"].map(|model| Engine::with(&[("Model", model)]));
    for (drawn, won) in [
        ("7k/8/8/7P/8/3B4/8/6K1 w - - 0 1", "7k/8/8/7P/8/4B3/8/6K1 w - - 0 1"),
        ("1k6/8/p3b3/8/p7/8/2K5/8 w - - 0 1", "1k6/8/p2b4/8/p7/8/2K5/8 w - - 0 1"),
        ("8/8/4k3/8/8/2NNK3/8/8 w - - 0 1", "8/8/4k3/8/8/2BNK3/8/8 w - - 0 1"),
        ("8/8/4k3/4p3/8/3BK3/8/8 w - - 0 1", "8/8/4k3/4p3/8/3RK3/8/8 w - - 0 1"),
        ("8/4k3/8/4K3/4P3/8/8/8 w - - 0 1", "8/4k3/8/4K3/4P3/8/8/8 b - - 0 1"),
    ] {
        for engine in &mut engines {
            let scores = [drawn, won].map(|fen| score(engine, fen));
            assert!(scores[0] <= 50 && scores[1] > 100, "{drawn}: {scores:?}");
        }
    }
}

#[test]
fn bishop_and_knight_mate_from_the_wrong_corner() {
    let fen = "7k/8/5K2/8/4B3/3N4/8/8 w - - 0 1";
    let mut engine = Engine::start();
    let mut board = position(fen);
    let mut moves = Vec::new();
    while !board.is_game_over() && board.halfmoves() < 100 {
        let go = format!("position fen {fen} moves {} ; go nodes 20000", moves.join(" "));
        moves.push(engine.search(&go).best);
        board = play(&board, &moves[moves.len() - 1]);
    }
    assert!(board.is_checkmate(), "{moves:?}");
}

#[test]
fn the_null_move_does_not_hide_a_zugzwang() {
    // After Rf1 Black is a rook up, and would be safe if it could pass.
    let boxed_in = "position fen 8/8/p1p5/1p5p/1P5p/8/PPP2K1p/4R1rk w - - 0 1 ; go nodes 280000";
    assert_eq!(Engine::start().search(boxed_in).best, "e1f1");
}
