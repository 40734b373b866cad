//! The counts, the model file and the scores, through the public interface.

mod board_search;
mod counting;
mod gates;
mod model_file;
mod scoring;
mod squares;

use elbowroom_features::{Detail, FeatureSet, Model};
use shakmaty::{Chess, EnPassantMode, Position, PositionError};

/// Every position of some seeded random games.
fn random_positions(games: u64) -> Vec<Chess> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let (mut random, mut position) = (fastrand::Rng::with_seed(seed), Chess::new());
        for _ in 0..200 {
            let Some(step) = random.choice(position.legal_moves()) else { break };
            position.play_unchecked(step);
            positions.push(position.clone());
        }
    }
    positions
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
