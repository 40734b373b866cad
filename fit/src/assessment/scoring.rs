//! Assesses a model on a dataset.

use elbowroom_features::Model;
use serde_json::{Map, json};
use shakmaty::Chess;

use super::baselines::baselines;
use super::findings::{Assessment, Prediction, Rows, Target};
use super::labels::Labels;
use super::leakage::leakage;
use super::metrics::measure;
use super::worth::{Worths, worth_of_model};
use crate::dataset::{Dataset, Exclusion, Record, recorded_inputs, systematic_sample};
use crate::predictor::{Predictor, Scorer};
use crate::solver::error::FitError;
use crate::solver::response::{Loss, Response};
use crate::solver::settings::SCALES;

const SAMPLE: usize = 5000;

/// Measures a model beside the baselines, on all of a dataset or on the games that a fit with this
/// `holdout` holds out. The baselines are fitted on the other games, if there are any, with the
/// loss that the model was fitted with.
///
/// # Errors
/// When the holdout takes no game, or a baseline cannot be fitted.
pub fn score(
    model: &Model,
    dataset: &Dataset,
    holdout: Option<f64>,
) -> Result<Assessment, FitError> {
    Predictor::from(model.clone()).score(dataset, holdout)
}

/// The rows that [`score`] measures, each with the model's prediction, game by game.
pub fn predictions(
    model: &Model,
    dataset: &Dataset,
    holdout: Option<f64>,
) -> impl Iterator<Item = Prediction> {
    let response = recorded_response(&model.clone().into(), dataset, holdout);
    let score = |record: &Record| model.predict(&record.position());
    let records = choose_rows(dataset, holdout).0.iter().filter(|record| record.has_position());
    records.map(move |record| predict(&score, record, response))
}

impl Predictor {
    /// As [`score`]. The dataset must hold its [columns](Self::column_choice) and no others.
    ///
    /// # Errors
    /// As [`score`], and when the dataset lacks the columns or the positions that it needs.
    pub fn score(&self, dataset: &Dataset, holdout: Option<f64>) -> Result<Assessment, FitError> {
        let rows = measured_rows(dataset, holdout)?;
        let response = recorded_response(self, dataset, holdout);
        let score = self.scorer(dataset)?;
        if self.basis().columns != dataset.column_values().columns() {
            return Err(FitError::Settings("the data holds other columns than the model".into()));
        }
        let worths = worth_of_model(self, dataset, rows.1);
        let others = choose_rows(dataset, holdout).1;
        let mut assessment = assess(&score, dataset, rows, others, response, worths)?;
        assessment.warnings.extend(leakage(self, dataset, holdout, "the model"));
        let settings =
            json!({"features": self.name(), "holdout": holdout, "max_cp": dataset.max_cp()});
        assessment.provenance.insert("settings".into(), settings);
        Ok(assessment)
    }

    /// As [`predictions`]. A row with no position is given the starting one.
    ///
    /// # Errors
    /// When the dataset lacks the columns or the positions that it needs.
    pub fn predictions<'a>(
        &'a self,
        dataset: &'a Dataset,
        holdout: Option<f64>,
    ) -> Result<impl Iterator<Item = Prediction> + 'a, FitError> {
        let score = self.scorer(dataset)?;
        let response = recorded_response(self, dataset, holdout);
        Ok(choose_rows(dataset, holdout).0.iter().map(move |row| predict(&score, row, response)))
    }
}

/// The loss and the scale that a model was fitted with. Its blend counts only on a held-out part,
/// where the fit's own figures are to be repeated.
fn recorded_response(model: &Predictor, dataset: &Dataset, holdout: Option<f64>) -> Response {
    let settings = &model.provenance()["settings"];
    let usual = Response::usual();
    let scored = || dataset.records().iter().all(|record| record.centipawns().is_some());
    let linear = settings["loss"] == Loss::Linear.name() && scored();
    let share = settings["result_share"].as_f64().filter(|share| (0.0..=1.0).contains(share));
    Response {
        loss: if linear { Loss::Linear } else { Loss::Logistic },
        result_share: holdout.and(share).unwrap_or(0.0),
        scale: settings["scale"].as_f64().filter(|k| SCALES.contains(k)).unwrap_or(usual.scale),
    }
}

fn choose_rows(dataset: &Dataset, holdout: Option<f64>) -> (&[Record], &[Record]) {
    holdout.map_or((dataset.records(), dataset.records()), |share| dataset.split(share))
}

pub(crate) fn measured_rows(
    dataset: &Dataset,
    holdout: Option<f64>,
) -> Result<(Rows, &[Record]), FitError> {
    match (holdout, choose_rows(dataset, holdout).0) {
        (Some(holdout), []) => {
            Err(FitError::Settings(format!("a holdout of {holdout} takes none of the games")))
        }
        (Some(_), records) => Ok((Rows::HeldOut, records)),
        (None, records) => Ok((Rows::All, records)),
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
