//! Data that cannot settle the weights, and wrong arguments.

use elbowroom_features::read_fen;
use shakmaty::Chess;

use crate::command::{Folder, assert_close, number};
use crate::games::{games, noisy_table, planted, table};

/// Two kings far apart, and white knights away from the edge and from each other. Each knight
/// brings one own square and eight empty ones, and no other category differs.
fn knights() -> Vec<Vec<Chess>> {
    let boards = ["8/8/8/8/8", "8/8/8/2N5/8", "8/8/8/3N4/8", "8/8/2N5/8/8", "8/8/8/2NN4/8"];
    let position = |board, turn| read_fen(&format!("7k/8/{board}/7K {turn} - - 0 1")).unwrap();
    boards.iter().flat_map(|board| ["w", "b"].map(|turn| vec![position(board, turn)])).collect()
}

#[test]
fn empty_and_collinear_columns_are_named_and_the_rest_is_fitted() {
    let games = knights();
    let folder = Folder::with_data(&table(&games, |_, position| planted(position)));
    for loss in ["linear", "logistic"] {
        let fit = folder.json(&format!("fit data.csv -o m.json --holdout 0 --loss {loss}"));
        assert_eq!(fit["training"]["collinear"].to_string(), r#"["empty"]"#);
        assert_eq!(
            fit["training"]["unseen"].to_string(),
            r#"["teammate","opponent","xray","dominated"]"#
        );
        assert!(fit["warnings"].to_string().contains("collinear"));
        let model = folder.model("m.json");
        for position in games.iter().flatten() {
            assert_close(&[model.predict(position)], &[planted(position)], 0.01);
        }
    }
}

#[test]
fn one_to_three_rows_give_a_finite_fit_and_a_warning() {
    let game = &games(30, 1)[0];
    for (rows, features) in [(1, "six"), (3, "six"), (3, "material"), (3, "blind")] {
        let folder = Folder::with_data(&noisy_table(&[game[5..5 + rows].to_vec()], 30.0));
        for loss in ["linear", "logistic"] {
            let fit =
                folder.json(&format!("fit data.csv -o m.json --features {features} --loss {loss}"));
            assert!(fit["warnings"].to_string().contains("too few positions"));
            assert!(number(&fit["metrics"]["model"]["mean_absolute_error"]) < 200.0);
            assert_eq!(folder.model("m.json").features().name(), features);
        }
    }
}

#[test]
fn a_refusal_names_its_cause_and_leaves_the_old_model() {
    let folder = Folder::with_data(&noisy_table(&games(31, 5), 0.0));
    folder.write("m.json", "old");
    folder.write("bare.pgn", "[Result \"*\"]\n\n1. e4 e5 2. Nf3 *\n");
    folder.write("loud.csv", "fen,cp\n4k3/8/8/3q4/4P3/8/P7/4K3 w - - 0 1,600\n");
    let cases = [
        ("missing.pgn", "missing.pgn"),
        ("bare.pgn", "score"),
        ("loud.csv", "1 with a winning capture"),
        ("data.csv --holdout 1", "holdout"),
        ("data.csv --holdout NaN", "holdout"),
        ("data.csv --ridge=-1", "ridge"),
        ("data.csv --blend 2", "share"),
        ("data.csv --blend 0.5 --loss linear", "logistic"),
        ("data.csv --drop emtpy", "emtpy"),
        ("data.csv --fix own", "needs a value"),
        ("data.csv --fix own=NaN", "NaN"),
        ("data.csv --features full --start hand", "`six`"),
        ("data.csv --features full --memory 100M", "at least"),
        ("data.csv --memory 100", "800M"),
        ("data.csv --report ./m.json", "two outputs"),
        ("data.csv --report data.csv", "also an input"),
    ];
    for (arguments, cause) in cases {
        let message = folder.refusal(&format!("fit -o m.json --force {arguments}"));
        assert!(message.contains(cause), "{arguments}: {message}");
        assert_eq!(folder.read("m.json"), "old");
    }
}
