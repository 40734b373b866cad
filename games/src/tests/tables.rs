//! Tables as programs and spreadsheets save them.

use super::*;

fn table(template: &str) -> String {
    template.replace('@', START).replace('&', AFTER_E4)
}

#[test]
fn a_spreadsheets_table_reads_as_the_clean_one() {
    let clean = read(table("FEN,Evaluation\n@,+56\n&,-120\n@,#-2\n"));
    assert_eq!(clean.scores(), "0:56 1:-120 0:#-2");
    for template in [
        "@,56\n&,-120\n@,#-2",
        "@\t56\te2e4\n&\t-120\te7e5\n@\t#-2\td2d4\n",
        "sep=;\nfen;evaluation\n@;56,0\n&;−120,0\n@;#-2\n",
        "My FEN scores,\n,\nEVAL , Fen\n\n56 , @\n,\n-120,&\n#-2,@\n,\n",
        "\"note\",\"fen\",\"cp\",\"mate\"\n\"a,\n\"\"b\"\"\",\"@\",\"56\",\"\"\n,&,-120.0,NaN\n,@,,-2.0\n",
        "fen;pawns\n@;0,56\n&;-1,200\n@;#-2\n",
        "fen,score\n@,\"0,56\"\nfen,score\n&,\"-1,2\"\n@,#-2\n",
        "fen,cp\n@,５６\n&,(120)\n@,#–2\n",
        "fen,cp\n@,'+56\n&,120-\n@,#-2\n",
        "{\"fen\":\"@\",\"cp\":\"56\"},\n{\"fen\":\"&\",\"cp\":-120.0}\n{\"fen\":\"@\",\"mate\":-2}",
        "fen,cp,mate\n@,56,0\n&,-120,0\n@,,-2\n",
    ] {
        let read = read(table(template));
        assert_eq!(read.samples, clean.samples, "{template}");
        assert_eq!(read.skipped(), [], "{template}");
    }
}

#[test]
fn a_dash_that_cannot_be_decoded_is_not_dropped() {
    let text = table("fen,cp\n@,1\n@,–30\n");
    let read = read(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    assert_eq!((read.scores().as_str(), read.skipped()), ("0:1", vec![(Cause::BadScore, 1)]));
}

#[test]
fn a_late_mate_is_read() {
    let read = read(table(&format!("fen,eval\n{}&,#-2\n", "@,7\n".repeat(3000))));
    assert!(read.scores().ends_with("0:7 1:#-2"));
}

#[test]
fn a_mate_on_the_board_is_won_by_the_side_that_gave_it() {
    let mated = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";
    assert_eq!(read(format!("fen,cp,mate\n{mated},,0\n{mated},#-0,\n")).scores(), "4:#-0 4:#-0");
}

#[test]
fn an_ambiguity_is_named() {
    for (template, words) in [
        ("fen,eval,score\n@,1,2\n", "both \"eval\" and \"score\""),
        ("@,20,56\n", "column 2 or 3"),
        ("fen,rating\n@,1500\n", "named cp, eval"),
        ("fen;cp\n@;1.234\n", "in:2: \"1.234\" is ambiguous"),
        ("fen,eval\n@,0,56\n", "in:2: 3 cells"),
    ] {
        let message = refusal(table(template), Options::default());
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_bad_row_costs_only_itself() {
    let text = table("fen,cp\n@,1\n\"@,2\n@,3\n8/8/8 w,4\n@,five\n@,\n\"@\",7\n");
    let read = read(&text);
    assert_eq!(read.scores(), "0:1 0:3 0:7");
    let causes = [Cause::UnscoredRow, Cause::BadFen, Cause::BadScore, Cause::BadRow];
    assert_eq!(read.skipped(), causes.map(|cause| (cause, 1)));
    assert_eq!(refusal(&text, strict()), "in:3: a quote is never closed");
}

#[test]
fn results_are_read_in_each_convention() {
    for [win, draw, loss] in [["1-0", "1/2-1/2", "0-1"], ["1", "0,5", "0"], ["1", "0", "-1"]] {
        let read = read(table(&format!("fen;result\n@;{win}\n@;{draw}\n@;{loss}\n")));
        assert_eq!(read.points(), [Some(1.0), Some(0.5), Some(0.0)]);
    }
}

#[test]
fn a_game_column_groups_rows_wherever_they_are() {
    let read = read(table("game,fen,cp\nx,@,1\n7,@,1\nx,&,1\n"));
    let ids: Vec<u64> = read.samples.iter().map(|&(game, _)| game).collect();
    assert_eq!(ids, [ids[0], 7, ids[0]]);
}

#[test]
fn a_list_of_positions_needs_no_labels() {
    let mut found = Vec::new();
    let text = table("# openings\n@\nnonsense\n& ;D1 20 ;D2 600\n");
    let summary = reader(text, Options::default()).read_entries(|entry| {
        found.push(match entry {
            Entry::Position { position, place, .. } => (place.line, fen(&position)),
            Entry::Skipped { text, place, .. } => (place.line, text),
            Entry::Game(_) => unreachable!(),
        });
        ControlFlow::Continue(())
    });
    assert_eq!(found, [(2, START.into()), (3, "nonsense".into()), (4, AFTER_E4.into())]);
    assert_eq!(summary.unwrap().positions, 2);
}

#[test]
fn thousands_are_read_where_the_table_shows_its_decimal_mark() {
    let read =
        read(table("fen;cp;game\n@;5,0;1.234\n@;1.234;1 234\n@;-1 234;1234\n@;1.234,0;1234,0\n"));
    assert_eq!(read.scores(), "0:5 0:1234 0:-1234 0:1234");
    assert!(read.samples.iter().all(|&(game, _)| game == 1234));
}

/// `narrow.parquet` was written by pyarrow with the types of Lichess's own files: an unsigned byte
/// for `depth`, 16 bits for `cp` and 8 for `mate`. It also has a list column, which is not read.
#[test]
fn parquet_with_narrow_integers_is_read() {
    let read = read(include_bytes!("narrow.parquet"));
    assert_eq!(read.scores(), "0:-300 1:#-4");
    assert_eq!(read.skipped(), [(Cause::OtherLine, 1), (Cause::BadFen, 1)]);
    assert!(read.summary.examples[0].starts_with("in:4: "));
}
