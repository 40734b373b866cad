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
        model: &model,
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
    assert_eq!(said, "loses the knight on e5 for a pawn");
    assert_eq!(words(START, "e4 e5 Nf3 Nc6", ("Ng5 Qxg5", -400), best), "loses the knight on g5");
    let gambit = words(START, "e4 e5 Nf3 Nc6", ("Ng5 Qxg5", -40), best);
    assert_eq!(gambit, "loses the knight on g5, with some compensation");
}

#[test]
fn a_distant_loss_is_called_so_and_a_remote_pawn_is_not_told() {
    let best = ("Nf3 Nf6", 0);
    let wait = "Nc6 Nf3 Nb8 Ng1 ";
    let line = format!("e4 {wait}Nf6 a3 Nxe4");
    assert_eq!(words(START, "", (&line, -100), best), "eventually loses the pawn on e4");
    let line = format!("e4 {wait}a6 h3 h6 b3 Nf6 a3 Nxe4");
    assert!(!words(START, "", (&line, -100), best).contains("loses"));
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
    assert_eq!(said, "fails to take back the bishop on c6");
    let said = words(START, "e4 e5 Nf3 Nc6 Ng5", ("d6 Nf3", 0), ("Qxg5 d3", 400));
    assert_eq!(said, "misses a chance to win the knight on g5");
}

#[test]
fn what_both_lines_lose_is_not_blamed_on_the_move() {
    // The knight on h8 cannot be saved, but the pawn can.
    let fen = "6kN/8/8/8/1r6/8/1P6/R3K3 w - - 0 1";
    let said = words(fen, "", ("Kf1 Kxh8 Kg1 Rxb2", -100), ("Rb1 Kxh8 Kd2 Kg7", 30));
    assert_eq!(said, "loses the pawn on b2");
}

#[test]
fn forks_promotions_and_draws() {
    let fen = "6k1/6pp/8/8/1n6/8/6PP/R3K3 w - - 0 1";
    let said = words(fen, "", ("h3 Nc2+ Kd2 Nxa1", -400), ("Kd2 Kf7", 200));
    assert_eq!(said, "loses the rook on a1 to a fork");
    let race = "7k/8/8/8/8/p7/2K4P/8 w - - 0 1";
    let said = words(race, "", ("h4 a2 h5 a1=Q", -900), ("Kb3 Kg7 Kxa3 Kg6", 0));
    assert_eq!(said, "lets the pawn on a3 promote");
    let said = words("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "", ("Qg6", 0), ("Qg2 Kh7", 900));
    assert_eq!(said, "allows a draw by stalemate");
}

#[test]
fn a_shut_in_piece_is_counted() {
    // On e3 the bishop has d2, c1, f2, g1, d4, c5, a7, f4 and g5; pawns guard b6 and h6. On a7 it
    // has b8 and the pawn on b6.
    let fen = "6k1/1pp2ppp/8/8/8/4B3/6PP/7K w - - 0 1";
    let said = words(fen, "", ("Ba7 b6", -50), ("Kg1 b6", 50));
    assert_eq!(said, "shuts in the bishop on a7, which goes from 9 squares to 2");
}

#[test]
fn lasting_damage_is_named() {
    let said = words(START, "e4 e5", ("Ke2 a6 Ke1 h6", -70), ("a3 a6 h3 h6", 70));
    assert_eq!(said, "gives up the right to castle");
    let fen = "4k3/ppp2p2/2n5/1B6/8/8/PP3P2/4K3 w - - 0 1";
    let said = words(fen, "", ("Kf1 Kf8 Be2 Kg8", -70), ("Bxc6+ bxc6", 70));
    assert_eq!(said, "misses a chance to double Black's pawns on the c-file");
}

#[test]
fn with_no_difference_to_show_none_is_claimed() {
    let said = words(START, "", ("a3 a6", -100), ("h3 h6", 0));
    assert_eq!(said, "scores worse than h3, though no one piece shows why");
}
