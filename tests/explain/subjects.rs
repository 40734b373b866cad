//! Every command takes a position and a model's name in the same ways, and keeps text as text.

use super::*;

const ROOK_ENDING: &str = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";

#[test]
fn every_command_takes_a_position_in_every_form() {
    let folder = tempfile::tempdir().unwrap();
    let games =
        write(folder.path(), "games.pgn", "1. d4 *\n\n[Round \"2\"]\n\n1. e4 e5 2. Nf3 Nc6 *\n");
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
    let list = write(folder.path(), "one.fen", fen);
    let forms: [&[&str]; 8] = [
        &["1. e4 e5 2. Nf3"],
        &["1.e4", "e5", "2.Nf3"],
        &["e4 e5 Nf3"],
        &["e2e4 e7e5 g1f3"],
        &["position StartPos moves e2e4 e7e5 g1f3"],
        &["1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0", "--after", "2w"],
        &[&games, "--game", "2", "--after", "2W"],
        &[&list],
    ];
    for command in ["eval", "explain", "weak"] {
        let expected = succeed(&[command, "--json", fen]);
        for form in forms {
            assert_eq!(
                succeed(&[&[command, "--json"], form].concat()),
                expected,
                "{command} {form:?}"
            );
        }
    }
    let solved = succeed(&["solve", "--json", "7k/8/6K1/8/8/8/8/1Q6 b - - 0 1 moves Kg8"]);
    assert!(solved.contains("6k1/8/6K1/8/8/8/8/1Q6 w") && solved.contains("\"b1b8\""), "{solved}");
    assert_eq!(succeed(&["eval", &games, "--after", "start"]), succeed(&["eval", "startpos"]));
    assert_eq!(succeed(&["eval", &games, "--after", "end"]), succeed(&["eval", "d4"]));
}

#[test]
fn what_is_no_position_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let game = write(folder.path(), "game.pgn", "1. d4 *\n");
    for command in ["eval", "weak", "solve"] {
        assert!(fail(&[command, &game]).contains("--after"));
        assert!(fail(&[command, "1. e4 e5 2. Ke3"]).contains("Ke3"));
        assert!(fail(&[command, "lost.pgn"]).contains("cannot read lost.pgn"));
        assert!(fail(&[command, "8/8/8 w"]).contains("bad FEN"));
    }
    assert!(fail(&["weak"]).contains("no position"));
}

#[test]
fn a_models_name_may_be_in_any_case() {
    assert_eq!(succeed(&["eval", "--model", "HAND", ROOK_ENDING]), "190\n");
    let played = succeed(&["match", "Hand", "RANDOM", "--nodes", "20", "--games", "2", "--json"]);
    assert!(serde_json::from_str::<Value>(&played).is_ok());
}

#[test]
fn escape_bytes_never_reach_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let name = "A\u{1b}]0;x\u{7}\u{9b}2J\u{202e}B";
    let moves = "1. e4 e5 2. Nf3 d6 3. Nc3 Bg4 4. h3 *";
    let games = write(
        folder.path(),
        "games.pgn",
        &format!("[White \"{name}\"]\n[Event \"{name}\"]\n\n{moves}\n"),
    );
    let missing = format!("{name}.pgn");
    let commands: [&[&str]; 6] = [
        &["explain", &games],
        &["explain", &games, "--json"],
        &["review", &games, "--nodes", "50"],
        &["find", "pin", &games],
        &["explain", &missing],
        &["eval", "--model", name, "startpos"],
    ];
    for arguments in commands {
        let output = run(arguments);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("]0;x"), "{arguments:?} {text}");
        assert!(!text.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{arguments:?}");
    }
    assert_eq!(explain("hand", &games)["title"], format!("{name} – Black"));
}
