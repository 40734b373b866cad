//! `review`, on games whose mistakes are in the books.

use std::sync::atomic::{AtomicBool, Ordering};

use elbowroom::models;
use elbowroom_coach::{ReviewError, Reviewer};
use elbowroom_games::{Score, position_source};

use super::*;

/// Légal's mate, a queen left to be taken, and a stalemate in place of a mate.
const GAMES: &str = r#"[White "<b>Légal"]
[Black "Saint Brie"]
[Result "1-0"]

1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0

[Round "2"]

1. e4 { [%eval 9.0] } e5 2. Qh5 Nf6 3. d3 Nxh5 *

[FEN "7k/8/6K1/8/8/8/8/5Q2 w - - 0 50"]

50. Qf7 1/2-1/2
"#;

fn review(folder: &Path, more: &[&str]) -> String {
    succeed(&[&["review", &write(folder, "games.pgn", GAMES), "--nodes", "3000"], more].concat())
}

#[test]
fn the_known_mistakes_are_marked_and_named() {
    let folder = tempfile::tempdir().unwrap();
    let text = review(folder.path(), &["--json", "-j", "3"]);
    assert_eq!(text, review(folder.path(), &["--json", "-j", "1"]));
    let report: Value = serde_json::from_str(&text).unwrap();
    let at = |game: usize, ply: usize| &report["games"][game]["moves"][ply - 1];
    for (mv, san, reason) in [
        (at(0, 10), "Bxd1", "allows mate in 2"),
        (at(1, 5), "d3", "loses the queen on h5"),
        (at(2, 1), "Qf7", "stalemates, and misses mate in 1"),
    ] {
        assert_eq!((&mv["san"], &mv["judgement"]), (&san.into(), &"blunder".into()));
        assert!(mv["reason"].as_str().unwrap().starts_with(reason), "{mv}");
    }
    assert_eq!((&at(2, 1)["best"], &at(2, 1)["loss"]), (&"Qf8#".into(), &0.5.into()));
    // The sacrifice is sound, the king's move is forced, and mate cannot be bettered.
    for ply in [9, 12, 13] {
        assert!(at(0, ply)["judgement"].is_null(), "{}", at(0, ply));
    }
    for (index, mv) in items(&report["games"][0]["moves"]).iter().enumerate() {
        assert_eq!(mv["ply"], index + 1);
        assert_eq!(mv["judgement"].is_null(), number(&mv["loss"]) < 0.05);
        assert!(mv["best"] != mv["san"] || mv["loss"] == 0.0);
    }
    assert_eq!(items(&report["games"][0]["moves"]).len(), 13);
}

#[test]
fn the_terminal_the_pgn_and_the_page_tell_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = path_in(folder.path(), "out.pgn");
    let page = path_in(folder.path(), "out.html");
    let text = review(folder.path(), &["--pgn", &pgn, "--report", &page]);
    assert!(
        text.contains("5... Bxd1??  Blunder") && text.contains("5... Bxd1 6. Bxf7+ Ke7 7. Nd5#")
    );

    let written = std::fs::read_to_string(&pgn).unwrap().replace('\n', " ");
    assert!(written.contains("Bxd1 $4 {[%eval #2] Blunder: allows mate in 2."), "{written}");
    assert!(written.contains("({Better} 50. Qf8#) 1/2-1/2"), "{written}");
    let read = |path: &str| position_source::choose_game(Path::new(path).into(), 1).unwrap().game;
    let original = read(&path_in(folder.path(), "games.pgn"));
    let again = read(&pgn);
    assert_eq!((&again.moves, again.tag("White")), (&original.moves, Some("<b>Légal")));
    assert_eq!(again.scores[10], Some(Score::mate(2)));

    let page = std::fs::read_to_string(page).unwrap();
    assert_self_contained(&page);
    assert!(page.contains("&lt;b&gt;Légal – Saint Brie, 1-0") && page.contains("allows mate in 2"));
    assert_eq!(page.matches("aria-label=\"Chart").count(), 3);
}

#[test]
fn a_game_can_be_chosen_or_typed_and_no_input_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let chosen = review(folder.path(), &["--game", "2"]);
    assert_eq!(chosen, succeed(&["review", "e4 e5 Qh5 Nf6 d3 Nxh5", "--nodes", "3000"]));
    let games = path_in(folder.path(), "games.pgn");
    assert!(fail(&["review", &games, "--pgn", &games]).contains("input"));
    assert!(fail(&["review", LONE_ROOK]).contains("no moves"));
}

#[test]
fn a_name_comes_back_in_the_bytes_that_it_came_in() {
    let folder = tempfile::tempdir().unwrap();
    let input = path_in(folder.path(), "in.pgn");
    let output = path_in(folder.path(), "out.pgn");
    let windows_1251 = b"[White \"\xca\xe0\xf1\xef\xe0\xf0\xee\xe2\"]";
    std::fs::write(&input, [&windows_1251[..], b"\n\n1. e4 *\n"].concat()).unwrap();
    succeed(&["review", &input, "--nodes", "10", "-o", &output]);
    let written = std::fs::read(output).unwrap();
    assert!(written.windows(windows_1251.len()).any(|bytes| bytes == windows_1251));
}

#[test]
fn a_review_can_be_stopped() {
    let game = position_source::history(&position_source::game(GAMES).unwrap());
    let reviewer = Reviewer::new(&models::load("hand").unwrap()).with_nodes(100);
    let stop = AtomicBool::new(false);
    let stopped = reviewer.review(&game, &stop, &|_, _| stop.store(true, Ordering::Relaxed));
    assert!(matches!(stopped, Err(ReviewError::Stopped)));
}

#[test]
fn a_games_own_notes_are_kept_and_a_second_review_replaces_the_first() {
    let folder = tempfile::tempdir().unwrap();
    let mine = format!("[Annotator \"Me\"]\n{}", include_str!("own-notes.pgn"));
    let review = |text: &str, name| {
        let output = path_in(folder.path(), name);
        succeed(&[
            "review",
            &write(folder.path(), "in.pgn", text),
            "--nodes",
            "3000",
            "--pgn",
            &output,
        ]);
        std::fs::read_to_string(output).unwrap()
    };
    let first = review(&mine, "first.pgn");
    let flat = first.replace('\n', " ");
    for kept in
        ["[Annotator \"Me\"]", "[%clk 0:05:00] my note}", "(1... c5 {my line})", "Bc4!", "Nf6 $4"]
    {
        assert!(flat.contains(kept), "{kept} in {first}");
    }
    assert_eq!(review(&first, "second.pgn").replace('\n', " "), flat);
}

/// The marked moves of one game, each with its reason.
fn marks(pgn: &str) -> Vec<String> {
    let game = position_source::history(&position_source::game(pgn).unwrap());
    let reviewer = Reviewer::new(&models::load("adaptive").unwrap()).with_nodes(3000);
    let review = reviewer.review(&game, &AtomicBool::new(false), &|_, _| ()).unwrap();
    let marked = review.moves.iter().filter(|mv| mv.judgement.is_some());
    marked.map(|mv| format!("{} {}", mv.san, mv.reason.as_ref().unwrap())).collect()
}

#[test]
fn a_mate_is_marked_in_a_game_that_is_already_decided() {
    assert_eq!(
        marks("6k1/5ppp/8/8/8/7P/5PP1/3R2K1 b - - 0 1 moves Kh8"),
        ["Kh8 allows mate in 1, a back-rank mate: Rd8# finds the king on h8 with no way forward"]
    );
    assert_eq!(
        marks("6k1/5ppp/8/8/8/7P/5PP1/3R2K1 w - - 0 1 moves Kh2"),
        ["Kh2 misses mate in 1, a back-rank mate: Rd8# finds the king on g8 with no way forward"]
    );
}

#[test]
fn a_draw_by_fifty_moves_that_nobody_claimed_earns_no_mark() {
    assert_eq!(marks(include_str!("played-past-fifty-moves.pgn")), [""; 0]);
}
