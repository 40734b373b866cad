//! The page for a fit, or for a model that was scored on some data.

use elbowroom_features::Model;
use elbowroom_pages::{PageError, page};
use minijinja::context;

use super::{accuracy, heat_maps, provenance, questions, training, worth};
use crate::assessment::{Assessment, Rows, Target};
use crate::regression::Fit;

const TEMPLATE: &str = concat!(
    include_str!("templates/opening.html"),
    include_str!("templates/worth.html"),
    include_str!("templates/questions.html"),
    include_str!("templates/accuracy.html"),
    include_str!("templates/training.html"),
    include_str!("templates/details.html"),
);

/// The report on `model`, as one self-contained HTML page.
///
/// # Errors
/// When a chart or the template cannot be drawn.
pub fn render(model: &Model, assessment: &Assessment) -> Result<String, PageError> {
    render_fit(&Fit::assessed(model.clone().into(), assessment.clone()))
}

/// As [`render`], with whatever else a fit found.
///
/// # Errors
/// When a chart or the template cannot be drawn.
pub fn render_fit(fit: &Fit) -> Result<String, PageError> {
    let Fit { predictor, assessment, .. } = fit;
    let base = predictor.base();
    let counted = predictor.basis().counted();
    let filter = &assessment.filter;
    let left_out = filter.iter().map(|(reason, count)| (reason.description(), count));
    let labeller = provenance::labeller(&assessment.provenance);
    let context = context! {
        labeller,
        features => predictor.name(),
        weight_count => predictor.weights().len(),
        rows => match assessment.rows {
            Rows::HeldOut => "positions of held-out games, which the fit never saw",
            Rows::Training => "of the positions that were fitted, since none were held out",
            Rows::All => "usable positions",
        },
        target => match assessment.target {
            Target::Score => format!("{labeller}'s scores"),
            Target::Result => "the games' results".to_owned(),
            Target::Blend(share) => {
                format!("a blend of engine scores and game results ({:.0}% result)", 100.0 * share)
            }
        },
        warnings => assessment.warnings,
        squares => base.map(|base| worth::squares(base, assessment)).transpose()?,
        pieces => predictor.model().map(|model| worth::pieces(model, assessment)).transpose()?,
        ranges => predictor.model().map(|model| worth::ranges(model, assessment)),
        constraints => assessment.constraints(),
        columns => assessment.weights.get(counted..),
        questions => questions::section(fit)?,
        groups => assessment.groups,
        weights => (assessment.groups.is_empty()).then_some(&assessment.weights),
        accuracy => accuracy::section(assessment, labeller)?,
        misses => accuracy::misses(assessment),
        training => assessment.training.as_ref().map(training::section).transpose()?,
        maps => base.map(|base| heat_maps::all(base, assessment)),
        filter => context! {
            total => filter.total(),
            kept => filter.kept(),
            skipped => assessment.provenance.get("skipped"),
            left_out => left_out.collect::<Vec<_>>(),
        },
        provenance => provenance::listings(&assessment.provenance),
    };
    let title = if predictor.basis().terms().iter().any(|term| term.category.is_some()) {
        "What is a square worth?".to_owned()
    } else {
        format!("The {} model", predictor.name())
    };
    page::render(&title, TEMPLATE, context)
}
