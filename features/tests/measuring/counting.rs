use std::collections::HashSet;

use elbowroom_features::{
    Category, Detail, FeatureSet, Row, counts, reached_squares, read_fen, six_row,
};
use shakmaty::{Bitboard, Color, Position, Role, attacks};

use crate::{colour_mirror, random_positions};

#[test]
fn worked_positions_count_right() {
    for (fen, white, black) in [
        (
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            [16, 34, 20, 0, 50, 0],
            [16, 34, 20, 0, 50, 0],
        ),
        (
            "r1bqkb1r/pppp1ppp/2n2n2/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4",
            [16, 38, 19, 2, 44, 4],
            [16, 36, 25, 1, 43, 2],
        ),
        ("4k3/8/8/8/8/8/8/R3K3 b - - 0 1", [2, 15, 1, 0, 3, 0], [1, 5, 0, 0, 0, 0]),
        ("3r2k1/5ppp/8/3p4/3P4/1Q6/5PPP/3R2K1 w - - 0 1", [7, 40, 6, 1, 8, 0], [6, 22, 5, 0, 5, 0]),
    ] {
        let counted = counts(read_fen(fen).unwrap().board());
        assert_eq!((counted.white, counted.black), (white, black), "{fen}");
    }
}

#[test]
fn a_colour_mirror_negates_the_row() {
    let mut row = Row::default();
    let mut mirrored = Row::default();
    for position in random_positions(20) {
        for &features in FeatureSet::all() {
            features.row(&position, &mut row);
            features.row(&colour_mirror(&position), &mut mirrored);
            let negated: Vec<_> = mirrored.entries.iter().map(|&(term, n)| (term, -n)).collect();
            assert_eq!(row.entries, negated, "{features} {position:?}");
            assert_eq!(row.phase.to_bits(), mirrored.phase.to_bits());
        }
    }
}

#[test]
fn a_pieces_squares_are_its_empty_board_reach_and_sum_to_the_counts() {
    for position in random_positions(6) {
        let board = position.board();
        let mut totals = counts(position.board());
        for (square, piece) in board {
            let reached = reached_squares(board, square);
            assert_eq!(reached[0], Bitboard::from(square));
            if piece.role != Role::Pawn {
                let reach = attacks::attacks(square, piece, Bitboard::EMPTY).count();
                assert_eq!(reached[1..].iter().map(|set| set.count()).sum::<usize>(), reach);
            }
            for target in reached[Category::Empty as usize] | reached[Category::Dominated as usize]
            {
                let attackers = |side| board.attacks_to(target, side, board.occupied()).count();
                let dominated = attackers(!piece.color) > attackers(piece.color);
                assert_eq!(reached[Category::Dominated as usize].contains(target), dominated);
            }
            for (total, set) in totals.get_mut(piece.color).iter_mut().zip(reached) {
                *total -= set.count() as i32;
            }
        }
        assert_eq!((totals.white, totals.black), ([0; 6], [0; 6]));
    }
}

#[test]
fn the_sparse_six_row_is_the_dense_one() {
    let mut row = Row::default();
    for position in random_positions(4) {
        FeatureSet::Six.row(&position, &mut row);
        let mut dense = [0; 7];
        for &(term, count) in &row.entries {
            dense[usize::from(term)] = i32::from(count);
        }
        assert_eq!(dense, six_row(position.board(), position.turn()));
        assert_eq!(dense[6], if position.turn() == Color::White { 1 } else { -1 });
    }
}

#[test]
fn no_term_pays_for_a_kind_or_for_the_square_a_piece_stands_on() {
    for features in [FeatureSet::Six, FeatureSet::Blind, FeatureSet::Full, FeatureSet::Reach] {
        let own = features.terms().iter().filter(|term| term.category == Some(Category::Own));
        let own: Vec<_> = own.map(|term| (term.name.as_str(), term.role, term.detail)).collect();
        assert_eq!(own, [("own", None, Detail::Plain)]);
        let names = features.weight_names();
        assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len());
    }
    assert!(FeatureSet::Blind.terms().iter().all(|term| term.role.is_none()));
}

#[test]
fn full_names_what_is_on_the_board() {
    let count = |fen: &str, name: &str| {
        let mut row = Row::default();
        FeatureSet::Full.row(&read_fen(fen).unwrap(), &mut row);
        let term = FeatureSet::Full.terms().iter().position(|term| term.name == name).unwrap();
        row.entries.iter().find(|entry| usize::from(entry.0) == term).map_or(0, |entry| entry.1)
    };
    let runner = "7k/8/8/P7/8/8/8/7K w - -";
    assert_eq!(count(runner, "pawn.passed.road3.clear"), 1);
    assert_eq!(count(runner, "pawn.passed.runaway.alone.road3"), 1);
    assert_eq!(count("3k4/8/8/P7/8/8/8/7K w - -", "pawn.passed.runaway.alone.road3"), 0);
    assert_eq!(count("7k/1p6/8/P7/8/8/8/7K w - -", "pawn.next.passed"), 0);
    assert_eq!(count("4k3/8/2n5/1B6/8/8/8/4K3 w - -", "bishop.pin.piece"), 1);
    assert_eq!(count("4k3/8/2n5/1B6/8/8/8/4K3 b - -", "bishop.threat.knight.waiting"), 1);
    // With the enemy king on the queenside the board is mirrored, so b3 is named g3.
    assert_eq!(count("1k6/8/8/8/8/8/8/N3K3 w - -", "knight.empty.g3"), 1);
    assert_eq!(count("6k1/8/8/4N3/8/8/8/4K3 w - -", "knight.empty.near-1-1"), 1);
}

#[test]
fn fens_are_read_leniently_or_refused_with_a_cause() {
    assert!(!read_fen("4k3/8/8/8/8/8/8/4K3 w KQkq e6").unwrap().castles().any());
    assert!(read_fen("1r2k3/8/8/8/8/8/8/1R2K3 w Bb - 0 1").unwrap().castles().any());
    for (fen, cause) in [
        ("8/8/8/8/8/8/8/4K3 w - -", "king"),
        ("4k3/8/8/8/8/8/8/4RK2 w - -", "check"),
        ("4k3/8/8/8/8/8/8/4K3", "whose move"),
        ("hello", "board"),
    ] {
        let error = read_fen(fen).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains(fen), "{error}");
    }
}
