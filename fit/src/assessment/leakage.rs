//! Notices when a model is measured on games that it was fitted to.

use crate::dataset::Dataset;
use crate::predictor::Predictor;

/// The files of a dataset whose hashes a model records as its inputs.
pub(crate) fn fitted_files<'a>(model: &Predictor, dataset: &'a Dataset) -> Vec<&'a str> {
    let inputs = model.provenance()["inputs"].as_array().map_or(&[][..], Vec::as_slice);
    let is_recorded = |hash: &String| inputs.iter().any(|input| input["sha256"] == *hash);
    let files = dataset.summary().files.iter();
    files.filter(|file| file.sha256.as_ref().is_some_and(is_recorded)).map(|f| &*f.name).collect()
}

/// The share of the games that a model's fit held out.
pub(crate) fn recorded_holdout(model: &Predictor) -> f64 {
    let share = model.provenance()["settings"]["holdout"].as_f64();
    share.filter(|share| (0.0..1.0).contains(share)).unwrap_or(0.0)
}

/// A warning, unless the games that `holdout` measures are new to the model, which is called `who`.
pub(crate) fn leakage(
    model: &Predictor,
    dataset: &Dataset,
    holdout: Option<f64>,
    who: &str,
) -> Option<String> {
    let files = fitted_files(model, dataset);
    let unseen = recorded_holdout(model);
    let first = files.first()?;
    // Among few games, the split depends on which others are read.
    let counts = [dataset.summary().files.len(), model.provenance()["inputs"].as_array()?.len()];
    let same_split = dataset.splits_by_hash() || counts == [files.len(); 2];
    if same_split && holdout.is_some_and(|share| share <= unseen) {
        return None;
    }
    let more = match files.len() - 1 {
        0 => String::new(),
        others => format!(" and {others} more of these files"),
    };
    let remedy = if same_split && unseen > 0.0 {
        format!("a holdout of {unseen} measures only the games that it never saw")
    } else {
        "measure it on other games".to_owned()
    };
    Some(format!("{who} was fitted to {first}{more}, so its error here is optimistic; {remedy}"))
}
