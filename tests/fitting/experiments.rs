//! Blending, starting from a model, holding weights, the ridge and ablation.

use std::fmt::Write;

use elbowroom_rules::fen;

use crate::command::{Folder, assert_close, centipawns, number};
use crate::games::{PLANTED, games, noisy_table, planted, table, weigh};

#[test]
fn held_weights_stay_and_have_no_interval() {
    let folder = Folder::with_data(&noisy_table(&games(20, 60), 0.0));
    let fit = folder.json("fit data.csv -o m.json --fix own=30,tempo=12");
    assert_close(&centipawns(&folder.model("m.json")), &PLANTED, 1e-3);
    assert!(fit["weights"][0]["interval"].is_null() && fit["weights"][2]["interval"].is_object());

    folder.succeed("fit data.csv -o m.json --loss linear --start hand --fix opponent --drop x*");
    let weights = centipawns(&folder.model("m.json"));
    assert_close(&weights[3..5], &[30.0, 0.0], 1e-4);
    assert!((weights[0] - 15.0).abs() > 1.0, "the other weights are fitted");
}

#[test]
fn a_dropped_category_is_zero_throughout_a_large_set() {
    let folder = Folder::with_data(&noisy_table(&games(21, 60), 20.0));
    folder.succeed("fit data.csv -o m.json --features blind --ridge 100 --drop xray");
    let weights =
        &serde_json::from_str::<serde_json::Value>(&folder.read("m.json")).unwrap()["weights"];
    let has = |prefix| weights.as_object().unwrap().keys().any(|name| name.starts_with(prefix));
    assert!(has("teammate.") && !has("xray."));
}

#[test]
fn a_strong_ridge_keeps_the_starting_model() {
    let folder = Folder::with_data(&noisy_table(&games(22, 60), 0.0));
    for loss in ["linear", "logistic"] {
        folder.succeed(&format!("fit data.csv -o m.json --loss {loss} --start hand --ridge 1e12"));
        let hand = [15.0, 15.0, 10.0, 30.0, 5.0, 5.0, 0.0];
        assert_close(&centipawns(&folder.model("m.json")), &hand, 0.01);
    }
}

#[test]
fn blending_with_drawn_games_pulls_the_scores_towards_level() {
    let mut table = "game,fen,cp,result\n".to_owned();
    for (game, positions) in games(23, 60).iter().enumerate() {
        for position in positions {
            writeln!(table, "{game},{},{:.0},1/2-1/2", fen(position), planted(position)).unwrap();
        }
    }
    let folder = Folder::with_data(&table);
    let empty = |blend: f64| {
        folder.succeed(&format!("fit data.csv -o m.json --max-cp 150 --blend {blend}"));
        centipawns(&folder.model("m.json"))[1]
    };
    assert_close(&[empty(0.0), empty(0.5), empty(1.0)], &[5.0, 2.5, 0.0], 0.1);
}

#[test]
fn ablation_costs_nothing_for_a_category_that_the_labels_ignore() {
    let weights = [30.0, 5.0, 4.0, 0.0, 3.0, 2.0, 0.0];
    let folder = Folder::with_data(&table(&games(24, 80), |_, position| weigh(position, &weights)));
    let fit = folder.json("fit data.csv -o m.json --ablation");
    let ablation = fit["training"]["ablation"].as_array().unwrap();
    assert_eq!(ablation.len(), 7);
    for (entry, weight) in ablation.iter().zip(weights) {
        assert_eq!(number(&entry["r2_lost"]) > 1e-5, weight > 0.0, "{entry}");
    }
}

#[test]
fn stopping_short_of_the_tolerance_is_a_warning() {
    let folder = Folder::with_data(&noisy_table(&games(25, 60), 50.0));
    let fit = folder.json("fit data.csv -o m.json --max-iterations 1");
    assert_eq!(fit["training"]["converged"], false);
    assert!(fit["warnings"].to_string().contains("tolerance"));
}
