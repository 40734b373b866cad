//! The side, the unit and the scale are judged for a whole file.

use super::*;

/// White is a rook and a pawn up, then Black is, with each side to move.
const LOPSIDED: [&str; 4] = [
    "4k3/8/8/8/8/8/4P3/R3K3 w - - 0 1",
    "4k3/8/8/8/8/8/4P3/R3K3 b - - 0 1",
    "r3k3/4p3/8/8/8/8/8/4K3 w - - 0 1",
    "r3k3/4p3/8/8/8/8/8/4K3 b - - 0 1",
];

fn lopsided(header: &str, cells: [&str; 4]) -> String {
    let rows = LOPSIDED.iter().zip(cells).map(|(fen, cells)| [fen, cells, "\n"].concat());
    format!("{header}{}", rows.collect::<String>().repeat(6))
}

fn from_mover() -> Options {
    Options { side: Some(Side::Mover), ..Options::default() }
}

#[test]
fn chessgui_scores_for_the_mover_before_the_move() {
    let chessgui = read(fault!("chessgui.pgn"));
    assert_eq!(chessgui.scores(), "2:40 3:35 4:900 5:910 6:920 7:930");
    assert_eq!(chessgui.skipped(), [(Cause::BookMove, 2)]);
    assert_eq!(chessgui.summary.files[0].notations, [Notation::ChessGui]);
    // A later game is that writer's too, though it shows nothing of the kind itself.
    let later = b"\n1. d4 {[%eval 20,9]} d5 {[%eval -15,9]} 2. c4 {[%eval #3,9]} *\n";
    assert!(read([fault!("chessgui.pgn"), later].concat()).scores().ends_with("0:20 1:15 2:#3"));
}

#[test]
fn whole_centipawns_come_with_mates_in_moves() {
    let whole = read(fault!("whole-centipawns.pgn"));
    assert_eq!(whole.scores(), "0:950 1:960 2:955 3:970 4:#2 5:#1 6:#1");
    assert_eq!(
        read("1. e4 {[%eval 35]} e5 {[%eval 28]} 2. d4 {[%eval -4]} *").scores(),
        "1:35 2:28 3:-4"
    );
}

#[test]
fn one_writer_has_one_side_whichever_game_shows_it() {
    let text = str::from_utf8(fault!("white-side.pgn")).unwrap();
    assert!(read(text).scores().ends_with("0:30 1:32 2:34 3:36"));
    let (telling, quiet) = text.split_at(text.rfind("[Event").unwrap());
    let late = read(format!("{}{telling}", format!("{quiet}\n").repeat(3000)));
    assert!(late.scores().starts_with("0:30 1:32 2:34 3:36") && late.warns("White's side"));
    // Only Black gives scores, and they follow White's wins.
    assert_eq!(read("1. e4 e5 {+4.00/9 1s} 1-0\n".repeat(3)).scores(), "1:400 1:400 1:400");
    assert_eq!(read("1. e4 e5 {-4.00/9 1s} 1-0\n".repeat(3)).scores(), "1:400 1:400 1:400");
}

#[test]
fn bare_scores_are_whites_unless_their_signs_alternate() {
    assert_eq!(read(fault!("bare-scores.pgn")).scores(), "1:30 2:25 3:31 4:28");
    assert_eq!(read("1. e4 { 0.30 } e5 { -0.05 } 2. d4 {#-3} *").scores(), "1:30 2:-5 3:#-3");
    let alternating = read("1. Nf3 {+3.00} Nf6 {-3.10} 2. Ng1 {+3.20} Ng8 {-3.30} *");
    assert_eq!(alternating.scores(), "0:300 1:310 2:320 3:330");
    let times = "1. e4 {1.25} e5 {0.75} *\n".repeat(30);
    assert!(refusal(times, Options::default()).contains("look like a score and were not read: 60"));
}

#[test]
fn other_spellings_of_a_score_are_read() {
    for comment in
        ["[%eval -0.31/18]", "[%eval -0.31 18]", "[%eval cp -31]", "[%eval −0.31]", "(-0.31)"]
    {
        assert_eq!(read(format!("1. e4 {{{comment}}} *")).scores(), "1:-31", "{comment}");
    }
    for comment in ["-0,31/12 1s", "-0.31/d12", "-0.31/12/20 1s"] {
        assert_eq!(read(format!("1. e4 {{{comment}}} *")).scores(), "0:-31", "{comment}");
    }
    let cells =
        ["cp 34", "34cp", "Cp(+34)", "{'type': 'cp', 'value': 34}", "Mate in 3", "Mate(-3)"];
    let table = cells.map(|cell| format!("{START};{cell}\n")).concat();
    assert_eq!(read(format!("fen;eval\n{table}")).scores(), "0:34 0:34 0:34 0:34 0:#3 0:#-3");
    let depths = format!("fen,cp,depth\n{START},1,d9\n{START},2,20/31\n");
    assert_eq!(read(depths).scores(), "0:2");
}

#[test]
fn what_looks_like_a_score_and_is_not_read_is_counted_and_named() {
    for comment in
        ["eval=0.3", "score: 34", "about +1.5 here", "34 cp", "+34", "+0.5 at best", "3/12 1s"]
    {
        let read = read(format!("1. e4 {{+0.20/9 1s}} e5 {{-0.10/9 1s}}\n2. d4 {{{comment}}} *"));
        assert_eq!(read.skipped(), [(Cause::UnreadScore, 1)], "{comment}");
        assert!(read.summary.examples[0].starts_with(&format!("in:2: \"{{{comment}}}\"")));
    }
    assert!(read(format!("fen,my_eval,result\n{START},5,1-0\n")).warns("\"my_eval\" was not read"));
}

#[test]
fn results_follow_the_movers_scores_only_where_they_agree_with_them() {
    let movers = read_with(fault!("mover-results.csv"), from_mover());
    assert_eq!(movers.points(), [1.0, 1.0, 0.0, 0.0, 0.5].map(Some));
    assert_eq!(movers.scores(), "0:600 1:600 0:-600 1:-600 0:0");
    let whites = lopsided("fen,cp,result\n", [",600,1", ",-600,1", ",-600,0", ",600,0"]);
    assert_eq!(read_with(whites, from_mover()).points()[..4], [1.0, 1.0, 0.0, 0.0].map(Some));
}

#[test]
fn results_that_run_against_the_board_are_refused_and_can_be_turned() {
    for table in [
        lopsided("fen,cp,result\n", [",600,1", ",600,0", ",-600,0", ",-600,1"]),
        lopsided("fen,outcome\n", [",win", ",loss", ",loss", ",win"]),
        lopsided("", [" [1.0]", " [0.0]", " [0.0]", " [1.0]"]),
    ] {
        assert!(refusal(&table, Options::default()).contains("ResultSide(Mover)"), "{table}");
        let turned = reader(&table, Options::default()).with_results(Some(Side::Mover), None);
        let turned = Read::from(&turned).unwrap();
        assert_eq!(turned.points()[..4], [1.0, 1.0, 0.0, 0.0].map(Some));
        assert_eq!(turned.summary.warnings, [""; 0]);
    }
    assert!(read("1. e4 {[%eval -4.0]} 1-0\n".repeat(9)).warns("scores run against the results"));
    let games: String = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h']
        .map(|file| format!("1. {file}4 {{[%eval -4.0]}} 1-0\n"))
        .concat()
        .repeat(2);
    assert!(refusal(&games, Options::default()).contains("scores run against the results"));
    let confirmed = read_with(games, Options { side: Some(Side::White), ..Options::default() });
    assert!(confirmed.warns("scores run against the results"));
}

#[test]
fn the_scale_of_results_is_that_of_the_whole_column() {
    assert_eq!(read(fault!("results-012.csv")).points(), [1.0, 0.0, 0.5].map(Some));
    let rows = |result: &str, count| format!("{START},{result}\n").repeat(count);
    for (late, first) in [("2", 0.5), ("-1", 1.0), ("0.5", 1.0)] {
        let sorted = read(format!("fen,result\n{}{}", rows("1", 6000), rows(late, 30)));
        assert_eq!((sorted.points()[0], sorted.skipped()), (Some(first), vec![]), "{late}");
    }
    let slip = read(format!("fen,result\n{}{}", rows("1", 500), rows("2", 1)));
    assert_eq!((slip.points()[0], slip.skipped()), (Some(1.0), vec![(Cause::BadRow, 1)]));

    let padded = |result| format!("{START},{result},{}\n", "x".repeat(4000));
    let late = format!("fen,result,note\n{}{}", padded(1).repeat(4300), padded(2).repeat(20));
    assert!(refusal(late, Options::default()).contains("ResultScale(HalfPoints)"));
}

#[test]
fn other_spellings_of_a_result_are_read() {
    for [win, draw, loss] in [
        ["White", "Draw", "Black"],
        ["w", "d", "b"],
        ["1:0", "½:½", "0:1"],
        ["1 - 0", "1/2", "0 - 1"],
    ] {
        let read = read(format!("fen;winner\n{START};{win}\n{START};{draw}\n{START};{loss}\n"));
        assert_eq!(read.points(), [1.0, 0.5, 0.0].map(Some), "{win}");
    }
}

#[test]
fn a_probability_becomes_the_score_that_has_it() {
    let marked = str::from_utf8(fault!("probability.epd")).unwrap();
    let column = format!("fen,result\n{}", marked.replace("; [", ",").replace(']', ""));
    for text in
        [marked, &marked.replace(['[', ']'], ""), &marked.replace([';', '[', ']'], ""), &column]
    {
        let samples = read(text).samples;
        assert_eq!(samples.len(), 3, "{text}");
        for ((_, sample), expected) in samples.iter().zip([0.9, 0.1, 0.6]) {
            let centipawns = sample.score.and_then(Score::centipawns).unwrap();
            let target = elbowroom_rules::win_probability(centipawns.into());
            assert!((target - expected).abs() < 5e-4, "{target} in {text}");
        }
    }
}

#[test]
fn a_lone_number_is_a_score_or_a_result_throughout() {
    let pawns = read(format!("{START} 0.35\n{START} 1.0\n{START} -1.2\n{START} 0.5\n"));
    assert_eq!(pawns.scores(), "0:35 0:100 0:-120 0:50");
    assert_eq!(
        read(format!("{START} 1\n{START} 0.5\n{START} 0\n")).points(),
        [1.0, 0.5, 0.0].map(Some)
    );
}

#[test]
fn stockfishs_training_data_is_the_movers() {
    let plain = read(fault!("stockfish.plain"));
    assert_eq!((plain.scores().as_str(), plain.points()), ("0:288 1:288", vec![Some(1.0); 2]));
    assert_eq!(plain.summary.warnings, [""; 0]);
    let in_other_units = Options { unit: Some(Unit::PerPawn(300)), ..Options::default() };
    assert_eq!(read_with(fault!("stockfish.plain"), in_other_units).scores(), "0:200 1:200");
}

#[test]
fn epd_counters_go_both_ways() {
    let line = "4k3/8/8/8/8/8/8/R3K3 b - - hmvc 98; fmvn 80;";
    let position = &read(format!("{line} ce 5;")).samples[0].1.position;
    assert_eq!(
        (fen(position).as_str(), epd::epd(position).as_str()),
        ("4k3/8/8/8/8/8/8/R3K3 b - - 98 80", line)
    );
}
