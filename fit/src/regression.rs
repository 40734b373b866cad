//! Fits weights to a [`Dataset`], from the split to the finished model and its assessment. The
//! result never depends on the number of threads.

mod ablation;
mod by_hand;
mod estimate;
mod groups;
mod learning_curve;
mod logistic_scale;
mod scaled;
mod summary;
mod tie_test;

use elbowroom_features::Model;

pub use self::by_hand::ByHand;
pub use self::groups::GroupFit;
pub use self::learning_curve::{LearningCurve, LearningPoint};
pub use self::tie_test::{TieDifference, TieTest};
use crate::assessment::Assessment;
use crate::dataset::Dataset;
use crate::predictor::Predictor;
pub use crate::solver::settings::{Scale, Settings, Terms};
pub use crate::solver::{error::FitError, holds::Hold, memory::capacity, stage::Stage};

/// Weights, with all that is known about them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fit {
    /// The weights.
    pub predictor: Predictor,
    /// Their intervals, and their error.
    pub assessment: Assessment,
    /// What the [ties](Settings::ties) cost.
    pub tie_test: Option<TieTest>,
    /// The error with fewer games, if [asked for](Settings::learning_curve).
    pub learning_curve: Option<LearningCurve>,
    /// The same fit on each group, if the dataset was read in [groups](crate::dataset::Grouping).
    pub groups: Vec<GroupFit>,
    /// For `six`, the weights as simple fractions.
    pub by_hand: Option<ByHand>,
}

impl Fit {
    /// Weights with an assessment, and no more.
    pub fn assessed(predictor: Predictor, assessment: Assessment) -> Self {
        Self {
            predictor,
            assessment,
            tie_test: None,
            learning_curve: None,
            groups: Vec::new(),
            by_hand: None,
        }
    }

    /// Does all that the settings and the dataset ask for. See [`fit`].
    ///
    /// # Errors
    /// As [`fit`], and when the dataset lacks the columns or the positions to be weighed.
    pub fn run(
        dataset: &Dataset,
        settings: &Settings,
        progress: &dyn Fn(Stage, Option<f64>),
    ) -> Result<Self, FitError> {
        settings.check()?;
        let scale = logistic_scale::choose(dataset, settings)?;
        let whole = estimate::estimate(dataset, settings, scale, progress)?;
        let predictor = whole.predictor;
        let assessment = whole.assessment;
        let groups = groups::fit_each(dataset, settings, scale, progress);
        let tie_test = whole.tie_test;
        let learning_curve = whole.learning_curve;
        Ok(Self { predictor, assessment, tie_test, learning_curve, groups, by_hand: whole.by_hand })
    }
}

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
    let Fit { predictor, assessment, .. } = Fit::run(dataset, settings, progress)?;
    let no_model = || FitError::Settings("weights on a table's own columns make no model".into());
    Ok((predictor.model().ok_or_else(no_model)?.clone(), assessment))
}
