//! What a model file records about its fit: the data used, the warnings and the options.

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::assessment::{Split, Training};
use crate::dataset::{Column, Dataset, Record, count_games};
use crate::solver::basis::Basis;
use crate::solver::fitter::{Fitter, Solution};
use crate::solver::settings::{Scale, Settings};

/// A fit warns below this many positions for each weight, or this many games.
const POSITIONS_PER_WEIGHT: usize = 20;
const ENOUGH_GAMES: u64 = 30;

pub(super) fn course(
    fitter: &Fitter<'_>,
    solution: &Solution,
    [training, held_out]: [&[Record]; 2],
    collinear: &[usize],
) -> Training {
    let split = |count: fn(&[Record]) -> u64| Split {
        training: count(training),
        validation: count(&training[..solution.validation]),
        held_out: count(held_out),
    };
    let basis = fitter.design.basis;
    let counted = &fitter.occurrences.weights;
    let names = basis.weight_names();
    let name = |w: usize| basis.term(w).map_or(&names[w], |term| &term.name).clone();
    let mut unseen: Vec<_> = (0..names.len()).filter(|&w| counted[w] == 0).map(name).collect();
    unseen.dedup();
    let loss_curve = fitter.loss_curve.take();
    Training {
        games: split(count_games),
        positions: split(|records| records.len() as u64),
        loss: fitter.design.response.loss,
        ridge: solution.ridge,
        ridge_path: solution.ridge_path.clone(),
        iterations: loss_curve.len().saturating_sub(fitter.stages.get()),
        loss_curve,
        converged: solution.converged,
        unseen,
        collinear: collinear.iter().map(|&weight| names[weight].clone()).collect(),
        ablation: Vec::new(),
    }
}

pub(super) fn warnings(
    course: &Training,
    settings: &Settings,
    basis: Basis<'_>,
    free: usize,
    scaled: bool,
) -> Vec<String> {
    let mut warnings = Vec::new();
    let positions = course.positions.training;
    let games = course.games.training;
    let wanted = (POSITIONS_PER_WEIGHT * free) as u64;
    if positions < wanted {
        warnings.push(format!(
            "too few positions: {positions} for {free} weights, which need about {wanted}"
        ));
    } else if games < ENOUGH_GAMES {
        warnings.push(format!("too few games: {games}, where intervals need about {ENOUGH_GAMES}"));
    }
    if course.games.held_out == 0 && settings.holdout > 0.0 {
        warnings.push("no new game is left to hold out, so the error is the training error".into());
    }
    if !course.converged {
        warnings.push(format!(
            "the fit stopped before it reached its tolerance, with a limit of {} iterations",
            settings.max_iterations
        ));
    }
    if !scaled && basis.features.is_some() {
        warnings.push(
            "the usual unit (an empty square, or a pawn) is not clearly worth more than nothing, \
             so the weights are in centipawns"
                .into(),
        );
    }
    // The large sets always have terms that cannot occur, and their penalty settles the collinear.
    let columns: Vec<_> = basis.columns.iter().map(Column::weight_name).collect();
    let worth_naming = |names: &[String]| {
        let names = names.iter().filter(|name| basis.is_narrow() || columns.contains(name));
        Some(names.cloned().collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
    };
    if let Some(names) = worth_naming(&course.unseen) {
        let fault =
            if columns.is_empty() { "never differs between the sides" } else { "always zero" };
        warnings.push(format!("{fault}, so not fitted: {names}"));
    }
    if let Some(names) = worth_naming(&course.collinear) {
        let fate = if course.ridge > 0.0 { "the ridge decides" } else { "not fitted" };
        warnings.push(format!("collinear with earlier terms, so {fate}: {names}"));
    }
    warnings
}

pub(super) fn describe(
    settings: &Settings,
    basis: Basis<'_>,
    dataset: &Dataset,
    ridge: f64,
    scale: f64,
) -> serde_json::Value {
    let mut described = json!({
        "features": basis.name(),
        "loss": settings.loss,
        "holdout": settings.holdout,
        "max_cp": dataset.max_cp(),
        "ridge": ridge,
        "result_share": settings.result_share,
    });
    if !settings.holds.is_empty() {
        described["holds"] = json!(settings.holds);
    }
    if !settings.ties.is_empty() {
        described["ties"] = json!(settings.ties);
    }
    if settings.scale != Scale::Usual {
        described["scale"] = scale.into();
        described["scale_fitted"] = (settings.scale == Scale::Fitted).into();
    }
    if let Some(start) = &settings.start {
        described["start_sha256"] = format!("{:x}", Sha256::digest(start.to_json())).into();
    }
    described
}
