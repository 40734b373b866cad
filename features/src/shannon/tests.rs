use shakmaty::fen::Fen;
use shakmaty::{Board, CastlingMode, Chess, Color, FromSetup, Position, Setup, Square};

use super::{TERMS, count, mobility};

fn position(fen: &str) -> Chess {
    fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap()
}

fn squares(position: &Chess, side: Color, name: &str) -> Vec<Square> {
    let mut found = Vec::new();
    count(position, side, |square, term| found.extend((TERMS[term] == name).then_some(square)));
    found.sort();
    found
}

fn origins(position: &Chess) -> Vec<Square> {
    let mut origins: Vec<_> = position.legal_moves().iter().filter_map(|m| m.from()).collect();
    origins.sort();
    origins
}

#[test]
fn mobility_matches_the_move_lists_of_random_games() {
    let mut random = fastrand::Rng::with_seed(1950);
    for _ in 0..400 {
        let board = Board::chess960(random.u32(..960));
        let setup = Setup { castling_rights: board.rooks(), board, ..Setup::default() };
        let mut game = Chess::from_setup(setup, CastlingMode::Chess960).unwrap();
        for _ in 0..200 {
            let side = game.turn();
            assert_eq!(squares(&game, side, "mobility"), origins(&game), "{game:?}");
            if let Ok(passed) = game.clone().swap_turn() {
                assert_eq!(mobility(&game, !side) as usize, origins(&passed).len(), "{game:?}");
            }
            let Some(next) = random.choice(game.legal_moves()) else { break };
            game.play_unchecked(next);
        }
    }
}

#[test]
fn taking_the_king_is_no_move() {
    // The rook has e2 to e7 and six squares on its rank; the king has g1, g2 and h2.
    let check = position("4k3/8/8/8/8/8/8/4R2K b - - 0 1");
    assert_eq!(mobility(&check, Color::White), 6 + 6 + 3);
}

#[test]
fn only_the_side_on_move_captures_en_passant() {
    let position = position("7k/8/8/3pP3/8/8/8/7K w - d6 0 2");
    assert_eq!(mobility(&position, Color::White), 3 + 2);
    assert_eq!(mobility(&position, Color::Black), 3 + 1);
}

#[test]
fn weak_pawns_follow_their_definitions() {
    use Square::{A2, A3, A4, D3, D6, H7};
    // d3 and d6 trail their neighbours and face a pawn's attack. So would g2, but for h2 beside it.
    let position = position("4k3/7p/3p4/4p3/P3Pp2/P2P4/P5PP/4K3 w - - 0 1");
    assert_eq!(squares(&position, Color::White, "doubled"), [A3, A4]);
    assert_eq!(squares(&position, Color::White, "isolated"), [A2, A3, A4]);
    assert_eq!(squares(&position, Color::White, "backward"), [D3]);
    assert_eq!(squares(&position, Color::Black, "doubled"), []);
    assert_eq!(squares(&position, Color::Black, "isolated"), [H7]);
    assert_eq!(squares(&position, Color::Black, "backward"), [D6]);
}

#[test]
fn the_start_has_its_army_and_no_weak_pawn() {
    for side in Color::ALL {
        let counts = TERMS.map(|name| squares(&Chess::default(), side, name).len());
        assert_eq!(counts, [1, 2, 2, 2, 8, 0, 0, 0, 20]);
    }
}
