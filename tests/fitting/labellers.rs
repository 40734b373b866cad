//! The scores of several labellers in one fit.

use std::fmt::Write;

use crate::command::{Folder, assert_close, centipawns, number, text};

/// Writes the sample's rows of the games that it `keeps`, with scaled scores.
fn relabel(folder: &Folder, name: &str, scale: f64, keeps: impl Fn(u64) -> bool) {
    let mut table = "game,fen,cp,labeller\n".to_owned();
    for line in folder.read("rows.csv").lines().skip(1) {
        let cells: Vec<_> = line.split(',').collect();
        if keeps(cells[0].parse().unwrap()) {
            let score = scale * cells[2].parse::<f64>().unwrap();
            writeln!(table, "{},{},{score:.0},Engine {name}", cells[0], cells[1]).unwrap();
        }
    }
    folder.write(&format!("{name}.csv"), &table);
}

fn folder() -> Folder {
    let folder = Folder::with_games();
    folder.succeed("extract games.pgn -o rows.csv");
    folder
}

#[test]
fn each_labeller_is_named_and_gets_its_own_scale() {
    let folder = folder();
    relabel(&folder, "a", 1.0, |game| game % 3 > 0);
    relabel(&folder, "b", 1.3, |game| game % 3 == 0);
    let said = text(&folder.succeed("fit a.csv b.csv -o both.json").stderr);
    assert!(said.contains("labels from Engine b") && said.contains("2 labellers"), "{said}");
    folder.succeed("fit rows.csv -o one.json");
    let empty = |name| centipawns(&folder.model(name))[1];
    assert_close(&[empty("both.json") / empty("one.json")], &[1.0], 0.03);

    folder.succeed("extract a.csv b.csv -o joined.csv");
    for arguments in ["a.csv b.csv", "joined.csv", "a.csv b.csv --gates 1 --epochs 1 --holdout 0"] {
        let labellers = &folder.json(&format!("fit {arguments}"))["provenance"]["labellers"];
        assert_eq!(labellers[1]["name"], "Engine b");
        assert_close(&[0, 1].map(|it| number(&labellers[it]["scale"])), &[1.0, 1.3], 0.04);
    }
}

#[test]
fn two_labellings_of_the_same_games_are_compared_by_file() {
    let folder = folder();
    relabel(&folder, "a", 1.0, |_| true);
    relabel(&folder, "b", 1.3, |_| true);
    let fit = folder.json("fit a.csv b.csv --by file --max-cp 5000 --loss linear");
    assert_eq!(fit["by"][0]["games"], fit["by"][1]["games"]);
    let [a, b] = [0, 1].map(|group| number(&fit["by"][group]["centipawns_per_unit"]));
    assert_close(&[b / a], &[1.3], 0.04);
}
