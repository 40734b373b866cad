//! `UCI_LimitStrength` and `UCI_Elo`.

use std::collections::HashSet;

use shakmaty::{Chess, Position};

use crate::engine::Engine;
use crate::reply::{KIWIPETE, MATE_IN_ONE, START, play, position};

fn level(elo: &str) -> Engine {
    Engine::with(&[("UCI_LimitStrength", "true"), ("UCI_Elo", elo)])
}

/// The moves that a level plays in one position over a series of games.
fn played(engine: &mut Engine, fen: &str) -> HashSet<String> {
    let mut play = |_| {
        let reply = engine.search(&format!("ucinewgame ; position fen {fen} ; go movetime 60000"));
        reply.assert_sound(fen);
        reply.best
    };
    (0..20).map(&mut play).collect()
}

#[test]
fn a_higher_level_searches_more_and_the_number_alone_does_nothing() {
    let nodes = |mut engine: Engine| {
        engine.search("position startpos ; go nodes 100000").last().number("nodes")
    };
    let counts = ["800", "1500", "1700", "2800"].map(|elo| nodes(level(elo)));
    assert!(counts.is_sorted_by(|a, b| a < b) && counts[3] < 100_000, "{counts:?}");
    assert!(nodes(Engine::with(&[("UCI_Elo", "800")])) >= 100_000);
}

#[test]
fn the_weakest_level_varies_but_gives_away_nothing_that_it_sees() {
    let mut engine = level("800");
    assert!(played(&mut engine, START).len() > 2);
    assert_eq!(played(&mut engine, MATE_IN_ONE).len(), 1);
    let free_queen = "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3";
    assert_eq!(played(&mut engine, free_queen), HashSet::from(["f3h4".into()]));
}

#[test]
fn neither_threads_nor_pondering_strengthen_a_level() {
    let position = format!("position fen {KIWIPETE}");
    let seeded =
        || Engine::with(&[("UCI_LimitStrength", "true"), ("UCI_Elo", "1600"), ("Seed", "0")]);
    let alone = seeded().search(&format!("{position} ; go"));
    let mut engine = seeded();
    engine.send(&format!("setoption name Threads value 4 ; {position} ; go ponder"));
    engine.assert_still_thinking();
    let helped = engine.search("ponderhit");
    assert_eq!(alone.best, helped.best);
    assert_eq!(alone.last().number("nodes"), helped.last().number("nodes"));
}

#[test]
fn a_level_plays_another_game_after_each_start_unless_it_has_a_seed() {
    let first_moves = |setup: &str| {
        let play = |_| level("800").search(&format!("{setup}position startpos ; go")).best;
        (0..16).map(play).collect::<HashSet<_>>().len()
    };
    assert!(first_moves("") > 1);
    assert_eq!(first_moves("setoption name Seed value 0 ; "), 1);
}

/// Where a level ends with White against the full engine, within the fifty moves.
fn hunt(elo: &str, seed: u32, fen: &str) -> Chess {
    let mut sides = [level(elo), Engine::start()];
    sides[0].send(&format!("setoption name Seed value {seed}"));
    let mut board = position(fen);
    let mut moves = Vec::new();
    while !board.is_game_over() && board.halfmoves() < 100 {
        let go = format!("position fen {fen} moves {} ; go nodes 5000", moves.join(" "));
        moves.push(sides[moves.len() % 2].search(&go).best);
        board = play(&board, &moves[moves.len() - 1]);
    }
    board
}

#[test]
fn levels_from_1200_mate_a_bare_king_and_the_weakest_does_not_stalemate_it() {
    for fen in ["8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "8/8/8/4k3/8/8/8/1Q2K3 w - - 0 1"] {
        for seed in 0..4 {
            assert!(hunt("1200", seed, fen).is_checkmate(), "{fen}, seed {seed}");
            assert!(!hunt("800", seed, fen).is_stalemate(), "{fen}, seed {seed}");
        }
    }
}
