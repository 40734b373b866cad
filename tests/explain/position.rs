//! The worth of pieces, and the ratio.

use super::*;

const WHITE_MATES: &str = "R5k1/5ppp/8/8/8/8/8/6K1 b - - 0 1";
const BLACK_MATES: &str = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";
const STALEMATE: &str = "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1";

#[test]
fn a_rook_counted_square_by_square() {
    let explanation = explain("hand", LONE_ROOK);
    let rook = items(&explanation["pieces"]).iter().find(|piece| piece["square"] == "a1").unwrap();
    // Its square, a2 to a8 and b1 to d1, the king, and f1 to h1 behind the king, at 15 a unit.
    for (category, worth) in [("own", 15.0), ("empty", 150.0), ("teammate", 10.0), ("xray", 15.0)] {
        assert_close(number(&rook["parts"][category]), worth);
    }
    assert_close(number(&rook["worth"]), 190.0);
    // Each king has its square and five more.
    assert_close(number(&explanation["ratio"]), (190.0 + 90.0) / (190.0 + 90.0 + 90.0));
}

#[test]
fn the_parts_sum_to_the_models_score_in_every_feature_set() {
    let folder = tempfile::tempdir().unwrap();
    for model in wild_models(folder.path()) {
        for fen in [RUY_LOPEZ, LONE_ROOK, BLACK_MATES] {
            let explanation = explain(&model, fen);
            let mut score = number(&explanation["tempo"]);
            for piece in items(&explanation["pieces"]) {
                assert_close(sum_of_parts(piece), number(&piece["worth"]));
                score +=
                    number(&piece["worth"]) * if piece["side"] == "white" { 1.0 } else { -1.0 };
            }
            let position = elbowroom_features::read_fen(fen).unwrap();
            assert_close(score, Model::read(Path::new(&model)).unwrap().predict(&position));
            assert_close(score, number(&explanation["score"]));
            assert!((0.0..=1.0).contains(&number(&explanation["ratio"])), "{model} {fen}");
        }
    }
}

#[test]
fn the_printed_figures_add_up_too() {
    let folder = tempfile::tempdir().unwrap();
    let figure = |word: &str| if word == "." { Some(0) } else { word.parse::<i64>().ok() };
    for model in wild_models(folder.path()) {
        let text = succeed(&["explain", "--model", &model, RUY_LOPEZ, "--tables", "--moves"]);
        let figures = |line: &str| line.split_whitespace().filter_map(figure).collect::<Vec<_>>();
        let block = |start: &'static str| {
            let lines = text.lines().skip_while(move |line| !line.starts_with(start));
            lines.take_while(|line| !line.is_empty()).map(figures).collect::<Vec<_>>()
        };
        let summary = block("White's pieces");
        assert_eq!(summary[0][0] + summary[1][0] + summary[2][0], summary[3][0], "{text}");

        for (heading, side_total) in [("White  ", summary[0][0]), ("Black  ", -summary[1][0])] {
            let mut rows = block(heading);
            // The last column is the removal, which is no part of the sum.
            let columns = rows[rows.len() - 1].len();
            for row in &mut rows {
                row.truncate(columns);
            }
            let (total, pieces) = rows[1..].split_last().unwrap();
            assert_eq!((pieces.len(), total[0]), (16, side_total), "{text}");
            for (column, &sum) in total.iter().enumerate() {
                assert_eq!(pieces.iter().map(|row| row[column]).sum::<i64>(), sum, "{text}");
            }
            assert!(pieces.iter().all(|row| row[0] == row[1..].iter().sum::<i64>()), "{text}");
        }
        let moves = block("move ");
        assert_eq!(moves[1..].len(), 32);
        assert!(moves[1..].iter().all(|row| row[0] == row[1..].iter().sum::<i64>()), "{text}");
    }
}

#[test]
fn the_ratio_has_its_fixed_points_for_any_model() {
    let folder = tempfile::tempdir().unwrap();
    let mut models = wild_models(folder.path());
    for (name, weights) in [("zero.json", ""), ("negative.json", r#""own": -3, "empty": -1"#)] {
        let model = format!(
            r#"{{"format": 1, "features": "six", "centipawns_per_unit": 15, "weights": {{{weights}}}}}"#
        );
        models.push(write(folder.path(), name, &model));
    }
    for model in &models {
        for (fen, ratio) in
            [("startpos", 0.5), (WHITE_MATES, 1.0), (BLACK_MATES, 0.0), (STALEMATE, 0.5)]
        {
            assert_eq!(explain(model, fen)["ratio"], ratio, "{model} {fen}");
        }
    }
    // White's -21 units against Black's -8: the side that is less badly off leads.
    assert_close(number(&explain(models.last().unwrap(), LONE_ROOK)["ratio"]), 8.0 / 29.0);
}

#[test]
fn mistakes_are_named() {
    assert!(fail(&["explain", "8/8/8 w"]).contains("bad FEN"));
    assert!(fail(&["explain", "missing.pgn"]).contains("missing.pgn"));
    assert!(fail(&["explain", "startpos", "--piece", "e4"]).contains("no piece stands on e4"));
    assert!(fail(&["explain", "startpos", "--report", "page.html"]).contains("need a PGN file"));
}
