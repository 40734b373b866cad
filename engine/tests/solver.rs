//! The exact solver against published figures and against trees worked out in full.

use elbowroom_engine::solve::{Distance, Opponent, Solver};
use elbowroom_features::read_fen;
use shakmaty::{Board, CastlingMode, Chess, Color, FromSetup, Position, Role, Setup, Square};

fn place(squares: [Square; 3], role: Role, owner: Color, turn: Color) -> Option<Chess> {
    let men = [role.of(owner), owner.king(), (!owner).king()];
    let board: Board = squares.into_iter().zip(men).collect();
    let apart = board.occupied().count() == 3;
    let setup = Setup { board, turn, ..Setup::empty() };
    Chess::from_setup(setup, CastlingMode::Standard).ok().filter(|_| apart)
}

/// Every position with White's man on one of `squares`.
fn positions(role: Role, squares: &[Square], turn: Color) -> impl Iterator<Item = Chess> {
    squares.iter().flat_map(move |&man| {
        (0..64 * 64).filter_map(move |kings| {
            place([man, Square::ALL[kings / 64], Square::ALL[kings % 64]], role, Color::White, turn)
        })
    })
}

fn queenside() -> Vec<Square> {
    Square::ALL.into_iter().filter(|square| square.file() < shakmaty::File::E).collect()
}

/// The positions, those that are decided, and the longest mate in plies.
fn census(role: Role, squares: &[Square], turn: Color) -> (u32, u32, u32) {
    let mut solver = Solver::new(Opponent::Best, 50).unwrap();
    let mut total = 0;
    let mut decided = 0;
    let mut longest = 0;
    for position in positions(role, squares, turn) {
        total += 1;
        if let Some(Distance::Mate(plies)) = solver.solve(&position).unwrap().value.distance {
            decided += 1;
            longest = longest.max(plies as u32);
        }
    }
    (total, decided, longest)
}

#[test]
fn king_and_pawn_has_its_known_wins_and_a_longest_mate_of_28_moves() {
    assert_eq!(census(Role::Pawn, &queenside(), Color::White), (163_328 / 2, 124_960 / 2, 55));
    assert_eq!(census(Role::Pawn, &queenside(), Color::Black), (168_024 / 2, 97_604 / 2, 56));
}

#[test]
fn the_longest_mates_take_10_moves_with_a_queen_and_16_with_a_rook() {
    for (role, moves) in [(Role::Queen, 10), (Role::Rook, 16)] {
        let (total, won, longest) = census(role, &queenside()[..16], Color::White);
        assert_eq!((won, longest), (total, 2 * moves - 1));
    }
}

/// The expected result for `player`, from the whole tree.
fn brute_force(position: &Chess, player: Color, opponent: Opponent, draw_plies: u32) -> f64 {
    if position.is_checkmate() {
        return f64::from(position.turn() != player);
    } else if position.halfmoves() >= draw_plies || position.is_game_over() {
        return 0.5;
    }
    let moves = position.legal_moves();
    let values = moves
        .iter()
        .map(|&mv| brute_force(&position.clone().play(mv).unwrap(), player, opponent, draw_plies));
    match opponent {
        _ if position.turn() == player => values.fold(0.0, f64::max),
        Opponent::Best => values.fold(1.0, f64::min),
        Opponent::Random => values.sum::<f64>() / moves.len() as f64,
    }
}

/// Checks every move's value, and says whether the position is anything but a dead draw.
fn agrees(solver: &mut Solver, position: &Chess, opponent: Opponent, draw_moves: u32) -> bool {
    let solution = solver.solve(position).unwrap();
    let truth = |node: &Chess| brute_force(node, position.turn(), opponent, 2 * draw_moves);
    let mut previous = solution.value.expected_result();
    for (mv, value) in &solution.moves {
        let expected = truth(&position.clone().play(*mv).unwrap());
        assert!((value.expected_result() - expected).abs() < 1e-12, "{mv} in {position:?}");
        assert!(expected <= previous + 1e-12, "{mv} is out of order in {position:?}");
        previous = expected;
    }
    solution.moves.iter().any(|(_, value)| value.distance.is_some())
}

#[test]
fn short_games_agree_with_the_whole_tree() {
    let mut random = fastrand::Rng::with_seed(3);
    for opponent in [Opponent::Random, Opponent::Best] {
        for (role, draw_moves) in [(Role::Queen, 2), (Role::Rook, 2), (Role::Pawn, 1)] {
            let mut solver = Solver::new(opponent, draw_moves).unwrap();
            let mut lively = 0;
            while lively < 25 {
                // Near a corner of the far side, where a few plies can bring mate.
                let [owner, turn] = [(); 2].map(|()| Color::from_white(random.bool()));
                let flip = random.choice([0, 7]).unwrap() ^ owner.fold_wb(56, 0);
                let squares =
                    [(); 3].map(|()| Square::new((random.u32(..4) + 8 * random.u32(..3)) ^ flip));
                if let Some(position) = place(squares, role, owner, turn) {
                    lively += u32::from(agrees(&mut solver, &position, opponent, draw_moves));
                }
            }
        }
    }
}

#[test]
fn castling_and_a_running_clock_agree_with_the_whole_tree() {
    for opponent in [Opponent::Random, Opponent::Best] {
        let mut solver = Solver::new(opponent, 50).unwrap();
        for fen in [
            "8/8/8/8/8/8/7k/R3K3 w Q - 95 80",
            "8/8/8/8/8/8/6k1/R3K3 b Q - 94 80",
            "r3k3/8/7K/8/8/8/8/8 w q - 94 80",
            "7k/8/6K1/8/8/8/8/R7 w - - 99 120",
        ] {
            let lively = agrees(&mut solver, &read_fen(fen).unwrap(), opponent, 50);
            assert!(lively || opponent == Opponent::Best, "{fen}");
        }
    }
}

#[test]
fn against_random_a_bare_king_never_gives_up_a_sure_draw() {
    let mut against_best = Solver::new(Opponent::Best, 50).unwrap();
    let mut against_random = Solver::new(Opponent::Random, 50).unwrap();
    for position in positions(Role::Pawn, &[Square::B2, Square::D5], Color::Black) {
        let exact = against_best.solve(&position).unwrap();
        let gamble = against_random.solve(&position).unwrap();
        // A random opponent can stumble on any win, so the same moves are free of risk.
        for (mv, value) in &gamble.moves {
            let (_, theory) = exact.moves.iter().find(|(other, _)| other == mv).unwrap();
            assert_eq!(value.loss > 0.0, theory.loss > 0.0, "{mv} in {position:?}");
        }
        assert_eq!(gamble.value.loss > 0.0, exact.value.loss > 0.0, "{position:?}");
    }
}
