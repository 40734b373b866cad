use elbowroom_features::{CodePath, Evaluator, FeatureSet, Model, Row, read_fen};
use shakmaty::Color;

use crate::{random_model, random_positions};

#[test]
fn row_prediction_breakdown_and_every_code_path_agree() {
    let positions = random_positions(15);
    let mut row = Row::default();
    for &features in FeatureSet::all() {
        let model = random_model(features);
        let on_path = |path| Evaluator::on_path(&model, path).unwrap();
        let evaluators: Vec<_> = CodePath::available().into_iter().map(on_path).collect();
        for position in &positions {
            features.row(position, &mut row);
            let weight = |term: u16| {
                let pair = &model.weights()[usize::from(term) * features.phases()..];
                row.phase * pair[0] + (1.0 - row.phase) * pair[features.phases() - 1]
            };
            let units: f64 = row.entries.iter().map(|&(t, n)| f64::from(n) * weight(t)).sum();
            let fitted = model.centipawns_per_unit() * units;
            assert!((model.predict(position) - fitted).abs() < 1e-6, "{features} {position:?}");

            let breakdown = model.breakdown(position);
            let worths = breakdown.pieces.iter().map(|worth| {
                worth.piece.color.fold_wb(1.0, -1.0) * worth.parts.iter().sum::<f64>()
            });
            assert!((worths.sum::<f64>() + breakdown.tempo - fitted).abs() < 1e-6);

            let score = evaluators[0].score(position);
            assert!((f64::from(score) - fitted).abs() <= 2.0, "{features}: {score} {fitted}");
            assert!(evaluators.iter().all(|evaluator| evaluator.score(position) == score));
        }
    }
}

#[test]
fn the_tempo_of_a_breakdown_is_the_tempo_weight_alone() {
    use shakmaty::Position;
    for features in [FeatureSet::Blind, FeatureSet::Full, FeatureSet::Reach] {
        let names = features.weight_names();
        let weights = names.iter().map(|name| if name.starts_with("tempo") { 2.0 } else { 0.3 });
        let model = Model::new(features, 10.0, weights.collect(), serde_json::Map::new()).unwrap();
        for position in random_positions(5) {
            let expected = if position.turn() == Color::White { 20.0 } else { -20.0 };
            assert!((model.breakdown(&position).tempo - expected).abs() < 1e-9, "{position:?}");
        }
    }
}

#[test]
fn huge_weights_and_crowded_boards_do_not_overflow() {
    let crowd = read_fen("6nk/6pp/8/QQQQQQ2/QQQQQQ2/QQQQQ3/QQQQ4/K7 w - -").unwrap();
    let ordinary = read_fen("3r2k1/5ppp/8/3p4/3P4/1Q6/5PPP/3R2K1 w - -").unwrap();
    for features in [FeatureSet::Six, FeatureSet::Blind, FeatureSet::Full, FeatureSet::Reach] {
        for unit in [20.0, 150.0, 1500.0, 9000.0] {
            let weights = vec![1.0; features.weight_names().len()];
            let model = Model::new(features, unit, weights, serde_json::Map::new()).unwrap();
            let evaluator = Evaluator::new(&model);
            for position in [&crowd, &ordinary] {
                assert!(
                    (f64::from(evaluator.score(position)) - model.predict(position)).abs() <= 2.0
                );
            }
        }
    }
}

#[test]
fn exchange_values_come_from_the_model() {
    let weights = vec![0.8, 2.0, 4.0, 5.5, 11.0, 0.0];
    let model = Model::new(FeatureSet::Material, 100.0, weights, serde_json::Map::new()).unwrap();
    let values: Vec<i32> = Evaluator::new(&model).exchange_values().into_iter().collect();
    assert_eq!(values, [80, 200, 400, 550, 1100, 0]);
}
