//! `SyzygyPath`, with a table made here that no search would agree with.

use std::fs;

use tempfile::TempDir;

use crate::engine::Engine;

pub(crate) const ROOK_ENDING: &str = "position fen 8/8/8/4k3/8/8/8/R3K3 w - - 0 1 ; go depth 5";

/// A folder whose one table says that king and rook against king is always a draw.
pub(crate) fn drawn_rook_ending() -> TempDir {
    rook_ending([2, 2])
}

/// A folder whose one table says that the rook always wins, unless it can be taken at once.
pub(crate) fn won_rook_ending() -> TempDir {
    rook_ending([4, 0])
}

/// The results are for the side to move, with the rook and without: from 0 for a loss to 4.
fn rook_ending([with, without]: [u8; 2]) -> TempDir {
    const THREE_MEN_BOTH_TURNS: u8 = 0x31;
    // An order of encoding, then White's king and rook and Black's king, once for each turn.
    const LAYOUT: [u8; 4] = [0x00, 0x66, 0x44, 0xee];
    const ALL_THE_SAME: u8 = 0x80;

    let results = [ALL_THE_SAME, with, ALL_THE_SAME, without];
    let folder = tempfile::tempdir().unwrap();
    for (name, magic) in
        [("KRvK.rtbw", [0x71, 0xe8, 0x23, 0x5d]), ("KRvK.rtbz", [0xd7, 0x66, 0x0c, 0xa5])]
    {
        let mut table = [&magic[..], &[THREE_MEN_BOTH_TURNS], &LAYOUT, &[0], &results].concat();
        table.resize(80, 0);
        fs::write(folder.path().join(name), table).unwrap();
    }
    folder
}

#[test]
fn tables_overrule_the_model_at_the_root_until_they_are_removed() {
    let tables = drawn_rook_ending();
    let mut engine = Engine::with(&[("SyzygyPath", tables.path().to_str().unwrap())]);
    let with = engine.search(ROOK_ENDING);
    assert!(with.last().number("tbhits") > 0 && with.last().number("cp").abs() <= 2, "{with:#?}");

    engine.send("setoption name SyzygyPath value <empty> ; ucinewgame");
    let without = engine.search(ROOK_ENDING);
    assert!(without.last().number("tbhits") == 0 && without.last().number("cp") > 50);
}

#[test]
fn tables_are_probed_inside_the_search() {
    let free_knight = "position fen 8/8/8/4k3/n7/8/8/R3K3 w - - 0 1 ; go depth 6";
    let tables = drawn_rook_ending();
    let reply =
        Engine::with(&[("SyzygyPath", tables.path().to_str().unwrap())]).search(free_knight);
    assert!(reply.last().number("tbhits") > 0, "{reply:#?}");
}

#[test]
fn missing_or_damaged_tables_do_not_stop_play() {
    let mut engine = Engine::start();
    let said = engine.ask("setoption name SyzygyPath value ./no such folder/");
    assert!(said.starts_with("info string") && said.contains("no such folder"), "{said}");

    let tables = drawn_rook_ending();
    fs::write(tables.path().join("KRvK.rtbw"), [0; 80]).unwrap();
    engine.send(&format!("setoption name SyzygyPath value {}", tables.path().display()));
    assert!(engine.search(ROOK_ENDING).last().number("cp") > 50);
    engine.send(ROOK_ENDING);
    let said = engine.until("bestmove").join("\n");
    assert!(said.contains("warning: SyzygyPath") && said.contains("KRvK"), "{said}");
}

#[test]
fn without_distances_the_root_is_ranked_by_result() {
    let tables = won_rook_ending();
    fs::remove_file(tables.path().join("KRvK.rtbz")).unwrap();
    let mut engine = Engine::with(&[("SyzygyPath", tables.path().to_str().unwrap())]);
    let attacked = "position fen 8/8/8/8/8/8/1k6/R3K3 w - - 0 1 ; go depth 1 searchmoves";
    let reply = engine.search(&format!("{attacked} e1d2 a1a2 a1a8 a1b1"));
    assert_eq!((reply.best.as_str(), reply.last().number("cp")), ("a1a8", 19_999));
    assert_eq!(engine.search(&format!("{attacked} a1a2")).last().number("cp"), 0);
}

#[test]
fn a_missing_folder_or_a_cut_table_is_named_and_the_rest_load() {
    let tables = drawn_rook_ending();
    fs::write(tables.path().join("KQvK.rtbw"), [0; 70]).unwrap();
    let folders = std::env::join_paths([&tables.path().join("nope"), tables.path()]).unwrap();
    let mut engine = Engine::start();
    let said = engine.ask(&format!("setoption name SyzygyPath value {}", folders.display()));
    for part in ["nope", "KQvK.rtbw", "found 2 tablebase files"] {
        assert!(said.contains(part) && !said.contains("error:"), "{said}");
    }
    assert!(engine.search(ROOK_ENDING).last().number("tbhits") > 0);
}
