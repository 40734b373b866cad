//! `fit --gates`.

use crate::command::{Folder, text};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/datasets/sample.pgn.zst");

fn folder() -> Folder {
    let folder = Folder::with_data("");
    std::fs::copy(SAMPLE, folder.path("games.pgn.zst")).unwrap();
    folder
}

#[test]
fn gates_are_trained_on_reach_and_can_be_scored() {
    let folder = folder();
    let fit = "fit games.pgn.zst --features reach --gates 4 --epochs 2 --limit 8000 -o gated.json";
    let output = folder.succeed(fit);
    assert!(text(&output.stderr).contains("epoch 2 of 2"), "{}", text(&output.stderr));
    assert!(text(&output.stdout).contains("held-out positions"));
    let (model, reach) = (folder.model("gated.json"), elbowroom::models::load("reach").unwrap());
    assert!(model.gate_count() == 4 && model.weights() == reach.weights());
    assert!(folder.read("gated.json").contains("\"format\": 2"));
    assert!(!folder.path("gated.json.partial").exists());
    let scored = folder.succeed("score games.pgn.zst --limit 500 --model gated.json");
    assert!(text(&scored.stdout).contains("model"));
    assert!(folder.refusal("fit games.pgn.zst --start gated.json").contains("has gates"));
}

#[test]
fn what_gates_cannot_do_is_refused_by_name() {
    let folder = folder();
    folder.write("taken.json.partial", "notes");
    for (arguments, named) in [
        ("--gates 0", "0 gates"),
        ("--gates 129", "129 gates"),
        ("--gates 2 --epochs 0", "0 epochs"),
        ("--gates 2 --features six", "not `six`"),
        ("--gates 2 --start full", "not `full`"),
        ("--gates 2 --ridge 5", "--ridge"),
        ("--gates 2 --scale fit", "--scale"),
        ("--gates 2 --shrink NaN", "shrinkage"),
        ("--gates 2 --memory 10M", "200 MB"),
        ("--epochs 3", "--gates"),
        ("--gates 2 -o taken.json", "taken.json.partial: it is no checkpoint"),
    ] {
        let message = folder.refusal(&format!("fit games.pgn.zst --limit 500 {arguments}"));
        assert!(message.contains(named), "{arguments}: {message}");
    }
    assert_eq!(folder.read("taken.json.partial"), "notes");
}
