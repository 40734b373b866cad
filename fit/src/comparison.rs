//! Whether one model is really better than another, and where they differ.

mod weights;

use elbowroom_rules::fen;
use serde::{Serialize, Serializer};
use shakmaty::Chess;

pub use self::weights::WeightGap;
use crate::assessment::paired::{Pair, pairs, r2_difference};
use crate::assessment::unseen::{Measured, measured};
use crate::assessment::{Difference, PHASE_NAMES, Rows};
use crate::dataset::{Dataset, Record};
use crate::predictor::Predictor;
use crate::solver::error::FitError;
use crate::solver::response::Response;

const DISAGREEMENTS: usize = 6;
/// An interval from fewer games than this is not to be trusted.
const ENOUGH_GAMES: usize = 30;

/// Two models, A and B, on the same rows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ModelComparison {
    /// Whether all rows were measured, or a held-out part.
    pub rows: Rows,
    /// The share of the games in that part, if one was asked for.
    pub holdout: Option<f64>,
    /// The games that were not measured, because a model may have been fitted to them.
    pub seen_games: u64,
    /// On all the measured rows.
    #[serde(flatten)]
    pub overall: Subset,
    /// On each third of the phase scale that has rows.
    #[serde(serialize_with = "by_name")]
    pub phases: Vec<(&'static str, Subset)>,
    /// The weights whose difference moves the score most, or the categories if the sets differ.
    pub weights: Vec<WeightGap>,
    /// The largest differences in win probability, at most one from a game.
    pub disagreements: Vec<Disagreement>,
    /// What a reader should know before trusting the figures.
    pub warnings: Vec<String>,
}

/// The two errors on some rows.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Subset {
    /// The rows.
    pub positions: usize,
    /// Their games.
    pub games: usize,
    /// A's R² on win probability.
    pub r2_a: f64,
    /// B's.
    pub r2_b: f64,
    /// A's less B's.
    pub r2_difference: Difference,
}

/// A position, with scores in centipawns from White's side.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Disagreement {
    /// The position.
    #[serde(rename = "fen", serialize_with = "as_fen")]
    pub position: Chess,
    /// Its label, if that is a score.
    pub cp: Option<f64>,
    /// White's points from its game.
    pub result: Option<f64>,
    /// A's score.
    pub a: f64,
    /// B's.
    pub b: f64,
}

/// Measures two models on the games that neither was fitted to. With a `holdout`, those must also
/// be games that such a fit holds out, and a holdout of 0 takes all.
///
/// # Errors
/// When the rows' labels do not vary, or the dataset lacks what a model needs.
pub fn compare(
    models: [&Predictor; 2],
    dataset: &Dataset,
    holdout: Option<f64>,
) -> Result<ModelComparison, FitError> {
    let Measured { rows, records, seen_games, warning } = measured(&models, dataset, holdout)?;
    let a = models[0].scorer(dataset)?;
    let b = models[1].scorer(dataset)?;
    let usual = Response::usual();
    let [stretch_a, stretch_b] =
        models.map(|it| it.reporting_response(dataset).scale / usual.scale);
    let scaled_a = |record: &Record| a(record) * stretch_a;
    let scaled_b = |record: &Record| b(record) * stretch_b;
    let pairs = pairs((&scaled_a, &scaled_b), &records, usual);
    let overall = standing(&pairs).ok_or_else(|| {
        FitError::Settings(format!(
            "the {} measured positions all have the same label",
            pairs.len()
        ))
    })?;
    let in_phase = |(third, name)| {
        let is_inside = |pair: &&Pair<'_>| pair.record.phase_third() == Some(third);
        Some((name, standing(&pairs.iter().filter(is_inside).copied().collect::<Vec<_>>())?))
    };

    let gap = |pair: &Pair<'_>| (pair.predicted[0] - pair.predicted[1]).abs();
    let widest_of = |game| <[_]>::iter(game).max_by(|x, y| gap(x).total_cmp(&gap(y)));
    let mut widest: Vec<_> = pairs.chunk_by(same_game).filter_map(widest_of).collect();
    widest.retain(|pair| pair.record.has_position() && gap(pair) > 0.0);
    widest.sort_by(|x, y| gap(y).total_cmp(&gap(x)));
    let disagreement = |&&Pair { record, .. }: &&Pair<'_>| Disagreement {
        position: record.position(),
        cp: record.centipawns(),
        result: record.points(),
        a: a(record),
        b: b(record),
    };

    let mut warnings = Vec::from_iter(warning);
    let games = overall.games;
    if games < ENOUGH_GAMES {
        warnings.push(format!("too few games: {games}, where intervals need about {ENOUGH_GAMES}"));
    }
    Ok(ModelComparison {
        rows,
        holdout: holdout.filter(|&share| share > 0.0),
        seen_games,
        overall,
        phases: PHASE_NAMES.into_iter().enumerate().filter_map(in_phase).collect(),
        weights: weights::widest_gaps(models, dataset, &records),
        disagreements: widest.iter().take(DISAGREEMENTS).map(disagreement).collect(),
        warnings,
    })
}

fn same_game(a: &Pair<'_>, b: &Pair<'_>) -> bool {
    a.record.game() == b.record.game()
}

fn standing(pairs: &[Pair<'_>]) -> Option<Subset> {
    let ([r2_a, r2_b], r2_difference) = r2_difference(pairs)?;
    let games = pairs.chunk_by(same_game).count();
    Some(Subset { positions: pairs.len(), games, r2_a, r2_b, r2_difference })
}

fn by_name<S: Serializer>(phases: &[(&str, Subset)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(phases.iter().copied())
}

fn as_fen<S: Serializer>(position: &Chess, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&fen(position))
}
