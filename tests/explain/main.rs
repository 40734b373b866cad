//! `explain`, `review` and the HTML reports, through the real binary.

#![cfg(feature = "toolchain")]

mod context;
mod game;
mod moves;
mod pictures;
mod player;
mod position;
mod reasons;
mod report;
mod review;
mod squares;
mod subjects;
mod verdict;

use std::path::Path;
use std::process::{Command, Output};

use elbowroom_features::{FeatureSet, Model};
use serde_json::Value;

const RUY_LOPEZ: &str = "r1bqkb1r/pppp1ppp/2n2n2/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4";
const LONE_ROOK: &str = "4k3/8/8/8/8/8/8/R3K3 b - - 0 1";

fn run(arguments: &[&str]) -> Output {
    run_with_cache(tempfile::tempdir().unwrap().path(), arguments)
}

fn run_with_cache(cache: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_elbowroom"));
    command.args(arguments).env("XDG_CACHE_HOME", cache).env("HOME", cache).output().unwrap()
}

fn succeed(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn fail(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert_eq!(output.status.code(), Some(1), "{arguments:?}");
    assert!(output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

fn explain(model: &str, subject: &str) -> Value {
    serde_json::from_str(&succeed(&["explain", "--json", "--model", model, subject])).unwrap()
}

fn path_in(folder: &Path, name: &str) -> String {
    folder.join(name).to_str().unwrap().to_owned()
}

fn write(folder: &Path, name: &str, text: &str) -> String {
    std::fs::write(folder.join(name), text).unwrap();
    path_in(folder, name)
}

/// A model file for every feature set, with weights of both signs.
fn wild_models(folder: &Path) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(5);
    let file = |features: FeatureSet| {
        let weights = features.weight_names().iter().map(|_| 2.0 * random.f64() - 1.0).collect();
        let model = Model::new(features, 7.3, weights, serde_json::Map::new()).unwrap();
        write(folder, &format!("{features}.json"), &model.to_json())
    };
    FeatureSet::ALL.into_iter().map(file).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn sum_of_parts(value: &Value) -> f64 {
    value["parts"].as_object().unwrap().values().map(number).sum()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

/// The page loads nothing and runs nothing.
#[track_caller]
fn assert_self_contained(page: &str) {
    for outside in ["<script", "<link", "<img", "src=", "url(", "href=\"http", "NaN"] {
        assert!(!page.contains(outside), "{outside}");
    }
}
