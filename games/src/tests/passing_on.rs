//! What is only passed on comes back as it came.

use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::*;

fn verbatim(reader: &Reader) -> Vec<(Entry, Verbatim)> {
    let mut entries = Vec::new();
    let summary = reader.read_verbatim(|entry, verbatim| {
        entries.push((entry, verbatim));
        ControlFlow::Continue(())
    });
    summary.map(|_| entries).unwrap()
}

#[test]
fn a_name_is_shown_as_it_was_meant_and_written_as_it_came() {
    for (encoding, name) in [
        (WINDOWS_1251, "Каспаров"),
        (WINDOWS_1252, "Hübner"),
        (WINDOWS_1252, "Réti"),
        (WINDOWS_1250, "Świerczyński"),
        (SHIFT_JIS, "はぶよしはる"),
        (UTF_8, "Ding 丁"),
    ] {
        let text = format!("[White \"{name}\"]\n\n1. e4 {{{name}}} *");
        let bytes = encoding.encode(&text).0;
        let [(Entry::Game(game), verbatim)] = &verbatim(&reader(&bytes, strict()))[..] else {
            panic!("{name}")
        };
        assert_eq!((game.tag("White"), verbatim.encode(&game.text)), (Some(name), bytes));
    }
}

#[test]
fn short_names_come_back_whichever_encoding_is_guessed() {
    let russian =
        "Таль Ян Юдин Карпов Бронштейн Смыслов Керес Эйве Фишер Щекачёв Іванчук Непомнящий";
    let western =
        "Müller Muñoz Grünfeld Sämisch Ståhlberg Maróczy Ólafsson Né Ø François café} ½-½";
    for (encoding, names) in [(WINDOWS_1251, russian), (WINDOWS_1252, western)] {
        for name in names.split(' ') {
            let text = format!("[White \"{name}\"]\n\n1. e4 *");
            let bytes = encoding.encode(&text).0;
            let [(Entry::Game(game), verbatim)] = &verbatim(&reader(&bytes, strict()))[..] else {
                panic!("{name}")
            };
            assert_eq!(verbatim.encode(&game.text), bytes, "{name}");
        }
    }
}

#[test]
fn a_rows_other_columns_are_kept() {
    let fields = |bytes: &[u8]| {
        let (_, verbatim) = &verbatim(&reader(bytes, strict()))[0];
        verbatim
            .fields()
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let four_fields = START.trim_end_matches(" 0 1");
    for (text, expected) in [
        (
            format!("game,fen,cp,depth,result,note\n7,{START},5,9,1-0,O’Kelly – x\n"),
            "game=7 result=1-0 note=O’Kelly – x",
        ),
        (format!("{{\"fen\":\"{START}\",\"eval\":5,\"by\":{{\"name\":\"A\"}}}}"), "by.name=A"),
        (format!("{four_fields} bm e4; ce 5; hmvc 3; c9 \"1-0\";"), "bm=e4 c9=1-0 result=1-0"),
        (format!("{START} | 5 | 0.5"), "result=0.5"),
    ] {
        assert_eq!(fields(text.as_bytes()), expected);
    }
    assert_eq!(fields(fault!("results-012.csv")), "result=1.0");
    assert_eq!(fields(include_bytes!("decimals.parquet")), "quiet=true");
}

#[test]
fn chosen_columns_are_read_with_no_fen() {
    let reader =
        reader("My features\nnote;a;b;cp\nx;1,5;true;12,25\ny;;z;-7\nz;1;1;\n", Options::default());
    assert_eq!(reader.column_names().unwrap(), ["note", "a", "b", "cp"]);
    let mut rows = Vec::new();
    let summary = reader.read_table(
        |name| name.len() == 1,
        |row| {
            rows.push(row.clone());
            ControlFlow::Continue(())
        },
    );
    assert_eq!(summary.unwrap().skipped[&Cause::UnscoredRow], 1);
    let [first, second] = &rows[..] else { panic!("{rows:?}") };
    assert_eq!(
        [first.number(0).ok(), first.number(1).ok(), first.centipawns()],
        [1.5, 1.0, 12.25].map(Some)
    );
    assert_eq!((first.position(), first.game()), (None, None));
    assert_eq!(
        second.number(0).unwrap_err().to_string(),
        "in:4: the column \"a\" holds nothing, not a number"
    );
    assert_eq!(
        second.number(1).unwrap_err().to_string(),
        "in:4: the column \"b\" holds \"z\", not a number"
    );
}

#[test]
fn games_of_two_encodings_are_read_from_one_file() {
    let (games, _) = games(&reader(fault!("mixed-encodings.pgn"), strict()));
    let names = games.iter().flat_map(|game| ["White", "Black"].map(|tag| game.tag(tag).unwrap()));
    assert_eq!(names.collect::<Vec<_>>(), ["Müller", "Peña", "Søren", "André"]);
}

#[test]
fn one_western_name_is_nearly_always_enough_to_tell_its_encoding() {
    let names = "Müller Muñoz Grünfeld Sämisch Ståhlberg Maróczy Ólafsson François Nimzowitsch,Ä \
        Bogoljubow,É Hjartarson,Jóhann Guðmundur Høi Kåre Gonçalves Ibáñez Lautier,Joël Leitão \
        Weiß Köhler Véronique Lékó Sánchez Díaz Lutèce Niccolò Benoît Åkesson Öhman Østenstad";
    let misread: Vec<_> = (names.split(' '))
        .filter_map(|name| {
            let text = format!("[White \"{name}\"]\n\n1. e4 *");
            let (games, _) = games(&reader(WINDOWS_1252.encode(&text).0, strict()));
            games[0].tag("White").filter(|&read| read != name).map(str::to_owned)
        })
        .collect();
    // Alone, the bytes of Benoît are as likely to be Latvian.
    assert!(misread.len() <= 1, "{misread:?}");
}
