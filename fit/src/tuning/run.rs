//! One tuning, from the rows to the weights and what is known of them.

use std::collections::BTreeMap;

use serde_json::{Map, json};

use super::curvature::Curvature;
use super::labels::{chance, without};
use super::layout::Layout;
use super::matrix::{Matrix, Row, Terms};
use super::measure::{Errors, droppable};
use super::objective::{Link, Objective};
use super::usage::Usage;
use super::{METHOD, Settings, Status, Training, Tuning, Weight, listed, penalty};
use crate::Predictor;
use crate::assessment::Loss;
use crate::regression::{FitError, Scale, Stage};
use crate::rounding::significant;
use crate::solver::basis::Basis;
use crate::solver::descent::Limits;
use crate::solver::response::Response;
use crate::solver::settings::SCALES;
use crate::training_games::{Fingerprinter, TrainingGames};

/// The share of the training games on which the penalty is chosen.
const VALIDATION: f64 = 0.15;
/// The penalty where there are too few games to choose one.
const FALLBACK_RIDGE: f64 = 1.0;
/// Fewer weights than this are solved more exactly, since that costs little.
const MANY_WEIGHTS: f64 = 500.0;
/// A term in fewer training games is too rare to trust.
pub(super) const FEW_GAMES: u64 = 30;
/// A term could be dropped if that adds less than this share to the error.
const IDLE: f64 = 1e-4;
/// The most weights that get intervals, and the rows that those are from.
const INTERVALS: [usize; 2] = [2048, 400_000];

impl Tuning {
    /// Tunes the weights of the matrix's terms.
    ///
    /// # Errors
    /// When the settings do not suit the rows, or the result predicts worse than its start.
    pub fn run(
        matrix: &mut Matrix,
        settings: &Settings,
        on_stage: &dyn Fn(Stage),
    ) -> Result<Self, FitError> {
        let refuse = FitError::Settings;
        let mut layout =
            Layout::new(matrix, &settings.choice, &settings.start.clone().unwrap_or_default())
                .map_err(refuse)?;
        let given = layout.start.clone();
        layout.hold(settings).map_err(refuse)?;
        let result_share = matrix.result_share(settings.result_share);
        if settings.loss == Loss::Linear && result_share > 0.0 {
            return Err(refuse("a result has no centipawns, so it needs the logistic loss".into()));
        }
        let usual = Response::usual().scale;
        let scale = if let Scale::Given(scale) = settings.scale { scale } else { usual };
        matrix.label(scale, result_share, settings.max_cp).map_err(refuse)?;
        let all = vec![true; matrix.games.len()];
        let marked = matrix
            .marked
            .clone()
            .filter(|it| settings.holdout.is_none() && it.contains(&true) && it.contains(&false));
        let held_out =
            marked.unwrap_or_else(|| matrix.leading(&all, settings.holdout.unwrap_or(0.1)));
        let games = without(&all, &held_out);

        let given = settings.start.is_some().then(|| layout.pairs(&given));
        let is_scaled = settings.scale == Scale::Fitted
            || (settings.scale == Scale::Usual && result_share >= 1.0 && given.is_some());
        let fitted = is_scaled
            .then(|| fit_scale(matrix, &games, given.as_deref().filter(|_| result_share >= 1.0)))
            .flatten();
        if settings.scale == Scale::Fitted && fitted.is_none() {
            return Err(refuse("the scale cannot be fitted: that needs results, and scores or starting weights that foretell them".into()));
        } else if let Some(fitted) = fitted.filter(|_| result_share < 1.0) {
            let counted = std::mem::take(&mut matrix.left_out);
            matrix.label(fitted, result_share, settings.max_cp).map_err(refuse)?;
            matrix.left_out = counted;
        }
        let link = Link { loss: settings.loss, scale: fitted.unwrap_or(scale) };
        let matrix = &*matrix;
        let usage = Usage::of(matrix, &layout, &games);
        if usage.rows == 0 {
            return Err(refuse(
                "no usable row is left to fit; use more games, or a smaller --holdout".into(),
            ));
        }
        let objective =
            Objective { matrix, layout: &layout, link, games: &games, sizes: &usage.sizes };
        let (weights, ridge, converged) = solve(&objective, &usage, settings, on_stage)?;
        on_stage(Stage::Assessing);
        let training = Training::of(&objective, &weights, [ridge, result_share], converged);
        Self::assess(&objective, &usage, (&weights, given.as_deref()), training, settings)
    }

    fn assess(
        objective: &Objective<'_>,
        usage: &Usage,
        (weights, given): (&[f64], Option<&[[f64; 2]]>),
        training: Training,
        settings: &Settings,
    ) -> Result<Self, FitError> {
        let Objective { matrix, layout, link, games, .. } = *objective;
        let held_out: Vec<_> = games.iter().map(|is_fitted| !is_fitted).collect();
        let is_held_out =
            matrix.rows().any(|row| held_out[row.game as usize] && !row.target.is_nan());
        let measured = if is_held_out { &held_out } else { games };
        let measure = |pairs: &[[f64; 2]]| Errors::of(matrix, measured, pairs, link.scale);
        let rounded: Vec<_> = weights.iter().map(|weight| weight.round()).collect();
        let mut metrics = BTreeMap::from(
            [("model", weights), ("rounded", &rounded)]
                .map(|(name, it)| (name, measure(&layout.pairs(it)))),
        );
        metrics.extend(given.map(|pairs| ("start", measure(pairs))));
        if let Some(start) = metrics.get("start") {
            check_against_start(&metrics["model"], start, settings).map_err(FitError::Settings)?;
        }

        let mut list = weights_of(layout, usage, weights);
        if settings.intervals {
            let variance = objective.error(weights).0 * training.error.design_effect;
            let curvature = Curvature::new(objective, usage, weights, INTERVALS);
            let whitening = curvature.whitening(training.ridge, objective.sizes);
            for (weight, own) in whitening.variances().filter(|&(_, own)| own > 0.0) {
                list[weight].margin = Some(1.96 * (variance * own).sqrt());
            }
        }
        let is_judged =
            |weight: usize| layout.is_free[weight] && usage.weights[weight].games >= FEW_GAMES;
        let mut warnings = [&matrix.warnings[..], &layout.warnings].concat();
        if !is_held_out {
            warnings
                .push("no game was held out, so the errors are those of the training games".into());
        }
        let seen = TrainingGames::recorded(
            &settings.start.as_ref().map(|it| it.notes.clone()).unwrap_or_default(),
            None,
        );
        let mut fingerprinter = Fingerprinter::default();
        matrix
            .games
            .iter()
            .zip(games)
            .filter(|(_, is_fitted)| **is_fitted)
            .for_each(|(game, _)| fingerprinter.add(game));
        let mut fingerprints = fingerprinter.finish();
        fingerprints.extend(seen);
        let provenance = json!({ "method": METHOD, "version": env!("CARGO_PKG_VERSION"), "files": settings.inputs, "training": training });
        let key = if is_held_out { "held_out" } else { "training_error" };
        let notes = Map::from_iter([
            ("provenance".into(), provenance),
            (key.into(), json!(metrics)),
            fingerprints.to_note(),
        ]);
        let basis = Basis { features: None, columns: &layout.columns };
        Ok(Self {
            predictor: Predictor::new(basis, 1.0, weights.to_vec(), notes)
                .map_err(FitError::solver)?,
            gain: metrics.get("start").and_then(|start| metrics["model"].less(start)),
            droppable: droppable(
                &Objective { games: measured, ..*objective },
                weights,
                IDLE,
                is_judged,
            ),
            collinear: usage.collinear.clone(),
            weights: list,
            metrics,
            is_held_out,
            training,
            warnings,
        })
    }
}

/// The weights, the penalty, and whether the descent ended at the minimum.
fn solve(
    objective: &Objective<'_>,
    usage: &Usage,
    settings: &Settings,
    on_stage: &dyn Fn(Stage),
) -> Result<(Vec<f64>, f64, bool), FitError> {
    let Objective { matrix, layout, games, .. } = *objective;
    let mut weights = layout.start.clone();
    // Factoring the Hessian's whole part should cost about as much as a pass over the rows.
    let most = ((30 * matrix.term_count()) as f64).cbrt().clamp(256.0, 1536.0) as usize;
    let curvature = Curvature::new(objective, usage, &weights, [most, 30 * most]);
    // What is left to gain is measured against what noise moves the fitted weights by.
    let noise = (weights.len() as f64 / usage.rows as f64).min(0.1);
    let strictness = (weights.len() as f64 / MANY_WEIGHTS).min(1.0);
    let limits = |share: f64| Limits {
        tolerance: share * strictness * noise,
        iterations: settings.max_iterations,
    };
    let kept_back = matrix.leading(games, VALIDATION);
    let fitted = without(games, &kept_back);
    let parts = [&fitted, &kept_back].map(|games| Objective { games, ..*objective });
    let ridge = match settings.ridge {
        Some(ridge) => ridge,
        None if parts.iter().any(|part| {
            !matrix.rows().any(|row| part.games[row.game as usize] && !row.target.is_nan())
        }) =>
        {
            FALLBACK_RIDGE
        }
        None => {
            penalty::choose(parts.each_ref(), &curvature, limits(0.01), &mut weights, on_stage)?
        }
    };
    on_stage(Stage::Final);
    // The tolerance is a share of the first error, so a descent from afar is followed by another.
    if settings.ridge.is_some() {
        objective.descend(&curvature, ridge, limits(0.01), &mut weights)?;
    }
    let converged = objective.descend(&curvature, ridge, limits(0.001), &mut weights)?;
    Ok((weights, ridge, converged))
}

/// The logistic constant with which the `start`, or else the scores, best foretell the results.
fn fit_scale(matrix: &Matrix, games: &[bool], start: Option<&[[f64; 2]]>) -> Option<f64> {
    // Results by score, to the centipawn.
    let add = |tally: &mut BTreeMap<i32, [f64; 2]>, row: &Row, terms: Terms<'_>| {
        let score = start.map_or(row.centipawns.into(), |pairs| terms.score(row, pairs));
        if !(score + f64::from(row.result)).is_nan() {
            let sums = tally.entry(score.round() as i32).or_default();
            *sums = [sums[0] + 1.0, sums[1] + f64::from(row.result)];
        }
    };
    let tallies = matrix.pass(games, BTreeMap::new, add);
    let error = |scale: f64| -> f64 {
        let cell = |(&score, &[rows, points]): (&i32, &[f64; 2])| {
            let chance = chance(scale, score.into());
            chance * (rows * chance - 2.0 * points)
        };
        tallies.iter().flatten().map(cell).sum()
    };
    let mut ends = [SCALES.start().ln(), SCALES.end().ln()];
    while ends[1] - ends[0] > 1e-3 {
        let inner = [1.0, 2.0].map(|thirds| ends[0] + thirds * (ends[1] - ends[0]) / 3.0);
        ends = if error(inner[0].exp()) <= error(inner[1].exp()) {
            [ends[0], inner[1]]
        } else {
            [inner[0], ends[1]]
        };
    }
    Some(significant(ends[0].exp(), 3))
        .filter(|scale| (SCALES.start() * 1.05..SCALES.end() / 1.05).contains(scale))
}

fn check_against_start(tuned: &Errors, start: &Errors, settings: &Settings) -> Result<(), String> {
    let [after, before] = [tuned, start].map(|errors| errors.mean_squared_error);
    if start.covariance < 0.0 && start.r2_probability < Some(-0.2) {
        return Err("the labels run against the starting weights; counts and labels must both be from White's side".into());
    } else if after <= before * (1.0 + 1e-9) + 1e-12 {
        return Ok(());
    }
    let held: Vec<_> = settings
        .holds
        .iter()
        .filter(|it| it.centipawns.is_some())
        .map(|it| it.name.clone())
        .collect();
    let why = if !held.is_empty() {
        format!("The values at which {} were held may be wrong", listed(&held))
    } else if settings.ridge.is_some() {
        "The penalty is too weak for so few games: leave out --ridge, and it is chosen".to_owned()
    } else {
        "These games teach nothing that the start does not know: use more games, or add terms"
            .to_owned()
    };
    Err(format!(
        "the tuned weights predict worse than their start, with a mean squared error of {after:.6} against {before:.6} in {} games, so nothing is written. {why}",
        tuned.games
    ))
}

fn weights_of(layout: &Layout, usage: &Usage, weights: &[f64]) -> Vec<Weight> {
    let weight = |index: usize| {
        let used = usage.weights[index];
        Weight {
            name: layout.columns[index].weight_name(),
            start: layout.start[index],
            centipawns: weights[index],
            margin: None,
            occurrences: used.rows,
            games: used.games,
            effect: (weights[index] - layout.start[index]).abs()
                * (used.squares / usage.rows as f64).sqrt(),
            status: match used.games {
                _ if !layout.is_free[index] => Status::Held,
                0 => Status::Unseen,
                games if games < FEW_GAMES => Status::Rare,
                _ => Status::Fitted,
            },
        }
    };
    (0..weights.len()).map(weight).collect()
}

impl Training {
    fn of(
        objective: &Objective<'_>,
        weights: &[f64],
        [ridge, result_share]: [f64; 2],
        converged: bool,
    ) -> Self {
        let Objective { matrix, layout, link, games, .. } = *objective;
        let error = Errors::of(matrix, games, &layout.pairs(weights), link.scale);
        Self { loss: link.loss.name(), scale: link.scale, result_share, ridge, converged, error }
    }
}
