//! `compare`.

use elbowroom_features::{FeatureSet, Model, read_fen};
use elbowroom_fit::Predictor;
use elbowroom_fit::comparison::compare;
use serde_json::Map;

use crate::command::{Folder, assert_close, number, text};
use crate::games::{PLANTED, clustered_table, dataset, games, noisy_table};

fn six(weights: [f64; 7]) -> Model {
    Model::new(FeatureSet::Six, 1.0, weights.into(), Map::new()).unwrap()
}

#[test]
fn the_interval_covers_the_true_difference_about_95_times_in_100() {
    let population: Vec<Vec<_>> =
        games(60, 1500).iter().map(|game| game.iter().step_by(4).cloned().collect()).collect();
    let models = [[30.0, 5.0, 5.0, 9.0, 3.0, 2.0, 0.0], [30.0, 5.0, 4.0, 5.0, 4.0, 2.0, 12.0]];
    let models = models.map(|weights| Predictor::from(six(weights)));
    let measure =
        |table| compare(models.each_ref(), &dataset(table), None).unwrap().overall.r2_difference;
    let table = clustered_table(&population, &PLANTED, 1);
    let truth = measure(table.clone()).estimate;

    let lines: Vec<_> = table.lines().skip(1).collect();
    let mut games: Vec<_> =
        lines.chunk_by(|a, b| a.split(',').next() == b.split(',').next()).collect();
    let mut random = fastrand::Rng::with_seed(2);
    let mut covered = 0;
    for _ in 0..400 {
        random.shuffle(&mut games);
        let found = measure(format!("game,fen,cp\n{}\n", games[..80].concat().join("\n")));
        covered += i32::from((found.low.unwrap()..found.high.unwrap()).contains(&truth));
    }
    println!("{covered} of 400");
    assert!((366..=392).contains(&covered), "{covered} of 400");
}

#[test]
fn it_tells_the_difference_its_causes_and_the_match_that_would_settle_it() {
    let folder = Folder::with_data(&noisy_table(&games(61, 60), 30.0));
    let right = six(PLANTED);
    let wrong = six([30.0, 5.0, 4.0, 9.0, 6.0, 2.0, 8.0]);
    folder.write("it's.json", &right.to_json());
    folder.write("wrong.json", &wrong.to_json());
    let found = folder.json("compare wrong.json it's.json data.csv --report c.html");
    let r2 = |name: &str| {
        number(
            &folder.json(&format!("score --model {name} data.csv"))["metrics"]["model"]["r2_probability"],
        )
    };
    let difference = &found["r2_difference"];
    assert_close(&[number(&difference["estimate"])], &[r2("wrong.json") - r2("it's.json")], 1e-9);
    assert!(number(&difference["high"]) < 0.0);
    assert!(number(&found["phases"]["opening"]["r2_difference"]["high"]) < 0.0);
    let names: Vec<_> =
        found["weights"].as_array().unwrap().iter().map(|gap| &gap["name"]).collect();
    assert_eq!(names, ["xray", "tempo"]);
    assert_close(&[number(&found["weights"][1]["effect"])], &[4.0], 1e-6);
    let widest = &found["disagreements"][0];
    let position = read_fen(widest["fen"].as_str().unwrap()).unwrap();
    let scores = [&wrong, &right].map(|model| model.predict(&position));
    assert_close(&[number(&widest["a"]), number(&widest["b"])], &scores, 1e-6);
    assert_eq!(folder.read("c.html").matches("<svg").count(), 6);

    let printed = text(&folder.succeed("compare wrong.json it's.json data.csv").stdout);
    assert!(
        printed.contains("elbowroom match \"it's.json\" wrong.json --tc 5+0.05 --sprt "),
        "{printed}"
    );
    let same = &folder.json("compare hand hand data.csv")["r2_difference"];
    assert_close(&["estimate", "low", "high"].map(|end| number(&same[end])), &[0.0; 3], 0.0);
}

#[test]
fn a_model_is_not_measured_on_the_games_that_it_was_fitted_to() {
    let folder = Folder::with_data(&noisy_table(&games(62, 160), 30.0));
    let fit = folder.json("fit data.csv -o m.json --holdout 0.25");
    let found = folder.json("compare m.json hand data.csv");
    assert_eq!(found["positions"], fit["training"]["positions"]["held_out"]);
    assert_eq!(found["warnings"].to_string(), "[]");
    let on_all = folder.json("compare m.json hand data.csv --holdout 0");
    assert!(
        on_all["warnings"]
            .to_string()
            .contains(&format!("was fitted to {} of", found["seen_games"]))
    );
}
