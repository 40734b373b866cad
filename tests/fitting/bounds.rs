//! A set that keeps the rule: bounded and held weights, and what the outputs say of them.

use elbowroom_features::{Category, Detail, FeatureSet, Model, read_fen};
use serde_json::{Map, Value};

use crate::command::{Folder, assert_close, centipawns, number};
use crate::games::{games, noisy_table, table};

const REACH: FeatureSet = FeatureSet::Reach;

/// Each plain weight is 4 centipawns, but for `own`, and for an enemy piece, which is `opponent`.
fn planted_model(opponent: f64) -> Model {
    let weights = REACH.terms().iter().flat_map(|term| match term.category {
        _ if term.detail != Detail::Plain => [0.0; 2],
        Some(Category::Own) => [REACH.held_own().unwrap(); 2],
        Some(Category::Opponent) => [opponent; 2],
        _ => [4.0; 2],
    });
    Model::new(REACH, 1.0, weights.collect(), Map::new()).unwrap()
}

fn row<'a>(rows: &'a Value, name: &str) -> &'a Value {
    rows.as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn weights_inside_their_bounds_come_back() {
    let truth = planted_model(9.0);
    let folder = Folder::with_data(&table(&games(70, 200), |_, position| truth.predict(position)));
    let fit = folder.json("fit data.csv -o m.json --features reach --loss linear --ridge 3");
    assert_eq!(fit["training"]["converged"], true);
    assert!(number(&fit["metrics"]["model"]["mean_absolute_error"]) < 5.0, "{}", fit["metrics"]);
    assert_close(&[number(&row(&fit["categories"], "tempo")["centipawns"])], &[4.0], 1.0);
}

#[test]
fn weights_that_would_be_negative_rest_on_zero_and_are_not_shown_as_fitted() {
    let truth = planted_model(-30.0);
    let folder = Folder::with_data(&table(&games(71, 120), |_, position| truth.predict(position)));
    let fit = folder.json("fit data.csv -o m.json --features reach --ridge 30 --report r.html");
    assert_eq!(fit["training"]["converged"], true);
    let model = folder.model("m.json");
    for (term, pair) in REACH.terms().iter().zip(centipawns(&model).chunks(2)) {
        assert!(!term.non_negative || pair.iter().all(|&weight| weight >= 0.0), "{}", term.name);
    }
    // The factors of place have not taken over what the plain weights may not pay.
    assert!(number(&row(&fit["categories"], "opponent")["centipawns"]) > -0.1);
    assert!(fit["at_bound"].to_string().contains("opponent"));

    let recorded = &model.notes()["provenance"]["constraints"];
    for status in ["held", "at_bound"] {
        assert_eq!(recorded[status]["weights"], fit[status]);
        assert!(!fit[status].as_array().unwrap().is_empty());
        for name in fit[status].as_array().unwrap() {
            let weight = row(&fit["weights"], name.as_str().unwrap());
            assert!(weight["status"] == status && weight["interval"].is_null(), "{weight}");
            let worth = if status == "held" { REACH.held_own().unwrap() } else { 0.0 };
            assert_close(&[number(&weight["centipawns"])], &[worth], 0.05);
        }
    }
    assert_eq!(row(&fit["categories"], "own")["status"], "held");
    let page = folder.read("r.html");
    assert!(page.contains("was held, not fitted") && page.contains("rest on their bound of zero"));
}

#[test]
fn corrections_by_square_cannot_pay_what_a_bounded_weight_may_not() {
    let truth = planted_model(-30.0);
    let folder = Folder::with_data(&table(&games(71, 120), |_, position| truth.predict(position)));
    let start = r#"{"format": 1, "features": "reach", "centipawns_per_unit": 1,
        "weights": {"rook.empty.e4.ending": 1}}"#;
    folder.write("start.json", start);
    let fit = folder.json("fit data.csv -o m.json --start start.json --ridge 30");
    assert!(number(&row(&fit["categories"], "opponent")["centipawns"]) > -0.1);
    assert!(!fit["means_at_bound"].as_array().unwrap().is_empty());
}

#[test]
fn a_bounded_weight_cannot_be_held_below_zero() {
    let folder = Folder::with_data("");
    assert!(folder.refusal("fit data.csv --features reach --fix xray=-1").contains("zero or more"));
}

#[test]
fn each_kind_has_a_real_piece_at_each_end_of_its_range() {
    let games = games(72, 30);
    let folder = Folder::with_data(&noisy_table(&games, 0.0));
    let scored = folder.json("score --model hand data.csv --max-cp 9000 --report r.html");
    let hand = Model::hand();
    let page = folder.read("r.html");
    let ranges = scored["piece_ranges"].as_array().unwrap();
    assert_eq!(ranges.len(), 6);
    for (range, role) in ranges.iter().zip(shakmaty::Role::ALL) {
        let pieces = games.iter().flatten().flat_map(|position| hand.breakdown(position).pieces);
        let worths: Vec<f64> =
            pieces.filter(|p| p.piece.role == role).map(|p| p.parts.iter().sum()).collect();
        let count = worths.len() as f64;
        assert_close(&[number(&range["mean"])], &[worths.iter().sum::<f64>() / count], 1e-6);
        for (end, share) in [(&range["p10"], 0.1), (&range["p90"], 0.9)] {
            let fen = end["fen"].as_str().unwrap();
            let worth = number(&end["centipawns"]);
            let below = |limit: f64| worths.iter().filter(|&&w| w < limit).count() as f64 / count;
            assert!(below(worth - 1e-6) < share + 0.001 && below(worth + 1e-6) > share - 0.001);
            let pieces = hand.breakdown(&read_fen(fen).unwrap()).pieces;
            let piece =
                pieces.iter().find(|piece| end["square"] == piece.square.to_string()).unwrap();
            assert_eq!(piece.piece.role, role);
            assert_close(&[piece.parts.iter().sum()], &[worth], 1e-6);
            assert!(page.contains(&fen.replace('/', "&#x2f;")) || page.contains(fen));
        }
    }
}
