//! `score`.

use elbowroom_features::{Model, win_probability};

use crate::command::{Folder, assert_close, number};
use crate::games::{games, noisy_table, planted};

fn r2(pairs: impl Iterator<Item = (f64, f64)> + Clone) -> f64 {
    let mean = pairs.clone().map(|pair| pair.0).sum::<f64>() / pairs.clone().count() as f64;
    let misses: f64 = pairs.clone().map(|(label, guess)| (label - guess).powi(2)).sum();
    1.0 - misses / pairs.map(|(label, _)| (label - mean).powi(2)).sum::<f64>()
}

#[test]
fn the_figures_are_those_of_their_definitions() {
    let games = games(40, 120);
    let folder = Folder::with_data(&noisy_table(&games, 0.0));
    let all = &folder.json("score --model hand data.csv --max-cp 9000")["metrics"];
    let hand = Model::hand();
    let pairs: Vec<_> = games.iter().flatten().map(|p| (planted(p), hand.predict(p))).collect();
    let count = |test: fn(&&(f64, f64)) -> bool| pairs.iter().filter(test).count() as f64;
    let expected = [
        r2(pairs.iter().map(|&(label, guess)| (win_probability(label), win_probability(guess)))),
        r2(pairs.iter().copied()),
        pairs.iter().map(|(label, guess)| (label - guess).abs()).sum::<f64>() / pairs.len() as f64,
        count(|(label, guess)| label * guess > 0.0) / count(|(label, _)| *label != 0.0),
    ];
    let names = ["r2_probability", "r2_centipawns", "mean_absolute_error", "sign_agreement"];
    assert_close(&names.map(|name| number(&all["model"][name])), &expected, 1e-9);
    let phases = ["opening", "middlegame", "ending"].map(|p| number(&all["model"][p]["positions"]));
    assert_eq!(phases.iter().sum::<f64>() as usize, pairs.len());
    assert!(
        number(&all["hand"]["r2_probability"]) > expected[0] + 0.1,
        "its best scale is smaller"
    );
}

#[test]
fn a_holdout_repeats_the_error_that_the_fit_reported() {
    let folder = Folder::with_data(&noisy_table(&games(41, 60), 80.0));
    for loss in ["logistic", "linear"] {
        let fit = folder.json(&format!(
            "fit data.csv -o m.json --holdout 0.25 --loss {loss} --report fit.html"
        ));
        let score = folder.json("score --model m.json data.csv --holdout 0.25 --report score.html");
        assert_eq!(fit["metrics"], score["metrics"], "{loss}");
    }
    assert!(folder.read("fit.html").contains("<svg") && folder.read("score.html").contains("<svg"));
}

#[test]
fn a_bad_model_is_refused_by_name() {
    let folder = Folder::with_data(&noisy_table(&games(42, 3), 0.0));
    let cases = [
        (1, r#""emtpy": 1"#, "emtpy"),
        (1, r#""own": NaN"#, "own"),
        (1, r#""xray": 1e9"#, "xray"),
        (2, r#""own": 1"#, "gates"),
        (3, r#""own": 1"#, "network"),
        (4, r#""own": 1"#, "format"),
    ];
    for (format, weight, cause) in cases {
        let head = format!(r#""format": {format}, "features": "six", "centipawns_per_unit": 15"#);
        folder.write("bad.json", &format!(r#"{{{head}, "weights": {{{weight}}}}}"#));
        let message = folder.refusal("score --model bad.json data.csv");
        assert!(message.contains("bad.json") && message.contains(cause), "{message}");
    }
}

#[test]
fn every_model_is_measured_on_one_scale() {
    let folder = Folder::with_data(&noisy_table(&games(43, 60), 30.0));
    let baselines = |model: &str| {
        let metrics = &folder.json(&format!("score --model {model} data.csv"))["metrics"];
        [metrics["material"].clone(), metrics["hand"].clone()]
    };
    assert_eq!(baselines("reach"), baselines("full"));
    assert_eq!(baselines("adaptive"), baselines("full"));
    let fit = folder.json("fit data.csv --scale 0.02 -o steep.json");
    assert_eq!(fit["metrics"], folder.json("score --model steep.json data.csv")["metrics"]);
    assert_eq!(fit["metrics"]["material"], folder.json("fit data.csv")["metrics"]["material"]);
}

#[test]
fn predictions_follow_their_name_and_no_output_replaces_data() {
    let folder = Folder::with_data(&noisy_table(&games(45, 5), 0.0));
    for (name, magic) in
        [("p.csv.gz", &b"\x1f\x8b"[..]), ("p.parquet", b"PAR1"), ("p.csv", b"fen,cp,target,")]
    {
        folder.succeed(&format!("score data.csv --model hand --predictions {name}"));
        assert!(std::fs::read(folder.path(name)).unwrap().starts_with(magic), "{name}");
    }
    folder.write("a.pgn", "1. e4 e5 *\n");
    for arguments in ["fit -o a.pgn data.csv", "score --report a.pgn data.csv"] {
        assert!(folder.refusal(arguments).contains("a.pgn"));
        assert_eq!(folder.read("a.pgn"), "1. e4 e5 *\n");
    }
}
