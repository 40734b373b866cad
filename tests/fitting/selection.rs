//! Which positions are fitted, and on which side of the split.

use std::collections::HashSet;

use elbowroom_fit::dataset::{Dataset, Exclusion};
use elbowroom_games::{Options, Reader, Source};

use crate::command::{Folder, number, text};
use crate::games::{games, noisy_table};

#[test]
fn each_unusable_position_is_counted_under_its_reason() {
    let folder = Folder::with_data(&noisy_table(&games(10, 40), 0.0));
    folder.write(
        "odd.csv",
        "FEN,Evaluation
4k3/8/8/3q4/4P3/8/P7/4K3 w - - 0 1,+600
4k3/8/8/8/8/8/8/r3K3 w - - 0 1,-500
4k3/8/8/8/8/8/1p6/4K3 b - - 0 1,-800
6k1/8/6K1/8/8/8/8/R7 w - - 0 1,#+1
4k3/8/8/8/8/8/8/QQ2K3 b - - 0 1,+9000
4k3/8/8/8/8/8/P7/4K3 w - - 0 1,+100
4k3/8/8/8/8/8/P7/4K3 w - - 7 30,+110
",
    );
    let filter = &folder.json("fit data.csv odd.csv -o m.json --max-cp 5000")["filter"];
    for reason in ["capture", "check", "promotion", "mate", "beyond_max_cp", "repeat"] {
        assert_eq!(filter[reason], 1, "{reason}");
    }
    assert_eq!(number(&filter["read"]) as u64 - 6, number(&filter["kept"]) as u64);
}

fn board_and_turn(fen: &str) -> Vec<&str> {
    fen.split(' ').take(2).collect()
}

#[test]
fn whole_games_are_held_out_and_a_second_copy_changes_nothing() {
    let games = games(11, 300);
    let copies: Vec<_> = games.iter().chain(&games).cloned().collect();
    let folder = Folder::with_data(&noisy_table(&games, 50.0));
    folder.write("twice.csv", &noisy_table(&copies, 50.0));
    let once = folder.json("fit data.csv -o once.json --max-cp 9000");
    let twice = folder.json("fit twice.csv -o twice.json --max-cp 9000");
    assert_eq!(twice["filter"]["repeat"], once["filter"]["kept"]);
    assert_eq!(folder.model("once.json").weights(), folder.model("twice.json").weights());

    folder.succeed("score --model hand twice.csv --max-cp 9000 --holdout 0.1 --predictions p.csv");
    let table = folder.read("p.csv");
    let held_out: HashSet<_> = table.lines().skip(1).map(board_and_turn).collect();
    let mut whole = 0;
    for game in &games {
        let fens: Vec<_> = game.iter().map(elbowroom_rules::fen).collect();
        let inside = fens.iter().filter(|fen| held_out.contains(&board_and_turn(fen))).count();
        assert!(inside == 0 || inside == fens.len(), "{inside} of {fens:?} are held out");
        whole += usize::from(inside > 0);
    }
    assert!((15..=45).contains(&whole), "{whole} games of 300");
}

#[test]
fn past_its_capacity_a_dataset_samples_and_accounts_for_every_position() {
    let games = games(12, 300);
    let positions = games.iter().flatten().count() as u64;
    let bytes = noisy_table(&games, 0.0).into_bytes().into();
    let reader = Reader::new(vec![Source::Bytes { name: "t".into(), bytes }], Options::default());
    let dataset = Dataset::read(&reader, 30_000, 2000).unwrap();
    let filter = dataset.filter();
    assert!((1300..=2000).contains(&filter.kept()), "{} kept", filter.kept());
    assert_eq!(filter.kept() + filter.count(Exclusion::Unsampled), positions);
    let assessment =
        elbowroom_fit::assessment::score(&elbowroom_features::Model::hand(), &dataset, None);
    assert!(assessment.unwrap().warnings[0].contains("sampled"));
}

#[test]
fn with_no_input_the_sample_is_fitted_and_no_model_is_replaced() {
    let folder = Folder::with_data("");
    folder.write("model.json", "mine");
    let output = folder.succeed("fit");
    assert!(text(&output.stderr).contains("built-in sample"));
    assert!(text(&output.stdout).contains("serve --model model-2.json"));
    assert_eq!(folder.read("model.json"), "mine");
    let model = folder.model("model-2.json");
    let r2 = |name: &str| number(&model.notes()["held_out"][name]["r2_probability"]);
    assert!(r2("model") > r2("hand") && r2("hand") > 0.1, "{} and {}", r2("model"), r2("hand"));
}

#[test]
fn a_table_from_extract_gives_the_fit_of_its_games() {
    let folder = Folder::with_data("");
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/datasets/sample.pgn.zst");
    std::fs::copy(sample, folder.path("games.zst")).unwrap();
    folder.succeed("extract games.zst --limit 8000 -o rows.csv");
    folder.succeed("fit games.zst --limit 8000 -o games.json --loss linear");
    folder.succeed("fit rows.csv -o rows.json --loss linear");
    assert_eq!(folder.model("games.json").weights(), folder.model("rows.json").weights());
}

#[test]
fn two_fits_at_once_with_no_output_named_keep_both_models() {
    use std::io::Write;
    use std::process::Stdio;

    let folder = Folder::with_data("");
    let table = noisy_table(&games(13, 60), 10.0);
    // More than a pipe holds, so a fit that has taken it has already looked for a free name.
    assert!(table.len() > 100_000);
    let fits = ["linear", "logistic"].map(|loss| {
        let mut command = folder.command(&format!("fit - --json --loss {loss}"));
        let mut fit = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        fit.stdin.as_mut().unwrap().write_all(table.as_bytes()).unwrap();
        (loss, fit)
    });
    let written = fits.map(|(loss, fit)| {
        let said: serde_json::Value =
            serde_json::from_slice(&fit.wait_with_output().unwrap().stdout).unwrap();
        (loss, said["output"].as_str().unwrap().to_owned())
    });
    for (loss, name) in written {
        assert_eq!(folder.model(&name).notes()["provenance"]["settings"]["loss"], loss);
    }
}
