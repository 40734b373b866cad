//! Assesses a model on a dataset.

use std::borrow::Cow;

use elbowroom_features::Model;
use serde_json::{Map, json};
use shakmaty::Chess;

use super::baselines::baselines;
use super::findings::{Assessment, Prediction, Rows, Target};
use super::labels::Labels;
use super::metrics::measure;
use super::unseen::{Measured, measured};
use super::worth::{Worths, worth_of_model};
use crate::dataset::{Dataset, Exclusion, Record, recorded_inputs, systematic_sample};
use crate::predictor::{Predictor, Scorer};
use crate::solver::error::FitError;
use crate::solver::response::Response;
use crate::solver::settings::SCALES;

const SAMPLE: usize = 5000;

/// Measures a model beside the baselines, on the games of a dataset that it was not fitted to. With
/// a `holdout`, those must also be games that such a fit holds out, and a holdout of 0 takes all.
///
/// # Errors
/// When no game is left, or a baseline cannot be fitted.
pub fn score(
    model: &Model,
    dataset: &Dataset,
    holdout: Option<f64>,
) -> Result<Assessment, FitError> {
    Predictor::from(model.clone()).score(dataset, holdout)
}

impl Predictor {
    /// As [`score`]. The dataset must hold its [columns](Self::column_choice) and no others.
    ///
    /// # Errors
    /// As [`score`], and when the dataset lacks the columns or the positions that it needs.
    pub fn score(&self, dataset: &Dataset, holdout: Option<f64>) -> Result<Assessment, FitError> {
        let score = self.scorer(dataset)?;
        if self.basis().columns != dataset.column_values().columns() {
            return Err(FitError::Settings("the data holds other columns than the model".into()));
        }
        let Measured { rows, records, seen_games, warning } = measured(&[self], dataset, holdout)?;
        let worths = worth_of_model(self, dataset, &records);
        // The baselines learn from the other games, unless those are the fewer.
        let is_measured =
            |record: &&Record| records.binary_search_by_key(&record.game(), Record::game).is_ok();
        let others: Cow<'_, [Record]> = if 2 * records.len() <= dataset.records().len() {
            dataset.records().iter().filter(|record| !is_measured(record)).copied().collect()
        } else {
            Cow::Borrowed(&records)
        };
        let response = self.reporting_response(dataset);
        let mut assessment = assess(&score, dataset, (rows, &records), &others, response, worths)?;
        assessment.seen_games = seen_games;
        assessment.warnings.extend(warning);
        let settings =
            json!({"features": self.name(), "holdout": holdout, "max_cp": dataset.max_cp()});
        assessment.provenance.insert("settings".into(), settings);
        Ok(assessment)
    }

    /// The rows that [`score`] measures, each with its prediction, game by game. A row with no
    /// position is given the starting one.
    ///
    /// # Errors
    /// As [`score`](Self::score).
    pub fn predictions<'a>(
        &'a self,
        dataset: &'a Dataset,
        holdout: Option<f64>,
    ) -> Result<impl Iterator<Item = Prediction> + 'a, FitError> {
        let score = self.scorer(dataset)?;
        let response = self.reporting_response(dataset);
        let records = measured(&[self], dataset, holdout)?.records;
        Ok((0..records.len()).map(move |row| predict(&score, &records[row], response)))
    }

    pub(crate) fn reporting_response(&self, dataset: &Dataset) -> Response {
        let usual = Response::usual();
        let own = self.provenance()["settings"]["scale"].as_f64().filter(|k| SCALES.contains(k));
        Response { scale: own.unwrap_or(usual.scale), ..usual }.for_reporting(dataset.records())
    }
}

fn predict(score: &impl Scorer, record: &Record, response: Response) -> Prediction {
    Prediction {
        centipawns: record.centipawns(),
        target: response.target_probability(record),
        predicted: score(record),
        position: if record.has_position() { record.position() } else { Chess::new() },
    }
}

/// The part of an assessment that fitting and scoring share. The baselines learn from `training`.
pub(crate) fn assess(
    score: &impl Scorer,
    dataset: &Dataset,
    (rows, records): (Rows, &[Record]),
    training: &[Record],
    response: Response,
    Worths { categories, groups, weights }: Worths,
) -> Result<Assessment, FitError> {
    let measured = measure(score, records, response);
    let mut metrics = vec![measured.named("model")];
    if dataset.has_positions() {
        for (name, model) in baselines(training, response)? {
            let score = |record: &Record| model.predict(&record.position());
            metrics.push(measure(&score, records, response).named(name));
        }
    }
    let predict_all = |records: &[Record]| -> Vec<_> {
        records.iter().map(|record| predict(score, record, response)).collect()
    };
    let (target, warnings) = describe_labels(dataset, response.result_share);
    let skipped = dataset.summary().skipped.iter().map(|(cause, &n)| (cause.to_string(), n));
    Ok(Assessment {
        rows,
        seen_games: 0,
        target,
        metrics,
        categories,
        groups,
        weights,
        sample: predict_all(&systematic_sample(records, SAMPLE)),
        worst: predict_all(&measured.worst),
        filter: dataset.filter().clone(),
        training: None,
        provenance: Map::from_iter([
            ("version".into(), env!("CARGO_PKG_VERSION").into()),
            ("inputs".into(), recorded_inputs(dataset.summary())),
            ("labellers".into(), json!(dataset.labellers())),
            ("skipped".into(), skipped.collect()),
            ("reading".into(), dataset.reading().clone()),
        ]),
        warnings,
    })
}

fn describe_labels(dataset: &Dataset, result_share: f64) -> (Target, Vec<String>) {
    let records = dataset.records();
    let mut labels = Labels::default();
    for record in records {
        labels.count(record);
    }
    let (target, of_labels) = labels.describe(result_share);
    let mut warnings = [&dataset.summary().warnings[..], &of_labels].concat();
    let unsampled = dataset.filter().count(Exclusion::Unsampled);
    if unsampled > 0 {
        warnings.push(format!(
            "to stay within the memory allowed, whole games were sampled evenly from the input: \
             {} positions were kept and {unsampled} were not",
            records.len()
        ));
    }
    (target, warnings)
}
