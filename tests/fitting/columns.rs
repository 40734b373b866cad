//! `fit --columns`.

use std::fmt::Write;

use elbowroom_features::phase;
use elbowroom_rules::fen;
use serde_json::Value;
use shakmaty::Position;

use crate::command::{Folder, assert_close, number};
use crate::games::{PLANTED, games, noise, planted};

fn file(folder: &Folder, name: &str) -> Value {
    serde_json::from_str(&folder.read(name)).unwrap()
}

fn worths(model: &Value, names: &[&str]) -> Vec<f64> {
    let unit = number(&model["centipawns_per_unit"]);
    names.iter().map(|name| number(&model["weights"][name]) * unit).collect()
}

/// No positions. The columns are on very different scales, and `king` counts in the opening only.
fn plain_table(rows: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut table = "game,phase,mob_a,mob_b,king,cp\n".to_owned();
    for row in 0..rows {
        let [a, b, king] = [1e4, 1e-3, 1.0].map(|size| size * noise(&mut random));
        let phase = random.f64();
        let cp = 0.002 * a - 30_000.0 * b + 25.0 * king * phase;
        writeln!(table, "{},{phase},{a},{b},{king},{cp}", row / 5).unwrap();
    }
    table
}

#[test]
fn columns_need_no_positions_and_come_back_on_any_scale() {
    let folder = Folder::with_data(&plain_table(600));
    for loss in ["linear", "logistic"] {
        let fit = folder.json(&format!(
            "fit data.csv -o m.json --columns * --taper king --loss {loss} --ablation --by phase --report r.html"
        ));
        let model = file(&folder, "m.json");
        assert_eq!(model["weights"].as_object().unwrap().len(), 4, "labels are no columns");
        let found = worths(&model, &["mob_a", "mob_b", "king.opening", "king.ending"]);
        assert_close(
            &[found[0] * 1e3, found[1] / 1e4, found[2], found[3]],
            &[2.0, -3.0, 25.0, 0.0],
            1e-3,
        );
        assert_eq!(fit["training"]["games"]["held_out"], 12);
        assert_eq!(fit["by"].as_array().unwrap().len(), 3);
        let ablation = fit["training"]["ablation"].as_array().unwrap();
        assert!(
            ablation.len() == 3 && ablation.iter().all(|entry| number(&entry["r2_lost"]) > 0.01)
        );
        assert_eq!(
            folder.json("score --model m.json data.csv --holdout 0.1")["metrics"],
            fit["metrics"]
        );
    }
    assert!(folder.read("r.html").contains("cannot play"));
    assert!(folder.refusal("eval --model m.json startpos").contains("cannot play"));
}

#[test]
fn a_column_on_top_of_a_set_earns_what_the_set_cannot_explain() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut table = "game,fen,idea,dud,cp\n".to_owned();
    for (game, positions) in games(50, 120).iter().enumerate() {
        for position in positions {
            let idea = f64::from(random.i8(-2..=2));
            let dud = random.i8(-2..=2);
            let cp = planted(position) + idea * (10.0 + 30.0 * phase(position.board()));
            writeln!(table, "{game},{},{idea},{dud},{cp:.0}", fen(position)).unwrap();
        }
    }
    let folder = Folder::with_data(&table);
    for (set, tolerance) in [("six", 0.1), ("blind --ridge 1", 1.5)] {
        folder.succeed(&format!(
            "fit data.csv -o m.json --features {set} --columns dud --taper idea --report r.html"
        ));
        let found = worths(&file(&folder, "m.json"), &["idea.opening", "idea.ending", "dud"]);
        assert_close(&found, &[40.0, 10.0, 0.0], tolerance);
    }
    folder.succeed("fit data.csv -o m.json --features six --taper idea");
    assert_close(
        &worths(&file(&folder, "m.json"), &["own", "xray"]),
        &[PLANTED[0], PLANTED[4]],
        0.1,
    );
    folder.succeed("fit data.csv -o six.json");
    let compared = folder.json("compare m.json six.json data.csv");
    assert!(number(&compared["r2_difference"]["low"]) > 0.0 && compared["match"].is_null());
    assert_eq!(compared["weights"][0]["name"], "idea.opening");
}

#[test]
fn past_the_memory_each_row_keeps_its_own_values() {
    use elbowroom_fit::dataset::{Dataset, Selection};
    use elbowroom_fit::regression::{Fit, Settings, Terms};

    let mut selection = Selection::new(1000, 900);
    selection.columns.tapered = vec!["*".into()];
    let dataset = Dataset::select(&crate::games::reader(plain_table(3000)), &selection).unwrap();
    assert!(dataset.filter().kept() < 900);
    let mut settings = Settings::new(elbowroom_features::FeatureSet::Six);
    settings.terms = Terms::Columns;
    let fit = Fit::run(&dataset, &settings, &|_, _| {}).unwrap();
    assert!(fit.assessment.metrics[0].overall.mean_absolute_error.unwrap() < 0.01);
}

#[test]
fn what_is_wrong_with_a_column_is_named() {
    let folder = Folder::with_data("a,b,zero,twice,cp\n1,2,0,2,30\n2,1,0,4,30\n3,5,0,6,80\n");
    let warnings =
        folder.json("fit data.csv -o m.json --columns * --holdout 0")["warnings"].to_string();
    assert!(
        warnings.contains("not fitted: zero") && warnings.contains("not fitted: twice"),
        "{warnings}"
    );
    for cell in ["", "n/a", "NaN", "inf", "1e200"] {
        folder.write("bad.csv", &format!("a,pins,cp\n1,2,30\n2,{cell},40\n"));
        let message = folder.refusal("fit bad.csv -o m.json --columns a,pins");
        assert!(message.contains("bad.csv:3") && message.contains("pins"), "{message}");
    }
    folder.write("other.csv", "b,cp\n1,2\n");
    for (arguments, cause) in [
        ("--columns a,c", "no column \"c\"; the table has a, b"),
        ("other.csv --columns a,b", "other.csv"),
        ("--taper a", "`phase`"),
        ("--columns a --features six", "needs positions"),
        ("--columns a --by rating", "ratings"),
        ("--columns a --fix c=1", "\"c\""),
    ] {
        let message = folder.refusal(&format!("fit -o m.json data.csv {arguments}"));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn an_edit_to_an_extracted_table_is_not_ignored_in_silence() {
    let folder = Folder::with_data(&crate::games::noisy_table(&games(51, 40), 10.0));
    folder.succeed("extract data.csv -o rows.csv");
    let warnings =
        |name: &str| folder.json(&format!("fit {name} -o m.json"))["warnings"].to_string();
    assert!(!warnings("rows.csv").contains("--columns"));

    let mut lines: Vec<Vec<String>> = folder
        .read("rows.csv")
        .lines()
        .map(|line| line.split(',').map(Into::into).collect())
        .collect();
    let xray = lines[0].iter().position(|name| name == "xray").unwrap();
    let join = |lines: &[Vec<String>], end: &str| {
        lines.iter().map(|line| line.join(",") + end).collect::<String>()
    };
    folder.write("added.csv", &join(&lines, ",1\n").replacen(",1\n", ",mine\n", 1));
    lines.last_mut().unwrap()[xray] = "77".into();
    folder.write("edited.csv", &join(&lines, "\n"));
    assert!(
        folder.refusal("fit edited.csv -o edited.json").contains("(edited: xray); `fit --columns`")
    );
    assert!(warnings("added.csv").contains("added: mine"));
}
