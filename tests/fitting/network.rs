//! `fit --gates`.

use elbowroom_features::{Model, read_fen};

use crate::command::{Folder, text};
use crate::games::{games, planted, table};

#[test]
fn a_network_is_trained_and_can_be_scored_and_trained_further() {
    let folder = Folder::with_games();
    // `reach` is far off these labels, which are much smaller than its scores.
    let labels = table(&games(70, 150), |_, position| planted(position) / 2.0);
    folder.write("data.csv", &labels);
    let output = folder.succeed("fit data.csv --gates 4 --epochs 2 -o net.json");
    assert!(text(&output.stderr).contains("epoch 2 of 2"), "{}", text(&output.stderr));
    assert!(text(&output.stdout).contains("held-out positions"));
    let model = folder.model("net.json");
    assert_eq!(model.gate_count(), 4);
    assert_eq!(model.weights(), elbowroom::models::load("reach").unwrap().weights());
    assert!(folder.read("net.json").contains("\"format\": 3"));
    assert!(!folder.path("net.json.partial").exists());
    let own = folder.json("score data.csv --model net.json");
    assert!(own["seen_games"].as_u64() > Some(120), "{}", own["seen_games"]);
    let scored = folder.succeed("score games.pgn.zst --limit 500 --model net.json");
    assert!(text(&scored.stdout).contains("model"));
    assert!(folder.refusal("fit games.pgn.zst --start net.json").contains("has a network"));

    let further = "fit data.csv --start net.json --epochs 1 --limit 2000 -o more.json --gates";
    assert_eq!(folder.json(&format!("{further} 6"))["provenance"]["start"]["settings"]["gates"], 4);
    assert!(folder.refusal(&format!("{further} 3")).contains("has 4 hidden units"));
}

#[test]
fn a_network_that_predicts_worse_than_reach_is_not_written() {
    let folder = Folder::with_games();
    let message = folder.refusal("fit games.pgn --gates 4 --epochs 1 --limit 8000 -o net.json");
    assert!(message.contains("worse than the linear model"), "{message}");
    assert!(!folder.path("net.json").exists() && !folder.path("net.json.partial").exists());
}

/// The fixtures are what `fit --gates 2 --epochs 1 --shrink 0.01` left when it trained gates: its
/// last checkpoint, and the model that it made of it.
#[test]
fn a_checkpoint_of_gates_becomes_the_model_that_it_held() {
    let folder = Folder::with_games();
    let unpack = |bytes: &[u8]| zstd::decode_all(bytes).unwrap();
    let checkpoint = unpack(include_bytes!("fixtures/gates-1.json.partial.zst"));
    std::fs::write(folder.path("old.json.partial"), &checkpoint).unwrap();
    let fit = "fit games.pgn.zst --gates 2 --epochs 1 -o old.json";
    assert!(folder.refusal(fit).contains("other positions or settings"));
    assert!(std::fs::read(folder.path("old.json.partial")).unwrap() == checkpoint);

    let message = folder.refusal(&format!("{fit} --shrink 0.01"));
    assert!(message.contains("now the model old.gates.json"), "{message}");
    assert!(!folder.path("old.json.partial").exists());
    let recovered = folder.model("old.gates.json");
    let expected = Model::from_json(&unpack(include_bytes!("fixtures/gates-1.json.zst"))).unwrap();
    let mut largest_context = 0.0_f64;
    for fen in include_str!("../../engine/src/uci/bench.epd").lines() {
        let position = read_fen(fen).unwrap();
        assert!((recovered.predict(&position) - expected.predict(&position)).abs() < 0.1, "{fen}");
        largest_context = largest_context.max(expected.context(&position).abs());
    }
    assert!(largest_context > 10.0, "{largest_context}");
}

#[test]
fn what_a_network_cannot_do_is_refused_by_name() {
    let folder = Folder::with_games();
    folder.write("taken.json.partial", "notes");
    let other_run = elbowroom_games::output::Lock::take(&folder.path("busy.json.partial")).unwrap();
    for (arguments, named) in [
        ("--gates 0", "0 hidden units"),
        ("--gates 1025", "1025 hidden units"),
        ("--gates 2 --epochs 0", "0 epochs"),
        ("--gates 2 --features reach", "run `elbowroom fit INPUT... --gates 2`"),
        ("--gates 2 --start full", "--start full has no network"),
        ("--gates 2 --ridge 5", "--ridge"),
        ("--gates 2 --scale fit", "--scale"),
        ("--gates 2 --shrink 0.01", "--shrink does not apply"),
        ("--gates 2 --memory 10M", "202 MB"),
        ("--epochs 3", "--gates"),
        ("--gates 2 -o taken.json", "taken.json.partial: it is no checkpoint"),
        ("--gates 2 -o busy.json", "busy.json: another run is writing it"),
    ] {
        let message = folder.refusal(&format!("fit games.pgn.zst --limit 500 {arguments}"));
        assert!(message.contains(named), "{arguments}: {message}");
    }
    assert_eq!(folder.read("taken.json.partial"), "notes");
    drop(other_run);
    assert!(!folder.path("busy.json.partial.lock").exists());
}
