//! The page of `fit --report` and `score --report`, and the piece values on it.

use std::fmt::Write as _;

use elbowroom_features::read_fen;
use elbowroom_fit::assessment::piece_values;
use elbowroom_rules::fen;
use shakmaty::{Chess, Position};

use super::*;

/// A table of random games, with each position labelled by `label`.
fn random_games(label: impl Fn(&Chess) -> String, column: &str) -> String {
    let mut random = fastrand::Rng::with_seed(11);
    let mut table = format!("game,fen,{column}\n");
    for game in 0..40 {
        let mut position = Chess::default();
        for _ in 0..120 {
            let Some(played) = random.choice(position.legal_moves()) else { break };
            position.play_unchecked(played);
            writeln!(table, "{game},{},{}", fen(&position), label(&position)).unwrap();
        }
    }
    table
}

fn scored_by(model: &Model) -> String {
    random_games(|position| format!("{:.0}", model.predict(position)), "cp")
}

fn page_of(folder: &Path, arguments: &[&str]) -> String {
    let path = path_in(folder, "report.html");
    succeed(&[arguments, &["--report", &path]].concat());
    let page = std::fs::read_to_string(path).unwrap();
    assert_self_contained(&page);
    page
}

#[test]
fn the_report_opens_with_the_planted_weights() {
    let folder = tempfile::tempdir().unwrap();
    let weights = vec![3.0, 1.0, 0.5, 1.5, 0.25, -0.75, 0.0];
    let planted = Model::new(FeatureSet::Six, 20.0, weights, serde_json::Map::new()).unwrap();
    let data = write(folder.path(), "a&b.csv", &scored_by(&planted));
    let model = path_in(folder.path(), "model.json");
    let page = page_of(folder.path(), &["fit", &data, "-o", &model, "--loss", "linear"]);

    let opening = page.split("<h2").next().unwrap();
    for answer in
        ["teammate is worth <b>0.50", "opponent <b>1.50", "x-ray <b>0.25", "dominates <b>−0.75"]
    {
        assert!(opening.contains(answer), "{answer}");
    }
    assert!(opening.contains("<td>1.50 to 1.50</td>") && opening.contains("<td>0.67</td>"));
    for section in ["pieces", "accuracy", "fit", "misses", "filter", "provenance"] {
        assert!(page.contains(&format!("<h2 id=\"{section}\">")), "{section}");
    }
    assert!(page.contains("held-out games") && page.contains("a&amp;b.csv"));
}

#[test]
fn any_model_can_be_reported_on_and_the_large_ones_get_heat_maps() {
    let folder = tempfile::tempdir().unwrap();
    let data = write(folder.path(), "data.csv", &scored_by(&Model::hand()));
    for (model, features) in wild_models(folder.path()).iter().zip(FeatureSet::ALL) {
        let page = page_of(folder.path(), &["score", "--model", model, &data]);
        let large = matches!(features, FeatureSet::Blind | FeatureSet::Full);
        assert_eq!(page.contains("<h2 id=\"maps\">"), large, "{features}");
        assert!(!page.contains("<h2 id=\"fit\">"));
    }
}

#[test]
fn a_fit_to_results_is_compared_with_results() {
    let folder = tempfile::tempdir().unwrap();
    let hand = Model::hand();
    let result = |position: &Chess| {
        let noise = f64::from(position.fullmoves().get() % 5) * 200.0 - 400.0;
        if hand.predict(position) + noise > 0.0 { "1-0" } else { "0-1" }.to_owned()
    };
    let data = write(folder.path(), "data.csv", &random_games(result, "result"));
    let page = page_of(folder.path(), &["fit", &data, "-o", &path_in(folder.path(), "m.json")]);
    assert!(page.contains("against what happened") && page.contains("Result for White"));
}

#[test]
fn skipped_games_are_accounted_for_and_stockfish_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let games = "[Annotator \"Stockfish 15.1\"]\n\n1. e4 {[%eval 0.3]} e5 {[%eval 0.2]} *\n\n\
                 [Variant \"Atomic\"]\n\n1. d4 {[%eval 0.1]} *\n";
    let data = write(folder.path(), "games.pgn", games);
    let page = page_of(folder.path(), &["score", "--model", "hand", &data]);
    assert!(page.contains("games of another variant</td><td>1</td>"));
    assert!(page.contains("Score by Stockfish"));
}

#[test]
fn what_a_piece_earns_differs_from_what_its_loss_costs() {
    // The rook earns 1 + 10 + 2/3 + 3/3 units, and the pawn 1 + 3.
    let position = read_fen("4k3/7p/8/8/8/8/8/3RK3 w - - 0 1").unwrap();
    let [pawn, rook] = &piece_values(&Model::hand(), [&position])[..] else { panic!() };
    // d7 and d8 are contested, which is not dominated.
    assert_close(rook.earned.mean, 190.0);
    assert_close(pawn.earned.mean, 60.0);
    assert_close(rook.earned.pawns.unwrap(), 190.0 / 60.0);
    // Without the rook, its king has an empty square on d1 in place of a teammate.
    assert_close(rook.removal.mean, 190.0 - 5.0);
}
