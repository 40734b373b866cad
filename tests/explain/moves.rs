//! What moves net, and which ones are marked.

use shakmaty::uci::UciMove;
use shakmaty::{Color, Position};

use super::*;

fn find(model: &str, fen: &str, uci: &str) -> Value {
    items(&explain(model, fen)["moves"]).iter().find(|net| net["uci"] == uci).unwrap().clone()
}

fn losing_moves(fen: &str) -> Vec<String> {
    let explanation = explain("shannon", fen);
    let losing = items(&explanation["moves"]).iter().filter(|net| net["loses_material"] == true);
    let mut names: Vec<_> = losing.map(|net| net["san"].as_str().unwrap().to_owned()).collect();
    names.sort();
    names
}

#[test]
fn every_legal_move_nets_its_change_in_the_score() {
    let folder = tempfile::tempdir().unwrap();
    // Black can castle both ways, promote and take en passant.
    let busy = "r3k2r/8/8/8/3pP3/8/1p6/R3K2R b KQkq e3 0 1";
    for name in wild_models(folder.path()) {
        let model = Model::read(Path::new(&name)).unwrap();
        for fen in [RUY_LOPEZ, busy] {
            let position = elbowroom_features::read_fen(fen).unwrap();
            let sign = if position.turn() == Color::White { 1.0 } else { -1.0 };
            let explanation = explain(&name, fen);
            let moves = items(&explanation["moves"]);
            assert_eq!(moves.len(), position.legal_moves().len());
            assert!(moves.is_sorted_by(|a, b| number(&a["net"]) >= number(&b["net"])));
            for net in moves {
                let uci: UciMove = net["uci"].as_str().unwrap().parse().unwrap();
                let next = position.clone().play(uci.to_move(&position).unwrap()).unwrap();
                let change = sign * (model.predict(&next) - model.predict(&position));
                assert_close(number(&net["net"]), change);
                assert_close(sum_of_parts(net), change);
            }
        }
    }
}

#[test]
fn a_capture_nets_the_victims_squares() {
    // The pawn has its square, c4 and d4, and attacks e4: 1 + 2 + 2 units.
    let plain = find("hand", "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1", "e4d5");
    assert_close(number(&plain["parts"]["capture"]), 75.0);
    // This one has its square, c4, d4 and e4.
    let en_passant = find("hand", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "e5d6");
    assert_close(number(&en_passant["parts"]["capture"]), 60.0);
}

#[test]
fn mate_comes_first_and_stalemate_gives_the_lead_away() {
    let fen = "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1";
    let folder = tempfile::tempdir().unwrap();
    for model in wild_models(folder.path()) {
        assert_eq!(explain(&model, fen)["moves"][0]["san"], "Qf8#");
    }
    let stalemate = find("hand", fen, "f1f7");
    assert_eq!(stalemate["finish"], "stalemate");
    assert_close(number(&stalemate["net"]), -number(&explain("hand", fen)["score"]));
}

#[test]
fn only_the_moves_that_drop_something_are_marked() {
    // After 1. e4 e5. With 2. d4 exd4 3. Qxd4 the pawn comes back.
    let open_game = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    assert_eq!(losing_moves(open_game), ["Ba6", "b4", "f4"]);
    // The knight cannot take on f5 while it is pinned.
    assert_eq!(losing_moves("4k3/4n3/8/8/5P2/8/8/K3R3 w - - 0 1"), ["Rxe7+"]);
    assert_eq!(losing_moves("3k4/4n3/8/8/5P2/8/8/K6R w - - 0 1"), ["f5"]);
}

#[test]
fn a_bishop_for_a_knight_is_a_trade_and_a_mate_is_named() {
    assert_eq!(find("hand", "4k3/1p6/2n5/1B6/8/8/P7/4K3 w - -", "b5c6")["reply"], Value::Null);
    let fool = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2";
    assert_eq!(find("hand", fool, "g2g4")["allows_mate"], true);
    assert!(succeed(&["explain", fool, "--moves"]).contains("? allows Qh4#"));
}
