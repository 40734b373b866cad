//! Fits a feature set's weights to a [`Dataset`], from the split to the finished model and its
//! assessment. The result never depends on the number of threads.

use elbowroom_features::{FeatureSet, Model};
use serde_json::{Map, json};
use sha2::{Digest, Sha256};

use crate::assessment::baselines::baselines;
use crate::assessment::metrics::measure;
use crate::assessment::notes::notes;
use crate::assessment::scoring::assess;
use crate::assessment::worth::{Means, Uncertainty};
use crate::assessment::{Ablation, Assessment, Constraints, Loss, Rows, Split, Training};
use crate::dataset::{Dataset, Record, count_games};
use crate::rounding::significant;
use crate::solver::combination::{Combination, total};
use crate::solver::design::Design;
use crate::solver::fitter::{Fitter, Solution};
use crate::solver::memory::row_budget;
use crate::solver::occurrences::{CATEGORIES, category_name, category_of};
use crate::solver::response::Response;
pub use crate::solver::{
    error::FitError, fitter::Stage, holds::Hold, memory::capacity, settings::Settings,
};

/// A smaller unit, in centipawns, is noise, and the weights are left in centipawns.
const SMALLEST_UNIT: f64 = 0.05;
/// A fit warns below this many positions for each weight, or this many games.
const POSITIONS_PER_WEIGHT: usize = 20;
const ENOUGH_GAMES: u64 = 30;

/// Fits a model and assesses it. `progress` gets each stage as it begins, and then the training
/// error after each of its steps.
///
/// # Errors
/// When the settings fail their [check](Settings::check), when the linear loss meets positions
/// with no score, or when the data do not keep the weights within a model's range.
pub fn fit(
    dataset: &Dataset,
    settings: &Settings,
    progress: &dyn Fn(Stage, Option<f64>),
) -> Result<(Model, Assessment), FitError> {
    settings.check()?;
    let unscored = dataset.records().iter().filter(|r| r.centipawns().is_none()).count();
    if unscored > 0 && settings.loss == Loss::Linear {
        return Err(FitError::Settings(format!(
            "{unscored} positions have a result but no score, and need the logistic loss"
        )));
    }
    let (held_out, training) = dataset.split(settings.holdout);
    let (rows, measured) =
        if held_out.is_empty() { (Rows::Training, training) } else { (Rows::HeldOut, held_out) };
    let features = settings.features;
    let response = Response { loss: settings.loss, result_share: settings.result_share };

    progress(Stage::Counting, None);
    let budget = row_budget(features, settings.memory, dataset.records().len());
    let design = Design::new(features, response, training, budget);
    let fitter = Fitter::new(&design, settings, progress)?;
    let solution = fitter.solve()?;

    progress(Stage::Assessing, None);
    let means = Means::new(features, &fitter.exposure);
    let influence = fitter.influence(&solution);
    let unit = Some(means.unit()).filter(|unit| {
        // A large set's mean can be near zero, when `own` holds much of each piece's worth.
        let worth = total(unit, &solution.weights);
        let interval = influence.interval(worth, &influence.on(unit));
        worth >= SMALLEST_UNIT && (design.is_narrow() || interval.is_none_or(|i| i.low > 0.0))
    });
    let model = scaled_model(features, &solution.weights, unit.as_ref(), training.len())?;
    let collinear = fitter.collinear(&solution);
    let mut estimated = fitter.free.clone();
    for &weight in collinear.iter().filter(|_| solution.ridge == 0.0) {
        estimated[weight] = false;
    }
    let uncertainty = Uncertainty {
        influence: &influence,
        unit: unit.clone().unwrap_or_default(),
        estimated: &estimated,
    };
    let worths = means.worths(&model, &fitter.occurrences, Some(&uncertainty));
    let rivals = baselines(training, response)?;
    let mut assessment = assess(&model, dataset, (rows, measured), response, &rivals, worths);

    let constraints = means.constraints(&fitter.held, &fitter.binding(&solution));
    if constraints != Constraints::default() {
        assessment.record(&constraints);
    }

    let mut course = course(&fitter, &solution, settings, [training, held_out], &collinear);
    if settings.ablation {
        let whole = assessment.metrics[0].overall.r2_probability;
        let present = |c: &usize| features.terms().iter().any(|t| category_of(t) == Some(*c));
        for category in (0..CATEGORIES).filter(present) {
            let weights = fitter.without(category, &solution)?;
            let reduced = scaled_model(features, &weights, None, training.len())?;
            let metrics = measure(&reduced, measured, response.result_share).overall;
            let r2_lost = whole.zip(metrics.r2_probability).map_or(0.0, |(all, rest)| all - rest);
            let category = category_name(category).into();
            course.ablation.push(Ablation { category, metrics, r2_lost });
        }
    }
    let free = fitter.free.iter().filter(|&&free| free).count();
    assessment.warnings.extend(warnings(&course, settings, free, unit.is_some()));
    assessment.provenance.insert("settings".into(), describe(settings, dataset, course.ridge));
    assessment.training = Some(course);

    let (unit, weights) = (model.centipawns_per_unit(), model.weights().to_vec());
    let model = Model::new(features, unit, weights, notes(&assessment))
        .map_err(|cause| FitError::Undetermined { positions: training.len(), cause })?;
    Ok((model, assessment))
}

/// Divides weights in centipawns by `unit`, and rounds them well below their errors.
fn scaled_model(
    features: FeatureSet,
    weights: &[f64],
    unit: Option<&Combination>,
    positions: usize,
) -> Result<Model, FitError> {
    let decimals = if features.phases() == 1 { 7 } else { 3 };
    let unit = unit.map_or(1.0, |unit| significant(total(unit, weights), decimals as usize + 2));
    let steps = 10_f64.powi(decimals);
    // Adding zero turns a negative zero into the ordinary one.
    let weights = weights.iter().map(|weight| (weight / unit * steps).round() / steps + 0.0);
    Model::new(features, unit, weights.collect(), Map::new())
        .map_err(|cause| FitError::Undetermined { positions, cause })
}

fn course(
    fitter: &Fitter<'_>,
    solution: &Solution,
    settings: &Settings,
    [training, held_out]: [&[Record]; 2],
    collinear: &[usize],
) -> Training {
    let split = |count: fn(&[Record]) -> u64| Split {
        training: count(training),
        validation: count(&training[..solution.validation]),
        held_out: count(held_out),
    };
    let names = settings.features.weight_names();
    let terms = settings.features.terms().iter().zip(&fitter.occurrences.terms);
    let loss_curve = fitter.loss_curve.take();
    Training {
        games: split(count_games),
        positions: split(|records| records.len() as u64),
        loss: settings.loss,
        ridge: solution.ridge,
        ridge_path: solution.ridge_path.clone(),
        iterations: loss_curve.len().saturating_sub(fitter.stages.get()),
        loss_curve,
        converged: solution.converged,
        unseen: terms.filter(|&(_, &count)| count == 0).map(|(t, _)| t.name.clone()).collect(),
        collinear: collinear.iter().map(|&weight| names[weight].clone()).collect(),
        ablation: Vec::new(),
    }
}

fn warnings(course: &Training, settings: &Settings, free: usize, scaled: bool) -> Vec<String> {
    let mut warnings = Vec::new();
    let (positions, games) = (course.positions.training, course.games.training);
    let wanted = (POSITIONS_PER_WEIGHT * free) as u64;
    if positions < wanted {
        warnings.push(format!(
            "too few positions: {positions} for {free} weights, which need about {wanted}"
        ));
    } else if games < ENOUGH_GAMES {
        warnings.push(format!("too few games: {games}, where intervals need about {ENOUGH_GAMES}"));
    }
    if games == positions && games >= ENOUGH_GAMES {
        warnings.push(
            "each position counts as a game of its own; if several come from one game, the \
             intervals and the held-out error are optimistic (a `game` column prevents that)"
                .into(),
        );
    }
    if course.games.held_out == 0 && settings.holdout > 0.0 {
        warnings.push("there are too few games to hold any out, so the error is optimistic".into());
    }
    if !course.converged {
        warnings.push(format!(
            "the fit stopped before it reached its tolerance, with a limit of {} iterations",
            settings.max_iterations
        ));
    }
    if !scaled {
        warnings.push(
            "the usual unit (an empty square, or a pawn) is not clearly worth more than nothing, \
             so the weights are in centipawns"
                .into(),
        );
    }
    // The large sets always have terms that cannot occur, and their ridge settles the collinear.
    if settings.features.phases() == 1 {
        if !course.unseen.is_empty() {
            let names = course.unseen.join(", ");
            warnings.push(format!("never differs between the sides, so not fitted: {names}"));
        }
        if !course.collinear.is_empty() {
            let fate = if course.ridge > 0.0 { "the ridge decides" } else { "not fitted" };
            let names = course.collinear.join(", ");
            warnings.push(format!("collinear with earlier terms, so {fate}: {names}"));
        }
    }
    warnings
}

fn describe(settings: &Settings, dataset: &Dataset, ridge: f64) -> serde_json::Value {
    let mut described = json!({
        "features": settings.features.name(),
        "loss": settings.loss,
        "holdout": settings.holdout,
        "max_cp": dataset.max_cp(),
        "ridge": ridge,
        "result_share": settings.result_share,
    });
    if !settings.holds.is_empty() {
        described["holds"] = json!(settings.holds);
    }
    if let Some(start) = &settings.start {
        described["start_sha256"] = format!("{:x}", Sha256::digest(start.to_json())).into();
    }
    described
}
