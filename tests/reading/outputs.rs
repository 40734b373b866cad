//! What every command does with its output.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};

use super::{Folder, GAMES};

const TABLE: &str = "result,moves\n1-0,1. e4 {[%eval 0.3]} e5 {[%eval 0.2]} 2. Nf3 {[%eval 0.3]}\n";

impl Folder {
    fn program(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_elbowroom"));
        command.current_dir(&self.0).args(arguments.split(' '));
        command
    }

    #[track_caller]
    fn assert_refused(&self, mut command: Command, cause: &str) {
        let output = command.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{command:?}: {message}");
        assert_eq!(self.read("games.pgn"), GAMES);
    }
}

#[cfg(unix)]
#[test]
fn no_command_replaces_its_standard_input() {
    let folder = Folder::new();
    for arguments in [
        "extract - -o",
        "fit - -o",
        "find pin - --pgn",
        "slater - --report",
        "explain - --report",
        "annotate - --engine hand -o",
    ] {
        let mut command = folder.program(&format!("{arguments} games.pgn"));
        command.stdin(File::open(folder.0.path().join("games.pgn")).unwrap());
        folder.assert_refused(command, "also an input");
    }
}

#[test]
fn a_bad_output_is_refused_before_any_input_is_read() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("junk"), "Dear diary").unwrap();
    fs::write(folder.0.path().join("diary"), "Dear diary").unwrap();
    for command in ["extract junk -o", "slater junk --report"] {
        folder.assert_refused(folder.program(&format!("{command} games.pgn")), "must end in");
        folder.assert_refused(folder.program(&format!("{command} diary")), "--force");
        folder.assert_refused(
            folder.program(&format!("{command} {}", "x".repeat(300))),
            "cannot write",
        );
    }
}

#[test]
fn a_table_is_compressed_as_its_name_asks() {
    let folder = Folder::new();
    folder.extract("games.pgn -o plain.csv");
    folder.extract("games.pgn -o packed.csv.zst");
    let unpacked = zstd::decode_all(File::open(folder.0.path().join("packed.csv.zst")).unwrap());
    assert_eq!(unpacked.unwrap(), folder.read("plain.csv").as_bytes());
}

#[cfg(unix)]
#[test]
fn only_a_table_on_standard_output_silences_the_summary() {
    let folder = Folder::new();
    assert!(folder.extract("games.pgn -o /dev/null --json").stdout.starts_with(b"{"));
    let table = folder.extract("games.pgn -o /dev/stdout --json").stdout;
    assert!(table.starts_with(b"game,fen") && !table.contains(&b'{'));
    if let Ok(memory) = tempfile::tempdir_in("/dev/shm") {
        let arguments = format!("games.pgn -o {}/x.csv --json", memory.path().display());
        assert!(folder.extract(&arguments).stdout.starts_with(b"{"));
    }
}

#[test]
fn a_run_that_is_killed_leaves_nothing() {
    let folder = Folder::new();
    let mut child =
        folder.command("- -o out.csv --keep-all").stdin(Stdio::piped()).spawn().unwrap();
    // This is more than a pipe holds, so the work has begun once it is written.
    child.stdin.as_mut().unwrap().write_all(GAMES.repeat(4000).as_bytes()).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn every_command_that_reads_games_reads_them_from_a_table() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("table.csv"), TABLE).unwrap();
    for arguments in [
        "extract table.csv -o out.csv",
        "score table.csv --model six",
        "find pin table.csv",
        "explain table.csv",
        "annotate table.csv --engine hand --depth 1 -o out.pgn",
    ] {
        let output = folder.program(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
    assert_eq!(folder.read("out.pgn").matches("[%eval").count(), 3);
}

#[test]
fn a_file_is_replaced_only_by_the_command_that_wrote_it_or_by_force() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("more.pgn"), GAMES).unwrap();
    for (arguments, name) in [
        ("review more.pgn --nodes 100 --pgn", "mine.pgn"),
        ("find pawn more.pgn --pgn", "mine.pgn"),
        ("annotate more.pgn --engine hand --depth 1 -o", "mine.pgn"),
        ("selfplay --engine hand --depth 1 --games 1 -o", "mine.pgn"),
        ("match hand hand --depth 1 --games 2 --max-moves 6 --pgn", "mine.pgn"),
        ("fit --limit 500 -o", "package.json"),
        ("extract more.pgn -o", "mine.csv"),
        ("sample more.pgn -o", "mine.csv"),
        ("score more.pgn --predictions", "mine.csv"),
        ("datagen --model hand --nodes 20 --positions 5 -o", "mine.bin"),
        ("compare hand six more.pgn --holdout 0 --report", "mine.html"),
        ("slater more.pgn --move 1 --report", "mine.html"),
        ("explain startpos --svg", "mine.svg"),
        ("weak startpos --svg", "mine.svg"),
    ] {
        fs::write(folder.0.path().join(name), GAMES).unwrap();
        folder.assert_refused(folder.program(&format!("{arguments} {name}")), "--force");
        assert_eq!(folder.read(name), GAMES);
        for flag in [" --force", ""] {
            let output = folder.program(&format!("{arguments} {name}{flag}")).output().unwrap();
            assert!(output.status.success(), "{arguments}: {output:?}");
        }
    }
    let from_itself = "fit --limit 500 --start package.json -o package.json";
    folder.assert_refused(folder.program(from_itself), "also an input");
    assert!(folder.program(&format!("{from_itself} --force")).output().unwrap().status.success());
}
