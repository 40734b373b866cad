use elbowroom_features::{Category, Detail, FeatureSet, Model, read_fen};
use shakmaty::{ByColor, Position, Square};

use crate::board_search::Grid;
use crate::{random_model, random_positions};

fn listed(model: &Model, fen: &str, piece: Square) -> Vec<(String, u8)> {
    let squares = model.squares(&read_fen(fen).unwrap()).into_iter();
    squares.filter(|at| at.piece == piece).map(|at| (at.square.to_string(), at.turns)).collect()
}

fn names(listed: &[(String, u8)]) -> String {
    listed.iter().map(|(square, turns)| format!("{square}:{turns}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_square_of_reach_is_reached_in_the_turns_stated() {
    let model = random_model(FeatureSet::Reach);
    let promoted =
        read_fen("1k6/pp1b1q1q/2b5/2r1p1b1/r2pP2r/1B1P1N2/B1B1NN2/RR1QQRK1 w - -").unwrap();
    let mut later = 0;
    for position in random_positions(12).iter().step_by(3).chain([&promoted]) {
        let grids = ByColor::new_with(|side| Grid::new(position.board(), side));
        let squares = model.squares(position);
        for (from, piece) in position.board() {
            let turns = grids.get(piece.color).turns(from);
            for at in squares.iter().filter(|at| at.piece == from) {
                assert_eq!(Some(at.turns), turns[at.square as usize], "{at:?}\n{position:?}");
                assert_eq!(at.category == Category::Xray, at.turns > 1, "{at:?}\n{position:?}");
                assert_eq!(at.category == Category::Own, at.turns == 0);
                later += usize::from(at.turns > 1);
            }
        }
    }
    assert!(later > 100_000, "{later}");
}

#[test]
fn a_pieces_squares_add_up_to_its_worth_in_each_category() {
    for features in [FeatureSet::Reach, FeatureSet::Six, FeatureSet::Proposal] {
        let model = random_model(features);
        for position in random_positions(6).iter().step_by(3) {
            let squares = model.squares(position);
            for piece in model.breakdown(position).pieces {
                let mut parts = piece.parts;
                for at in squares.iter().filter(|at| at.piece == piece.square) {
                    parts[at.category as usize] -= at.worth;
                }
                assert!(parts.iter().all(|left| left.abs() < 1e-9), "{features} {piece:?}");
            }
        }
    }
}

#[test]
fn with_all_but_own_struck_out_a_queen_is_worth_a_pawn() {
    let model = random_model(FeatureSet::Reach);
    for position in random_positions(3) {
        let mut own = model.squares(&position);
        own.retain(|at| at.category == Category::Own);
        assert_eq!(own.len(), position.board().occupied().count());
        assert!(own.iter().all(|at| (at.worth - own[0].worth).abs() < 1e-9));
    }
}

#[test]
fn reach_bounds_every_weight_of_every_kind_of_square() {
    for term in FeatureSet::Reach.terms() {
        assert_eq!(term.non_negative, term.name != "tempo");
        assert!(matches!(term.detail, Detail::Plain | Detail::Factor(_)), "{}", term.name);
    }
}

#[test]
fn shut_in_pieces_counted_square_by_square() {
    let model = random_model(FeatureSet::Reach);
    for (fen, piece, expected) in [
        ("2b1k3/1p1p1ppp/1P1P4/8/8/8/5PPP/4K1N1 w - -", Square::C8, "b7:1 d7:1 c8:0"),
        ("6k1/5ppp/8/8/1p6/1Pp5/2P2PPP/N5K1 w - -", Square::A1, "a1:0 c2:1 b3:1"),
        ("r3k2r/B1p2ppp/1p6/8/8/8/PPP2PPP/2KR3R w - -", Square::A7, "b6:1 a7:0 b8:1"),
        (
            "r4rk1/ppp5/3b1p1p/2p1p1p1/4P3/3P1PBP/PPP2P2/R4RK1 w - -",
            Square::G3,
            "g1:2 f2:1 h2:1 g3:0 f4:1 h4:1 e5:1",
        ),
        // A pawn's road ends before the next pawn, and the knight on it has to step aside.
        ("k7/7p/8/7N/8/8/7P/K7 w - -", Square::H2, "h2:0 g3:1 h3:1 h4:1 h5:3 h6:4"),
    ] {
        assert_eq!(names(&listed(&model, fen, piece)), expected);
    }
}

#[test]
fn the_proposal_counts_xrays_by_depth_and_attacked_pieces_apart() {
    let position = read_fen("r6k/8/8/8/8/8/8/RN1BK3 w - -").unwrap();
    let mut row = elbowroom_features::Row::default();
    FeatureSet::Proposal.side_row(&position, shakmaty::Color::White, &mut row);
    let count = |name: &str| {
        let named =
            |entry: &&(u16, i16)| FeatureSet::Proposal.terms()[usize::from(entry.0)].name == name;
        row.entries.iter().find(named).map_or(0, |entry| entry.1)
    };
    // Behind the knight are c1 and d1, behind the bishop e1, and behind the king f1 to h1.
    assert_eq!(["xray.turns3", "xray.turns5", "xray.turns7"].map(count), [2, 1, 3]);
    assert_eq!(["own", "own.attacked"].map(count), [3, 1]);
}
