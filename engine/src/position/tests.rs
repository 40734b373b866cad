use elbowroom_features::read_fen;
use shakmaty::ByRole;

use super::*;

fn starts(random: &mut fastrand::Rng) -> Chess {
    let board = Board::chess960(if random.bool() { 518 } else { random.u32(..960) });
    let setup = Setup { castling_rights: board.rooks(), board, ..Setup::initial() };
    setup.position(CastlingMode::Chess960).unwrap()
}

fn sorted(mut moves: Vec<Move>) -> Vec<u16> {
    moves.sort_by_key(|mv| mv.0);
    moves.into_iter().map(|mv| mv.0).collect()
}

#[test]
fn seeded_games_follow_shakmaty() {
    let mut random = fastrand::Rng::with_seed(1);
    for game in 0..400 {
        let mut chess = starts(&mut random);
        let mut position = Position::new(&chess);
        for ply in 0..250 {
            let legal = chess.legal_moves();
            let expected = sorted(legal.iter().map(|&mv| Move::of(mv)).collect());
            assert_eq!(sorted(position.legal_moves()), expected, "{chess:?}");

            let maps = AttackMaps::new(&position.placement);
            let mut staged = Vec::new();
            for kind in [MoveKind::Noisy, MoveKind::Quiet] {
                position.generate(&maps, kind, |mv| {
                    assert_eq!(mv.is_noisy(), kind == MoveKind::Noisy);
                    assert!(position.is_legal(&maps, mv));
                    staged.push(mv);
                });
            }
            assert_eq!(sorted(staged), expected);
            if (game + ply) % 60 == 0 {
                let accepted = (0..=u16::MAX).filter(|&bits| position.is_legal(&maps, Move(bits)));
                assert_eq!(accepted.collect::<Vec<_>>(), expected, "{chess:?}");
            }

            let fresh = Position::new(&chess);
            assert_eq!(
                (position.key, position.pawn_key, position.piece_keys, position.halfmoves),
                (fresh.key, fresh.pawn_key, fresh.piece_keys, fresh.halfmoves)
            );
            assert_eq!(position.is_dead(), chess.is_insufficient_material());
            assert_eq!(position.to_chess().as_ref(), Some(&chess));

            let Some(mv) = random.choice(legal) else { break };
            chess.play_unchecked(mv);
            let next = position.after(Move::of(mv));
            let is_step =
                next.halfmoves > 0 && !mv.is_castle() && next.castling == position.castling;
            assert_eq!(position.can_step_to(next.key), is_step && position.en_passant.is_none());
            position = next;
        }
    }
}

#[test]
fn exchanges_come_out_as_counted() {
    let values = ByRole { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0 };
    let values = ExchangeValues::new(values);
    for (fen, uci, net) in [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "d1d5", 1),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "d1d5", -4),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 1),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", -4),
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "d2d5", 1),
        ("4k3/8/8/8/3p4/8/8/1N2K3 w - -", "b1c3", -3),
        ("3rk3/8/8/3R4/8/8/3p4/6K1 w - -", "d5d2", -4),
    ] {
        let position = Position::new(&read_fen(fen).unwrap());
        let mv = position.legal_moves().into_iter().find(|m| m.to_uci(false) == uci).unwrap();
        let maps = AttackMaps::new(&position.placement);
        assert!(position.see(&maps, &values, mv, net), "{fen}");
        assert!(!position.see(&maps, &values, mv, net + 1), "{fen}");
    }
}

#[test]
fn a_side_takes_back_with_the_kind_that_the_model_values_least() {
    // Bxd5 is met by the knight or the rook, which the queen may take, to be taken in turn.
    let position = Position::new(&read_fen("3r3k/8/5n2/3p4/8/1B6/8/3Q3K w - -").unwrap());
    let mv = position.legal_moves().into_iter().find(|m| m.to_uci(false) == "b3d5").unwrap();
    let maps = AttackMaps::new(&position.placement);
    for (knight, rook) in [(3, 5), (5, 3)] {
        let values = ByRole { pawn: 1, knight, bishop: 6, rook, queen: 2, king: 0 };
        let values = ExchangeValues::new(values);
        let net = 1 - 6 + 3 - 2;
        assert!(position.see(&maps, &values, mv, net));
        assert!(!position.see(&maps, &values, mv, net + 1));
    }
}
