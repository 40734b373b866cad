//! Reasons for real mistakes, with the default model and nodes.

use super::*;

/// What `review` says of one move in a position. It is empty if the move earns no mark.
fn reason(fen: &str, mv: &str) -> String {
    let text = succeed(&["review", &format!("{fen} - 0 20 moves {mv}"), "--json"]);
    let review: Value = serde_json::from_str(&text).unwrap();
    review["games"][0]["moves"][0]["reason"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn the_tactic_is_named_with_its_move() {
    for (fen, mv, words) in [
        (
            "r3k3/ppp2ppp/3b4/1N6/8/8/PPP2PPP/5RK1 b -",
            "Bc5",
            "a fork: Nxc7+ attacks the king and the rook on a8",
        ),
        (
            "4k3/pp1q1ppp/8/8/P7/8/1P3PPP/2R2BK1 b -",
            "h6",
            "a pin: Bb5 pins the queen on d7 to the king",
        ),
        ("1r4k1/1rp2p1p/2R1Np2/8/4P2P/6P1/P1p2P2/2K4R w -", "Rxc7", "a skewer: after Rb1+"),
        (
            "r1b2rk1/pp3pbp/6p1/2pN4/2Pqp3/8/P1RBBnPP/1Q3RK1 w -",
            "Bc3",
            "mate in 3, a smothered mate",
        ),
        (
            "5rk1/1pqb1pp1/p3p2p/3n2PP/P7/Q4N2/5P2/1B2R1K1 b -",
            "hxg5",
            "Bh7+ draws the king away from the rook on f8",
        ),
        (
            "r3r1k1/pppqnpp1/8/3pP3/1n1P2RP/2NQ1N2/PP3P2/2K3R1 w -",
            "Qd2",
            "misses mate in 4, starting with Rxg7+",
        ),
        ("6k1/1rR2p1p/5p2/8/2K1P2P/3N2P1/P4P2/1r6 w -", "Rc8+", "Rxb7"),
    ] {
        let said = reason(fen, mv);
        assert!(said.contains(words), "{mv} {said}");
    }
}

#[test]
fn nothing_is_said_that_is_not_forced_or_not_on_the_board() {
    for (fen, mv, words) in [
        ("rnb1kb1r/ppq1pppp/2p2n2/8/3P4/2N2N2/PP1BPPPP/R2QKB1R w KQkq", "Rc1", "shuts in"),
        ("rnbqkbnr/ppp2ppp/3p4/4p3/3PP3/5N2/PPP2PPP/RNBQKB1R b KQkq", "f5", "rook on h8"),
        ("2k2b2/Bp3r2/2p3p1/3n1b2/6P1/7P/PPPN4/2KR1R2 b -", "Bxg4", "rook on d1"),
        ("2r3k1/5ppp/1q6/1N1b4/P7/3P1P1P/3QR1P1/1K6 b -", "Ra8", "next to the king"),
        ("r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq", "Nd4", "pawn on d7"),
        // Each has a defence that keeps the piece.
        ("rr5k/4bp1b/2pq1n1B/2n1p3/p7/P1NP2N1/2P2PB1/R1Q2RK1 w -", "Qg5", "loses the bishop"),
        ("r2qk2r/1p4pp/p1bbpn2/2ppN1B1/P2P4/N7/5PPP/1R1Q1RK1 b kq", "h6", "loses the rook"),
    ] {
        let said = reason(fen, mv);
        assert!(!said.contains(words), "{mv} {said}");
    }
}

#[test]
fn an_exchange_on_one_square_loses_the_piece_that_stood_there() {
    let said = reason("rn1q1rk1/p3bppp/1p1pp3/2pbP1N1/3P1B2/2P5/PPN2PPP/R2Q1RK1 w -", "Ne3");
    assert!(said.starts_with("loses the knight on g5"), "{said}");
}
