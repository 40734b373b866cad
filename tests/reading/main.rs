//! `elbowroom extract`, driven from outside.

#![cfg(feature = "toolchain")]

mod outputs;

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::thread;

use tempfile::TempDir;

/// The third position has a winning capture, the fourth is a check, and the last game repeats one.
const GAMES: &str = "[Result \"1-0\"]\n\n\
    1. e4 {[%eval 0.29]} f6 {[%eval 0.9]} 2. Ba6 {[%eval -3.0]} e5 3. Qh5+ {[%eval -2.5]} \
    Ke7 {[%eval #-9]} 1-0\n\n1. e4 {[%eval 0.31]} *\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.0.path().join("games.pgn"), GAMES).unwrap();
        folder
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_elbowroom"));
        command.current_dir(&self.0).arg("extract").args(arguments.split(' '));
        command
    }

    #[track_caller]
    fn extract(&self, arguments: &str) -> Output {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output
    }

    #[track_caller]
    fn refusal(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn python(&self, script: &str) -> String {
        let output = Command::new("python3").current_dir(&self.0).args(["-c", script]).output();
        let output = output.unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

#[test]
fn a_row_has_the_fixed_columns() {
    let folder = Folder::new();
    let fen = "3r2k1/5ppp/8/3p4/3P4/1Q6/5PPP/3R2K1 w - - 0 1";
    fs::write(folder.0.path().join("in"), format!("game,fen,cp,result\n4,{fen},950,1-0\n"))
        .unwrap();
    folder.extract("in -o out.csv --keep-all");
    let header = "game,fen,cp,mate,result,own,empty,teammate,opponent,xray,dominated,tempo";
    assert_eq!(folder.read("out.csv"), format!("{header}\n4,{fen},950,,1.0,1,18,1,1,3,0,1\n"));
}

#[test]
fn unusable_positions_are_left_out_unless_all_are_kept() {
    let folder = Folder::new();
    let labels = |table: String| {
        let cells = |row: &str| row.split(',').skip(2).take(3).collect::<Vec<_>>().join(",");
        table.lines().skip(1).map(cells).collect::<Vec<_>>()
    };
    let output = folder.extract("games.pgn -o out.csv --json");
    assert_eq!(labels(folder.read("out.csv")), ["29,,1.0", "90,,1.0"]);
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&report["rows"], &report["read"]["positions"]), (&2.into(), &6.into()));

    folder.extract("games.pgn -o out.csv --keep-all");
    let all = ["29,,1.0", "90,,1.0", "-300,,1.0", "-250,,1.0", ",-9,1.0", "31,,"];
    assert_eq!(labels(folder.read("out.csv")), all);
}

#[test]
fn parquet_holds_what_csv_holds() {
    let folder = Folder::new();
    folder.extract("games.pgn -o direct.csv --keep-all");
    folder.extract("games.pgn -o out.parquet --keep-all");
    folder.extract("out.parquet -o again.csv --keep-all");
    assert_eq!(folder.read("again.csv"), folder.read("direct.csv"));
}

#[test]
fn the_limit_ends_an_endless_pipe() {
    let folder = Folder::new();
    let mut command = folder.command("- -o out.csv --keep-all --limit 1000");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    thread::spawn(move || while pipe.write_all(GAMES.as_bytes()).is_ok() {});
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read("out.csv").lines().count(), 1001);
}

#[test]
fn a_failure_names_its_cause_and_leaves_the_old_output() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("out.csv"), "old").unwrap();
    fs::write(folder.0.path().join("plain.pgn"), "1. e4 e5 1-0\n\n1. Ke2 *\n").unwrap();
    for (arguments, cause) in [
        ("games.pgn missing.pgn -o out.csv", "cannot read missing.pgn"),
        ("plain.pgn -o out.csv", "no scored positions in plain.pgn"),
        ("plain.pgn -o out.csv", "--labels results"),
        ("games.pgn plain.pgn -o out.csv --strict", "plain.pgn:3: White's move 1"),
        ("games.pgn -o out.csv --min-ply 3", "--keep-all"),
        ("games.pgn -o out.xlsx", ".csv or .parquet"),
        (". -o out.csv", "also an input"),
    ] {
        let message = folder.refusal(&format!("{arguments} --force"));
        assert!(message.contains(cause), "{message}");
        assert_eq!(folder.read("out.csv"), "old");
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn labels_that_cannot_be_right_are_refused_with_the_flag_that_settles_it() {
    let folder = Folder::new();
    let rows = "4k3/8/8/8/8/8/8/3QK3 b - - 0 1,-9\n".repeat(10);
    fs::write(folder.0.path().join("in.csv"), format!("fen,cp\n{rows}")).unwrap();
    let error = folder.refusal("in.csv -o out.csv");
    assert!(error.contains("--side mover") && error.contains("--unit pawns"), "{error}");
    folder.extract("in.csv -o out.csv --side mover --unit pawns");
    assert!(folder.read("out.csv").contains(",900,"));
}

#[test]
fn results_have_flags_of_their_own() {
    let folder = Folder::new();
    let rows = "4k3/8/8/8/8/8/8/3QK3 b - - 0 1,900,0\n".repeat(10);
    fs::write(folder.0.path().join("in.csv"), format!("fen,cp,result\n{rows}")).unwrap();
    let error = folder.refusal("in.csv -o out.csv");
    assert!(error.contains("--result-side mover"), "{error}");
    for (flag, cells) in
        [("--result-side mover", ",900,,1.0,"), ("--result-scale signed", ",900,,0.5,")]
    {
        folder.extract(&format!("in.csv -o out.csv {flag}"));
        assert!(folder.read("out.csv").contains(cells), "{flag}");
    }
}

#[test]
#[ignore = "needs python-chess"]
fn the_sample_reads_as_python_chess_reads_it() {
    let folder = Folder::new();
    let sample = include_bytes!("../../datasets/sample.pgn.zst");
    fs::write(folder.0.path().join("sample.pgn"), zstd::decode_all(&sample[..]).unwrap()).unwrap();
    folder.extract("sample.pgn -o out.csv --keep-all --limit 3000");
    let expected = folder.python(
        "import chess.pgn\n\
         games = open('sample.pgn')\n\
         for _ in range(60):\n \
           for node in chess.pgn.read_game(games).mainline():\n  \
             if (score := node.eval()) is not None:\n   \
               cells = [node.board().fen(), score.white().score(), score.white().mate()]\n   \
               print(*('' if cell is None else cell for cell in cells), sep=',')",
    );
    let table = folder.read("out.csv");
    let rows = table.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>()[1..4].join(","));
    assert_eq!(rows.collect::<Vec<_>>(), expected.lines().take(3000).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs pandas, pyarrow and DuckDB"]
fn pandas_and_duckdb_filter_our_parquet() {
    let folder = Folder::new();
    folder.extract("games.pgn -o out.parquet --keep-all");
    let printed = folder.python(
        "import duckdb, pandas, pyarrow.parquet\n\
         print(pyarrow.parquet.read_schema('out.parquet').field('fen').type)\n\
         print(len(pandas.read_parquet('out.parquet', filters=[('cp', '>', 0), ('fen', '!=', '')])))\n\
         print(len(duckdb.sql(\"select * from 'out.parquet' where cp > 0 and fen != ''\").fetchall()))",
    );
    assert_eq!(printed, "string\n3\n3\n");
}
