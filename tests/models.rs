//! What the built-in models make of pieces.

use elbowroom::models;
use elbowroom_features::{CodePath, Evaluator, Model, read_fen, without_piece};
use shakmaty::Square::{A1, A7, A8, B3, C1, C3, C8, D3, D4, E3, E5, E6, F1, G3, H1, H2};
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position, Role, Square};

/// A position, its shut-in piece, a square outside, and the most of its worth there that it may keep.
const SHUT_IN: [(&str, Square, Square, f64); 7] = [
    ("2b1k3/1p1p1ppp/1P1P4/8/8/8/5PPP/4K1N1 w - -", C8, E6, 0.5),
    ("6k1/5ppp/8/8/1p6/1Pp5/2P2PPP/N5K1 w - -", A1, D4, 0.5),
    ("r3k2r/B1p2ppp/1p6/8/8/8/PPP2PPP/2KR3R w - -", A7, E3, 0.7),
    // Winter against Capablanca, Hastings 1919.
    ("r4rk1/ppp5/3b1p1p/2p1p1p1/4P3/3P1PBP/PPP2P2/R4RK1 w - -", G3, E3, 0.8),
    // Spassky against Fischer, Reykjavik 1972, game 1, after 30. g3.
    ("5k2/pp4pp/4pp2/1P6/8/P2KP1P1/5P1b/2B5 b - -", H2, E5, 0.7),
    ("N7/pk3ppp/8/8/8/8/5PPP/6K1 w - -", A8, D4, 0.7),
    ("6k1/8/8/8/5p1p/4pPpP/4P1P1/K4B1R w - -", H1, B3, 0.7),
];

/// A position, its bishop that can never move, and a square where it would be free.
const WALLED_IN: [(&str, Square, Square); 4] = [
    ("2b1k3/1p1p1ppp/1P1P4/8/8/8/5PPP/4K1N1 w - -", C8, E6),
    ("r3k2r/ppp2ppp/2n5/8/8/4p1p1/PPP1P1P1/R3KB1R w - -", F1, D3),
    ("2rq1rk1/p4ppp/5n2/8/8/1p1p4/PP1P1PPP/R1BQ1RK1 w - -", C1, E3),
    ("6k1/5ppp/4n3/8/8/1p6/1P3PPP/B5K1 w - -", A1, C3),
];

fn worth(model: &Model, position: &Chess, square: Square) -> f64 {
    let pieces = model.breakdown(position).pieces;
    pieces.iter().find(|piece| piece.square == square).unwrap().parts.iter().sum()
}

/// The position, and the same with the piece on `inside` put on `outside`.
fn in_and_out(fen: &str, inside: Square, outside: Square) -> [Chess; 2] {
    let position = read_fen(fen).unwrap();
    let mut setup = position.to_setup(EnPassantMode::Legal);
    let piece = setup.board.remove_piece_at(inside).unwrap();
    setup.board.set_piece_at(outside, piece);
    [position, setup.position(CastlingMode::Standard).unwrap()]
}

fn search_positions() -> Vec<Chess> {
    include_str!("../engine/src/uci/bench.epd").lines().map(|fen| read_fen(fen).unwrap()).collect()
}

#[test]
fn a_shut_in_piece_keeps_little_under_reach() {
    let reach = models::load("reach").unwrap();
    for (fen, inside, outside, most) in SHUT_IN {
        let [shut_in, let_out] = in_and_out(fen, inside, outside);
        let kept = worth(&reach, &shut_in, inside) / worth(&reach, &let_out, outside);
        assert!(kept <= most, "{fen}: {kept}");
    }
}

/// The manual gives these shares.
#[test]
fn a_walled_in_bishop_is_worth_less_than_a_free_one() {
    for (name, shares) in [("reach", -0.1..0.3), ("adaptive", 0.6..0.9)] {
        let model = models::load(name).unwrap();
        for (fen, inside, outside) in WALLED_IN {
            let [walled_in, free] = in_and_out(fen, inside, outside);
            let without = model.predict(&without_piece(&walled_in, inside).unwrap());
            let share = (model.predict(&walled_in) - without) / (model.predict(&free) - without);
            assert!(shares.contains(&share), "{name}, {fen}: {share}");
        }
    }
}

#[test]
fn adaptive_is_a_network_that_explains_itself_by_reach() {
    let [reach, adaptive] = ["reach", "adaptive"].map(|name| models::load(name).unwrap());
    assert_eq!(adaptive.weights(), reach.weights());
    assert!(adaptive.network().is_some());
}

#[test]
#[ignore = "takes a minute"]
fn integers_keep_adaptive_within_two_centipawns() {
    let adaptive = models::load("adaptive").unwrap();
    let evaluator = Evaluator::new(&adaptive);
    let mut random = fastrand::Rng::with_seed(1);
    let mut starts = search_positions();
    starts.push(read_fen("kqqqq3/qqqqq3/pp6/8/8/6PP/3QQQQQ/3QQQQK w - -").unwrap());
    starts.push(read_fen("rnb1kbnr/pppppppp/8/8/8/8/QQQQQQQQ/3QK3 w - -").unwrap());
    let mut left = 100_000;
    let mut worst = 0.0_f64;
    for mut position in starts.into_iter().cycle() {
        for _ in 0..left.min(80) {
            worst = worst
                .max((adaptive.predict(&position) - f64::from(evaluator.score(&position))).abs());
            left -= 1;
            let Some(step) = random.choice(position.legal_moves()) else { break };
            position.play_unchecked(step);
        }
        if left == 0 {
            break;
        }
    }
    println!("the largest difference is {worst:.2}");
    assert!(worst <= 2.0, "{worst}");
}

#[test]
fn adaptive_is_on_the_vector_path_unless_its_sums_would_overflow() {
    let adaptive = models::load("adaptive").unwrap();
    let evaluator = Evaluator::new(&adaptive);
    let two_queens = read_fen("rnbqkbnr/pppppppp/8/8/3Q4/8/PPP1PPPP/RNBQKBNR w - -").unwrap();
    for position in search_positions().iter().chain([&Chess::new(), &two_queens]) {
        assert!(evaluator.integer_score(position).is_some(), "{position:?}");
    }
    let nine_queens = read_fen("1Q2Q2K/3Q2Q1/1Q3Q2/2Q4Q/2Q5/1R4R1/2BN1B2/k3N3 b - -").unwrap();
    assert!(
        (adaptive.predict(&nine_queens) - f64::from(evaluator.score(&nine_queens))).abs() <= 2.0
    );
}

#[test]
fn a_minor_piece_at_home_is_not_shut_in() {
    let reach = models::load("reach").unwrap();
    let start = Chess::new();
    let positions = search_positions();
    for square in [Square::B1, Square::C1, Square::F1, Square::G1] {
        let role = start.board().role_at(square).unwrap();
        let pieces = positions.iter().flat_map(|position| reach.breakdown(position).pieces);
        let worths: Vec<f64> = pieces
            .filter(|piece| piece.piece.role == role)
            .map(|piece| piece.parts.iter().sum())
            .collect();
        let mean = worths.iter().sum::<f64>() / worths.len() as f64;
        assert!(worth(&reach, &start, square) >= 0.75 * mean, "{square}: the mean is {mean}");
    }
}

#[test]
fn reach_keeps_its_bounds_and_finds_the_traditional_order() {
    let reach = models::load("reach").unwrap();
    for (term, weights) in reach.features().terms().iter().zip(reach.weights().chunks(2)) {
        assert!(!term.non_negative || weights.iter().all(|&weight| weight >= 0.0), "{}", term.name);
    }
    let values = Evaluator::new(&reach).exchange_values();
    let [pawn, knight, bishop, rook, queen, _] = Role::ALL.map(|role| *values.get(role));
    assert!(2 * pawn < knight.min(bishop) && knight.max(bishop) + pawn / 2 < rook, "{values:?}");
    assert!(rook + knight < queen, "{values:?}");
}

#[test]
fn every_code_path_scores_the_built_in_models_alike() {
    let positions = search_positions();
    for model in models::NAMES.iter().map(|name| models::load(name).unwrap()) {
        let scores = |path| {
            let evaluator = Evaluator::on_path(&model, path).unwrap();
            positions.iter().map(|position| evaluator.score(position)).collect::<Vec<_>>()
        };
        let portable = scores(CodePath::Portable);
        assert!(CodePath::available().into_iter().all(|path| scores(path) == portable));
        for (position, score) in positions.iter().zip(portable) {
            assert!((model.predict(position) - f64::from(score)).abs() <= 2.0, "{position:?}");
        }
    }
}

#[test]
fn the_proposal_prices_xrays_by_turns_and_an_attacked_square_at_nothing() {
    let proposal = models::load("proposal").unwrap();
    // The rook has seven squares on its file, the last an enemy's, which attacks it in turn.
    let position = read_fen("r6k/8/8/8/8/8/8/RN1BK3 w - -").unwrap();
    let file = 6.0 + 2.0;
    let rank = 2.0 / 3.0 + 2.0 / 3.0 + 1.0 / 5.0 + 3.0 / 7.0;
    assert!((worth(&proposal, &position, Square::A1) - 15.0 * (file + rank)).abs() < 1e-9);
}
