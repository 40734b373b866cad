use std::fmt::Write;

use serde_json::Value;
use shakmaty::san::San;
use shakmaty::{Chess, Position};

use crate::Desk;

/// In the first game the knight on c6 is pinned for four plies, and again much later, when it is
/// taken. In the second it is White's knight that is pinned.
const PINS: &str = r#"[White "Player A"]
[Black "Player B"]
[Result "1-0"]

1. e4 e5 2. Nf3 Nc6 3. Bb5 d6 4. h3 h6 5. a3 Bd7 6. b3 g6 7. c3 Bg7 8. d3 Be6 9. Bxc6+ bxc6 1-0

[White "Player A"]
[Black "Player C"]
[Result "*"]

1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 *
"#;

fn hits(desk: &Desk, query: &str, options: &[&str]) -> Vec<Value> {
    let found = desk.json(&[&["find", query, "games.pgn"], options].concat());
    found["hits"].as_array().unwrap().clone()
}

fn squares(hits: &[Value]) -> Vec<&str> {
    hits.iter().map(|hit| hit["square"].as_str().unwrap()).collect()
}

#[test]
fn an_episode_is_one_hit_and_the_longer_comes_first() {
    let found = hits(&Desk::with_games(PINS), "an absolute pin on a knight", &[]);
    assert_eq!(squares(&found), ["c6", "c6", "c3"]);
    assert_eq!([&found[0]["first_ply"], &found[0]["last_ply"], &found[0]["plies"]], [6, 9, 4]);
    assert_eq!([&found[0]["after"], &found[1]["exploited_by"]], ["3... d6", "9. Bxc6+"]);
    assert_eq!([&found[2]["game"], &found[2]["line"]], [2, 7]);
}

#[test]
fn a_finding_that_flickers_is_still_one_episode() {
    let desk = Desk::with_games("1. e4 e5 2. Nf3 Nc6 3. Bb5 d6 4. Bc4 h6 5. Bb5 *");
    let found = hits(&desk, "absolute pin on c6", &[]);
    assert_eq!(found.len(), 1);
    assert_eq!([&found[0]["first_ply"], &found[0]["last_ply"], &found[0]["plies"]], [6, 9, 2]);
}

#[test]
fn players_sides_and_length_narrow_the_search() {
    let desk = Desk::with_games(PINS);
    for (options, expected) in [
        (&["--player", "player c"][..], &["c3"][..]),
        (&["--side", "black"], &["c6", "c6"]),
        (&["--defender", "Player A"], &["c3"]),
        (&["--attacker", "Player A"], &["c6", "c6"]),
        (&["--black", "Player B"], &["c6", "c6"]),
        (&["--white", "Player B"], &[]),
        (&["--min-plies", "2"], &["c6"]),
        (&["--top", "1"], &["c6"]),
    ] {
        assert_eq!(
            squares(&hits(&desk, "absolute pin on a knight", options)),
            expected,
            "{options:?}"
        );
    }
    assert_eq!(squares(&hits(&desk, "knight pinned to the king by Black", &[])), ["c3"]);
    assert_eq!(hits(&desk, "pinned knight, exploited", &[])[0]["first_ply"], 16);
}

#[test]
fn squares_are_found_in_a_players_terms() {
    let desk = Desk::with_games(
        "[FEN \"6k1/4bp2/7p/6p1/4P3/4N3/8/6K1 w - - 0 30\"]\n\n30. Nf5 *\n\n\
         1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 *",
    );
    let attack = hits(&desk, "an attack on a weak f5", &[]);
    assert_eq!((attack.len(), &attack[0]["exploited_by"]), (1, &"30. Nf5".into()));
    assert_eq!(squares(&hits(&desk, "hole on the f-file for a knight", &[])), ["f5"]);
    assert_eq!(squares(&hits(&desk, "weak pawn next to Black's king", &[])), ["f7"]);
    assert_eq!(squares(&hits(&desk, "weak f7", &["--min-degree", "0.8"])), [""; 0]);

    let desk = Desk::with_games("[FEN \"6k1/5ppp/8/8/8/8/8/K4R2 w - - 0 1\"]\n\n1. Re1 h6 *");
    assert_eq!(squares(&hits(&desk, "very weak square near Black's king", &[])), ["e8"]);
    assert_eq!(squares(&hits(&desk, "very weak square next to Black's king", &[])), [""; 0]);
}

#[test]
fn a_knights_square_is_exploited_only_by_a_knight() {
    let game =
        |played| format!("[FEN \"6k1/4bppp/8/8/8/2N5/8/3R2K1 w - - 0 1\"]\n\n1. {played} *\n\n");
    let desk = Desk::with_games(&(game("Rd5") + &game("Nd5")));
    let found = hits(&desk, "hole on d5 for a knight, exploited", &[]);
    assert_eq!((found.len(), &found[0]["game"]), (1, &2.into()));
}

#[test]
fn a_piece_that_waits_to_be_recaptured_is_no_hit() {
    let desk = Desk::with_games("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 *");
    assert_eq!(squares(&hits(&desk, "White's weak bishop", &[])), ["b5"]);
}

#[test]
fn the_written_games_read_back_with_the_same_hits() {
    let desk = Desk::with_games(PINS);
    let found = hits(&desk, "absolute pin on c3", &["--pgn", "whole.pgn"]);
    hits(&desk, "absolute pin on c3", &["--pgn", "cut.pgn", "--from-hit"]);
    let whole = desk.read("whole.pgn").replace('\n', " ");
    assert!(whole.contains("[Black \"Player C\"]") && whole.contains("[%cal Rb4e1]"), "{whole}");
    for (file, ply) in [("whole.pgn", 6), ("cut.pgn", 0)] {
        let again = &desk.json(&["find", "absolute pin on c3", file, "--strict"])["hits"][0];
        assert_eq!((&again["fen"], &again["ply"]), (&found[0]["fen"], &ply.into()));
    }
}

#[test]
fn the_best_hits_are_the_same_however_many_are_kept_and_on_any_number_of_threads() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut pgn = String::new();
    for _ in 0..1500 {
        let mut position = Chess::default();
        writeln!(pgn, "[Event \"{}\"]\n", "Random ".repeat(20)).unwrap();
        for _ in 0..40 {
            let Some(played) = random.choice(position.legal_moves()) else { break };
            write!(pgn, "{} ", San::from_move(&position, played)).unwrap();
            position.play_unchecked(played);
        }
        pgn.push_str("*\n\n");
    }
    let desk = Desk::with_games(&pgn);
    let all = hits(&desk, "strong pin", &["--all"]);
    let literal = hits(&desk, "strong pin", &["--all", "--literal"]);
    assert!(all.len() > 100 && literal.len() == all.len());
    assert!(literal.is_sorted_by(|a, b| a["degree"].as_f64() >= b["degree"].as_f64()));
    for threads in ["1", "3"] {
        let mut command =
            desk.command(&["find", "strong pin", "games.pgn", "--top", "9", "--json"]);
        let output = command.env("RAYON_NUM_THREADS", threads).output().unwrap();
        let best: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(best["hits"].as_array().unwrap()[..], all[..9]);
        assert_eq!(best["episodes"], all.len());
    }
}

#[test]
fn a_query_that_cannot_be_read_gets_the_terms() {
    let desk = Desk::with_games(PINS);
    let refusal = desk.refusal(&["find", "a beautiful pin", "games.pgn"]);
    assert!(
        refusal.contains("\"beautiful\" is not a term") && refusal.contains("next to the king")
    );
    assert!(
        desk.refusal(&["find", "pin against Black", "games.pgn", "--side", "white"])
            .contains("--side")
    );
    assert!(desk.refusal(&["find", "pin", "absent.pgn"]).contains("absent.pgn"));
}

#[test]
fn a_shut_in_bishop_is_found_by_its_worth_and_a_free_one_is_not() {
    let game = |rank_8: &str, rank_6: &str| {
        let fen = format!("{rank_8}/1p1p1ppp/{rank_6}/8/8/8/5PPP/4K1N1 w - - 0 1");
        format!("[FEN \"{fen}\"]\n\n{} *\n\n", "Kd1 Kd8 Ke1 Ke8 ".repeat(5))
    };
    let desk = Desk::with_games(&(game("2b1k3", "1P1P4") + &game("4k3", "1P1Pb3")));
    let query = "a bishop worth less than half a knight for ten moves";
    assert_eq!(squares(&hits(&desk, query, &[])), ["c8"]);
    assert_eq!(squares(&hits(&desk, query, &["--model", "shannon"])), [""; 0]);
    assert_eq!(squares(&hits(&desk, &query.replace("ten", "eleven"), &[])), [""; 0]);
}

#[test]
fn the_pages_have_diagrams_and_keep_names_as_text() {
    let desk = Desk::with_games(&PINS.replace("Player B", "<i>B</i>"));
    hits(&desk, "absolute pin on a knight", &["--report", "hits.html"]);
    let text = desk.text(&["dossier", "player a", "games.pgn", "-o", "dossier.html"]);
    assert!(text.contains("2 games") && text.contains("too few"), "{text}");
    assert_eq!(desk.read("hits.html").matches("<figure>").count(), 3);
    for page in [desk.read("hits.html"), desk.read("dossier.html")] {
        assert!(page.contains("<svg") && page.contains("&lt;i&gt;B") && !page.contains("<i>B"));
    }
    assert_eq!(desk.json(&["dossier", "Player A", "games.pgn"])["too_few_games"], true);
    assert!(desk.refusal(&["dossier", "Nobody", "games.pgn"]).contains("\"Nobody\""));
    assert!(desk.refusal(&["dossier", "A", "games.pgn", "-o", "games.pgn"]).contains("games.pgn"));
}

#[test]
fn written_games_follow_their_name_and_keep_their_encoding() {
    let desk = Desk::with_games("");
    let name = b"[White \"\xca\xe0\xf1\xef\xe0\xf0\xee\xe2\"]";
    let folder = desk.0.path();
    std::fs::write(folder.join("games.pgn"), [&name[..], b"\n\n1. d4 e6 2. Nc3 Bb4 *"].concat())
        .unwrap();
    hits(&desk, "pin", &["--pgn", "hits.pgn.zst"]);
    let written =
        zstd::decode_all(std::fs::File::open(folder.join("hits.pgn.zst")).unwrap()).unwrap();
    assert!(written.windows(name.len()).any(|bytes| bytes == name));
}

#[test]
fn an_asset_favours_the_attacker() {
    let desk = Desk::with_games(PINS);
    assert_eq!(squares(&hits(&desk, "fianchetto", &["--attacker", "Player B"])), ["g7"]);
    assert_eq!(squares(&hits(&desk, "fianchetto", &["--defender", "Player B"])), [""; 0]);
}

#[test]
fn the_manual_has_every_definition() {
    let printed = Desk::with_games("").text(&["find", "--terms"]);
    assert!(printed.lines().eq(include_str!("../../docs/terms.md").lines()), "run: just terms");
}

#[test]
#[ignore = "needs python-chess"]
fn each_crisp_term_agrees_with_python_chess_on_ten_thousand_positions() {
    let root = env!("CARGO_MANIFEST_DIR");
    let packed = std::fs::File::open(format!("{root}/datasets/sample.pgn.zst")).unwrap();
    let desk = Desk::with_games(&String::from_utf8(zstd::decode_all(packed).unwrap()).unwrap());
    let script = format!("{root}/tests/studies/crisp/check.py");
    let mut python = std::process::Command::new("python3");
    python
        .args(["-B", &script, env!("CARGO_BIN_EXE_elbowroom"), "games.pgn"])
        .current_dir(desk.0.path());
    let output = python.output().unwrap();
    let [printed, errors] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(printed.ends_with("on 10000 positions: 0 faults\n"), "{printed}{errors}");
}
