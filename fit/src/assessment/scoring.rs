//! Assesses a model on a dataset.

use elbowroom_features::Model;
use serde_json::{Map, json};

use super::baselines::baselines;
use super::findings::{Assessment, Prediction, Rows, Target};
use super::metrics::measure;
use super::worth::{Worths, worth_of_model};
use crate::dataset::{Dataset, Exclusion, Record, systematic_sample};
use crate::solver::error::FitError;
use crate::solver::response::{Loss, Response};

const SAMPLE: usize = 5000;

/// Measures a model beside the baselines, on all of a dataset or on the games that a fit with this
/// `holdout` holds out. The baselines are fitted on the other games, if there are any.
///
/// # Errors
/// When the holdout takes no game, or a baseline cannot be fitted.
pub fn score(
    model: &Model,
    dataset: &Dataset,
    holdout: Option<f64>,
) -> Result<Assessment, FitError> {
    let (measured, others) = choose_rows(dataset, holdout);
    if let Some(holdout) = holdout.filter(|_| measured.is_empty()) {
        return Err(FitError::Settings(format!("a holdout of {holdout} takes none of the games")));
    }
    let rows = if holdout.is_some() { Rows::HeldOut } else { Rows::All };
    let response = Response { loss: Loss::Logistic, result_share: 0.0 };
    let (rivals, worths) =
        (baselines(others, response)?, worth_of_model(model, measured, response));
    let mut assessment = assess(model, dataset, (rows, measured), response, &rivals, worths);
    let settings = json!({"features": model.features().name(), "holdout": holdout, "max_cp": dataset.max_cp()});
    assessment.provenance.insert("settings".into(), settings);
    Ok(assessment)
}

/// The rows that [`score`] measures, each with the model's prediction, game by game.
pub fn predictions(
    model: &Model,
    dataset: &Dataset,
    holdout: Option<f64>,
) -> impl Iterator<Item = Prediction> {
    choose_rows(dataset, holdout).0.iter().map(|record| predict(model, record, 0.0))
}

fn choose_rows(dataset: &Dataset, holdout: Option<f64>) -> (&[Record], &[Record]) {
    holdout.map_or((dataset.records(), dataset.records()), |share| dataset.split(share))
}

fn predict(model: &Model, record: &Record, result_share: f64) -> Prediction {
    let position = record.position();
    Prediction {
        centipawns: record.centipawns(),
        target: record.probability(result_share),
        predicted: model.predict(&position),
        position,
    }
}

/// The part of an assessment that fitting and scoring share.
pub(crate) fn assess(
    model: &Model,
    dataset: &Dataset,
    (rows, records): (Rows, &[Record]),
    Response { result_share, .. }: Response,
    baselines: &[(&str, Model)],
    Worths { categories, groups, weights }: Worths,
) -> Assessment {
    let measured = measure(model, records, result_share);
    let rivals = baselines.iter().map(|(name, m)| measure(m, records, result_share).named(name));
    let predict_all = |records: &[Record]| -> Vec<_> {
        records.iter().map(|record| predict(model, record, result_share)).collect()
    };
    let (target, warnings) = describe_labels(dataset, result_share);
    let skipped = dataset.summary().skipped.iter().map(|(cause, &n)| (cause.to_string(), n));
    Assessment {
        rows,
        target,
        metrics: [measured.named("model")].into_iter().chain(rivals).collect(),
        categories,
        groups,
        weights,
        sample: predict_all(&systematic_sample(records, SAMPLE)),
        worst: predict_all(&measured.worst),
        filter: dataset.filter().clone(),
        training: None,
        provenance: Map::from_iter([
            ("version".into(), env!("CARGO_PKG_VERSION").into()),
            ("inputs".into(), dataset.inputs()),
            ("skipped".into(), skipped.collect()),
            ("reading".into(), dataset.reading().clone()),
        ]),
        warnings,
    }
}

fn describe_labels(dataset: &Dataset, result_share: f64) -> (Target, Vec<String>) {
    let (records, mut warnings) = (dataset.records(), dataset.summary().warnings.clone());
    let unscored = records.iter().filter(|record| record.centipawns().is_none()).count();
    if unscored > 0 && unscored < records.len() {
        warnings.push(format!("{unscored} positions have no score, so their result stands in"));
    }
    if result_share > 0.0 {
        let unfinished = records.iter().filter(|record| record.points().is_none()).count();
        if unfinished > 0 {
            warnings
                .push(format!("{unfinished} positions have no result to blend with their score"));
        }
    }
    let unsampled = dataset.filter().count(Exclusion::Unsampled);
    if unsampled > 0 {
        warnings.push(format!(
            "to stay within the memory allowed, whole games were sampled evenly from the input: \
             {} positions were kept and {unsampled} were not",
            records.len()
        ));
    }
    let target = match result_share {
        _ if unscored == records.len() => Target::Result,
        share if share > 0.0 => Target::Blend(share),
        _ => Target::Score,
    };
    (target, warnings)
}
