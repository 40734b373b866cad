//! What lasts, what is exploited, what is ranked first, and what a game's tags decide.

use std::sync::atomic::AtomicBool;

use elbowroom_studies::find::Search;
use elbowroom_studies::weak::Costs;

use crate::{from, hits, reader, squares};

#[test]
fn an_episode_follows_its_piece_and_a_length_counts_its_positions() {
    let pgn = from("6k1/8/8/8/P7/8/8/6K1", "a5 Kh8 a6 Kg8 a7 Kh8 a8=Q+");
    let found = hits("passed pawn", &pgn);
    assert_eq!((found.len(), found[0].plies()), (1, 7));
    assert_eq!(found[0].exploited_by().unwrap(), "23. a8=Q+");
    assert_eq!(squares("passed pawn for three moves", &pgn), "a4");
    assert_eq!(squares("passed pawn for four moves", &pgn), "");
    assert_eq!(squares("passed pawn after move 21", &pgn), "a6");
}

#[test]
fn a_pawn_that_is_traded_is_not_exploited_and_a_fork_is_when_a_target_falls() {
    let attacked = "3r2k1/8/8/8/3P4/8/8/";
    assert_eq!(squares("IQP, exploited", &from(&format!("{attacked}6K1"), "Kh1 Rxd4")), "d4");
    assert_eq!(squares("IQP, exploited", &from(&format!("{attacked}3R2K1"), "Kh1 Rxd4 Rxd4")), "");
    let fork = |last| from("r3k3/8/8/1N6/8/8/8/4K3", &format!("Nc7+ Kd7 {last}"));
    assert_eq!(squares("knight fork that wins a rook", &fork("Nxa8")), "c7");
    assert_eq!(squares("knight fork that wins a rook", &fork("Nb5")), "");
    assert_eq!(squares("knight fork, not exploited", &fork("Nb5")), "c7");
}

#[test]
fn material_is_not_counted_half_way_through_a_trade() {
    assert_eq!(squares("a piece up", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 *"), "");
    assert_eq!(squares("a piece up", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 h6 *"), "e1");
}

#[test]
fn kings_that_walk_to_opposite_wings_have_not_castled() {
    let opening = "1. e4 d5 2. Nf3 Nc6 3. Be2 Be6 4. O-O Qd6 5. d3";
    assert_eq!(hits("opposite castling", &format!("{opening} O-O-O *")).len(), 1);
    assert_eq!(hits("opposite castling", &format!("{opening} Kd7 6. h3 Kc8 *")).len(), 0);
}

#[test]
fn results_and_openings_come_from_the_tags_and_games_without_them_are_counted() {
    let game = |tags, result| format!("{tags}\n\n1. e4 d5 2. exd5 h6 {result}\n\n");
    let pgn = [
        game("[ECO \"B01\"]", "1-0"),
        game("[ECO \"C10\"]", "0-1"),
        game("[Opening \"French Defense\"]", "1/2-1/2"),
        game("[Event \"?\"]", "*"),
    ]
    .concat();
    for (words, expected) in [
        ("and wins", &[1][..]),
        ("that lost", &[2]),
        ("where Black won", &[2]),
        ("0-1", &[2]),
        ("drawn", &[3]),
        ("and White did not win", &[2, 3]),
        ("in the French", &[2, 3]),
        ("not in the French", &[1]),
        ("B00-B09 or C10", &[1, 2]),
        ("ECO C", &[2]),
    ] {
        let games: Vec<_> = hits(&format!("doubled pawns {words}"), &pgn)
            .iter()
            .map(|hit| hit.game().number)
            .collect();
        assert_eq!(games, expected, "{words}");
    }
    let (_, summary) =
        Search::new("doubled pawns in B01".parse().unwrap()).run(&reader(&pgn)).unwrap();
    assert!(summary.warnings[0].ends_with("needs: 2"), "{:?}", summary.warnings);
}

#[test]
fn a_lasting_hole_outranks_a_passing_check_unless_the_paper_is_taken_to_the_letter() {
    let check = from("6k1/5ppp/8/8/8/8/5PPP/R5K1", "");
    let hole = from("6k1/pp2bppp/3p4/4p3/4P3/2N5/PPP2PPP/6K1", &"Kh1 Kh8 Kg1 Kg8 ".repeat(3));
    let pgn = check + &hole;
    assert!(squares("Black's weak square", &pgn).starts_with("d5"));
    let literal =
        Search { costs: Costs::Actual, ..Search::new("Black's weak square".parse().unwrap()) };
    assert!(literal.run(&reader(&pgn)).unwrap().0.hits[0].reason().contains("gives check"));
}

#[test]
fn one_game_does_not_fill_the_list() {
    let many = from("6k1/8/8/8/8/P1P1P1P1/P1P1P1P1/6K1", "Kh1 Kh8 Kg1");
    let pgn = many + &from("6k1/8/8/8/8/8/PPPPPP1P/6K1", "Kh1 Kh8");
    assert_eq!(hits("isolated pawn", &pgn)[2].game().number, 2);
}

#[test]
fn what_is_written_of_a_very_long_game_grows_no_faster_than_the_game() {
    let written = |rounds: usize| {
        let pgn = from("4k3/8/8/8/8/8/8/R3K3", &"Ra7 Kf8 Ra1 Ke8 Ra2 Kf8 Ra1 Ke8 ".repeat(rounds));
        let found = hits("rook on the seventh", &pgn);
        assert_eq!(found.len(), rounds);
        let last = found[rounds - 1].to_pgn(false);
        assert_eq!(
            hits("rook on the seventh", &last).last().unwrap().position(),
            found[rounds - 1].position()
        );
        assert!(last.replace('\n', " ").contains("An excerpt"));
        found.iter().map(|hit| hit.to_pgn(false).len()).sum::<usize>()
    };
    assert!(written(400) < written(200) * 5 / 2);
}

#[test]
fn a_search_can_be_stopped() {
    let search = Search::new("isolated pawn".parse().unwrap());
    let pgn = from("6k1/8/8/8/P7/8/8/6K1", "").repeat(3);
    let (found, summary) = search.run_until(&reader(&pgn), &AtomicBool::new(true)).unwrap();
    assert!(found.hits.is_empty() && summary.stopped_early);
}
