//! Habits that were planted, and players who have none.

use std::fmt::Write;

use elbowroom_features::read_fen;
use elbowroom_studies::dossier::{Dossier, compile};
use shakmaty::Chess;

use crate::{movetext, random_moves, reader};

/// Random games of "Player, A", who starts `planted` of every ten with no c- or e-pawn. Every other
/// side starts with no a- or h-pawn, which isolates nothing.
fn games(count: usize, planted: usize, seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut pgn = String::new();
    for number in 0..count {
        let is_white = number % 2 == 0;
        let is_planted = number / 2 % 10 < planted;
        let [mut own, other] = ["pp1p1ppp", "1pppppp1"];
        if !is_planted {
            own = other;
        }
        let ([white, black], names) = if is_white {
            ([own, other], ["Player, A", "<b>Other</b>"])
        } else {
            ([other, own], ["<b>Other</b>", "Player, A"])
        };
        let fen =
            format!("rnbqkbnr/{black}/8/8/8/8/{}/RNBQKBNR w KQkq - 0 1", white.to_uppercase());
        let start: Chess = read_fen(&fen).unwrap();
        let text = movetext(&start, &random_moves(&start, 20, &mut random));
        let result = if is_planted == is_white { "0-1" } else { "1-0" };
        writeln!(
            pgn,
            "[White \"{}\"]\n[Black \"{}\"]\n[FEN \"{fen}\"]\n\n{text} {result}\n",
            names[0], names[1]
        )
        .unwrap();
    }
    pgn
}

fn dossier(pgn: &str) -> Dossier {
    compile(&reader(pgn), "a player").unwrap().0
}

#[test]
fn a_planted_habit_is_found_with_its_score_and_examples() {
    let dossier = dossier(&games(60, 6, 1));
    let habit = &dossier.habits[0];
    assert_eq!(
        (habit.weakness, habit.verb, habit.direction),
        ("isolated queen's pawn", "concedes", "more")
    );
    let comparison = habit.tendency.comparison;
    assert!(
        comparison.low.unwrap() < 0.6
            && 0.6 < comparison.high.unwrap()
            && comparison.low.unwrap() > 0.0
    );
    // The planted games were all lost, and the others won.
    assert!(
        habit.tendency.score.unwrap().mean < 0.1
            && (dossier.score.unwrap().mean - 0.4).abs() < 1e-9
    );
    assert_eq!(habit.tendency.examples.len(), 3);

    let page = dossier.to_html().unwrap();
    assert!(page.contains("Concedes more often: isolated queen") && page.contains("<svg"));
    assert!(page.contains("&lt;b&gt;Other") && !page.contains("<b>Other") && !page.contains("NaN"));
}

#[test]
fn a_player_with_no_habit_is_seldom_given_one() {
    // Five are expected at most, and ten or more would come once in thirty seeds.
    let alarms = (0..100).filter(|&seed| !dossier(&games(24, 0, seed)).habits.is_empty()).count();
    assert!(alarms < 10, "{alarms}");
}

#[test]
fn a_few_games_name_no_habit_and_say_so() {
    let dossier = dossier(&games(16, 10, 1));
    assert!(dossier.too_few_games && dossier.habits.is_empty());
    assert!(dossier.to_html().unwrap().contains("too few"));
}

#[test]
fn a_whole_name_is_preferred_to_a_part_of_another() {
    let game = |white, black| format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 *\n\n");
    let pgn =
        [game("Player 1", "Player 12"), game("Player 12", "Guest"), game("Guest", "player 1")]
            .concat();
    let (dossier, summary) = compile(&reader(&pgn), "Player 1").unwrap();
    assert_eq!((dossier.games, dossier.games_as_white, summary.warnings.len()), (2, 1, 1));
    assert!(
        compile(&reader(&pgn), "Player").unwrap_err().to_string().contains("Player 12; player 1")
    );
    let spellings = [game("Réti, Richard", "A"), game("B", "Reti, R.")].concat();
    assert_eq!(compile(&reader(&spellings), "Reti").unwrap().0.names.len(), 2);
    assert!(compile(&reader(&pgn), "Nobody").unwrap_err().to_string().contains("\"Nobody\""));
}

#[test]
fn games_of_one_colour_name_no_habit() {
    let all = games(120, 10, 1);
    let as_white = all.split("[White ").filter(|game| game.starts_with("\"Player"));
    let dossier = dossier(&as_white.flat_map(|game| ["[White ", game]).collect::<String>());
    assert!(dossier.games == 60 && dossier.too_few_games && dossier.habits.is_empty());
}
