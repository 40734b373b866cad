//! `datagen`, and the reading of what it writes.

use std::collections::HashSet;

use crate::sandbox::{Sandbox, errors, extracted};

/// The mover's lead in men, in a position from a `.bin` file.
fn lead(fen: &str) -> i32 {
    let board = fen.split(' ').next().unwrap();
    let men = |side: fn(&char) -> bool| board.chars().filter(side).count() as i32;
    men(char::is_ascii_uppercase) - men(char::is_ascii_lowercase)
}

#[test]
fn an_engine_with_no_network_labels_over_uci_for_the_mover_and_that_is_said() {
    let sandbox = Sandbox::new();
    let output = sandbox.command("datagen MOCK --positions 1000 -o out.bin").output().unwrap();
    assert!(errors(&output).contains("labels over UCI"), "{}", errors(&output));
    assert_eq!(sandbox.bytes("out.bin").len(), 32 * 1000);
    let rows = extracted(&sandbox, "out.bin");
    // The mock gives White 29, and a record does not say whether the mover was White.
    let bonuses: HashSet<_> = rows.iter().map(|(fen, cp)| cp.unwrap() - 100 * lead(fen)).collect();
    assert_eq!((rows.len(), bonuses), (1000, HashSet::from([-29, 29])));
    assert_eq!(sandbox.listing(), ["out.bin", "rows.csv"]);
}

#[test]
fn the_seed_decides_the_file_and_shards_share_it_out() {
    let sandbox = Sandbox::new();
    let records = |options: &str| {
        sandbox.json(&format!("datagen MOCK --positions 901 -o out.bin {options}"));
        sandbox.bytes("out.bin").as_chunks::<32>().0.to_vec()
    };
    let whole = records("-j 1");
    assert!(records("-j 3") == whole && records("--seed 1") != whole);
    let [first, second] = ["--shard 1/2", "--shard 2/2"].map(records);
    assert_eq!(first.len() + second.len(), 901);
    assert!(first[0] == whole[0] && first.iter().all(|record| !second.contains(record)));
}

#[test]
fn a_model_labels_by_its_search_and_a_network_is_trained_on_that_with_games() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("datagen --model reach --nodes 200 --positions 1500 -o own.bin.zst");
    assert!(summary["labeller"].as_str().unwrap().contains("200"), "{summary}");
    let rows = extracted(&sandbox, "own.bin.zst");
    let uneven = rows.iter().filter(|(fen, _)| lead(fen).abs() >= 2);
    let agreement: Vec<_> = uneven.map(|(fen, cp)| (lead(fen) > 0) == (cp.unwrap() > 0)).collect();
    let agreeing = agreement.iter().filter(|&&agrees| agrees).count();
    assert!(agreement.len() > 20 && 4 * agreeing > 3 * agreement.len(), "{agreeing}");

    sandbox.write("game.pgn", "1. e4 {[%eval 0.3]} e5 {[%eval 0.2]} *\n");
    // So small a network predicts new games worse than `reach`, and would be refused for that.
    let fit = "fit own.bin.zst game.pgn --gates 2 --epochs 1 --blend 0.2 --holdout 0 -o net.json";
    let fit = sandbox.json(fit);
    assert_eq!(fit["provenance"]["inputs"].as_array().unwrap().len(), 2);
    assert!(fit["provenance"]["positions"]["training"].as_u64() > Some(800), "{fit}");
}

#[test]
fn a_damaged_record_and_a_cut_file_are_named() {
    let sandbox = Sandbox::new();
    sandbox.json("datagen MOCK --positions 100 -o good.bin");
    let good = sandbox.bytes("good.bin");
    let mut damaged = good.clone();
    damaged[32 * 6 + 26] = 9;
    std::fs::write(sandbox.path("damaged.bin"), damaged).unwrap();
    std::fs::write(sandbox.path("cut.bin"), &good[..good.len() - 5]).unwrap();
    for (file, phrases) in
        [("damaged.bin", ["damaged.bin:7", "result is 9"]), ("cut.bin", ["cut.bin", "cut short"])]
    {
        let output = sandbox.command(&format!("extract {file} -o rows.csv")).output().unwrap();
        let message = errors(&output);
        assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
    }
}

#[test]
fn what_cannot_be_labelled_is_refused_and_leaves_no_output() {
    let sandbox = Sandbox::new();
    sandbox.refuses("datagen MOCK --positions 10 -o out.pgn", &[".bin"]);
    sandbox.refuses("datagen MOCK --positions 0 -o out.bin", &["--positions"]);
    sandbox.refuses("datagen --model nonesuch --positions 10 -o out.bin", &["nonesuch"]);
    sandbox.refuses("datagen MOCK --option Fault=crash --positions 10 -o out.bin", &["game 1"]);
    assert!(!sandbox.path("out.bin").exists());
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfishs_network_gives_the_scores_of_its_eval() {
    let sandbox = Sandbox::new();
    let output = sandbox.command("datagen --positions 3000 --seed 9 -o out.bin").output().unwrap();
    assert!(
        output.status.success() && !errors(&output).contains("over UCI"),
        "{}",
        errors(&output)
    );
    let rows = extracted(&sandbox, "out.bin");
    let commands: Vec<_> =
        rows.iter().map(|(fen, _)| format!("position fen {fen}\neval\n")).collect();
    sandbox.write("commands", &commands.concat());
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    let commands = std::fs::File::open(sandbox.path("commands")).unwrap();
    let answers =
        std::process::Command::new("stockfish").env("PATH", path).stdin(commands).output();
    let answers = String::from_utf8(answers.unwrap().stdout).unwrap();
    let pawns = answers.lines().filter_map(|line| {
        line.strip_prefix("NNUE evaluation")?.split_whitespace().next()?.parse::<f64>().ok()
    });
    let theirs: Vec<_> = pawns.map(|pawns| Some((100.0 * pawns).round() as i32)).collect();
    assert!(theirs == rows.iter().map(|&(_, centipawns)| centipawns).collect::<Vec<_>>());
}
