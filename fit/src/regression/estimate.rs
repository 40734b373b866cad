//! One fit of one dataset, with its intervals and its error.

use elbowroom_features::Model;

use super::ablation::ablations;
use super::by_hand::{ByHand, by_hand};
use super::learning_curve::{LearningCurve, learning_curve};
use super::scaled::scaled;
use super::summary::{course, describe, warnings};
use super::tie_test::TieTest;
use crate::assessment::notes::notes;
use crate::assessment::paired::{pairs, r2_difference};
use crate::assessment::scoring::assess;
use crate::assessment::unseen::unseen;
use crate::assessment::worth::{Means, Uncertainty};
use crate::assessment::{Assessment, Constraints, Loss, Rows};
use crate::dataset::Dataset;
use crate::predictor::Predictor;
use crate::solver::basis::Basis;
use crate::solver::combination::total;
use crate::solver::design::Design;
use crate::solver::error::FitError;
use crate::solver::fitter::{Fitter, Solution};
use crate::solver::memory::row_budget;
use crate::solver::response::Response;
use crate::solver::settings::{Settings, Terms};
use crate::solver::stage::{Progress, Stage};
use crate::solver::ties;
use crate::training_games::{Fingerprinter, TrainingGames};

/// A smaller unit, in centipawns, is noise, and the weights are left in centipawns.
const SMALLEST_UNIT: f64 = 0.05;

pub(super) struct Estimate {
    pub(super) predictor: Predictor,
    pub(super) assessment: Assessment,
    pub(super) tie_test: Option<TieTest>,
    pub(super) learning_curve: Option<LearningCurve>,
    pub(super) by_hand: Option<ByHand>,
}

pub(super) fn estimate(
    dataset: &Dataset,
    settings: &Settings,
    scale: f64,
    progress: Progress<'_>,
) -> Result<Estimate, FitError> {
    let basis = Basis { features: settings.set(), columns: dataset.column_values().columns() };
    check(dataset, settings, basis)?;
    let (held_out, training) = dataset.split(settings.holdout);
    let start_notes = settings.start.as_ref().map(Model::notes);
    let held_out = &*unseen(start_notes, dataset, held_out);
    let (rows, measured) =
        if held_out.is_empty() { (Rows::Training, training) } else { (Rows::HeldOut, held_out) };
    let response = Response { loss: settings.loss, result_share: settings.result_share, scale };
    let reported = response.for_reporting(dataset.records());

    progress(Stage::Counting, None);
    let budget = row_budget(settings.features, settings.memory, dataset);
    let design = Design::new(basis.features, dataset.column_values(), response, training, budget);
    let mut fitter = Fitter::new(&design, settings, progress)?;
    let mut solution = fitter.solve()?;
    let collinear = fitter.collinear(&solution);

    let classes = ties::classes_of_all(basis, &settings.ties)?;
    let mut tie_test = None;
    if !classes.is_empty() {
        let untied = scaled(&design, &solution.weights, None)?;
        let estimated = estimated(&fitter, &solution, &collinear);
        let mut test = TieTest::wald(&fitter, &solution, &classes, &estimated);
        fitter.tie(classes.clone(), &mut solution)?;
        let tied = scaled(&design, &solution.weights, None)?;
        let pairs = pairs((&tied.scorer(dataset)?, &untied.scorer(dataset)?), held_out, reported);
        test.r2_difference = r2_difference(&pairs).map(|(_, difference)| difference);
        tie_test = Some(test);
    }

    progress(Stage::Assessing, None);
    let means = Means::new(basis, &fitter.exposure);
    let influence = fitter.influence(&solution);
    let unit = Some(means.unit()).filter(|unit| {
        // A large set's mean can be near zero, when `own` holds much of each piece's worth.
        let worth = total(unit, &solution.weights);
        let interval = influence.interval(worth, &influence.on(unit));
        worth >= SMALLEST_UNIT && (basis.is_narrow() || interval.is_none_or(|i| i.low > 0.0))
    });
    let model = scaled(&design, &solution.weights, unit.as_ref())?;
    let uncertainty = Uncertainty {
        influence: &influence,
        unit: unit.clone().unwrap_or_default(),
        estimated: &estimated(&fitter, &solution, &collinear),
    };
    let worths = means.worths(&model, &fitter.occurrences, Some(&uncertainty));
    let mut assessment =
        assess(&model.scorer(dataset)?, dataset, (rows, measured), training, reported, worths)?;
    let constraints = means.constraints(&fitter.held, &fitter.binding(&solution));
    if constraints != Constraints::default() {
        assessment.record(&constraints);
    }

    let mut course = course(&fitter, &solution, [training, held_out], &collinear);
    if settings.ablation {
        let whole = &assessment.metrics[0].overall;
        course.ablation = ablations(&fitter, &solution, dataset, measured, whole)?;
    }
    let free = fitter.region.free.iter().filter(|&&free| free).count();
    assessment.warnings.extend(warnings(&course, settings, basis, free, unit.is_some()));
    let described = describe(settings, basis, dataset, course.ridge, scale);
    assessment.provenance.insert("settings".into(), described);
    assessment.training = Some(course);

    let ridge = solution.ridge;
    // The smaller fits need the memory of the rows.
    drop((fitter, solution, influence));
    drop(design);
    let curve = || learning_curve(dataset, held_out, settings, response, ridge, &model, progress);
    let learning_curve = settings.learning_curve.then(curve).transpose()?;

    let rounded = model.model().map(|model| by_hand(model, [training, measured], reported));
    let by_hand = rounded.transpose()?.flatten();

    let unit = model.centipawns_per_unit();
    let weights = model.weights().to_vec();
    let mut games = Fingerprinter::of(training, dataset);
    if let Some(notes) = start_notes {
        games.extend(TrainingGames::recorded(notes, Some(dataset)));
    }
    let mut notes = notes(&assessment, basis.counted());
    notes.extend([games.to_note()]);
    let predictor = Predictor::new(basis, unit, weights, notes)
        .map_err(|cause| FitError::Undetermined { positions: training.len(), cause })?;
    Ok(Estimate { predictor, assessment, tie_test, learning_curve, by_hand })
}

/// The weights that the data decided.
fn estimated(fitter: &Fitter<'_>, solution: &Solution, collinear: &[usize]) -> Vec<bool> {
    let mut estimated = fitter.region.free.clone();
    let basis = fitter.design.basis;
    let unpenalised =
        |w: usize| solution.ridge == 0.0 || !basis.is_narrow() && w >= basis.counted();
    for &weight in collinear.iter().filter(|&&weight| unpenalised(weight)) {
        estimated[weight] = false;
    }
    estimated
}

/// Finds the faults of the settings that only show beside the data.
fn check(dataset: &Dataset, settings: &Settings, basis: Basis<'_>) -> Result<(), FitError> {
    let refuse = |text: String| Err(FitError::Settings(text));
    let unscored = dataset.records().iter().filter(|r| r.centipawns().is_none()).count();
    if unscored > 0 && settings.loss == Loss::Linear {
        return refuse(format!(
            "{unscored} positions have a result but no score, and need the logistic loss"
        ));
    }
    if basis.columns.is_empty() != (settings.terms == Terms::Set) {
        return refuse("the settings and the dataset disagree on whether there are columns".into());
    }
    if let Some(features) = basis.features.filter(|_| !dataset.has_positions()) {
        return refuse(format!("`{features}` needs positions, and the table has no FEN column"));
    }
    let names = basis.weight_names();
    let mut met = std::collections::HashSet::new();
    if let Some(name) = names.iter().find(|&name| !met.insert(name)) {
        return refuse(format!("two weights would be called {name:?}: rename the column"));
    }
    settings.check_names(basis)
}
