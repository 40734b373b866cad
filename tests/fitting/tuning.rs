//! `fit` on traces and on large tables.

use std::fmt::Write;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::command::{Folder, assert_close, number};
use crate::games::noise as normal;

fn weight(folder: &Folder, name: &str) -> f64 {
    number(&serde_json::from_str::<Value>(&folder.read("m.json")).unwrap()["weights"][name])
}

/// A pawn is worth 100 in the opening and 140 in the ending, and 4 more for each rank of its table.
/// `dud` is worth nothing, and one game has `odd`.
fn pawns(seed: u64, rows: usize, noise: f64) -> String {
    let mut random = Rng::with_seed(seed);
    let mut trace = "# a comment\n\n".to_owned();
    for row in 0..rows {
        let phase = f64::from(random.u8(0..=24)) / 24.0;
        let scale = [1.0, 0.5][usize::from(row % 7 == 0)];
        let offset = f64::from(random.i8(-40..40));
        let mut score = offset;
        write!(
            trace,
            "game={} phase={phase} scale={scale} offset={offset} dud:{}",
            row / 4,
            random.i8(-2..=2)
        )
        .unwrap();
        for _ in 0..random.usize(7..=8) {
            let sign = [1, -1][random.usize(..2)];
            let square = random.usize(8..56);
            score += f64::from(sign) * (140.0 - 40.0 * phase + 4.0 * ((square / 8) as f64 - 3.5));
            write!(trace, " pawn:{sign} psqt[0][{square}]:{sign}").unwrap();
        }
        let odd = if row / 4 == 9 { " odd:1" } else { "" };
        let won = u8::from(random.f64() < 1.0 / (1.0 + (-0.008 * scale * score).exp()));
        writeln!(trace, "{odd} cp={:.2} result={won}", scale * score + noise * normal(&mut random))
            .unwrap();
    }
    trace
}

fn with_pawns(rows: usize, noise: f64) -> Folder {
    let folder = Folder::with_data("");
    folder.write("a.trace", &pawns(1, rows, noise));
    let start = json!({ "pawn.opening": 90, "pawn.ending": 110, "psqt": [vec![0; 64]], "dud": 0, "odd": 7, "never": 33 });
    folder.write("start.json", &start.to_string());
    folder
}

#[test]
fn six_thousand_planted_weights_come_back_within_four_centipawns() {
    let mut random = Rng::with_seed(3);
    let planted: Vec<_> = (0..6000).map(|_| 25.0 * normal(&mut random)).collect();
    let mut trace = String::new();
    for row in 0..200_000 {
        let mut score = 20.0 * normal(&mut random);
        for _ in 0..30 {
            let term = random.usize(..planted.len());
            let sign = [1, -1][random.usize(..2)];
            score += f64::from(sign) * planted[term];
            write!(trace, "w[{term}]:{sign} ").unwrap();
        }
        writeln!(trace, "game={} cp={score:.1}", row / 10).unwrap();
    }
    let folder = Folder::with_data("");
    folder.write("a.trace", &trace);
    folder.succeed("fit a.trace -o m.json");
    let model: Value = serde_json::from_str(&folder.read("m.json")).unwrap();
    let miss = |(term, value): (usize, &f64)| {
        (number(&model["weights"][format!("w[{term}]")]) - value).abs()
    };
    let worst = planted.iter().enumerate().map(miss).fold(0.0, f64::max);
    println!("the worst of 6,000 is off by {worst:.2}");
    assert!(worst < 4.0, "{worst}");
}

#[test]
fn the_authors_phase_scale_offset_and_start_are_used_and_odd_terms_are_named() {
    let folder = with_pawns(6000, 10.0);
    let fit = folder.json("fit a.trace --start start.json -o m.json --report r.html");
    let names = ["pawn.opening", "pawn.ending", "psqt[0][8]", "psqt[0][55]", "dud"];
    assert_close(&names.map(|name| weight(&folder, name)), &[100.0, 140.0, -10.0, 10.0, 0.0], 2.0);
    assert_close(&["never", "psqt[0][63]"].map(|name| weight(&folder, name)), &[33.0, 0.0], 1e-12);
    assert_eq!(fit["collinear"], json!([["pawn", "psqt[*]"]]));
    assert_eq!(fit["droppable"], json!(["dud"]));
    let row = |name: &str| {
        fit["weights"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
    };
    assert_eq!([&row("odd")["status"], &row("never")["status"]], ["rare", "unseen"]);
    // A count of −2 to 2 in 5,400 rows, at a noise of 10.
    assert_close(&[number(&row("dud")["margin"])], &[0.2], 0.05);
    assert!(number(&fit["gain"]["low"]) > 0.0);
    let page = folder.read("r.html");
    assert!(
        page.contains("psqt[0], before")
            && page.contains("psqt[0], after")
            && page.contains("Too rare")
    );

    folder.succeed("fit a.trace --start start.json -o m.json --fix psqt[0],dud=1");
    assert_close(&["psqt[0][8]", "dud"].map(|name| weight(&folder, name)), &[0.0, 1.0], 1e-12);
    folder.succeed("fit a.trace --start start.json -o m.json --columns psqt*");
    assert_close(&[weight(&folder, "pawn.ending")], &[110.0], 1e-12);
}

#[test]
fn with_no_start_a_piece_takes_its_value_and_its_table_the_differences() {
    let folder = with_pawns(3000, 30.0);
    folder.succeed("fit a.trace --taper pawn -o m.json");
    let names = ["pawn.opening", "pawn.ending", "psqt[0][8]"];
    assert_close(&names.map(|name| weight(&folder, name)), &[100.0, 140.0, -10.0], 7.0);
}

#[test]
fn results_are_fitted_on_the_scale_of_the_start() {
    let folder = with_pawns(0, 0.0);
    folder.write("a.trace", &pawns(2, 20_000, 0.0));
    folder.write("start.csv", "Weights\n\nname;opening;ending\npawn;120,0;120\n;;\n");
    let fit = folder.json("fit a.trace --start start.csv --blend 1 -o m.json");
    assert_close(&[number(&fit["training"]["scale"])], &[0.008], 0.0006);
    assert!(weight(&folder, "pawn.ending") > weight(&folder, "pawn.opening") + 15.0);
}

#[test]
fn a_fit_that_is_worse_than_its_start_fails_and_says_why() {
    let folder = with_pawns(400, 80.0);
    let table: Vec<_> = (0..64).map(|square| 4.0 * (f64::from(square / 8) - 3.5)).collect();
    folder.write(
        "true.json",
        &json!({ "pawn.opening": 100, "pawn.ending": 140, "psqt": [table] }).to_string(),
    );
    for (flags, why) in [("--ridge 0.001", "penalty is too weak"), ("--fix dud=50", "were held")] {
        let message = folder.refusal(&format!("fit a.trace --start true.json -o m.json {flags}"));
        assert!(message.contains("worse than their start") && message.contains(why), "{message}");
    }
    folder.write("start.json", r#"{"pawn": -120}"#);
    assert!(folder.refusal("fit a.trace --start start.json -o m.json").contains("White's side"));
    folder.write("start.json", r#"{"Bauer": 100}"#);
    assert!(folder.refusal("fit a.trace --start start.json -o m.json").contains("Bauer"));
}

#[test]
fn a_malformed_line_is_named_and_nothing_is_written() {
    let folder = with_pawns(0, 0.0);
    let good = pawns(1, 2500, 5.0);
    for (line, cause) in [
        ("cp=1 pawn", "neither"),
        ("cp=1 pawn:x", "pawn:x has no number"),
        ("cp=NaN pawn:1", "no number"),
        ("cp=1 pawn=1", "name:count"),
        ("cp=1pawn:1", "cannot be a term"),
        ("cp=1 cp=2", "twice"),
        ("pawn:1", "no label"),
        ("result=-1 pawn:1", "White's points"),
        ("cp=1 phase=24 pawn:1", "divide"),
        ("cp=1 scale=128", "factor"),
        ("cp=1 pawn:1e30", "too large"),
        ("cp=1 pawn:1", "no `phase`"),
    ] {
        folder.write("a.trace", &format!("{good}{line}\n{good}"));
        let message = folder.refusal("fit a.trace --taper * -o m.json");
        assert!(message.contains("a.trace:2503") && message.contains(cause), "{message}");
    }
    assert!(folder.refusal("export m.json --to c").contains("cannot read m.json"));
    folder.write(
        "a.trace",
        &(0..=25_000).map(|term| format!("cp=1 phase=1 w{term}:1\n")).collect::<Vec<_>>().concat(),
    );
    assert!(folder.refusal("fit a.trace --taper * -o m.json").contains("limit is 50000"));
    for flags in ["--ablation", "--min-rating 2000", "--features six"] {
        assert!(folder.refusal(&format!("fit a.trace {flags}")).contains("do not apply"));
    }
}

#[test]
fn only_unseen_games_are_measured_and_repeated_ones_count_once() {
    let folder = with_pawns(2000, 10.0);
    let fit = folder.json("fit a.trace --start start.json -o m.json");
    let held_out = &fit["metrics"]["model"];
    assert_eq!(&folder.json("score --model m.json a.trace")["metrics"]["model"], held_out);
    folder
        .write("copy.txt", &pawns(1, 2000, 10.0).replace("game=", "GAME=x").replace('\n', "\r\n"));
    let twice = folder.json("fit a.trace copy.txt --start start.json -o m.json");
    assert_eq!(twice["training"]["error"]["positions"], fit["training"]["error"]["positions"]);
    folder.write("new.trace", &pawns(2, 400, 10.0));
    let compared = folder.json("compare m.json start.json new.trace");
    assert!(compared["seen_games"] == 0 && number(&compared["r2_difference"]["low"]) > 0.0);
}

#[test]
fn a_table_starts_from_a_list_and_its_own_phase_beats_the_fens() {
    let mut random = Rng::with_seed(4);
    let mut table = "game,fen,phase,idea,offset,cp\n".to_owned();
    for (game, positions) in crate::games::games(90, 40).iter().enumerate() {
        for position in positions {
            let phase = random.f64();
            let idea = f64::from(random.i8(-3..=3));
            let fen = elbowroom_rules::fen(position);
            writeln!(table, "{game},{fen},{phase},{idea},0,{:.0}", idea * (10.0 + 30.0 * phase))
                .unwrap();
        }
    }
    let folder = Folder::with_data(&table);
    folder.write("start.csv", "idea,20\n");
    for flags in
        ["--columns * --taper * --start start.csv", "--taper idea", "--taper idea --ablation"]
    {
        folder.succeed(&format!("fit data.csv -o m.json {flags}"));
        let model: Value = serde_json::from_str(&folder.read("m.json")).unwrap();
        let found = ["idea.opening", "idea.ending"]
            .map(|name| weight(&folder, name) * number(&model["centipawns_per_unit"]));
        assert_close(&found, &[40.0, 10.0], 0.2);
        assert_eq!(model["weights"].as_object().unwrap().len(), 2);
        assert!(number(&folder.json("score --model m.json data.csv")["seen_games"]) > 30.0);
    }
}

#[test]
fn export_gathers_arrays_and_phases_and_its_csv_starts_a_fit() {
    let folder = with_pawns(1000, 10.0);
    let weights = json!({ "a[1][0].opening": 1.4, "a[1][0].ending": -2.6, "a[0][1]": 7, "=x*/ y": 3, "int": 4 });
    folder.write("w.json", &weights.to_string());
    let source = |to: &str| {
        String::from_utf8(folder.succeed(&format!("export w.json --to {to}")).stdout).unwrap()
    };
    let c = source("c");
    assert!(
        c.contains(
            "static const int a[2][2] = {\n    {S(0, 0), S(7, 7)},\n    {S(1, -3), S(0, 0)},\n};"
        ),
        "{c}"
    );
    assert!(c.contains("int w_x___y = 3;") && c.contains("int int_ = 4;"), "{c}");
    assert!(source("rust").contains("pub const a: [[S; 2]; 2] = ["));
    assert!(source("csv").contains("\n'=x*/ y,3\n"));
    assert!(folder.refusal("export adaptive --to c").contains("network"));
    folder.write("w.json", r#"{"a[99999999]": 1}"#);
    assert!(folder.refusal("export w.json --to c").contains("limit"));

    let fit = folder.json("fit a.trace --start start.json -o w.json --force");
    let said = String::from_utf8(folder.succeed("export w.json --to c").stderr).unwrap();
    let rounded = &fit["metrics"]["rounded"]["r2_probability"];
    assert!(said.contains(&format!("to {:.5}", number(rounded))), "{said}");
    folder.write("rounded.csv", &source("csv"));
    let scored = folder.json("score --model rounded.csv a.trace --holdout 0.1");
    assert_eq!(&scored["metrics"]["model"]["r2_probability"], rounded);
}

#[test]
fn a_list_of_weights_is_read_by_its_header_and_in_any_letter_case() {
    let folder = with_pawns(400, 5.0);
    for list in [
        "eg,note,Name,mg\n110,the first,Pawn,90\n",
        "pawn,,90,110\n",
        r#"{"PAWN": {"opening": "90", "ending": 110}}"#,
    ] {
        folder.write("start.csv", list);
        folder.succeed("fit a.trace --start start.csv --fix pawn -o m.json");
        let pawn = ["pawn.opening", "pawn.ending"].map(|name| weight(&folder, name));
        assert_close(&pawn, &[90.0, 110.0], 1e-12);
    }
    for (list, cause) in [
        ("pawn,90\nTotal,90\n", "line 2: \"Total\" looks like a sum"),
        ("90,110\n", "line 1: the row has no name"),
        ("name,mg,eg\npawn,,110\n", "needs one number"),
    ] {
        folder.write("start.csv", list);
        let message = folder.refusal("fit a.trace --start start.csv -o m.json");
        assert!(message.contains(cause), "{message}");
    }
}
