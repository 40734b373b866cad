//! The list of each piece's squares.

use super::*;

const SHUT_IN: &str = "2b1k3/1p1p1ppp/1P1P4/8/8/8/5PPP/4K1N1 w - - 0 1";

fn squares_of(explanation: &Value, square: &str) -> Vec<Value> {
    let piece = items(&explanation["pieces"]).iter().find(|piece| piece["square"] == square);
    items(&piece.unwrap()["squares"]).to_vec()
}

#[test]
fn a_rooks_squares_are_those_counted_on_the_board() {
    let listed: Vec<String> = squares_of(&explain("hand", LONE_ROOK), "a1")
        .iter()
        .map(|at| {
            format!(
                "{} {} {} {:.0}",
                at["square"],
                at["category"],
                at["turns"],
                number(&at["worth"])
            )
        })
        .map(|line| line.replace('"', ""))
        .collect();
    let empty = ["b1", "c1", "d1", "a2", "a3", "a4", "a5", "a6", "a7", "a8"];
    let mut expected = vec!["a1 own 0 15".to_owned()];
    expected.extend(empty.map(|square| format!("{square} empty 1 15")));
    expected.push("e1 teammate 1 10".to_owned());
    expected.extend(["f1", "g1", "h1"].map(|square| format!("{square} xray 3 5")));
    assert_eq!(listed, expected);
}

#[test]
fn the_squares_add_up_and_only_a_set_outside_the_rule_has_worth_on_none() {
    let folder = tempfile::tempdir().unwrap();
    for name in wild_models(folder.path()) {
        let set = Model::read(Path::new(&name)).unwrap().features().to_string();
        let keeps_rule = ["six", "proposal", "reach"].contains(&set.as_str());
        for piece in items(&explain(&name, RUY_LOPEZ)["pieces"]) {
            let squares = items(&piece["squares"]);
            assert_close(
                squares.iter().map(|at| number(&at["worth"])).sum(),
                number(&piece["worth"]),
            );
            assert!(!keeps_rule || squares.iter().all(|at| at["square"].is_string()), "{name}");
        }
    }
    let bishop = squares_of(&explain("full", SHUT_IN), "c8");
    let rest = bishop.last().unwrap();
    assert!(rest["square"].is_null() && number(&rest["worth"]) > 100.0, "{rest}");
}

/// The figures that follow `before` in `text`, each up to the next character that is no digit.
fn figures_after(text: &str, before: &str) -> Vec<i64> {
    let figure =
        |rest: &str| rest.split(|c: char| c != '-' && !c.is_ascii_digit()).next()?.parse().ok();
    text.split(before).skip(1).filter_map(figure).collect()
}

#[test]
fn the_printed_and_the_drawn_squares_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let path = path_in(folder.path(), "bishop.svg");
    for model in wild_models(folder.path()) {
        let text = succeed(&[
            "explain", "--model", &model, RUY_LOPEZ, "--piece", "b5", "--tables", "--svg", &path,
        ]);
        let row = text.lines().find(|line| line.starts_with("bishop b5")).unwrap();
        let worth: i64 = row.split_whitespace().nth(2).unwrap().parse().unwrap();

        let list = text.lines().skip_while(|line| !line.starts_with("White's bishop on b5"));
        let mut listed = 0;
        let mut on_none = 0;
        for line in list.skip(1).take_while(|line| !line.starts_with("total")) {
            let words: Vec<&str> = line.split_whitespace().collect();
            let pairs = words.windows(2).filter(|pair| pair[0].parse::<shakmaty::Square>().is_ok());
            listed += pairs.map(|pair| pair[1].parse::<i64>().unwrap()).sum::<i64>();
            if line.starts_with("on no square") {
                on_none = words[3].parse().unwrap();
            }
        }
        assert_eq!(listed + on_none, worth, "{text}");

        let svg = std::fs::read_to_string(&path).unwrap();
        assert!(svg.contains(&format!("b5: {worth} centipawns")));
        assert_eq!(figures_after(&svg, "worth ").iter().sum::<i64>(), worth, "{svg}");
        assert_eq!(
            figures_after(&svg, r#"text-anchor="middle">"#).iter().sum::<i64>(),
            listed,
            "{svg}"
        );
    }
}

#[test]
fn the_default_model_shows_where_a_piece_can_go_later() {
    let text = succeed(&["explain", "startpos", "--piece", "g1"]);
    assert!(text.contains("Model: reach") && text.contains("Squares reached later"), "{text}");
    // By way of f3 or h3.
    let two_turns = |line: &&str| line.split_whitespace().take(2).eq(["later", "2"]);
    assert!(text.lines().find(two_turns).is_some_and(|line| line.contains("d4")), "{text}");
    let shut_in = squares_of(&explain("reach", SHUT_IN), "c8");
    assert!(shut_in.iter().all(|at| at["category"] != "xray"), "{shut_in:?}");
}
