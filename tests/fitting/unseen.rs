//! A model is measured only on games that it was not fitted to, however they are stored.

use std::fmt::Write;

use serde_json::Value;

use crate::command::{Folder, number};
use crate::games::{games, noise, noisy_table};

fn measured(score: &Value) -> &Value {
    &score["metrics"]["model"]["positions"]
}

#[test]
fn the_answer_is_the_same_compressed_extracted_or_repeated() {
    let folder = Folder::with_games();
    let fit = folder.json("fit games.pgn -o m.json");
    folder.succeed("extract games.pgn -o rows.parquet");
    folder.write("twice.pgn", &folder.read("games.pgn").repeat(2));
    let expected = folder.json("compare m.json hand games.pgn");
    for input in ["games.pgn.zst", "rows.parquet", "twice.pgn"] {
        let score = folder.json(&format!("score --model m.json {input}"));
        assert_eq!(score["metrics"], fit["metrics"], "{input}");
        assert_eq!(score["seen_games"], fit["training"]["games"]["training"]);
        let found = folder.json(&format!("compare m.json hand {input}"));
        assert_eq!(found["r2_difference"], expected["r2_difference"], "{input}");
    }
    assert!(folder.read("m.json").len() < 6000);
}

#[test]
fn a_limit_and_a_starting_model_leave_their_games_known() {
    let folder = Folder::with_games();
    let first = folder.json("fit games.pgn --limit 5000 --holdout 0 -o first.json");
    let seen = &first["training"]["games"]["training"];
    assert_eq!(&folder.json("score --model first.json games.pgn.zst")["seen_games"], seen);
    let message = folder.refusal("score --model first.json games.pgn --limit 3000");
    assert!(message.contains("fitted to all") && message.contains("--holdout 0"), "{message}");

    folder.write("other.csv", &noisy_table(&games(80, 30), 30.0));
    folder.succeed("fit other.csv --start first.json -o second.json");
    assert_eq!(&folder.json("score --model second.json games.pgn")["seen_games"], seen);
    let held_out = |start: &str| number(measured(&folder.json(&format!("fit games.pgn {start}"))));
    assert!(held_out("--start first.json") < held_out(""));
}

#[test]
fn tables_that_number_their_games_alike_are_told_apart() {
    let table = noisy_table(&games(81, 40), 30.0);
    let folder = Folder::with_data(&table);
    folder.write("new.csv", &noisy_table(&games(82, 40), 30.0));
    folder.write("renumbered.csv", table.replace('\n', "\n9").trim_end_matches('9'));
    let fit = folder.json("fit data.csv -o m.json");
    assert_eq!(measured(&folder.json("score --model m.json renumbered.csv")), measured(&fit));
    assert_eq!(folder.json("score --model m.json new.csv")["seen_games"], 0);
}

#[test]
fn a_model_file_with_no_list_of_games_is_known_by_its_inputs() {
    let folder = Folder::with_games();
    let fit = folder.json("fit games.pgn -o m.json");
    let mut model: Value = serde_json::from_str(&folder.read("m.json")).unwrap();
    model.as_object_mut().unwrap().remove("training_games").unwrap();
    folder.write("old.json", &model.to_string());
    assert_eq!(measured(&folder.json("score --model old.json games.pgn")), measured(&fit));
}

#[test]
fn rows_that_name_no_game_are_held_out_with_their_neighbours() {
    let folder = Folder::with_games();
    folder.succeed("extract games.pgn -o rows.csv");
    let rows = folder.read("rows.csv");
    let without_game = rows.lines().map(|line| line.split_once(',').unwrap().1);
    folder.write("list.csv", &without_game.collect::<Vec<_>>().join("\n"));
    let fit = folder.json("fit list.csv -o m.json");
    let games = &fit["training"]["games"];
    let runs = number(&games["training"]) + number(&games["held_out"]);
    assert!((390.0..450.0).contains(&runs), "{runs} runs for 400 games");
    folder.succeed("extract list.csv -o again.csv");
    assert_eq!(folder.json("score --model m.json again.csv")["metrics"], fit["metrics"]);
}

#[test]
fn a_file_stays_small_and_honest_with_more_rows_than_it_can_list() {
    let table = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut table = "x,cp\n".to_owned();
        for _ in 0..40_000 {
            let x = noise(&mut random);
            writeln!(table, "{x:.5},{:.1}", 150.0 * x + 40.0 * noise(&mut random)).unwrap();
        }
        table
    };
    let folder = Folder::with_data(&table(1));
    folder.write("new.csv", &table(2));
    let fit = folder.json("fit data.csv --columns x -o m.json");
    assert!(number(&fit["training"]["games"]["training"]) < 200.0, "rows are held out in runs");
    assert!(folder.read("m.json").len() < 100_000);
    assert_eq!(measured(&folder.json("score --model m.json data.csv")), measured(&fit));
    assert!(number(measured(&folder.json("score --model m.json new.csv"))) > 39_000.0);
}
