//! Queries, and what they are taken to mean.

use elbowroom_studies::find::{EXAMPLES, Query, TERMS};
use elbowroom_studies::motif::motifs;

/// Each line is a query and its meaning.
const LISTS: [&str; 3] =
    [include_str!("queries.txt"), include_str!("more-queries.txt"), include_str!("phrasings.txt")];

/// What a query is taken to mean, or the word "refused".
fn meaning(text: &str) -> String {
    text.parse::<Query>().map_or("refused".to_owned(), |query| query.to_string())
}

#[test]
fn queries_as_players_put_them_keep_their_meanings() {
    let lines = LISTS.iter().flat_map(|list| list.lines()).filter(|line| !line.starts_with('#'));
    let cases = lines.map(|line| line.split_once("  =>  ").unwrap());
    let changed: Vec<_> = cases
        .filter(|(text, expected)| meaning(text) != *expected)
        .map(|(text, _)| format!("{text}  =>  {}", meaning(text)))
        .collect();
    assert!(changed.is_empty(), "\n{}", changed.join("\n"));
    assert!(EXAMPLES.iter().all(|text| meaning(text) != "refused"));
}

#[test]
fn every_name_of_a_motif_means_that_motif() {
    let mut wrong = Vec::new();
    for motif in motifs() {
        let names = motif.synonyms.split(", ").filter(|name| !name.is_empty()).chain([motif.name]);
        // These are the paper's, until they are said of a piece or a motif.
        let names = names.filter(|name| {
            !["outpost", "outpost square", "attacked", "attack", "under attack"].contains(name)
        });
        wrong.extend(
            names.filter(|name| meaning(name) != motif.name).map(|name| (name, meaning(name))),
        );
    }
    assert_eq!(wrong, []);
}

#[test]
fn no_jumble_of_words_panics() {
    let text = [&LISTS.join(" "), TERMS, "é ½ 99999999999 0 - ' eco x"].join(" ");
    let words: Vec<&str> = text.split_whitespace().collect();
    let mut random = fastrand::Rng::with_seed(3);
    let mut read = 0;
    for _ in 0..1500 {
        let jumble: Vec<&str> =
            (0..random.usize(1..6)).filter_map(|_| random.choice(&words).copied()).collect();
        if let Ok(query) = jumble.join(" ").parse::<Query>() {
            let search = elbowroom_studies::find::Search::new(query);
            search.run(&crate::reader("1. e4 d5 2. exd5 Qxd5 3. Nc3 1-0")).unwrap();
            read += 1;
        }
    }
    assert!(read > 150, "{read}");
}

#[test]
fn a_query_is_taken_to_mean_what_a_player_means() {
    for (text, meaning) in [
        (
            "a very weak square next to Black’s king",
            "very weak square next to the king against Black",
        ),
        ("an absolute pin on a knight", "absolute pin of a knight"),
        ("an attack on a weak f5", "attack on weak square on f5"),
        ("very-weak f3 or h3 for White", "very weak square on f3 or h3 against White"),
        ("holes on d5 for a knight, exploited", "weak hole on d5 by a knight, exploited"),
        ("weak pawns near the king", "weak square holding a pawn near the king"),
        (
            "knight pinned to the queen by White's bishop",
            "pin of a knight by a bishop to a queen against Black",
        ),
        ("relative pin on a minor piece", "weak or strong pin of a knight or bishop"),
        ("weak pin on the a-file", "weak pin on a1 or a2 or a3 or a4 or a5 or a6 or a7 or a8"),
    ] {
        let query: Query = text.parse().unwrap();
        assert_eq!(query.to_string(), meaning);
        assert_eq!(meaning.parse::<Query>().unwrap(), query);
    }
}

#[test]
fn a_query_that_cannot_be_met_is_refused_with_its_cause_and_the_terms() {
    for (text, cause) in [
        ("", "neither"),
        ("f5", "neither"),
        ("weak f9", "\"f9\" is not a term"),
        ("not a pin", "neither"),
        ("pin without", "need a term"),
        ("isolated pwan", "\"pwan\" is not a term; the nearest are \"pawn\""),
        ("bakward pawn", "the nearest are \"backward pawn\""),
        ("bad bishop in a thrilling endgame", "\"thrilling\" is not a term"),
        ("isolated rook", "not said of a rook"),
        ("bishop worth a lot", "less than"),
        ("bishop pair, exploited", "nothing counts"),
        ("fork in B99-B10", "backwards"),
        ("absolute square", "describe pins"),
        ("weak square near the queen", "the king"),
        ("weak square next to", "the king"),
        ("pin by a knight", "can pin"),
        ("absolute pin to the queen", "no other is"),
        ("Black's weak square by Black", "both sides"),
        ("hole on a knight", "holds no piece"),
        ("pinned king", "not a target"),
    ] {
        let message = text.parse::<Query>().unwrap_err().to_string();
        let (first_line, rest) = message.split_once('\n').unwrap();
        assert!(first_line.contains(cause), "{text}: {first_line}");
        assert!(rest.contains(TERMS));
    }
}

#[test]
fn a_position_is_found_by_its_moves_or_its_fen_in_any_move_order() {
    let games =
        "1. e4 c5 2. Nf3 e6 3. d4 *\n\n1. e4 e6 2. Nf3 c5 3. d4 *\n\n1. e4 c5 2. Nf3 d6 *\n";
    let fen = "rnbqkbnr/pp1p1ppp/4p3/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3";
    for query in ["1. e4 c5 2. Nf3 e6", "1.Nf3 e6 2.e4 c5", "e4 c5 Nf3 e6", fen] {
        assert_eq!(crate::hits(query, games).len(), 2, "{query}");
    }
    assert_eq!(crate::hits(&fen.replace(" w ", " b "), games).len(), 0);
}
