//! `--tie`, `--by`, `--scale` and `--learning-curve`.

use std::fmt::Write;

use elbowroom_features::FeatureSet;
use elbowroom_fit::regression::{Fit, Settings};
use elbowroom_rules::fen;
use serde_json::Value;

use crate::command::{Folder, assert_close, centipawns, number, text};
use crate::games::{
    PLANTED, clustered_table, dataset, games, noisy_table, planted, row, table, weigh,
};

#[test]
fn a_true_tie_is_rejected_about_5_times_in_100() {
    let games: Vec<Vec<_>> =
        games(80, 100).iter().map(|g| g.iter().step_by(4).cloned().collect()).collect();
    let mut settings = Settings::new(FeatureSet::Six);
    settings.ties = vec![vec!["empty".into(), "teammate".into()]];
    let rejections = |weights: [f64; 7], trials: u64| {
        let p_value = |seed| {
            let fit =
                Fit::run(&dataset(clustered_table(&games, &weights, seed)), &settings, &|_, _| {});
            fit.unwrap().tie_test.unwrap().p_value.unwrap()
        };
        (0..trials).filter(|&seed| p_value(seed) < 0.05).count()
    };
    let rejected = rejections([30.0, 5.0, 5.0, 9.0, 3.0, 2.0, 12.0], 300);
    println!("{rejected} of 300");
    assert!((7..=25).contains(&rejected), "{rejected} of 300");
    assert_eq!(rejections([30.0, 5.0, 9.0, 9.0, 3.0, 2.0, 12.0], 10), 10);
}

#[test]
fn tied_weights_are_the_least_squares_fit_of_their_summed_column() {
    let games = games(81, 60);
    let folder = Folder::with_data(&noisy_table(&games, 0.0));
    let arguments =
        "fit data.csv -o m.json --loss linear --holdout 0 --max-cp 9000 --tie empty=opponent,xray";
    let test = &folder.json(&format!("{arguments} --ablation --report r.html"))["tie_test"];
    assert_close(
        &[0, 1].map(|i| number(&test["differences"][i]["centipawns"])),
        &[4.0, -2.0],
        1e-6,
    );
    let weights = centipawns(&folder.model("m.json"));
    assert_close(&[weights[3], weights[4]], &[weights[1]; 2], 1e-6);
    let mut slopes = [0.0; 3];
    let count = games.iter().flatten().count() as f64;
    for position in games.iter().flatten() {
        let counts = row(position);
        let miss = weigh(position, &weights) - planted(position);
        for (slope, column) in
            slopes.iter_mut().zip([counts[0], counts[2], counts[1] + counts[3] + counts[4]])
        {
            *slope += column * miss / count;
        }
    }
    assert_close(&slopes, &[0.0; 3], 1e-2);
    assert!(folder.read("r.html").contains("rejects the ties"));

    for (arguments, cause) in [
        ("--tie empty,emtpy", "emtpy"),
        ("--tie empty", "names 1"),
        ("--tie empty,xray --fix empty=1,xray=2", "no weights satisfy"),
    ] {
        assert!(
            folder.refusal(&format!("fit data.csv -o m.json {arguments}")).contains(cause),
            "{arguments}"
        );
    }
}

#[test]
fn a_tie_of_tapered_terms_holds_in_each_phase() {
    let folder = Folder::with_data(&noisy_table(&games(82, 60), 20.0));
    folder.succeed("fit data.csv -o m.json --features blind --ridge 100 --tie own,tempo");
    let model: Value = serde_json::from_str(&folder.read("m.json")).unwrap();
    let pair = |term: &str| {
        ["opening", "ending"].map(|p| number(&model["weights"][format!("{term}.{p}")]))
    };
    assert_close(&pair("own"), &pair("tempo"), 1e-3);
    assert!((pair("own")[0] - pair("own")[1]).abs() > 0.01);
}

#[test]
fn each_file_gets_its_own_weights() {
    let other = [60.0, 5.0, 2.0, 9.0, 3.0, 2.0, 12.0];
    let folder = Folder::with_data(&noisy_table(&games(83, 40), 0.0));
    folder.write("other.csv", &table(&games(84, 40), |_, position| weigh(position, &other)));
    let fit = folder.json("fit data.csv other.csv -o m.json --by file --report r.html");
    for (group, (name, truth)) in
        [("data.csv", PLANTED), ("other.csv", other)].into_iter().enumerate()
    {
        assert_eq!(fit["by"][group]["name"], name);
        let weights = fit["by"][group]["weights"].as_array().unwrap();
        assert_close(
            &weights.iter().map(|w| number(&w["centipawns"])).collect::<Vec<_>>(),
            &truth,
            1e-3,
        );
    }
    assert!(folder.read("r.html").contains("<h2 id=\"groups\">"));
    assert!(folder.refusal("fit data.csv -o m.json --by time-control").contains("time control"));
}

#[test]
fn games_fall_into_their_rating_bands_and_time_controls() {
    let game = |tags: [&str; 3], first: &str| {
        let [white, black, clock] = tags;
        format!(
            "[WhiteElo \"{white}\"]\n[BlackElo \"{black}\"]\n[TimeControl \"{clock}\"]\n\n\
             1. {first} {{[%eval 0.3]}} a6 {{[%eval 0.6]}} *\n\n"
        )
    };
    let folder = Folder::with_data("");
    let games = [
        (["2500", "2700", "60+0"], "e4"),
        (["1500", "1650", "600+5"], "d4"),
        (["?", "900", "60+0"], "c4"),
    ];
    folder.write("games.pgn", &games.map(|(tags, first)| game(tags, first)).concat());
    let groups = |by: &str| {
        let fit = folder.json(&format!("fit games.pgn -o m.json --by {by}"));
        let name =
            |group: &Value| format!("{} {}", group["name"].as_str().unwrap(), group["games"]);
        fit["by"].as_array().unwrap().iter().map(name).collect::<Vec<_>>()
    };
    assert_eq!(groups("rating"), ["1200-1599 1", "2400-2799 1", "unknown 1"]);
    assert_eq!(groups("time-control"), ["bullet 2", "rapid 1"]);
}

#[test]
fn the_logistic_constant_is_fitted_to_the_results_or_given() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut table = "fen,cp,result\n".to_owned();
    for position in games(85, 300).iter().flatten() {
        let won = random.f64() < 1.0 / (1.0 + (-0.008 * planted(position)).exp());
        writeln!(
            table,
            "{},{:.0},{}",
            fen(position),
            planted(position),
            if won { "1-0" } else { "0-1" }
        )
        .unwrap();
    }
    let folder = Folder::with_data(&table);
    let fit = folder.json("fit data.csv -o m.json --scale fit");
    assert_close(&[number(&fit["provenance"]["settings"]["scale"])], &[0.008], 0.0008);
    assert_eq!(
        folder.json("score --model m.json data.csv --holdout 0.1")["metrics"],
        fit["metrics"]
    );

    // On results alone, the constant sets the size of the weights.
    let empty = |scale: f64| {
        folder.succeed(&format!("fit data.csv -o m.json --blend 1 --scale {scale}"));
        centipawns(&folder.model("m.json"))[1]
    };
    assert_close(&[empty(0.008)], &[PLANTED[1]], 1.0);
    assert_close(&[empty(0.004)], &[2.0 * empty(0.008)], 0.01);
    assert!(folder.refusal("fit data.csv -o m.json --scale 1.13").contains("Texel"));
    folder.write("bare.csv", &noisy_table(&games(86, 3), 0.0));
    assert!(folder.refusal("fit bare.csv -o m.json --scale fit").contains("result"));
}

#[test]
fn a_learning_curve_tells_too_few_games_from_enough() {
    let folder = Folder::with_data(&noisy_table(&games(87, 200), 60.0));
    let enough = folder.succeed("fit data.csv -o m.json --learning-curve --report r.html");
    assert!(
        text(&enough.stdout).contains("no clear sign")
            && folder.read("r.html").contains("id=\"curve\"")
    );
    let fit = folder
        .json("fit data.csv -o m.json --learning-curve --features blind --ridge 1 --holdout 0.4");
    let curve = &fit["learning_curve"];
    let whole = &fit["metrics"]["model"]["r2_probability"];
    let games: Vec<_> =
        curve["points"].as_array().unwrap().iter().map(|p| number(&p["games"])).collect();
    assert_close(&games, &[16.0, 8.0, 4.0, 2.0, 1.0].map(|part| games[4] / part), 0.5);
    assert_eq!(&curve["points"][4]["held_out_r2"], whole);
    assert!(number(&curve["last_doubling"]["low"]) > 0.0, "{curve}");
}
