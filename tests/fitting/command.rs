//! Runs the real binary in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use elbowroom_features::Model;
use serde_json::Value;

pub(crate) struct Folder(tempfile::TempDir);

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/datasets/sample.pgn.zst");

impl Folder {
    /// A folder that holds the built-in sample as `games.pgn.zst`, and unpacked as `games.pgn`.
    pub(crate) fn with_games() -> Self {
        let folder = Self::with_data("");
        fs::copy(SAMPLE, folder.path("games.pgn.zst")).unwrap();
        let games = zstd::decode_all(fs::File::open(SAMPLE).unwrap()).unwrap();
        fs::write(folder.path("games.pgn"), games).unwrap();
        folder
    }

    /// A folder that holds `table` as `data.csv`.
    pub(crate) fn with_data(table: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("data.csv", table);
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn model(&self, name: &str) -> Model {
        Model::read(&self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_elbowroom"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    pub(crate) fn succeed(&self, arguments: &str) -> Output {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", text(&output.stderr));
        output
    }

    pub(crate) fn json(&self, arguments: &str) -> Value {
        serde_json::from_slice(&self.succeed(&format!("{arguments} --json")).stdout).unwrap()
    }

    /// The message of a run that must fail without a panic.
    pub(crate) fn refusal(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let message = text(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments}: {message}");
        message
    }
}

pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub(crate) fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

/// A model's weights in centipawns.
pub(crate) fn centipawns(model: &Model) -> Vec<f64> {
    model.weights().iter().map(|weight| weight * model.centipawns_per_unit()).collect()
}

#[track_caller]
pub(crate) fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    let close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(close, "{found:?} is not within {tolerance} of {expected:?}");
}
