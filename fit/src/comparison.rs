//! Whether one model is really better than another, and where they differ.

mod weights;

use elbowroom_rules::fen;
use serde::{Serialize, Serializer};
use shakmaty::Chess;

pub use self::weights::WeightGap;
use crate::assessment::leakage::{fitted_files, leakage, recorded_holdout};
use crate::assessment::paired::{Pair, pairs, r2_difference};
use crate::assessment::scoring::measured_rows;
use crate::assessment::{Difference, PHASE_NAMES, Rows};
use crate::dataset::Dataset;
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
    /// The share of the games in that part.
    pub holdout: Option<f64>,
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

/// Measures two models on the games that a fit with this `holdout` holds out, or with a holdout of
/// 0 on all. With `None`, all games count but those that a model's own record says it was fitted to.
///
/// # Errors
/// When the rows' labels do not vary, or the dataset lacks what a model needs.
pub fn compare(
    models: [&Predictor; 2],
    dataset: &Dataset,
    holdout: Option<f64>,
) -> Result<ModelComparison, FitError> {
    let fitted_here = models.into_iter().filter(|model| !fitted_files(model, dataset).is_empty());
    let unseen = fitted_here.map(recorded_holdout).reduce(f64::min);
    let unseen = unseen.filter(|&share| !dataset.split(share).0.is_empty());
    let holdout = holdout.or(unseen).filter(|&share| share > 0.0);
    let (rows, records) = measured_rows(dataset, holdout)?;
    let a = models[0].scorer(dataset)?;
    let b = models[1].scorer(dataset)?;
    let pairs = pairs((&a, &b), records, Response::usual());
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

    let leaks = models.into_iter().zip(["A", "B"]);
    let mut warnings: Vec<_> =
        leaks.filter_map(|(model, who)| leakage(model, dataset, holdout, who)).collect();
    let games = overall.games;
    if games < ENOUGH_GAMES {
        warnings.push(format!("too few games: {games}, where intervals need about {ENOUGH_GAMES}"));
    } else if games == overall.positions {
        warnings.push(
            "each position counts as a game of its own; if several come from one game, the \
             intervals are optimistic (a `game` column prevents that)"
                .into(),
        );
    }
    Ok(ModelComparison {
        rows,
        holdout,
        overall,
        phases: PHASE_NAMES.into_iter().enumerate().filter_map(in_phase).collect(),
        weights: weights::widest_gaps(models, dataset, records),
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
