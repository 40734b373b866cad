//! The words for pairs of lines that are given, so that no search stands between them and the facts.

use elbowroom_rules::read_fen;
use shakmaty::san::SanPlus;

use super::*;

/// The first of `played` and `best` is the move; each line has a score for the mover.
fn words(fen: &str, earlier: &str, played: (&str, i32), best: (&str, i32)) -> String {
    let play = |game: &mut Game, text: &str| {
        for word in text.split_whitespace() {
            game.play(word.parse::<SanPlus>().unwrap().san.to_move(game.position()).unwrap());
        }
    };
    let mut before = Game::new(read_fen(fen).unwrap());
    play(&mut before, earlier);
    let playout = |(text, score): (&str, i32)| {
        let mut game = before.clone();
        play(&mut game, text);
        let score = Score::Centipawns(before.position().turn().fold_wb(score, -score));
        Playout::follow(&before, score, &game.moves()[before.moves().len()..])
    };
    let model =
        elbowroom_features::Model::from_json(include_bytes!("../../../models/full.json")).unwrap();
    let values = elbowroom_features::explanation::trade_values(&model);
    Comparison {
        hides_best: false,
        values,
        before: &before,
        played: playout(played),
        best: playout(best),
    }
    .reason()
    .words
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[test]
fn a_lost_piece_is_named_where_the_move_leaves_it() {
    let best = ("Bc4 Bc5", 20);
    let said = words(START, "e4 e5 Nf3 Nc6", ("Nxe5 Nxe5", -250), best);
    assert_eq!(
        said,
        "loses the knight on e5 for a pawn, a hanging piece: Nxe5 takes the undefended knight"
    );
    assert_eq!(
        words(START, "e4 e5 Nf3 Nc6", ("Ng5 Qxg5", -400), best),
        "loses the knight on g5, a hanging piece: Qxg5 takes the undefended knight"
    );
}

#[test]
fn a_trade_is_no_loss() {
    let said =
        words(START, "e4 e5 Nf3 Nc6 Bb5 a6", ("Bxc6 dxc6 d3 Bd6", -60), ("Ba4 d6 d3 Be7", 30));
    assert!(!said.contains("loses") && !said.contains("win"), "{said}");
}

#[test]
fn a_recapture_is_not_called_a_win() {
    let said = words(START, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", ("Nf6 Ba4 Bc5 d3", -450), ("dxc6 d3", 0));
    assert_eq!(said, "fails to take back the bishop on c6, with dxc6");
    let said = words(START, "e4 e5 Nf3 Nc6 Ng5", ("d6 Nf3", 0), ("Qxg5 d3", 400));
    assert_eq!(
        said,
        "misses a chance to win the knight on g5, a hanging piece: Qxg5 takes the undefended knight"
    );
}

#[test]
fn what_both_lines_lose_is_not_blamed_on_the_move() {
    // The knight on h8 cannot be saved, but the pawn can.
    let fen = "6kN/8/8/8/1r6/8/1P6/R3K3 w - - 0 1";
    let said = words(fen, "", ("Kf1 Kxh8 Kg1 Rxb2", -100), ("Rb1 Kxh8 Kd2 Kg7", 30));
    assert_eq!(said, "loses the pawn on b2, after Kxh8 Kg1 Rxb2");
}

#[test]
fn forks_promotions_and_draws() {
    let fen = "6k1/6pp/8/8/1n6/8/6PP/R3K3 w - - 0 1";
    let said = words(fen, "", ("h3 Nc2+ Kd2 Nxa1", -400), ("Kd2 Kf7", 200));
    assert_eq!(said, "loses the rook on a1 to a fork: Nc2+ attacks the king and the rook on a1");
    let race = "7k/8/8/8/8/p7/2K4P/8 w - - 0 1";
    let said = words(race, "", ("h4 a2 h5 a1=Q", -900), ("Kb3 Kg7 Kxa3 Kg6", 0));
    assert_eq!(said, "lets the pawn on a3 promote, after a2 h5 a1=Q");
    let said = words("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "", ("Qg6", 0), ("Qg2 Kh7", 900));
    assert_eq!(said, "allows a draw by stalemate");
}

#[test]
fn a_piece_is_called_shut_in_only_if_this_move_does_it() {
    let said = words(START, "e4 e5 Nf3 Nc6", ("Bd3 Be7", -50), ("Bc4 Be7", 50));
    assert!(!said.contains("shuts in"), "{said}");
    let said = words("6k1/5ppp/8/8/8/8/1B1P2PP/7K w - - 0 1", "", ("d4 Kf8", -50), ("h3 Kf8", 50));
    assert!(!said.contains("shuts in"), "{said}");
    let said = words("6k1/5ppp/8/8/8/8/2P3PP/B6K w - - 0 1", "", ("c3 Kf8", -50), ("h3 Kf8", 50));
    assert_eq!(said, "shuts in the bishop on a1, which goes from 5 squares to 1");
}

#[test]
fn lasting_damage_is_named() {
    let said = words(START, "e4 e5", ("Ke2 a6 Ke1 h6", -70), ("a3 a6 h3 h6", 70));
    assert_eq!(said, "gives up the right to castle");
}

#[test]
fn with_no_fault_to_show_the_better_move_is_told() {
    let said = words(START, "", ("a3 a6", -100), ("Nf3 h6", 0));
    assert_eq!(said, "misses Nf3, which develops the knight");
}

#[test]
fn each_tactic_is_named_with_its_pieces() {
    for (fen, played, best, tactic) in [
        (
            "3qk3/7p/8/8/8/3B4/8/3R1K2 b - - 0 1",
            "h6 Bb5+ Ke7 Rxd8 Kxd8",
            "Qe7",
            "a discovered attack: Bb5+ uncovers the rook on d1 against the queen on d8",
        ),
        (
            "4k3/3q3p/8/8/4N3/8/8/4R1K1 b - - 0 1",
            "h6 Nf6+ Kd8 Nxd7 Kxd7",
            "Kd8",
            "a double check: Nf6+ checks with the rook on e1 and the knight on f6",
        ),
        (
            "r3k3/7p/8/8/8/8/8/1K4R1 b - - 0 1",
            "h6 Rg8+ Kd7 Rxa8",
            "Kd7",
            "a skewer: after Rg8+, the king has to move and the rook on a8 falls",
        ),
        (
            "6k1/p4ppp/5n2/3b2B1/8/8/5PPP/3R2K1 b - - 0 1",
            "a6 Bxf6 gxf6 Rxd5",
            "Be6",
            "the removal of a defender: Bxf6 takes the knight on f6, which guards the bishop on d5",
        ),
        (
            "3qk3/p4p2/8/8/2B5/8/8/3Q2K1 b - - 0 1",
            "a6 Bxf7+ Kxf7 Qxd8",
            "Qe7",
            "a deflection: Bxf7+ draws the king",
        ),
        (
            "r1k5/Bpp5/8/8/8/8/7P/6K1 w - - 0 1",
            "h3 b6 Kf2 Rxa7",
            "Be3",
            "a trapped piece: after b6, the bishop on a7 has no safe square",
        ),
    ] {
        let said = words(fen, "", (played, -400), (best, 0));
        assert!(said.contains(tactic), "{said}");
    }
}

#[test]
fn a_pawn_that_only_the_defence_gives_up_is_not_said_to_be_lost() {
    let fen = "2kr3r/pp1qn1pp/2np1p2/3b4/3P1Q2/4PN1P/PPP2PP1/R1B2RK1 b - - 0 16";
    let said = words(fen, "", ("Rhe8 Nd2 g5 Qxf6", 260), ("g5 Qg4", 390));
    assert!(!said.contains("loses"), "{said}");
}

#[test]
fn a_threat_says_when_it_traps_or_uncovers() {
    let fen = "r1bq1rk1/ppp1n1pp/3b1p2/3p4/3P3N/2PB4/PP1N1PPP/R2Q1RK1 w - - 3 12";
    let said = words(fen, "", ("Ndf3 g5", -245), ("g3 a6", 0));
    assert!(said.contains("g5, which attacks the knight on h4 and leaves it no safe"), "{said}");
    let fen = "1r1r2k1/7p/pq4p1/3n1p2/3N2P1/Pp5P/1KPQ4/3R3R w - - 0 31";
    let said = words(fen, "", ("Nxb3 Ne3", -500), ("c4 Nf6", -80));
    assert!(said.contains("Ne3, which attacks the queen on d2 and the rook on d1"), "{said}");
    let said = words("2kr4/8/8/3n4/8/8/3Q3P/7K w - - 0 1", "", ("h3 Nf6", 0), ("Qe2 Nf6", 300));
    assert!(said.contains("Nf6, which uncovers an attack on the queen on d2"), "{said}");
}

#[test]
fn the_better_move_is_not_praised_for_what_the_played_one_does_too() {
    let fen = "3r2r1/R7/1k6/1p4Pp/3n1PqP/1P6/5Q1K/5R2 w - - 0 38";
    let said = words(fen, "", ("Rf7 Rge8", -400), ("Re7 Rge8", -170));
    assert!(!said.contains("saves"), "{said}");
}

#[test]
fn a_perpetual_check_is_a_draw() {
    let fen = "r7/pp6/8/k3Q2p/1b4q1/1P1KP3/P1PP1P1n/R7 b - - 3 31";
    let said = words(fen, "", ("b5 Qc7+ Ka6 Qc6+ Ka5 Qc7+ Ka6", 0), ("Ka6 Qd5", 450));
    assert_eq!(said, "allows a draw by perpetual check");
}
