//! Planted weights come back.

use std::fmt::Write;

use elbowroom_features::{FeatureSet, Model, win_probability};
use elbowroom_rules::fen;
use serde_json::Map;
use shakmaty::{Position, Role};

use crate::command::{Folder, assert_close, centipawns, number, text};
use crate::games::{PLANTED, games, noise, noisy_table, planted, row, table, weigh};

#[test]
fn both_losses_recover_six_weights_and_scale_them_to_an_empty_square() {
    let folder = Folder::with_data(&noisy_table(&games(1, 100), 0.0));
    for loss in ["linear", "logistic"] {
        let fit = folder.json(&format!("fit data.csv -o m.json --loss {loss}"));
        let model = folder.model("m.json");
        assert_close(model.weights(), &PLANTED.map(|weight| weight / PLANTED[1]), 1e-4);
        assert_close(&[model.centipawns_per_unit()], &[PLANTED[1]], 1e-4);
        assert!(number(&fit["metrics"]["model"]["r2_probability"]) > 0.999_999);
        assert_eq!(fit["training"]["converged"], true);
        assert_eq!(fit["training"]["games"]["held_out"], 10);
    }
}

#[test]
fn the_linear_fit_leaves_misses_orthogonal_to_every_column_within_the_limit() {
    let games = games(2, 100);
    let mut random = fastrand::Rng::with_seed(2);
    let mut rows = Vec::new();
    let folder = Folder::with_data(&table(&games, |_, position| {
        let label = (planted(position) + 150.0 * noise(&mut random)).round();
        rows.push((position.clone(), label));
        label
    }));
    let fit = folder.json("fit data.csv -o m.json --loss linear --holdout 0 --max-cp 300");
    rows.retain(|(_, label)| label.abs() <= 300.0);
    assert_eq!(fit["filter"]["kept"], rows.len());
    let weights = centipawns(&folder.model("m.json"));
    let mut means = [0.0; 7];
    for (position, label) in &rows {
        for (mean, count) in means.iter_mut().zip(row(position)) {
            *mean += count * (weigh(position, &weights) - label) / rows.len() as f64;
        }
    }
    assert_close(&means, &[0.0; 7], 1e-3);
}

#[test]
fn material_and_shannon_are_scaled_to_a_pawn() {
    let values = [90.0, 300.0, 320.0, 480.0, 950.0];
    let folder = Folder::with_data(&table(&games(3, 100), |_, position| {
        let material = position.board().material();
        let lead =
            |role| f64::from(*material.white.get(role)) - f64::from(*material.black.get(role));
        Role::ALL.into_iter().zip(values).map(|(role, value)| lead(role) * value).sum()
    }));
    for features in [FeatureSet::Material, FeatureSet::Shannon] {
        folder.succeed(&format!("fit data.csv -o m.json --features {features}"));
        let model = folder.model("m.json");
        assert_close(&[model.centipawns_per_unit()], &[90.0], 0.01);
        for (name, weight) in features.weight_names().iter().zip(centipawns(&model)) {
            let kind = ["pawn", "knight", "bishop", "rook", "queen"].iter().position(|k| k == name);
            assert_close(&[weight], &[kind.map_or(0.0, |kind| values[kind])], 0.05);
        }
    }
}

#[test]
fn results_alone_recover_the_weights_that_decided_them() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut lines = String::new();
    for position in games(4, 500).iter().flatten() {
        let won = random.f64() < win_probability(planted(position));
        writeln!(lines, "{} [{}.0]", fen(position), u8::from(won)).unwrap();
    }
    let folder = Folder::with_data(&lines);
    let fit = folder.json("fit data.csv -o m.json");
    assert_eq!(fit["target"], "result");
    assert!(fit["metrics"]["model"]["r2_centipawns"].is_null());
    for (worth, truth) in fit["weights"].as_array().unwrap().iter().zip(PLANTED) {
        let allowed = 4.0 * number(&worth["interval"]["standard_error"]) + 1e-6;
        assert_close(&[number(&worth["value"])], &[truth / PLANTED[1]], allowed);
    }
    assert_close(&[number(&fit["centipawns_per_unit"])], &[PLANTED[1]], 1.0);
    assert!(folder.refusal("fit data.csv -o m.json --loss linear").contains("no score"));
}

/// A model of a large set, with random weights around 4 centipawns a square.
fn planted_model(features: FeatureSet) -> Model {
    let mut random = fastrand::Rng::with_seed(5);
    let weights = features.terms().iter().flat_map(|term| {
        let base = if term.name == term.group { 4.0 } else { 0.0 };
        [0, 1].map(|_| base + noise(&mut random))
    });
    Model::new(features, 1.0, weights.collect(), Map::new()).unwrap()
}

#[test]
fn a_large_set_chooses_its_ridge_and_gives_the_same_bytes_on_any_number_of_threads() {
    let truth = planted_model(FeatureSet::Blind);
    let folder = Folder::with_data(&table(&games(5, 260), |_, position| truth.predict(position)));
    let files = ["1", "3"].map(|threads| {
        let mut command = folder.command("fit -o m.json --features blind");
        let output =
            command.arg(folder.path("data.csv")).env("RAYON_NUM_THREADS", threads).output();
        assert!(text(&output.unwrap().stdout).contains("validation games"));
        folder.read("m.json")
    });
    assert!(files[0] == files[1], "the models differ");
    assert!(!files[0].contains(folder.path("").to_str().unwrap()), "the model holds a path");
    let model = folder.model("m.json");
    let notes = model.notes();
    assert!(number(&notes["held_out"]["model"]["r2_probability"]) > 0.99);
    assert!(number(&notes["provenance"]["settings"]["ridge"]) < 100.0, "clean labels need none");
    assert_close(&[number(&notes["categories"]["empty"]["mean"])], &[1.0], 1e-3);
}

#[test]
fn full_predicts_new_games_on_the_scale_of_its_labels() {
    let truth = planted_model(FeatureSet::Full);
    let folder = Folder::with_data(&table(&games(6, 300), |_, position| truth.predict(position)));
    let fit = folder.json("fit data.csv -o m.json --features full --ridge 30");
    assert_eq!(fit["training"]["converged"], true);
    assert!(fit["warnings"][0].as_str().unwrap().contains("too few positions"));
    assert!(fit["training"]["unseen"].as_array().unwrap().contains(&"pawn.empty.a1".into()));
    let model = folder.model("m.json");
    let mut misses = 0.0;
    let mut sizes = 0.0;
    for position in games(60, 20).iter().flatten() {
        misses += (model.predict(position) - truth.predict(position)).abs();
        sizes += truth.predict(position).abs();
    }
    assert!(misses < 0.1 * sizes, "{misses} of {sizes}");
}
