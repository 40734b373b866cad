//! Turns a model's scores into winning chances, on the curve that Lichess uses.
//!
//! Models score on different scales, so each gets its own factor. That is the one with which its
//! static scores best predict Stockfish's in `calibration.csv`, which holds quiet positions from the
//! project's games, times the ratio of Lichess's deep scores to those.

use elbowroom_features::{Evaluator, Model, read_fen, win_probability};

/// Measured on Lichess games, for a model that was fitted to the project's.
const LICHESS_RATIO: f64 = 1.3;
/// Factors are tried in steps of this ratio, so many on either side of 1.
const STEP: f64 = 1.01;
const STEPS: i32 = 400;

/// The centipawns on Lichess that one of the model's is worth.
pub(super) fn factor(model: &Model) -> f64 {
    let evaluator = Evaluator::new(model);
    let row = |line: &str| {
        let (fen, label) = line.split_once(',')?;
        Some((
            f64::from(evaluator.score(&read_fen(fen).ok()?)),
            win_probability(label.parse().ok()?),
        ))
    };
    let rows: Vec<_> = include_str!("calibration.csv").lines().filter_map(row).collect();
    let error = |factor: f64| -> f64 {
        rows.iter().map(|(score, chance)| (win_probability(factor * score) - chance).powi(2)).sum()
    };
    let tried =
        (-STEPS..=STEPS).map(|steps| STEP.powi(steps)).map(|factor| (error(factor), factor));
    LICHESS_RATIO * tried.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1.0, |(_, factor)| factor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_with_twice_the_scores_has_half_the_factor() {
        let hand = Model::hand();
        let unit = 2.0 * hand.centipawns_per_unit();
        let twice = Model::new(hand.features(), unit, hand.weights().into(), hand.notes().clone());
        let ratio = factor(&hand) / factor(&twice.unwrap());
        assert!((ratio - 2.0).abs() < 0.03, "{ratio}");
    }
}
