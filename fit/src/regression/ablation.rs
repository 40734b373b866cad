//! The fit repeated without each category, and without each of a table's own columns.

use super::scaled::scaled;
use crate::assessment::metrics::measure;
use crate::assessment::{Ablation, Metrics};
use crate::dataset::{Dataset, Record};
use crate::solver::error::FitError;
use crate::solver::fitter::{Fitter, Solution};
use crate::solver::occurrences::{CATEGORIES, category_name, category_of};
use crate::solver::stage::Stage;

/// `whole` is the error of `solution` on the `measured` records.
pub(super) fn ablations(
    fitter: &Fitter<'_>,
    solution: &Solution,
    dataset: &Dataset,
    measured: &[Record],
    whole: &Metrics,
) -> Result<Vec<Ablation>, FitError> {
    let design = fitter.design;
    let reported = design.response.for_reporting(dataset.records());
    let basis = fitter.design.basis;
    let mut parts: Vec<(&str, Stage, Vec<usize>)> = Vec::new();
    for category in 0..CATEGORIES {
        let is_member =
            |&weight: &usize| basis.term(weight).and_then(category_of) == Some(category);
        let name = category_name(category);
        let members = (0..basis.counted()).filter(is_member);
        parts.push((name, Stage::Ablation(name), members.collect()));
    }
    let columns: Vec<_> = (basis.counted()..basis.width()).collect();
    for weights in columns.chunk_by(|&a, &b| basis.source(a).0 == basis.source(b).0) {
        parts.push((basis.source(weights[0]).0, Stage::Ablation("a column"), weights.to_vec()));
    }
    parts.retain(|(.., weights)| !weights.is_empty());

    let without = |(name, stage, dropped): (&str, Stage, Vec<usize>)| {
        let reduced = scaled(design, &fitter.without(stage, &dropped, solution)?, None)?;
        let metrics = measure(&reduced.scorer(dataset)?, measured, reported).overall;
        let r2 = whole.r2_probability.zip(metrics.r2_probability);
        let r2_lost = r2.map_or(0.0, |(all, rest)| all - rest);
        Ok(Ablation { category: name.to_owned(), metrics, r2_lost })
    };
    parts.into_iter().map(without).collect()
}
