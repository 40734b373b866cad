//! The counts, the model file and the scores, through the public interface.

mod board_search;
mod counting;
mod gates;
mod model_file;
mod network;
mod scoring;
mod squares;

use elbowroom_features::{Detail, FeatureSet, Model, read_fen};
use shakmaty::{Chess, EnPassantMode, Position, PositionError};

/// Every position of some seeded random games.
fn random_positions(games: u64) -> Vec<Chess> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut position = Chess::new();
        for _ in 0..200 {
            let Some(step) = random.choice(position.legal_moves()) else { break };
            position.play_unchecked(step);
            positions.push(position.clone());
        }
    }
    positions
}

/// The positions of random games, and of some that start with nine queens or knights a side.
fn crowded_and_plain_positions() -> Vec<Chess> {
    let mut positions = random_positions(6);
    let mut random = fastrand::Rng::with_seed(5);
    for fen in [
        "kqqqq3/qqqqq3/pp6/8/8/6PP/3QQQQQ/3QQQQK w - -",
        "knnnn3/nnnnn3/8/8/8/8/3NNNNN/3NNNNK w - -",
        "kqqqqr2/qqqqqr2/pp6/8/8/6PP/2BQQQQQ/2BQQQQK w - -",
    ] {
        let mut position = read_fen(fen).unwrap();
        for _ in 0..60 {
            positions.push(position.clone());
            let Some(step) = random.choice(position.legal_moves()) else { break };
            position.play_unchecked(step);
        }
    }
    positions
}

/// The context must be the sum of its squares, and change its sign with the colours.
fn assert_context_sits_on_squares(model: &Model) {
    for position in crowded_and_plain_positions().iter().step_by(7) {
        let context = model.context(position);
        let (squares, tempo) = model.context_squares(position);
        let sum: f64 = squares.iter().map(|square| square.centipawns).sum();
        assert!((sum + tempo - context).abs() < 1e-6, "{position:?}");
        assert!((model.context(&colour_mirror(position)) + context).abs() < 1e-6);
        assert!((model.breakdown(position).context - context).abs() < 1e-9);
    }
}

fn colour_mirror(position: &Chess) -> Chess {
    let setup = position.to_setup(EnPassantMode::Legal).into_mirrored();
    setup
        .position(position.castles().mode())
        .or_else(PositionError::ignore_too_much_material)
        .unwrap()
}

/// A model in which every weight matters.
fn random_model(features: FeatureSet) -> Model {
    let mut random = fastrand::Rng::with_seed(7);
    let mut weights = Vec::new();
    for term in features.terms() {
        let spread = if term.detail == Detail::Plain { 2.0 } else { 0.8 };
        weights.extend((0..features.phases()).map(|_| spread * (random.f64() - 0.4)));
    }
    Model::new(features, 15.0, weights, serde_json::Map::new()).unwrap()
}
