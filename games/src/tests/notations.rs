//! The side, unit and position of each way to write a score.

use super::*;

#[test]
fn each_comment_notation_is_brought_to_whites_side_and_centipawns() {
    use Notation::{Arena, ChessBaseEval, Cutechess, Eval, OpenBench, Scid, Tcec};
    for (white, black, notation, expected) in [
        ("[%eval 0.29]", "[%clk 0:03:00] [%eval -0.57,18]", Eval, "1:29 2:-57"),
        ("[%eval\n0.33]", "[%eval 1]", Eval, "1:33 2:100"),
        ("[%eval #3]", "[%eval #-3,20]", Eval, "1:#3 2:#-3"),
        ("[%eval 23,18]", "[%eval -8,18]", ChessBaseEval, "1:23 2:-8"),
        ("[%eval 32762,9]", "[%eval -29996,9]", ChessBaseEval, "1:#3 2:#-2"),
        ("+0.31/12 0.5s", "-0.25/13 0.4s", Cutechess, "0:31 1:25"),
        ("+M5/12 0.5s", "-M4/9 0s, White wins by adjudication", Cutechess, "0:#3 1:#2"),
        ("book", "+0.10/9 1s", Cutechess, "1:-10"),
        ("+0.31 12/20 159 377044", "-M4 12/20 1 2", OpenBench, "0:31 1:#2"),
        ("(e4) +0.44/10 5", "(Rc2)\n-0.28/29 10s", Arena, "0:44 1:28"),
        ("+M4/10 5", "(e7e5) -M3/10 5", Arena, "0:#4 1:#3"),
        ("+0.00/1 0s", "(e5) [%eval -#5,29] 10s", Arena, "1:#5"),
        ("d=37, pv=e4 e5, wv=1.73, R50=50,", "d=9, wv=0.78,", Tcec, "0:173 1:78"),
        ("d=37, wv=M9,", "d=9, wv=-M8,", Tcec, "0:#5 1:#-4"),
        ("Stockfish 6: 17:+0.96", "Out of book\nStockfish 6: 9:-0.10", Scid, "1:96 2:-10"),
        ("+2.90 / +1.73", "12:M-2", Scid, "1:290 2:#-2"),
    ] {
        let read = read(format!("1. e4 {{{white}}} e5 {{{black}}} *"));
        assert_eq!(read.scores(), expected, "{white}");
        assert_eq!(read.summary.files[0].notations, [notation], "{white}");
    }
}

#[test]
fn a_profile_starts_at_the_starting_position() {
    let profile = read("{[%evp 0,3,16,32767,-41,29995]} 1. e4 e5 2. Nf3 *");
    assert_eq!(profile.scores(), "0:16 2:-41 3:#3");
    assert_eq!(fen(&profile.samples[0].1.position), START);
    assert_eq!(read("{[%evp 1,2,5,6]} 1. e4 {[%eval 9,20]} e5 *").scores(), "1:9 2:6");
}

#[test]
fn prose_holds_no_score() {
    for prose in ["1/2 a point", "12/05/2020", "at 10:30", "won 3.5/4 games", "M1 motorway"] {
        let text = format!("1. e4 {{{prose}}} e5 {{[%eval 0.1]}} *\n\n1. d4 {{{prose}}} *");
        assert_eq!(read(text).scores(), "2:10", "{prose}");
    }
}

#[test]
fn an_annotators_scores_outrank_the_players() {
    let text = "1. e4 {[%eval 0.2]} {+0.90/9 1s} e5 {[%eval 0.3] -0.80/9 1s} {[%eval 7.0]} *";
    assert_eq!(read(text).scores(), "1:20 2:30");
}

#[test]
fn engines_that_agree_in_sign_score_from_whites_side() {
    let moves = ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2).join(" {+3.00/9 1s} ");
    let read = read(format!("{moves} {{+3.00/9 1s}} *"));
    assert_eq!(read.scores(), "0:300 1:300 2:300 3:300 4:300 5:300 6:300 7:300");
    assert!(read.warns("White's side"));
}

#[test]
fn codes_for_mate_and_no_value_are_counted_and_left_out() {
    let game = read("1. e4 {[%eval 327.67]} e5 {[%eval 152.65]} 2. d4 {[%eval NaN]} *");
    assert_eq!(game.scores(), "2:15265");
    assert_eq!(game.skipped(), [(Cause::NotCentipawns, 1), (Cause::BadScore, 1)]);
    let table = read(format!("fen,cp\n{START},32002\n{START},-19990\n{START},5\n"));
    assert_eq!(table.scores(), "0:5");
    assert_eq!(table.skipped(), [(Cause::NotCentipawns, 2)]);
}

#[test]
fn each_line_notation_gives_its_score_and_result() {
    let four_fields = AFTER_E4.trim_end_matches(" 0 1");
    for (line, score, points) in [
        (format!("{four_fields} bm e5; ce 34; id \"a; ce 9\";"), "1:-34", None),
        (format!("{four_fields} ce -32763;"), "1:#2", None),
        (format!("{four_fields} ce 32762; dm 3;"), "1:#-3", None),
        (format!("{AFTER_E4} | 34 | 0.5"), "1:34", Some(0.5)),
        (format!("{AFTER_E4}|1|0.0"), "1:1", Some(0.0)),
        (format!("{AFTER_E4} [1.0] -34"), "1:-34", Some(1.0)),
        (format!("{AFTER_E4} [0.5]"), "1:none", Some(0.5)),
        (format!("{AFTER_E4}; 1-0"), "1:none", Some(1.0)),
        (format!("{four_fields} c9 \"1/2-1/2\";"), "1:none", Some(0.5)),
        ("6k1/8/8/8/8/8/1p6/4K3 w - - c9 \"0-1\";".into(), "0:none", Some(0.0)),
        ("6k1/2p5/8/8/8/8/8/4K3 w - - c9 \"1-0\";".into(), "0:none", Some(1.0)),
    ] {
        let read = read(&line);
        assert_eq!((read.scores().as_str(), read.points()), (score, vec![points]), "{line}");
        assert_eq!(read.summary.files[0].results_only, score.ends_with("none"));
    }
}

#[test]
fn the_lichess_database_gives_the_first_line_of_the_deepest_search() {
    let white = START.trim_end_matches(" 0 1");
    let black = AFTER_E4.trim_end_matches(" 0 1");
    let json = format!(
        r#"{{"fen":"{white}","evals":[{{"depth":20,"pvs":[{{"cp":5}}]}},{{"depth":30,"pvs":[{{"cp":18,"line":"e2e4"}},{{"cp":9}}]}}]}}
{{"fen":"{black}","evals":[{{"depth":9,"pvs":[{{"mate":-4}}]}}]}}"#
    );
    assert_eq!(read(json).scores(), "0:18 1:#-4");
    let table = read(format!(
        "fen,line,depth,knodes,cp,mate\n{white},a,20,1,5,\n{white},b,30,1,18,\n{white},c,30,1,9,\n\
         {black},d,9,1,,-4\n"
    ));
    assert_eq!(table.scores(), "0:18 1:#-4");
    assert_eq!(table.skipped(), [(Cause::OtherLine, 2)]);
}

/// White is a queen up in every row.
fn queen_up(white_to_move: &str, black_to_move: &str) -> String {
    let board = "4k3/8/8/8/8/8/8/3QK3";
    let rows = format!("{board} w - - 0 1,{white_to_move}\n{board} b - - 0 1,{black_to_move}\n");
    format!("fen,cp\n{}", rows.repeat(10))
}

#[test]
fn a_wrong_side_or_unit_is_refused_and_its_flag_mends_it() {
    let side = |side| Options { side: Some(side), ..Options::default() };
    let pawns = Options { unit: Some(Unit::Pawns), ..Options::default() };
    let right = read(queen_up("900", "900"));
    assert!(right.summary.warnings.is_empty());
    for (table, flag, options) in [
        (queen_up("900", "-900"), "Side(Mover)", side(Side::Mover)),
        (queen_up("-900", "-900"), "Side(Black)", side(Side::Black)),
        (queen_up("9", "9"), "Unit(Pawns)", pawns),
    ] {
        assert!(refusal(&table, Options::default()).contains(flag), "{flag}");
        let mended = read_with(&table, options);
        assert_eq!(mended.samples, right.samples);
        assert!(mended.summary.warnings.is_empty());
    }
    let epd = "4k3/8/8/8/8/8/8/3QK3 b - - ce 900;\n".repeat(10);
    assert!(refusal(epd, Options::default()).contains("Side(White)"));
}
