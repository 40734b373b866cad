//! Each term of degree on a textbook position and a near miss, and every term in a mirror.

use std::fmt::Write;

use elbowroom_features::read_fen;
use elbowroom_studies::find::Hit;
use elbowroom_studies::motif::{Nature, motifs};
use shakmaty::Chess;

use crate::{from, hits, movetext, random_moves, squares};

const FRENCH: &str = "2b3k1/pp3ppp/4p3/3pP3/3P4/3B4/PP3PPP/6K1";
const FRENCH_ON_DARK: &str = "6k1/pp2bppp/4p3/3pP3/3P4/4B3/PP3PPP/6K1";
const KNIGHT_ON_F1: &str = "6k1/pp3ppp/3p4/4p3/4P3/8/PPP2PPP/5NK1";

/// The term, where it is, a position that has it, and one that just fails to.
const TEXTBOOK: &[(&str, &str, &str, &str)] = &[
    ("bad bishop", "Black's on c8 or e7", FRENCH, FRENCH_ON_DARK),
    ("good bishop", "White's on d3 or e3", FRENCH, FRENCH_ON_DARK),
    (
        "bad knight",
        "on a4 or c3",
        "6k1/p4ppp/1p6/8/N2p4/8/PP3PPP/6K1",
        "6k1/p4ppp/1p6/8/3p4/2N5/PP3PPP/6K1",
    ),
    (
        "good knight",
        "on d5 or d2",
        "6k1/pp3ppp/3p4/3Np3/4P3/8/PPP2PPP/6K1",
        "6k1/pp3ppp/3p4/4p3/4P3/8/PPPN1PPP/6K1",
    ),
    ("bad piece", "on a2", "6k1/5ppp/8/8/8/P7/RP3PPP/6K1", "6k1/5ppp/8/8/8/PP6/R4PPP/6K1"),
    ("good piece", "on d4", "6k1/5ppp/8/8/3R4/8/5PPP/6K1", "6k1/5ppp/3p4/2p1p3/3R1P2/3P4/6PP/6K1"),
    (
        "trapped piece",
        "on a7",
        "r3k2r/B1p2ppp/1p6/8/8/8/PPP2PPP/2KR3R",
        "r3k2r/Bpp2ppp/8/8/8/8/PPP2PPP/2KR3R",
    ),
    // Winter against Capablanca, Hastings 1919, and the same with the f-pawn free to make way.
    (
        "shut-in piece",
        "on g3",
        "r4rk1/ppp5/3b1p1p/2p1p1p1/4P3/3P1PBP/PPP2P2/R4RK1",
        "r4rk1/ppp5/3b1p1p/2p1p1p1/4P3/3P2BP/PPP2P2/R4RK1",
    ),
    (
        "weak file",
        "Black's on the c-file",
        "r5k1/pp3ppp/8/8/8/8/PP3PPP/2R3K1",
        "2r3k1/pp3ppp/8/8/8/8/PP3PPP/2R3K1",
    ),
    (
        "weak diagonal",
        "Black's on g7",
        "5rk1/pp3p1p/6p1/8/8/8/PB3PPP/5RK1",
        "5rk1/pp3pbp/6p1/8/8/8/PB3PPP/5RK1",
    ),
    (
        "weak colour complex",
        "Black's on f6",
        "5rk1/pp3p1p/3pp1p1/8/8/8/PB3PPP/6K1",
        "5rk1/pp3pbp/3pp1p1/8/8/8/PB3PPP/6K1",
    ),
    ("route to a hole", "on d5", KNIGHT_ON_F1, "6k1/ppp2ppp/3p4/4p3/4P3/8/PPP2PPP/5NK1"),
    ("two-move route", "on d5", KNIGHT_ON_F1, "6k1/pp3ppp/3p4/4p3/4P3/8/PPP2PPP/6NK"),
    ("weak back rank", "on g8", "6k1/5ppp/8/8/8/8/5PPP/R5K1", "6k1/5pp1/7p/8/8/8/5PPP/R5K1"),
    ("exposed king", "on g8", "6k1/pp5p/8/8/8/8/PP3PPP/3Q2K1", "6k1/pp5p/6p1/8/8/8/PP3PPP/3Q2K1"),
    ("king under attack", "on g8", "5rk1/5ppp/8/6NQ/8/3B4/8/6K1", "5rk1/5ppp/8/6NQ/8/8/3B4/6K1"),
];

#[test]
fn each_term_of_degree_holds_in_its_textbook_position_and_not_in_a_near_miss() {
    for motif in motifs().filter(|motif| motif.graded) {
        let (name, place, holds, misses) =
            TEXTBOOK.iter().find(|case| case.0 == motif.name).expect(motif.name);
        let (side, place) = place.split_once("on ").unwrap();
        let query = format!("{side}{name} on {place}");
        let found = hits(&query, &from(holds, ""));
        assert!(found.len() == 1 && (0.5..=1.0).contains(&found[0].degree()), "{query}: {found:?}");
        assert_eq!((found[0].kind(), squares(&query, &from(misses, "")).as_str()), (*name, ""));
    }
}

#[test]
fn the_start_has_no_weakness_and_no_tactic() {
    for motif in motifs().filter(|motif| matches!(motif.nature, Nature::Weakness | Nature::Tactic))
    {
        assert_eq!(squares(motif.name, "1. Nf3 Nf6 *"), "", "{}", motif.name);
    }
}

#[test]
fn a_colour_mirror_mirrors_the_hits() {
    let mut random = fastrand::Rng::with_seed(16);
    let black_first = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1";
    let mut pgn = String::new();
    let mut mirrored = String::new();
    for _ in 0..12 {
        let moves = random_moves(&Chess::default(), 100, &mut random);
        writeln!(pgn, "[Event \"?\"]\n\n{} *\n", movetext(&Chess::default(), &moves)).unwrap();
        let moves: Vec<_> = moves.iter().map(|mv| mv.to_mirrored()).collect();
        let text = movetext(&read_fen(black_first).unwrap(), &moves);
        writeln!(mirrored, "[FEN \"{black_first}\"]\n\n{text} *\n").unwrap();
    }
    let list = |hits: Vec<Hit>, flip: bool| {
        let entry = |hit: &Hit| {
            let square = if flip { hit.square().flip_vertical() } else { hit.square() };
            (
                hit.game().number,
                hit.span(),
                hit.side().is_white() ^ flip,
                square,
                hit.degree().to_bits(),
                hit.exploited_by().is_some(),
            )
        };
        let mut entries: Vec<_> = hits.iter().map(entry).collect();
        entries.sort_unstable();
        entries
    };
    // These three go by the number of the move, which Black's first move does not share.
    let names = motifs()
        .map(|motif| motif.name)
        .filter(|name| !["opening", "middlegame", "uncastled king"].contains(name));
    let others = [
        "rook on the seventh",
        "rook ending",
        "a pawn up",
        "skewered queen",
        "knight against bishop",
    ];
    let mut total = 0;
    for query in names.chain(others) {
        let found = list(hits(query, &pgn), false);
        total += found.len();
        assert_eq!(found, list(hits(query, &mirrored), true), "{query}");
    }
    assert!(total > 2000, "{total}");
}

#[test]
fn a_hit_is_on_the_square_or_the_piece_that_the_query_names() {
    let fork = from("r3k3/2N5/8/8/8/8/8/4K3", "").replace(" w ", " b ");
    let hanging = from("6k1/p4ppp/4p3/8/2PP4/8/P4PPP/6K1", "");
    let battery = from("6k1/5ppp/8/8/8/3Q4/2B5/6K1", "");
    for (query, pgn, expected) in [
        ("knight fork", &fork, "c7"),
        ("White's knight forks Black's king and rook", &fork, "c7"),
        ("forked rook", &fork, "a8"),
        ("fork against Black", &fork, "c7"),
        ("fork by Black", &fork, ""),
        ("knight forks king and queen", &fork, ""),
        ("hanging pawns on c4", &hanging, "c4"),
        ("hanging pawns on d4 and c4", &hanging, "d4"),
        ("hanging pawns on c4 and e4", &hanging, ""),
        ("isolated pawn not on the a-file", &hanging, ""),
        ("bishop battery", &battery, "c2"),
        ("queen and bishop battery aimed at h7", &battery, "d3"),
        ("queen and rook battery", &battery, ""),
    ] {
        assert_eq!(squares(query, pgn), expected, "{query}");
    }
}

#[test]
fn terms_combine_by_side() {
    // White has the isolated queen's pawn and the bishop pair, and Black a knight on an outpost.
    let pgn = from("6k1/pp2bppp/4p3/3n4/3P4/3BB3/PP3PPP/6K1", "");
    for (query, expected) in [
        ("IQP and the bishop pair", "d4"),
        ("IQP against the bishop pair", ""),
        ("IQP without the bishop pair", ""),
        ("IQP against a knight outpost", "d4"),
        ("IQP and a knight outpost", ""),
        ("IQP and Black has a knight outpost", "d4"),
        ("knight outpost against White's IQP and bishop pair", "d5"),
        ("knight outpost against Black's IQP", ""),
        ("IQP without queens in the endgame", "d4"),
        ("IQP in a rook ending", ""),
        ("IQP that is not passed", "d4"),
        ("IQP that is not blockaded", ""),
        ("passed pawn or knight outpost", "d5"),
        ("two bishops against bishop and knight", "e3"),
    ] {
        assert_eq!(squares(query, &pgn), expected, "{query}");
    }
}
