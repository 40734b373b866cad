//! What a network adds to the pieces' worth.

use super::*;

#[test]
fn the_pieces_keep_their_worth_and_the_context_makes_up_the_score() {
    let [network, linear] = ["adaptive", "reach"].map(|model| explain(model, RUY_LOPEZ));
    assert_eq!(network["pieces"], linear["pieces"]);
    assert_eq!(linear["context"], 0.0);
    let context = number(&network["context"]);
    assert!(context.abs() > 0.1);
    assert_close(number(&network["score"]), number(&linear["score"]) + context);
    let on_squares: f64 =
        items(&network["context_squares"]).iter().map(|s| number(&s["worth"])).sum();
    assert_close(on_squares + number(&network["context_tempo"]), context);

    for step in items(&network["moves"]).iter().take(3) {
        let after =
            explain("adaptive", &format!("{RUY_LOPEZ} moves {}", step["uci"].as_str().unwrap()));
        assert_close(number(&step["net"]), number(&after["score"]) - number(&network["score"]));
        assert_close(sum_of_parts(step), number(&step["net"]));
    }
}

#[test]
fn the_printed_context_adds_up() {
    let text = succeed(&["explain", "--model", "adaptive", RUY_LOPEZ, "--piece", "b5", "--tables"]);
    let block = |start: &'static str, skip| {
        let lines = text.lines().skip_while(move |line| !line.starts_with(start)).skip(skip);
        lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>()
    };
    let figure =
        |line: &&str| line.split_whitespace().rev().find_map(|word| word.parse::<i64>().ok());
    let summary: Vec<_> = block("White's pieces", 0).iter().filter_map(figure).collect();
    assert_eq!(summary[..4].iter().sum::<i64>(), summary[4], "{text}");
    let squares = block("The squares that move the context", 2);
    assert!(squares[..8].iter().all(|line| line.starts_with("White's bishop b5")), "{text}");
    assert_eq!(squares.iter().filter_map(figure).sum::<i64>(), summary[3], "{text}");
}
