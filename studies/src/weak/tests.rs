//! The paper's printed figures, and positions counted square by square.

use shakmaty::Color::{Black, White};
use shakmaty::Square::{B5, C3, C5, C6, D1, D5, D8, E4, E5, E8, F3, F5, F6, H3};
use shakmaty::{Bitboard, Board, Chess, Color, Position, Square};

use super::cost::WEAK;
use super::*;

fn board(placement: &str) -> Board {
    placement.parse().unwrap()
}

fn judge(placement: &str, side: Color, square: Square) -> Option<WeakSquare> {
    let scope = Scope { squares: square.into(), ..Scope::default() };
    weak_squares(&board(placement), side, scope).pop()
}

fn reason(placement: &str, side: Color, square: Square) -> String {
    judge(placement, side, square).expect("a weak square").reason(&board(placement))
}

#[track_caller]
fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() < 5e-4, "{value} is not {expected}");
}

/// The positions of some games of random moves.
fn random_positions() -> Vec<Chess> {
    let mut random = fastrand::Rng::with_seed(2016);
    let mut positions = Vec::new();
    for _ in 0..40 {
        let mut position = Chess::default();
        for _ in 0..150 {
            let Some(played) = random.choice(position.legal_moves()) else { break };
            position.play_unchecked(played);
            positions.push(position.clone());
        }
    }
    positions
}

#[test]
fn membership_has_the_papers_values() {
    assert_near(membership(0.5), 0.626);
    assert_near(membership(0.75), 0.686);
    // Its pin example prints 0.959 and 0.901 for these two costs, against its own formula.
    assert_near(membership(2.625), 0.957);
    assert_near(membership(3.214), 0.982);
}

#[test]
fn cost_is_nominal_cost_times_the_share_of_squares() {
    let board = board("4k3/8/5n2/3p4/2P1P3/8/8/3QK3");
    assert_near(actual_cost(&board, F6), 3.0 * 6.0 / 8.0);
    assert_near(presence(&board, D5), 0.75);
    assert_near(presence(&board, E4), 0.5);
    assert_near(actual_cost(&board, D1), 9.0 * 14.0 / 27.0);
    assert_near(actual_cost(&self::board("4k3/8/5n2/8/8/8/8/4K3"), F6), 2.625);
}

#[test]
fn the_start_has_no_findings() {
    for side in Color::ALL {
        for costs in [Costs::Nominal, Costs::Actual] {
            assert_eq!(weak_squares(&Board::new(), side, Scope { costs, ..Scope::default() }), []);
        }
        assert_eq!(pins(&Board::new(), side), []);
    }
}

#[test]
fn a_hole_on_d5_is_weak_until_a_pawn_can_guard_it() {
    let hole = "r1bq1rk1/pp2bppp/2np1n2/4p3/4P3/1NN5/PPP1BPPP/R1BQ1RK1";
    let found = judge(hole, Black, D5).unwrap();
    assert_eq!((found.attacker, found.grade()), (C3, SquareGrade::Weak));
    assert!(beyond_pawns(&board(hole), Black).contains(D5));
    // The pawn on e6 attacks d5, and the one on e7 can come to.
    for guarded in
        ["6k1/pp2bppp/3pp3/8/4P3/2N5/PPP2PPP/6K1", "6k1/pp2pppp/3p1b2/8/4P3/2N5/PPP2PPP/6K1"]
    {
        assert_eq!(judge(guarded, Black, D5), None);
        assert!(!beyond_pawns(&board(guarded), Black).contains(D5));
    }
    // By actual cost, the knight on f6 is cheaper than one on d5.
    let literal = Scope { squares: D5.into(), costs: Costs::Actual, ..Scope::default() };
    assert_eq!(weak_squares(&board(hole), Black, literal), []);
}

#[test]
fn f3_and_h3_are_very_weak_once_the_bishop_has_gone() {
    let weakened = "r4rk1/ppp2ppp/8/4p3/4P1b1/3P2P1/PPP2P1P/R4RK1";
    for square in [F3, H3] {
        assert_eq!(judge(weakened, White, square).unwrap().grade(), SquareGrade::VeryWeak);
        assert_eq!(judge("r4rk1/ppp2ppp/8/4p3/4P1b1/3P4/PPP2PPP/R4RK1", White, square), None);
    }
    assert!(reason(weakened, White, F3).contains("keeps the king from h1 and g2"));
}

#[test]
fn a_square_is_not_weak_if_the_invader_is_lost_there() {
    assert!(judge("6k1/4bppp/8/8/8/2N5/8/6K1", Black, D5).is_some());
    assert_eq!(judge("3r2k1/4bppp/8/8/8/2N5/8/6K1", Black, D5), None);
}

#[test]
fn a_safe_square_that_leads_to_nothing_is_not_weak() {
    assert_eq!(judge("6k1/5ppp/8/8/8/2N5/8/6K1", Black, D5), None);
}

#[test]
fn an_attacker_in_check_has_only_its_answers() {
    assert!(judge("1r4k1/4bppp/8/8/8/2N5/8/6K1", Black, D5).is_some());
    let checked = "6k1/4bppp/8/8/8/2N5/8/1r4K1";
    assert_eq!(judge(checked, Black, D5), None);
    assert!(judge(checked, Black, Square::B1).is_some());
}

#[test]
fn a_pinned_pawn_cannot_chase() {
    assert_eq!(judge("7k/4b1p1/8/8/8/4N3/8/6K1", Black, F5), None);
    assert!(judge("7k/4b1p1/8/8/8/4N3/1B6/6K1", Black, F5).is_some());
}

#[test]
fn a_passed_pawn_makes_a_square_very_weak() {
    let outpost = "2r3k1/6pp/2p5/3p4/3P4/8/6PP/2R3K1";
    assert_eq!(judge(outpost, Black, C5), None);
    let trade = "6k1/3n2pp/8/3p4/3P4/3N4/6PP/6K1";
    assert_eq!(judge(trade, Black, C5).unwrap().grade(), SquareGrade::VeryWeak);
    assert!(reason(trade, Black, C5).contains("making the d4 pawn passed"));
    assert!(reason("7k/8/8/p7/1P6/8/8/7K", Black, B5).ends_with("is passed."));
}

#[test]
fn shutting_in_a_dearer_piece_makes_a_square_weak() {
    let reason = reason("k4nr1/pp3p1p/6p1/8/7B/8/8/K7", Black, F6);
    assert!(reason.ends_with("There it shuts in the rook on g8."), "{reason}");
}

#[test]
fn a_mating_square_has_the_full_degree_though_a_bishop_could_attack_it() {
    assert_near(judge("6k1/5ppp/8/8/8/8/2b5/K3R3", Black, E8).unwrap().degree, 1.0);
}

#[test]
fn a_loose_piece_has_the_membership_of_its_actual_cost() {
    let loose = judge("4k3/8/5n2/8/8/8/8/4KR2", Black, F6).unwrap();
    assert_near(loose.degree, 0.957);
    assert_eq!(judge("4k3/6p1/5n2/8/8/8/8/4KR2", Black, F6), None);
}

#[test]
fn a_pinned_defender_cannot_recapture() {
    assert_eq!(judge("4k3/8/3p4/4p3/8/5N2/8/3RK3", Black, E5), None);
    let pinned = "3k4/8/3p4/4p3/8/5N2/8/3RK3";
    assert_eq!(judge(pinned, Black, E5).unwrap().grade(), SquareGrade::Weak);
    assert!(reason(pinned, Black, E5).ends_with("The pawn on d6 is pinned and cannot recapture."));
    // Nor can a pinned attacker capture, or a king take a guarded piece.
    assert_eq!(judge("k4r2/8/8/4p3/8/5N2/8/5K2", Black, E5), None);
    assert_eq!(judge("k7/8/3p4/4p3/4K3/8/8/8", Black, E5), None);
}

#[test]
fn a_piece_behind_another_joins_the_exchange() {
    assert_eq!(judge("3r2k1/8/8/3p4/8/8/3R4/6K1", Black, D5), None);
    let reason = reason("3r2k1/8/8/3p4/8/8/3R4/3R2K1", Black, D5);
    assert!(reason.contains("Rxd5") && reason.contains("wins a pawn"), "{reason}");
}

#[test]
fn both_kinds_of_pin_are_found_and_graded() {
    let found = pins(&board("r1bqk2r/ppp2ppp/2np1n2/1Bb1p1B1/4P3/3P1N2/PPP2PPP/RN1QK2R"), Black);
    let found: Vec<_> = found.iter().map(|pin| (pin.square, pin.behind, pin.grade)).collect();
    assert_eq!(found, [(C6, E8, PinGrade::Absolute), (F6, D8, PinGrade::Weak)]);

    // The pawn has one move of four, and the rook all of its 14.
    let strong = pins(&board("r7/8/2p5/8/8/7k/6B1/7K"), Black)[0];
    assert_eq!((strong.square, strong.grade), (C6, PinGrade::Strong));
    assert_near(strong.degree, membership(5.0) - membership(0.25));
}

#[test]
fn a_skewer_is_no_pin_and_nor_is_a_line_that_wins_nothing() {
    assert_eq!(pins(&board("3r3k/8/5q2/8/7B/8/8/K7"), Black), []);
    assert_eq!(pins(&board("3rk3/8/3n4/8/8/8/8/K2Q4"), Black), []);
    assert_eq!(pins(&board("3r3k/8/3n4/8/8/8/8/K2Q4"), Black).len(), 1);
}

#[test]
fn the_moves_of_the_side_to_move_are_shakmatys() {
    for position in random_positions().iter().filter(|position| !position.is_check()) {
        let board = position.board();
        let legal = position.legal_moves();
        for from in position.us() {
            let plain = legal.iter().filter(|m| !m.is_castle() && !m.is_en_passant());
            let expected: Bitboard =
                plain.filter(|m| m.from() == Some(from)).map(|m| m.to()).collect();
            let reach = moves::reach(board, from).into_iter();
            let found: Bitboard = reach.filter(|&to| moves::may_enter(board, from, to)).collect();
            assert_eq!(found, expected, "{board} {from}");
        }
    }
}

#[test]
fn swapping_the_colours_swaps_the_findings() {
    let list = |board: &Board, side: Color, place: fn(Square) -> Square| {
        let squares = weak_squares(board, side, Scope::default());
        for found in &squares {
            assert!(found.degree > WEAK && found.degree <= 1.0, "{board} {found:?}");
            assert!(!found.reason(board).contains(" ."), "{board} {found:?}");
        }
        let squares =
            squares.iter().map(|found| (true, place(found.square), found.degree.to_bits()));
        let pins = pins(board, side);
        let pins = pins.iter().map(|pin| (false, place(pin.square), pin.degree.to_bits()));
        let mut all: Vec<_> = squares.chain(pins).collect();
        all.sort_unstable();
        all
    };
    for position in random_positions() {
        let board = position.board();
        let mirror = position.board().clone().into_mirrored();
        assert_eq!(
            list(board, Black, |s| s),
            list(&mirror, White, Square::flip_vertical),
            "{board}"
        );
    }
}
