//! A folder in which to run `elbowroom`, with the mock engine at a path that has spaces.

use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

use crate::mock;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_elbowroom");

pub(crate) struct Sandbox {
    folder: TempDir,
    mock: PathBuf,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        // Beside the test binary, so that it can be linked: a fresh copy may be too busy to run.
        let binary = env::current_exe().unwrap();
        let folder = tempfile::tempdir_in(binary.parent().unwrap()).unwrap();
        let mock = folder.path().join("my mock").with_extension(env::consts::EXE_EXTENSION);
        fs::hard_link(binary, &mock).unwrap();
        Self { folder, mock }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The files that are there, apart from the mock.
    pub(crate) fn listing(&self) -> Vec<String> {
        let entries = fs::read_dir(self.folder.path()).unwrap().map(Result::unwrap);
        let entries = entries.filter(|entry| entry.path() != self.mock);
        let mut names: Vec<_> = entries.map(|e| e.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `elbowroom` with the words of `line`, where `MOCK`, `MOCK-A` and `MOCK-B` stand for the
    /// mock as the engine or as a side.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(self.folder.path()).env(mock::SWITCH, "1");
        for word in line.split_whitespace() {
            let Some(side) = word.strip_prefix("MOCK") else {
                command.arg(word);
                continue;
            };
            if side.is_empty() {
                command.arg("--engine");
            }
            command.arg(&self.mock);
            command
                .args(mock::ARGUMENTS.map(|text| format!("--arg{}={text}", side.to_lowercase())));
        }
        command
    }

    /// The same, after the shell has run `limits`.
    #[cfg(unix)]
    pub(crate) fn under(&self, limits: &str, line: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{limits}; exec \"$@\""), "sh", BINARY]);
        command.args(self.command(line).get_args());
        command.current_dir(self.folder.path()).env(mock::SWITCH, "1");
        command
    }

    /// Starts a command, and keeps what it prints.
    #[cfg_attr(not(unix), expect(dead_code))]
    pub(crate) fn start(&self, line: &str) -> Child {
        self.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Runs a command that must succeed, and returns its JSON.
    pub(crate) fn json(&self, line: &str) -> Value {
        let output = self.command(line).arg("--json").output().unwrap();
        assert!(output.status.success(), "{line}: {}", errors(&output));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Runs a command that must fail with all of `phrases` in its message.
    pub(crate) fn refuses(&self, line: &str, phrases: &[&str]) {
        let output = self.command(line).output().unwrap();
        let message = errors(&output);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {message}");
        assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{line}: {message}");
    }
}

pub(crate) fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[cfg(unix)]
pub(crate) fn signal(process: u32, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {process}")])
            .status()
            .unwrap()
            .success()
    );
}

pub(crate) fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_mins(2), "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

/// The values of a tag, game by game.
pub(crate) fn tags<'a>(pgn: &'a str, name: &str) -> Vec<&'a str> {
    let start = format!("[{name} \"");
    pgn.lines().filter_map(|line| line.strip_prefix(&start)?.strip_suffix("\"]")).collect()
}

/// The `fen` and `cp` of each row that `extract` makes of a file.
pub(crate) fn extracted(sandbox: &Sandbox, name: &str) -> Vec<(String, Option<i32>)> {
    sandbox.json(&format!("extract {name} -o rows.csv --keep-all"));
    let row = |line: &str| {
        let cells: Vec<_> = line.split(',').collect();
        (cells[1].to_owned(), cells[2].parse().ok())
    };
    sandbox.read("rows.csv").lines().skip(1).map(row).collect()
}

/// Whether `centipawns` is a score for White that the mock could give `fen` within 99 searches.
pub(crate) fn is_mock_score(fen: &str, centipawns: i32) -> bool {
    let (board, rest) = fen.split_once(' ').unwrap();
    let men = |side: fn(&char) -> bool| board.chars().filter(side).count() as i32;
    let lead = men(char::is_ascii_uppercase) - men(char::is_ascii_lowercase);
    (0..100).contains(&((centipawns - 100 * lead) * if rest.starts_with('w') { 1 } else { -1 }))
}
