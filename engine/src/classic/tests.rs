use std::collections::{HashMap, HashSet};

use elbowroom_features::explanation::StaticEval;
use elbowroom_features::{Evaluator, Model, read_fen, win_probability};
use elbowroom_rules::{Game, after};
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Position};

use super::{Choice, Classic, Task, Verdict, choose};

const MATERIAL: &str = r#"{"format": 1, "features": "shannon", "centipawns_per_unit": 100,
    "weights": {"queen": 9, "rook": 5, "bishop": 3, "knight": 3, "pawn": 1}}"#;

fn material() -> Evaluator {
    Evaluator::new(&Model::from_json(MATERIAL.as_bytes()).unwrap())
}

/// Plays a pure strategy with no quiescence and only material, unless `adjust` says otherwise.
fn play(player: Classic, fen: &str, depth: u32, adjust: impl Fn(Task) -> Task) -> Choice {
    play_game(player, &Game::new(read_fen(fen).unwrap()), depth, adjust)
}

fn play_game(player: Classic, game: &Game, depth: u32, adjust: impl Fn(Task) -> Task) -> Choice {
    let moves = game.position().legal_moves();
    let evaluator = material();
    let task = adjust(Task {
        game,
        moves: &moves,
        evaluator: &evaluator,
        depth_plies: Some(depth),
        quiescence: false,
        pruning: true,
        mixed: false,
        seed: 0,
        should_stop: &|_| false,
    });
    let mut last_reported = None;
    let choice = choose(player, &task, &mut |choice| last_reported = Some(choice.best));
    assert_eq!(last_reported, Some(choice.best));
    assert!(moves.contains(&choice.best));
    choice
}

fn uci(choice: Choice) -> String {
    choice.best.to_uci(CastlingMode::Standard).to_string()
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// The queen can take a knight that a pawn defends.
const BAIT: &str = "rnb1k3/8/4p3/3n4/8/8/8/3QK3 w - - 0 1";

#[test]
fn minimax_visits_the_whole_tree() {
    // The published move counts of the first three plies, once for each depth that reaches them.
    let choice = play(Classic::Minimax, START, 3, |task| task);
    assert_eq!(choice.nodes, 3 * 20 + 2 * 400 + 8902);
}

#[test]
fn quiescence_sees_the_recapture_beyond_the_depth() {
    let hasty = play(Classic::Minimax, BAIT, 1, |task| task);
    assert_eq!((uci(hasty).as_str(), hasty.score), ("d1d5", Verdict::Centipawns(-300)));
    let patient = play(Classic::Minimax, BAIT, 1, |task| Task { quiescence: true, ..task });
    assert_ne!(uci(patient), "d1d5");
    assert_eq!(patient.score, Verdict::Centipawns(-600));
}

#[test]
fn max_average_takes_a_risk_that_minimax_declines() {
    assert_eq!(uci(play(Classic::MaxAverage, BAIT, 2, |task| task)), "d1d5");
    assert_ne!(uci(play(Classic::Minimax, BAIT, 2, |task| task)), "d1d5");
}

#[test]
fn mates_are_counted_in_plies_and_the_sooner_is_chosen() {
    for player in [Classic::Minimax, Classic::MaxAverage, Classic::Ratio] {
        let score = |fen| play(player, fen, 5, |task| task).score;
        assert_eq!(score("7k/8/6K1/8/8/8/8/R7 w - - 99 120"), Verdict::MateInPlies(1));
        assert_eq!(score("7k/8/5K2/8/8/8/8/R7 w - - 0 1"), Verdict::MateInPlies(3));
        assert_eq!(score("7k/8/5K2/8/8/8/8/R7 w - - 98 120"), Verdict::Centipawns(0));
    }
    let doomed = play(Classic::Minimax, "7k/8/6K1/8/8/8/8/R7 b - - 0 1", 4, |task| task);
    assert_eq!(doomed.score, Verdict::MateInPlies(-2));
}

#[test]
fn a_third_occurrence_is_a_draw_and_a_second_is_not() {
    let mut game = Game::new(read_fen("6k1/8/8/8/8/8/8/QK6 w - - 0 1").unwrap());
    for (moves, centipawns) in [("b1c1 g8h7 c1b1", -900), ("h7g8 b1c1 g8h7 c1b1", 0)] {
        for text in moves.split(' ') {
            game.play(text.parse::<UciMove>().unwrap().to_move(game.position()).unwrap());
        }
        let choice = play_game(Classic::Minimax, &game, 1, |task| task);
        assert_eq!(choice.score, Verdict::Centipawns(centipawns));
    }
}

/// White's expected result, straight from the definition.
fn expected_result(position: &Chess, depth: u32, evaluator: &Evaluator) -> f64 {
    if position.is_checkmate() {
        return position.turn().fold_wb(0.0, 1.0);
    } else if position.is_game_over() {
        return 0.5;
    } else if depth == 0 {
        return win_probability(f64::from(evaluator.score(position)));
    }
    let moves = position.legal_moves();
    let values = moves.iter().map(|&m| expected_result(&after(position, m), depth - 1, evaluator));
    if position.turn().is_white() {
        values.fold(0.0, f64::max)
    } else {
        values.sum::<f64>() / moves.len() as f64
    }
}

#[test]
fn max_average_agrees_with_the_unpruned_definition() {
    let evaluator = material();
    for (fen, depth) in [
        (BAIT, 3),
        ("6k1/5ppp/8/8/8/8/r4PPP/1N4K1 w - - 0 1", 4),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4),
    ] {
        let position = read_fen(fen).unwrap();
        let best = expected_result(&position, depth, &evaluator);
        let choice = play(Classic::MaxAverage, fen, depth, |task| task);
        let chosen = expected_result(&after(&position, choice.best), depth - 1, &evaluator);
        assert!((chosen - best).abs() < 1e-12, "{fen}");
        let Verdict::Centipawns(score) = choice.score else { panic!("{fen} has no forced mate") };
        assert!((win_probability(f64::from(score)) - best).abs() < 1e-3, "{fen}");
    }
}

#[test]
fn a_mixed_strategy_varies_among_equal_moves_only() {
    let either_capture = "4k3/8/8/2p1p3/3P4/8/8/4K3 w - - 0 1";
    for player in [Classic::Minimax, Classic::MaxAverage, Classic::Ratio] {
        let played = |mixed| -> HashSet<String> {
            let with = |seed| play(player, either_capture, 1, |task| Task { mixed, seed, ..task });
            (0..30).map(with).map(uci).collect()
        };
        assert_eq!(played(false).len(), 1);
        assert_eq!(played(true), HashSet::from(["d4c5".into(), "d4e5".into()]));
    }
}

#[test]
fn random_moves_are_uniform_and_follow_the_seed() {
    let with = |seed| play(Classic::Random, START, 1, |task| Task { seed, ..task }).best;
    assert_eq!(with(7), with(7));
    let mut tallies = HashMap::new();
    (0..4000).for_each(|seed| *tallies.entry(with(seed)).or_insert(0.0) += 1.0);
    let chi_squared: f64 = tallies.values().map(|n: &f64| (n - 200.0).powi(2) / 200.0).sum();
    assert_eq!(tallies.len(), 20);
    // The 99.9th percentile for 19 degrees of freedom.
    assert!(chi_squared < 43.8, "{chi_squared}");
}

#[test]
fn a_stop_is_obeyed_even_inside_the_first_depth() {
    let melee = "k7/pp6/qrqrbnqq/8/8/QRQRBNQQ/PP6/K7 w - - 0 1";
    for player in [Classic::Minimax, Classic::MaxAverage, Classic::Ratio] {
        let stopped = play(player, melee, 9, |task| Task {
            quiescence: true,
            should_stop: &|_| true,
            ..task
        });
        assert!(stopped.nodes <= 256);
    }
}

#[test]
fn ratio_trades_when_ahead_though_the_net_stays() {
    // Rxd8+ Kxd8 turns 8 : 5 into 3 : 0. Minimax sees three pawns either way.
    let ahead = "3rk3/8/8/8/8/8/PPP5/1K1R4 w - - 0 1";
    let ratio = play(Classic::Ratio, ahead, 2, |task| task);
    assert_eq!((uci(ratio).as_str(), ratio.score), ("d1d8", Verdict::Centipawns(1300)));
    assert_eq!(play(Classic::Minimax, ahead, 2, |task| task).score, Verdict::Centipawns(300));
}

/// White's ratio after the best play, straight from the definition.
fn best_ratio(position: &Chess, depth: u32, model: &Model) -> f64 {
    if depth == 0 || position.is_game_over() {
        return StaticEval::of(model, position).ratio();
    }
    let moves = position.legal_moves();
    let ratios = moves.iter().map(|&mv| best_ratio(&after(position, mv), depth - 1, model));
    ratios.reduce(position.turn().fold_wb(f64::max as fn(f64, f64) -> f64, f64::min)).unwrap()
}

#[test]
fn ratio_chooses_the_same_moves_on_fewer_nodes_when_it_prunes() {
    let evaluator = Evaluator::new(&Model::hand());
    let mut random = fastrand::Rng::with_seed(1);
    for (depth, quiescence, positions) in [(2, false, 20), (3, false, 6), (2, true, 6)] {
        let mut pruned_nodes = 0;
        let mut whole_nodes = 0;
        for seed in 0..positions {
            let mut game = Game::new(Chess::default());
            for _ in 0..random.u32(4..if quiescence { 16 } else { 80 }) {
                let mut moves = game.position().legal_moves();
                moves.retain(|mv| !after(game.position(), *mv).is_game_over());
                game.play(random.choice(moves).unwrap());
            }
            let [pruned, whole] = [true, false].map(|pruning| {
                let task = Task {
                    game: &game,
                    moves: &game.position().legal_moves(),
                    evaluator: &evaluator,
                    depth_plies: Some(depth),
                    quiescence,
                    pruning,
                    mixed: true,
                    seed,
                    should_stop: &|_| false,
                };
                choose(Classic::Ratio, &task, &mut |_| {})
            });
            assert_eq!((pruned.best, pruned.score), (whole.best, whole.score), "{game:?}");
            if depth == 2 && !quiescence {
                let root = game.position();
                let model = evaluator.model();
                let chosen = best_ratio(&after(root, pruned.best), 1, model);
                assert!((chosen - best_ratio(root, 2, model)).abs() < 1e-8, "{game:?}");
            }
            pruned_nodes += pruned.nodes;
            whole_nodes += whole.nodes;
        }
        println!("depth {depth}, quiescence {quiescence}: {pruned_nodes} of {whole_nodes} nodes");
        assert!(2 * pruned_nodes < whole_nodes);
    }
}
