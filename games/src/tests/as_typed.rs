//! Files as people, boards and sites really write them.

use shakmaty::Position;

use super::game_rows::outlines;
use super::*;

#[test]
fn a_result_is_read_however_it_is_typed() {
    assert_eq!(outlines(fault!("spaced-draw.pgn")), [(8, Some(0.5))]);
    assert_eq!(outlines(fault!("double-forfeit.pgn")), [(6, None)]);
    assert_eq!(outlines("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. 0-0\n"), [(7, None)]);
    assert_eq!(outlines("1. e4 1 - 0\n\n1. d4 d5 0 - 1"), [(1, Some(1.0)), (2, Some(0.0))]);
    assert_eq!(outlines(fault!("chesscom-results.csv")), [(2, Some(1.0))]);
    let (_, summary) = games(&reader(fault!("win-loss-games.csv"), strict()));
    assert!(summary.warnings[0].contains("does not say which side won"));
}

#[test]
fn a_time_control_is_read_however_it_is_typed() {
    let at = |bytes, speed| games(&reader(bytes, Options { speeds: vec![speed], ..strict() })).0;
    let draws = at(fault!("typed-tags.pgn"), Speed::Classical);
    assert_eq!(
        draws.iter().map(|game| game.result).collect::<Vec<_>>(),
        [Some(GameResult::Draw); 2]
    );
    assert_eq!(at(fault!("time-increment.csv"), Speed::Blitz).len(), 1);
    for (typed, speed) in [
        ("G/5;d0", Speed::Blitz),
        ("15'+10\"", Speed::Rapid),
        ("2 hours", Speed::Classical),
        ("3m+2s", Speed::Blitz),
    ] {
        assert_eq!(Speed::of(typed), Some(speed), "{typed}");
    }
    assert_eq!(Speed::of("?"), None);
}

#[test]
fn kings_that_are_set_in_the_centre_end_a_game() {
    assert_eq!(outlines(fault!("kings-to-the-centre.pgn")), [(12, Some(1.0))]);
    let skipped = |bytes: &[u8]| games(&reader(bytes, Options::default())).1.skipped;
    assert_eq!(skipped(fault!("kings-to-the-centre.pgn")), [(Cause::ResultSignal, 1)].into());
    assert_eq!(skipped(b"1. e4 e5 2. Ke4 Nc6 1-0"), [(Cause::IllegalMove, 1)].into());
}

#[test]
fn what_follows_a_broken_tag_is_never_a_new_game() {
    let (book, _) = games(&reader(fault!("return-in-fen-tag.pgn"), strict()));
    assert_eq!(book.iter().map(|game| game.start.fullmoves().get()).collect::<Vec<_>>(), [2, 2]);
    let broken = "[Event \"A long\nname\"]\n[Result \"*\"]\n\n1. e4 *\n";
    let (found, summary) = games(&reader(broken, Options::default()));
    assert_eq!((found.len(), summary.skipped), (0, [(Cause::BadTag, 1)].into()));
}

#[test]
fn the_sites_own_files_give_their_games() {
    assert_eq!(outlines(fault!("chesscom-tournament-group.json")).len(), 2);
    let (chess, summary) = games(&reader(fault!("chesscom-bughouse.json"), Options::default()));
    assert_eq!((chess.len(), summary.skipped), (2, [(Cause::Variant, 2)].into()));
    let (puzzles, _) = games(&reader(fault!("puzzles-no-header.csv"), strict()));
    let mates: Vec<_> = puzzles.iter().map(|game| game.end().is_checkmate()).collect();
    assert_eq!(mates, [true, false, true]);
}

#[test]
fn a_result_that_was_not_decided_on_the_board_is_no_label() {
    let read = read(fault!("not-decided-on-the-board.pgn"));
    assert_eq!(read.points(), [&[None; 9][..], &[Some(0.0); 3]].concat());
    assert_eq!(read.skipped(), [(Cause::NotDecidedOnBoard, 2)]);
}

#[test]
fn labels_are_found_in_a_column_of_that_name_and_after_four_fields() {
    let by_mover =
        reader(fault!("label-column.csv"), strict()).with_results(Some(Side::Mover), None);
    assert_eq!(Read::from(&by_mover).unwrap().points().iter().flatten().count(), 200);
    let unnamed = refusal(format!("fen,label,note\n{START},35,x\n"), Options::default());
    assert!(unnamed.contains(r#"has the columns "fen", "label", "note""#), "{unnamed}");

    let fen = START.trim_end_matches(" 0 1");
    assert_eq!(read(format!("{fen} 1\n{fen} 0\n{fen} 0.5\n")).points(), [1.0, 0.0, 0.5].map(Some));
    assert_eq!(read(format!("{fen} 34\n{fen} -20\n")).scores(), "0:34 0:-20");
    let epd = read(format!("{fen} ce 5; game \"7\";\n"));
    assert_eq!(epd.samples[0].0, 7);
}

/// The values of one column, or the first error.
fn column(bytes: impl AsRef<[u8]>, wanted: &str) -> (Result<Vec<f64>, InputError>, Summary) {
    let mut values = Vec::new();
    let summary = reader(bytes, strict()).read_table(
        |name| name == wanted,
        |row| {
            values.push(row.number(0));
            ControlFlow::Continue(())
        },
    );
    (values.into_iter().collect(), summary.unwrap())
}

#[test]
fn every_column_tells_thousands_from_decimals() {
    let error = column(fault!("thousands.csv"), "x").0.unwrap_err().to_string();
    assert!(error.contains("in:3") && error.contains("decimals or thousands"), "{error}");
    assert_eq!(column("x,y,cp\n\"1,500\",0.5,1\n", "x").0.unwrap(), [1500.0]);
    assert_eq!(column("x;y;cp\n1,500;0,5;1\n", "x").0.unwrap(), [1.5]);
    assert_eq!(column("x,cp\n1.234,1\n", "x").0.unwrap(), [1.234]);
}

#[test]
fn a_row_of_totals_is_counted_and_named() {
    let (values, summary) = column(fault!("total-row.csv"), "bishop_pair");
    assert_eq!(values.unwrap().len(), 120);
    assert_eq!(summary.examples, [r#"in:122: the row "Total" is left out"#]);
}

#[test]
fn a_filter_that_cannot_apply_is_refused() {
    let table = format!("fen,cp\n{},5\n", START.trim_end_matches(" 0 1"));
    for (options, filter) in [
        (Options { min_rating: Some(2000), ..strict() }, "rating"),
        (Options { speeds: vec![Speed::Blitz], ..strict() }, "time control"),
        (Options { min_ply: Some(4), ..strict() }, "ply"),
    ] {
        let message = refusal(&table, options);
        assert!(message.contains("cannot be filtered") && message.contains(filter), "{message}");
    }
}

#[test]
fn a_cell_that_a_spreadsheet_would_compute_stays_text() {
    for (cell, written) in [
        ("=HYPERLINK(1)", "'=HYPERLINK(1)"),
        ("+- winning", "'+- winning"),
        ("-35", "-35"),
        ("+0,5", "+0,5"),
        ("-", "-"),
    ] {
        assert_eq!(csv::as_text(cell.as_bytes()), written.as_bytes());
    }
}
