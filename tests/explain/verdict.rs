//! What `explain` says first, and the squares of the default model.

use elbowroom::models;
use elbowroom_features::{Category, read_fen};
use shakmaty::{Position, Role};

use super::*;

#[test]
fn by_default_it_fits_one_screen_and_answers() {
    let text = succeed(&["explain", RUY_LOPEZ]);
    assert!(text.lines().count() <= 24, "{text}");
    for words in ["best", "worst", "Model: reach", "emoval"] {
        assert!(text.contains(words), "{words} in {text}");
    }
}

#[test]
fn removal_is_what_the_engines_score_loses_without_the_piece() {
    let score = |fen: &str| models::player().predict(&read_fen(fen).unwrap());
    let explanation = explain("hand", RUY_LOPEZ);
    let removal = |square: &str| {
        &items(&explanation["pieces"]).iter().find(|piece| piece["square"] == square).unwrap()["removal"]
    };
    assert_close(
        number(removal("b5")),
        score(RUY_LOPEZ) - score(&RUY_LOPEZ.replace("1B2p3", "4p3")),
    );
    assert_close(
        number(removal("f6")),
        score(&RUY_LOPEZ.replace("2n2n2", "2n5")) - score(RUY_LOPEZ),
    );
    assert!(removal("e1").is_null());
}

#[test]
fn no_square_is_worth_less_than_nothing_and_a_free_one_beats_a_lesser_one() {
    let model = models::load(models::EXPLAINER).unwrap();
    let famous = Path::new(env!("CARGO_MANIFEST_DIR")).join("datasets/famous.pgn");
    let mut pairs = 0;
    let mut ordered = 0;
    for number in 1..=12 {
        let game = elbowroom_games::position_source::choose_game(famous.as_path().into(), number);
        for position in game.unwrap().game.positions() {
            let squares = model.squares(&position);
            assert!(squares.iter().all(|square| square.worth >= 0.0));
            let is_piece =
                |from| !matches!(position.board().role_at(from), Some(Role::Pawn | Role::King));
            for free in
                squares.iter().filter(|it| it.category == Category::Empty && is_piece(it.piece))
            {
                let lesser = squares.iter().filter(|it| {
                    it.piece == free.piece
                        && matches!(it.category, Category::Dominated | Category::Xray)
                });
                for other in lesser {
                    pairs += 1;
                    ordered += usize::from(free.worth > other.worth);
                }
            }
        }
    }
    assert!(100 * ordered >= 95 * pairs && pairs > 10_000, "{ordered} of {pairs}");
}
