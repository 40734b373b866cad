use elbowroom_features::training_support::Gates;
use elbowroom_features::{Evaluator, FeatureSet, Model, read_fen};

use crate::{assert_context_sits_on_squares, crowded_and_plain_positions, random_model};

const FORMAT_2: &str = include_str!("format-2.json");

/// Gates in which every weight matters, with a context of some hundreds.
fn gated_model(units: usize, largest: i16) -> Model {
    let mut random = fastrand::Rng::with_seed(3);
    let mut weights = Vec::new();
    for name in Gates::input_names() {
        let mut half = || -> Vec<i16> {
            (0..units).map(|_| name.map_or(0, |_| random.i16(-largest..=largest))).collect()
        };
        let own = half();
        let other = half();
        let other = if name == Some("tempo") { own.iter().map(|w| -w).collect() } else { other };
        weights.extend([own, other].concat());
    }
    let mut output = || (random.f64() - 0.5) * 4.0 / f64::from(largest);
    let outputs = (0..units).map(|_| [output(), output()]).collect();
    random_model(FeatureSet::ReachBySquare)
        .with_gates(Gates::new(outputs, weights).unwrap())
        .unwrap()
}

#[test]
fn an_evaluator_gives_the_exact_score() {
    let model = gated_model(40, 6000);
    let evaluator = Evaluator::new(&model);
    for position in crowded_and_plain_positions().iter().step_by(7) {
        assert_eq!(evaluator.score(position), model.predict(position).round() as i32);
    }
}

#[test]
fn the_context_sits_on_squares_and_favours_neither_colour() {
    assert_context_sits_on_squares(&gated_model(8, 1000));
}

#[test]
fn a_file_of_format_2_keeps_its_scores_and_reads_back_the_same() {
    let model = Model::from_json(FORMAT_2.as_bytes()).unwrap();
    // With so few men the phase is 0. White's units sum to 60 - 20 + 8 and 1 + 5, Black's to
    // 30 - 40 - 8 and 2.
    let position = read_fen("4k3/8/8/8/8/8/8/1K5R w - -").unwrap();
    let context = 0.25 * 48.0 - 2.0 * 6.0 + 2.0 * 2.0;
    assert!((model.predict(&position) - (15.0 + 10.0 + context)).abs() < 0.2);
    for model in [model, gated_model(33, 500)] {
        assert_eq!(Model::from_json(model.to_json().as_bytes()).unwrap(), model);
    }
}

#[test]
fn bad_gates_are_refused_by_name() {
    for (good, bad, named) in [
        ("\"format\": 2", "\"format\": 1", "needs a \"format\" of 2"),
        ("rook.empty.h2", "rook.h2", "no input is called \"rook.h2\""),
        ("rook.empty.h2", "tempo", "\"tempo\" is given twice"),
        ("[-8, 0]", "[8, 0]", "would be a bias"),
        ("[0, 5]", "[0, 5, 1]", "3 weights"),
        ("[0, 5]", "[0, 20000]", "20000"),
        ("[0, 5]", "[0, 0.5]", "line 11"),
        ("0.25", "1e9", "unit 0"),
        ("\"outputs\"", "\"biases\": [1, 1], \"outputs\"", "biases"),
    ] {
        let error = Model::from_json(FORMAT_2.replace(good, bad).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(named), "{bad}: {error}");
    }
}

#[test]
fn the_largest_weights_do_not_overflow() {
    let all = |weight: i16, output: f64| {
        let used = Gates::input_names().map(|name| name.is_some_and(|name| name != "tempo"));
        let weights = used.flat_map(|used| [i16::from(used) * weight, 0]).collect();
        let gates = Gates::new(vec![[output; 2]], weights).unwrap();
        random_model(FeatureSet::ReachBySquare).with_gates(gates).unwrap()
    };
    let small = all(1, 1.0);
    let large = all(Gates::MAX_WEIGHT, 1.0 / f64::from(Gates::MAX_WEIGHT));
    for position in crowded_and_plain_positions().iter().step_by(7) {
        assert!((small.context(position) - large.context(position)).abs() < 1e-6);
    }
}
