//! Each option is declared, and changes what it says it changes.

use std::collections::HashSet;
use std::fs;

use crate::engine::Engine;
use crate::reply::{KIWIPETE, MATE_IN_ONE, START};

const SEARCH: &str = "position startpos ; go depth 8";

fn six_model(weights: &str, format: u32) -> String {
    format!(
        r#"{{"format": {format}, "features": "six", "centipawns_per_unit": 10, "weights": {{{weights}}}}}"#
    )
}

#[test]
fn the_handshake_declares_every_option() {
    let mut engine = Engine::start();
    engine.send("uci");
    let lines = engine.until("uciok");
    let find = |start: &str| {
        lines.iter().find(|line| line.starts_with(start)).unwrap_or_else(|| panic!("no {start}"))
    };
    find("id name Elbowroom");
    find("id author ");
    for (kind, names) in [
        ("spin", &["Hash", "Threads", "MultiPV", "Move Overhead", "Seed", "UCI_Elo"][..]),
        ("check", &["Ponder", "UCI_Chess960", "UCI_ShowWDL", "Quiescence", "Mixed", "Pruning"]),
        ("check", &["UCI_LimitStrength"]),
        ("string", &["SyzygyPath", "Model", "Player"]),
        ("button", &["Clear Hash"]),
    ] {
        for name in names {
            find(&format!("option name {name} type {kind}"));
        }
    }
}

#[test]
fn sending_back_every_default_changes_nothing() {
    let mut engine = Engine::start();
    let before = engine.search(SEARCH);
    engine.send("uci");
    for line in engine.until("uciok") {
        let Some((name, rest)) = line.split_once(" type ") else { continue };
        let Some((_, default)) = rest.split_once(" default ") else { continue };
        let default = default.split(' ').next().unwrap();
        engine.send(&format!("set{name} value {default}"));
    }
    let after = engine.search(&format!("ucinewgame ; {SEARCH}"));
    assert_eq!(before.last().number("nodes"), after.last().number("nodes"));
}

#[test]
fn bad_names_and_values_are_named() {
    let mut engine = Engine::start();
    for (name, value) in [
        ("Contempt", "5"),
        ("Hash", "lots"),
        ("Hash", "-1"),
        ("Threads", "0"),
        ("MultiPV", "0"),
        ("UCI_Elo", "799"),
        ("Ponder", "maybe"),
        ("Player", "oracle"),
    ] {
        let said = engine.ask(&format!("setoption name {name} value {value}"));
        assert!(said.starts_with("info string") && said.contains(name), "{name}: {said}");
    }
    engine.search(SEARCH).assert_sound(START);
}

#[test]
fn a_smaller_hash_fills_sooner() {
    let fullness = |megabytes| {
        let reply = Engine::with(&[("Hash", megabytes)]).search("go nodes 60000");
        reply.last().number("hashfull")
    };
    assert!(fullness("1") > 4 * fullness("32"));
}

#[test]
fn the_hash_is_kept_between_searches_until_it_is_cleared() {
    let mut engine = Engine::start();
    let mut nodes = |commands: &str| engine.search(commands).last().number("nodes");
    let fresh = nodes(SEARCH);
    assert_ne!(nodes(SEARCH), fresh);
    assert_eq!(nodes(&format!("setoption name Clear Hash ; {SEARCH}")), fresh);
    assert_eq!(nodes(&format!("ucinewgame ; {SEARCH}")), fresh);
}

#[test]
fn threads_can_be_added_and_removed_between_searches() {
    let mut engine = Engine::start();
    let alone = engine.search(SEARCH).last().number("nodes");
    for threads in [3, 2] {
        engine.send(&format!("setoption name Threads value {threads} ; position fen {KIWIPETE}"));
        for limits in ["depth 6", "nodes 20000", "movetime 30", "infinite ; stop"] {
            engine.search(&format!("go {limits}")).assert_sound(KIWIPETE);
        }
    }
    let again = engine.search(&format!("setoption name Threads value 1 ; ucinewgame ; {SEARCH}"));
    assert_eq!(again.last().number("nodes"), alone);
}

#[test]
fn multipv_gives_distinct_moves_best_first_and_no_more_than_exist() {
    let mut engine = Engine::with(&[("MultiPV", "4")]);
    let reply = engine.search("position startpos ; go depth 6");
    reply.assert_sound(START);
    let last = &reply.infos[reply.infos.len() - 4..];
    assert!(last.iter().map(|info| info.number("multipv")).eq(1..=4));
    assert!(last.is_sorted_by_key(|info| -info.number("cp")));
    assert_eq!(last.iter().map(|info| &info.pv()[0]).collect::<HashSet<_>>().len(), 4);

    let few = engine.search("go depth 3 searchmoves e2e4 d2d4 e2e4");
    assert_eq!(few.infos.iter().map(|info| info.number("multipv")).max(), Some(2));
}

#[test]
fn move_overhead_comes_off_the_clock() {
    // With the overhead ignored, this would be seconds of thought.
    let mut engine = Engine::with(&[("Move Overhead", "5000")]);
    let reply = engine.search("position startpos ; go wtime 5000 btime 5000 movestogo 1");
    reply.assert_sound(START);
    assert!(reply.last().number("nodes") < 100_000, "{reply:#?}");
}

#[test]
fn chess960_writes_castling_as_king_takes_rook() {
    let two_mates = "position fen 4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1 ; go depth 3";
    for (chess960, allowed) in [("false", ["e1g1", "h1f1"]), ("true", ["e1h1", "h1f1"])] {
        let mut engine = Engine::with(&[("UCI_Chess960", chess960), ("MultiPV", "2")]);
        let reply = engine.search(two_mates);
        let mates = &reply.infos[reply.infos.len() - 2..];
        let moves: HashSet<_> = mates.iter().map(|info| info.pv()[0].as_str()).collect();
        assert_eq!(moves, HashSet::from(allowed));
    }
    Engine::with(&[("UCI_Chess960", "true")])
        .search("position fen 1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1 moves f1g1 f8b8 ; go depth 4")
        .assert_sound("2kr2r1/pppppppp/8/8/8/8/PPPPPPPP/1R3RK1 w - - 2 2");
}

#[test]
fn wdl_adds_up_to_a_thousand_and_follows_the_score() {
    let mut engine = Engine::with(&[("UCI_ShowWDL", "true"), ("Model", "shannon")]);
    let mut wdl = |fen: &str| -> Vec<u32> {
        let reply = engine.search(&format!("position fen {fen} ; go depth 4"));
        let words = &reply.last().after("wdl").unwrap()[..3];
        let shares: Vec<u32> = words.iter().map(|word| word.parse().unwrap()).collect();
        assert_eq!(shares.iter().sum::<u32>(), 1000);
        shares
    };
    assert_eq!(wdl(MATE_IN_ONE), [1000, 0, 0]);
    assert!(wdl(START)[1] > 0);
    assert!(wdl("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")[0] > 800);
    assert!(wdl("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1")[2] > 800);
}

#[test]
fn a_model_path_is_kept_whole_and_a_bad_model_changes_nothing() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("My  models");
    fs::create_dir(&folder).unwrap();
    let path = folder.join("best value.json");
    let load = format!("setoption name model value {}", path.display());
    let mut engine = Engine::start();

    // A rook and king reach 15 empty squares here, and the lone king 5.
    fs::write(&path, six_model(r#""empty": 1"#, 1)).unwrap();
    engine.ask(&format!("{load} ; position fen 4k3/8/8/8/8/8/8/R3K3 w - - 0 1"));
    assert_eq!(engine.eval(), 100);

    for (model, culprit) in [
        (six_model(r#""emtpy": 1"#, 1), "emtpy"),
        (six_model(r#""empty": 1e9"#, 1), "empty"),
        (six_model(r#""empty": NaN"#, 1), "best value.json"),
        (six_model(r#""empty": 2"#, 99), "format"),
    ] {
        fs::write(&path, model).unwrap();
        let said = engine.ask(&load);
        assert!(said.starts_with("info string") && said.contains(culprit), "{said}");
        assert_eq!(engine.eval(), 100);
    }
}

#[test]
fn every_built_in_model_plays() {
    let mut engine = Engine::start();
    for name in ["full", "blind", "six", "hand", "shannon"] {
        engine.send(&format!("setoption name Model value {name}"));
        let hanging_queen = "position startpos moves e2e4 e7e5 g1f3 d8h4 ; go depth 5";
        assert_eq!(engine.search(hanging_queen).best, "f3h4", "{name}");
    }
}

#[test]
fn lichess_bots_stock_settings_work_together() {
    let tables = crate::tables::drawn_rook_ending();
    let mut engine = Engine::with(&[
        ("Move Overhead", "100"),
        ("Threads", "4"),
        ("Hash", "512"),
        ("SyzygyPath", tables.path().to_str().unwrap()),
        ("UCI_ShowWDL", "true"),
        ("Ponder", "true"),
    ]);
    let reply = engine.search(
        "ucinewgame ; position startpos ; go ponder wtime 2000 btime 2000 searchmoves a2a3 ; ponderhit",
    );
    reply.assert_sound(START);
    assert!(reply.best == "a2a3" && reply.last().after("wdl").is_some(), "{reply:#?}");
}
