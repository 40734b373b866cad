//! PGN as it is found.

use shakmaty::CastlingMode;

use super::*;

const GOOD: &str = "[Event \"good\"]\n\n1. d4 {[%eval 0.11]} *\n";

/// The main line of each game, by squares.
fn lines(text: &str) -> Vec<String> {
    let (games, _) = games(&reader(text, Options::default()));
    let uci = |played: &shakmaty::Move| played.to_uci(CastlingMode::Standard).to_string();
    games.iter().map(|game| game.moves.iter().map(uci).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn other_spellings_of_a_move_are_read() {
    let expected = ["e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7b8q e8g8"];
    for text in [
        "1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=Q O-O *",
        "1.e2-e4 Ng8-f6 2.e5!? d5 3.exd6e.p. e6 4.d6xc7 Be7 5.cxb8Q 0-0 *",
        "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7b8q e8g8",
        "1 e4 $1 ♞f6 += 2. e5 D 2… d5 3. exd6 e.p. e6 +-- 4. dc7 ; Qxc7\n%x\nBe7\n\n5. cxb8=Q± o-o",
    ] {
        assert_eq!(lines(text), expected, "{text}");
    }
}

#[test]
fn a_bad_game_is_counted_named_and_kept_from_its_neighbours() {
    let nested = format!("1. e4 {{[%eval 0.2]}} {}{} *", "(".repeat(1001), ")".repeat(1001));
    let long_comment = format!("1. e4 {{[%eval 0.2] {}}} *", "x".repeat(1 << 20));
    let long_game = format!("{{[%eval 0.2]}} {} *", "Nf3 Nf6 Ng1 Ng8 ".repeat(5001));
    for (bad, cause, line) in [
        ("1. e4 e5\n2. Sf3 Sc6 3. d4 {[%eval 0.2]} d5 *", Cause::UnreadableMove, 6),
        ("1. e4 {[%eval 0.2]} e5\n\n2. Ke3 *", Cause::IllegalMove, 7),
        ("1. e4 {[%eval 0.2]} d5 2. d5 *", Cause::IllegalMove, 5),
        ("1. e4 {oops", Cause::UnclosedComment, 5),
        ("1. e4 {oops e5 2. Nf3 {[%eval 0.2]} Nc6 *", Cause::UnclosedComment, 5),
        ("1. e4 {[%eval 0.2]} (1. d4 *", Cause::UnbalancedVariation, 5),
        ("1. e4 {[%eval 0.2]} ) *", Cause::UnbalancedVariation, 5),
        ("[Variant \"Atomic\"]\n1. e4 {[%eval 0.2]} *", Cause::Variant, 4),
        ("[FEN \"?\"]\n1. e4 {[%eval 0.2]} *", Cause::BadFen, 4),
        ("[FEN \"8/8\n1. e4 {[%eval 0.2]} *", Cause::BadTag, 5),
        (&nested, Cause::OverLimit, 5),
        (&long_comment, Cause::OverLimit, 5),
        (&long_game, Cause::OverLimit, 5),
    ] {
        let text = format!("{GOOD}[Event \"bad\"]\n{bad}\n{GOOD}");
        let read = read(&text);
        let place = format!("in:{line}: ");
        assert_eq!((read.scores().as_str(), read.skipped()), ("1:11 1:11", vec![(cause, 1)]));
        assert!(read.summary.examples[0].starts_with(&place), "{:?}", read.summary.examples);
        assert!(refusal(&text, strict()).starts_with(&place));
    }
}

#[test]
fn games_end_where_they_should_and_nowhere_else() {
    assert_eq!(lines("1. e4 e5\n\n2. Nf3 *"), ["e2e4 e7e5 g1f3"]);
    assert_eq!(
        lines("1. e4 1-0 {won}\n1. d4 ½-½ 1. c4 0-1[Event \"?\"] 1. f4 *"),
        ["e2e4", "d2d4", "c2c4", "f2f4"]
    );
    assert_eq!(lines("1. e4 {1-0\n\n[Event \"quoted\"]\n\n} (1. d4 1-0) e5 *"), ["e2e4 e7e5"]);
    assert_eq!(lines("[Event \"?\"]\n\n[Site \"?\"]\n\n[Round \"?\"]\n\n1. e4 *"), ["e2e4"]);
}

#[test]
fn no_tag_carries_over() {
    let first = "[Event \"A\"]\n[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n[Result \"1-0\"]\n";
    for rest in
        ["1. e4 1-0\n[Event \"B\"]", "1. e4\n[Site \"B\"]", "[Event \"B\"]", "\n[Site \"B\"]"]
    {
        let read = read(format!("{first}{rest}\n\n1. e4 {{[%eval 0.3]}} *"));
        assert_eq!(fen(&read.samples[0].1.position), AFTER_E4, "{rest}");
        assert_eq!(read.points(), [None]);
    }
}

#[test]
fn long_comments_and_tags_are_whole() {
    let padding = "é".repeat(40_000);
    let text = format!("[Annotator \"{padding}\"]\n\n1. e4 {{{padding} [%eval 0.3] {padding}}} *");
    let read = read(text);
    assert_eq!(read.scores(), "1:30");
    assert_eq!(read.summary.files[0].labellers, [padding]);
}

#[test]
fn only_the_main_line_is_read_up_to_a_null_move() {
    for null in ["--", "Z0"] {
        let read = read(format!(
            "1. e4 {{[%eval 0.1]}} (1. d4 {{[%eval 0.9]}} (1. c4 {{)}})) e5 {{[%eval 0.2]}} \
             2. {null} {{[%eval 0.3]}} d5 {{[%eval 0.4]}} 0-1"
        ));
        assert_eq!(read.scores(), "1:10 2:20");
        assert_eq!(read.skipped(), [(Cause::NullMove, 1)]);
    }
}

#[test]
fn chess960_castles_whatever_the_order_of_its_tags() {
    let fen_tag = "[FEN \"1r4kr/8/8/8/8/8/8/1R4KR w KQkq - 0 1\"]";
    for variant in ["Chess960", "fischerandom", "From Position"] {
        let variant = format!("[Variant \"{variant}\"]");
        for tags in [format!("{variant}\n{fen_tag}"), format!("{fen_tag}\n{variant}")] {
            let read = read(format!("{tags}\n\n1. O-O-O {{[%eval 0.1]}} *"));
            assert!(fen(&read.samples[0].1.position).starts_with("1r4kr/8/8/8/8/8/8/2KR3R b"));
        }
    }
}

#[test]
fn a_game_keeps_its_text_and_offsets() {
    let text = "[White \"A \\\"B\\\"\"]\n[Site \"C:\\\"]\n\n1. e4!? (1. d4) e5 $1 {x} 1-0";
    let (games, _) = games(&reader(format!("1. Sf3 *\n\n{text}\n\n"), Options::default()));
    let game = &games[0];
    assert_eq!((game.text.as_str(), game.number, game.place.line), (text, 2, 3));
    assert_eq!((game.tag("White"), game.tag("Site")), (Some("A \"B\""), Some("C:\\")));
    assert!(text[game.tags_end..].starts_with("\n\n1."));
    assert!(
        text[..game.move_ends[0]].ends_with("e4!?") && text[..game.move_ends[1]].ends_with("e5")
    );
}

#[test]
fn filters_count_what_they_leave_out() {
    let game = |white: &str, black: &str, control: &str, score: u32| {
        format!(
            "[WhiteElo \"{white}\"]\n[BlackElo \"{black}\"]\n[TimeControl \"{control}\"]\n\n\
             1. e4 {{[%eval 0.{score}]}} e5 {{[%eval 0.{score}]}} *\n\n"
        )
    };
    let text = game("2100", "1900", "60+0", 11)
        + &game("2000", "2400", "120+2", 22)
        + &game("?", "2400", "40/7200:3600", 33);
    let base = Options::default;
    for (options, scores, skipped) in [
        (Options { min_rating: Some(2000), ..base() }, "1:22 2:22", (Cause::Rating, 2)),
        (Options { max_rating: Some(2100), ..base() }, "1:11 2:11", (Cause::Rating, 2)),
        (Options { speeds: vec![Speed::Blitz], ..base() }, "1:22 2:22", (Cause::TimeControl, 2)),
        (
            Options { speeds: vec![Speed::Classical], ..base() },
            "1:33 2:33",
            (Cause::TimeControl, 2),
        ),
        (Options { min_ply: Some(2), ..base() }, "2:11 2:22 2:33", (Cause::Ply, 3)),
        (Options { max_ply: Some(1), ..base() }, "1:11 1:22 1:33", (Cause::Ply, 3)),
    ] {
        let read = read_with(&text, options);
        assert_eq!((read.scores().as_str(), read.skipped()), (scores, vec![skipped]));
    }
}

#[test]
fn results_label_games_only_when_asked() {
    let text = "1. e4 e5 0-1\n\n1. d4 *\n\n[Result \"1-0\"]\n1. c4 0-1\n";
    let message = refusal(text, Options::default());
    assert!(message.contains("no scored positions in in") && message.contains("UseResults"));
    let read = read_with(text, Options { labels: Labels::Results, ..Options::default() });
    assert_eq!(
        (read.scores().as_str(), read.points()),
        ("0:none 1:none 2:none", vec![Some(0.0); 3])
    );
    assert_eq!(read.skipped(), [(Cause::NoResult, 2), (Cause::ResultsDisagree, 1)]);
}

#[test]
fn the_same_moves_are_the_same_game() {
    let read = read(format!("{GOOD}1. d4 {{[%eval 0.5]}} 1-0\n1. d4 {{[%eval 0.11]}} d5 *"));
    let ids: Vec<u64> = read.samples.iter().map(|&(game, _)| game).collect();
    assert!(ids[0] == ids[1] && ids[1] != ids[2]);
}
