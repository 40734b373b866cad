//! The same fit on each group of a dataset.

use serde::Serialize;

use super::estimate::{Estimate, estimate};
use super::tie_test::TieTest;
use crate::assessment::{Constraints, Metrics, Rows, Worth};
use crate::dataset::{Dataset, count_games};
use crate::solver::settings::Settings;
use crate::solver::stage::Progress;

/// The fit of one group.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct GroupFit {
    /// The rating band, time control, phase or file.
    pub name: String,
    /// Its games, held out or not.
    pub games: u64,
    /// Its positions, held out or not.
    pub positions: usize,
    /// The worth of 1 in `weights`. `None` when the group could not be fitted.
    pub centipawns_per_unit: Option<f64>,
    /// The categories and then the columns, or every weight of a set with no categories.
    pub weights: Vec<Worth>,
    /// What was held, and what rests on a bound.
    pub constraints: Constraints,
    /// The error on its held-out games, if it has any.
    pub held_out: Option<Metrics>,
    /// What the ties cost in this group.
    pub tie_test: Option<TieTest>,
    /// What a reader should know, or why there is no fit.
    pub warnings: Vec<String>,
}

pub(super) fn fit_each(
    dataset: &Dataset,
    settings: &Settings,
    scale: f64,
    progress: Progress<'_>,
) -> Vec<GroupFit> {
    let memory = settings.memory.saturating_sub(dataset.bytes() as u64);
    let settings = Settings { ablation: false, learning_curve: false, memory, ..settings.clone() };
    let fit = |(name, part): (String, Dataset)| {
        let games = count_games(part.records());
        let positions = part.records().len();
        let group = GroupFit { name, games, positions, ..GroupFit::default() };
        match estimate(&part, &settings, scale, progress) {
            Ok(Estimate { predictor, assessment, tie_test, .. }) => GroupFit {
                centipawns_per_unit: Some(predictor.centipawns_per_unit()),
                weights: predictor.headline(&assessment).into_iter().cloned().collect(),
                constraints: assessment.constraints(),
                held_out: (assessment.rows == Rows::HeldOut)
                    .then_some(assessment.metrics[0].overall),
                tie_test,
                warnings: (assessment.warnings.into_iter())
                    .filter(|warning| !dataset.summary().warnings.contains(warning))
                    .collect(),
                ..group
            },
            Err(cause) => GroupFit { warnings: vec![format!("not fitted: {cause}")], ..group },
        }
    };
    dataset.groups().map(fit).collect()
}
