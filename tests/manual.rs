//! Runs the commands in the manual's `console` blocks, and holds them to the output that is shown.
//! There, `…` stands for any lines, or for any text within a line.

#![cfg(feature = "toolchain")]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const NEEDS_STOCKFISH: &str = "annotate.md";

fn pages() -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// Runs a page's examples in order, in one folder, and returns how many it has.
fn run_examples(page: &Path) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let sample = "datasets/sample.pgn.zst";
    fs::create_dir(folder.path().join("datasets")).unwrap();
    fs::copy(Path::new(ROOT).join(sample), folder.path().join(sample)).unwrap();
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (command, shown) = example.split_once('\n').unwrap();
        let printed = run(command, folder.path());
        assert!(fits(&printed, shown), "{}: {command} printed\n{printed}", page.display());
    }
    examples.len()
}

/// What a command prints on standard output. It may be fed by `printf`.
fn run(command: &str, folder: &Path) -> String {
    let words = shlex::split(command).unwrap();
    let (input, words) = match &words[..] {
        [printf, text, _, rest @ ..] if printf == "printf" => (text.replace("\\n", "\n"), rest),
        words => (String::new(), words),
    };
    let program = match words[0].as_str() {
        "elbowroom" => env!("CARGO_BIN_EXE_elbowroom"),
        "elbowroom-uci" => env!("CARGO_BIN_EXE_elbowroom-uci"),
        other => panic!("{other} is not one of the two programs"),
    };
    let mut command = Command::new(program);
    command.args(&words[1..]).current_dir(folder).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn fits(printed: &str, shown: &str) -> bool {
    let pattern = format!("\n{}\n", shown.trim_end()).replace("\n…\n", "\n…");
    let printed = format!("\n{printed}");
    let mut parts = pattern.split('…');
    let start = printed.strip_prefix(parts.next().unwrap());
    let rest =
        start.and_then(|rest| parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)));
    rest.is_some_and(|rest| rest.is_empty() || pattern.ends_with('…'))
}

#[test]
fn the_tutorial_runs_as_it_is_written() {
    assert_eq!(run_examples(&Path::new(ROOT).join("docs/tutorial.md")), 5);
}

#[test]
fn each_pages_examples_print_what_it_shows() {
    let is_left =
        |page: &&PathBuf| !page.ends_with(NEEDS_STOCKFISH) && !page.ends_with("tutorial.md");
    let examples: usize = pages().iter().filter(is_left).map(|page| run_examples(page)).sum();
    assert!(examples >= 12, "{examples}");
}

#[test]
#[ignore = "needs Stockfish"]
fn the_example_of_annotate_prints_what_it_shows() {
    assert_eq!(run_examples(&Path::new(ROOT).join("docs").join(NEEDS_STOCKFISH)), 1);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let others = ["README.md", "CHANGELOG.md", "datasets/README.md"];
    for page in pages().into_iter().chain(others.map(|name| Path::new(ROOT).join(name))) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let found = target.exists() && (anchor.is_empty() || has_anchor(&target, anchor));
            assert!(found, "{}: {link}", page.display());
        }
    }
}

fn has_anchor(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap();
    text.lines().filter(|line| line.starts_with('#')).any(|heading| {
        let words = heading.replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "");
        words.trim().to_lowercase().replace(' ', "-") == anchor
    })
}
