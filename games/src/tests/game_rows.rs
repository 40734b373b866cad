//! One game a row.

use super::*;

const FOOLS_MATE: &str = "1:-60 2:-70 3:#-1";

/// The plies and the result of each game.
pub(super) fn outlines(bytes: impl AsRef<[u8]>) -> Vec<(usize, Option<f64>)> {
    let (games, _) = games(&reader(bytes, strict()));
    games.iter().map(|game| (game.moves.len(), game.result.map(GameResult::points))).collect()
}

#[test]
fn scores_come_from_comments_or_from_the_analysis() {
    let api = str::from_utf8(fault!("lichess-api.ndjson")).unwrap();
    for bytes in [
        fault!("game-rows.csv"),
        api.as_bytes(),
        api.replace(' ', "\u{a0}").as_bytes(),
        str::from_utf8(fault!("game-rows.csv")).unwrap().replace(' ', "\u{a0}").as_bytes(),
        format!("// My games\n[{api}]").as_bytes(),
        format!("[\n{}]", api.replace(',', ",\n")).as_bytes(),
        format!("{{\"games\": [{}]}}", api.trim()).as_bytes(),
        b"winner;moves;analysis\nblack;['f3', 'e5', 'g4', 'Qh4#'];[{'eval': -60}, {'eval': -70}, {'mate': -1}]\n",
        include_bytes!("games.parquet"),
    ] {
        let read = read(bytes);
        assert_eq!((read.scores().as_str(), read.points()), (FOOLS_MATE, vec![Some(0.0); 3]));
    }
}

#[test]
fn a_column_of_fens_says_where_games_start_or_end() {
    let three = [(4, Some(0.0)), (2, Some(1.0)), (2, Some(1.0))];
    assert_eq!(outlines(fault!("game-rows-with-fen.csv")), three);
    let by_results = Options { labels: Labels::Results, ..Options::default() };
    assert_eq!(read_with(fault!("game-rows-with-fen.csv"), by_results).summary.games, 3);
    assert_eq!(outlines(format!("fen,moves,result\n{AFTER_E4},1. e4,1-0\n")), [(1, Some(1.0))]);
    // With a score beside it, the FEN is what the row is about.
    assert_eq!(read(format!("fen,moves,cp\n{AFTER_E4},1. e4,30\n")).scores(), "1:30");
}

#[test]
fn a_result_may_be_a_winner_a_number_or_a_blank() {
    let expected = [(2, Some(1.0)), (2, Some(0.5)), (2, Some(0.0))];
    for table in [
        "winner,moves\nwhite,e4 e5\ndraw,e4 e5\nblack,e4 e5\n",
        "winner,moves\nwhite,e2e4 e7e5\n,\"e4,e5\"\nblack,1.e4 e5\n",
        "white,black,winner,movetext\nAnn,Bob,Ann,e4 e5\nAnn,Bob,draw,e4 e5\nAnn,Bob,Bob,e4 e5\n",
        "result,outcome,AN\n2,mate,e4 e5\n1,draw,e4 e5\n0,resign,e4 e5\n",
        "transcript\n1. e4 e5 1-0\n1. e4 e5 1/2-1/2\n1. e4 e5 0-1\n",
        "{\"moves\":\"e4 e5\",\"winner\":\"white\",\"status\":\"resign\"}\n{\"moves\":\"e4 e5\",\"status\":\"draw\"}\n\
         {\"moves\":[\"e4\",\"e5\"],\"winner\":\"black\",\"status\":\"mate\"}",
    ] {
        assert_eq!(outlines(table), expected, "{table}");
    }
    assert_eq!(outlines("{\"moves\":\"e4 e5\",\"status\":\"started\"}"), [(2, None)]);
    assert_eq!(outlines("result,moves\nwin,e4 e5\n"), [(2, None)]);
}

#[test]
fn columns_become_tags_and_the_filters_use_them() {
    let api = r#"{"id":"x1","players":{"white":{"user":{"name":"A \"B\""},"rating":2100},"black":{"rating":2000}},"clock":{"initial":180,"increment":2},"moves":"e4 e5"}"#;
    let kaggle = "id,white_id,white_rating,black_rating,increment_code,moves\nx1,\"A \"\"B\"\"\",2100.0,2000,3+2,e4 e5\n";
    let whole = "id,white_rating,black_rating,pgn\nx1,2100,2000,\"[White \"\"A \\\"\"B\\\"\"\"\"]\n[TimeControl \"\"180+2\"\"]\n\n1. e4 e5 *\"\n";
    for table in [api, kaggle, whole] {
        let kept = |min_rating, speed| {
            games(&reader(
                table,
                Options { min_rating: Some(min_rating), speeds: vec![speed], ..strict() },
            ))
            .0
        };
        let game = &kept(2000, Speed::Blitz)[0];
        assert_eq!(
            ["White", "id", "TimeControl"].map(|tag| game.tag(tag)),
            ["A \"B\"", "x1", "180+2"].map(Some)
        );
        assert!(kept(2001, Speed::Blitz).is_empty() && kept(2000, Speed::Rapid).is_empty());
    }
    let (stored, _) = games(&reader(include_bytes!("games.parquet"), strict()));
    assert_eq!(
        (stored[0].tag("Date"), stored[0].tag("WhiteElo")),
        (Some("2024-02-29"), Some("2100"))
    );
}

#[test]
fn a_bad_row_is_named_and_costs_only_itself() {
    let table = "result,moves\n1-0,e4 e5\n1-0,e4 {oops\n1-0,e4 e4\nx,e4 e5\n1-0,\"d4\n0-1,d4 d5\n";
    let (games, summary) = games(&reader(table, Options::default()));
    assert_eq!(
        games.iter().map(|game| (game.number, game.place.line)).collect::<Vec<_>>(),
        [(1, 2), (6, 7)]
    );
    let lines: Vec<_> = summary.examples.iter().map(|example| &example[..4]).collect();
    assert_eq!(lines, ["in:3", "in:4", "in:5", "in:6"]);
}

#[test]
fn a_table_with_no_games_or_a_bad_analysis_says_why() {
    for (text, cause) in [
        ("id,moves\n1,Sf3 Sc6\n", "none in the column \"moves\""),
        ("{\"moves\": \"e4 e5\",}", "bad JSON: trailing comma"),
        (
            "{\"moves\": \"e4 e5\", \"analysis\": [{\"eval\": \"x\"}]}",
            "in:1: \"[%eval x]\" is not a score",
        ),
    ] {
        let message = refusal(text, Options::default());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_blank_line_among_tags_does_not_part_a_game() {
    assert_eq!(outlines(fault!("blank-line-in-tags.pgn")), [(2, Some(1.0))]);
    let late = "[Event \"?\"]\n[Result \"1-0\"]\n\n[ECO \"C20\"]\n[PlyCount \"2\"]\n\n1. e4 e5 1-0";
    assert_eq!(outlines(late), [(2, Some(1.0))]);
}

#[test]
fn a_row_is_written_in_export_format() {
    let row = format!(
        r#"{{"variant":"fromPosition","initialFen":"{AFTER_E4}","createdAt":1709200000000,"moves":"f6 d4 g5 Qh5#"}}"#
    );
    let (games, _) = games(&reader(row, strict()));
    let text = pgn::markup::with_scores(&games[0], &[], "E");
    assert!(text.contains("[Date \"2024.02.29\"]") && !text.contains("Variant"), "{text}");
    assert!(text.ends_with("\n\n1... f6 2. d4 g5 3. Qh5# 1-0\n\n"), "{text}");
}
