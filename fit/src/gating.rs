//! Trains gates on top of a frozen `reach` model, by minibatch descent.
//!
//! The model depends only on the data and the settings: not on the memory allowed, the number of
//! threads, the processor, or whether the run was resumed.

mod adam;
mod checkpoint;
mod corpus;
mod course;
mod network;
mod settings;
mod spool;
mod standard;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

use elbowroom_features::training_support::Gates;
use elbowroom_features::{Evaluator, Model, ModelError};
use elbowroom_games::output::OutputError;
use serde_json::{Map, Value, json};

pub use self::corpus::Corpus;
pub use self::course::Progress;
pub use self::settings::Settings;
use crate::assessment::metrics::Measurer;
use crate::assessment::notes::errors;
use crate::assessment::{Comparison, Rows, Target};
use crate::dataset::{DatasetError, Record};
use crate::solver::error::FitError;

/// Gates cannot be trained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum GatingError {
    #[error(transparent)]
    Settings(#[from] FitError),
    #[error(transparent)]
    Dataset(#[from] DatasetError),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error("cannot keep the positions that pass the memory limit in {}: {cause}", folder.display())]
    Spool { folder: PathBuf, cause: io::Error },
    #[error("cannot resume from {}: {cause}; delete it to start again", path.display())]
    Checkpoint { path: PathBuf, cause: String },
    #[error("the training diverged ({0})")]
    Diverged(ModelError),
}

/// A model with gates, and its error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained {
    /// The base's weights, with the gates.
    pub model: Model,
    /// What the error was measured on.
    pub rows: Rows,
    /// What the model was asked to predict.
    pub target: Target,
    /// `model`, then `linear`, which is the base alone.
    pub metrics: Vec<Comparison>,
    /// What a reader should know before trusting the figures.
    pub warnings: Vec<String>,
}

/// Trains gates on `corpus`, which was read with the same `settings`. The state is saved at
/// `checkpoint` every few seconds, and a run that finds it there goes on from it. The caller
/// removes it once the model is safe.
///
/// # Errors
/// When a file cannot be read or written, or the checkpoint is another run's.
pub fn train(
    corpus: &Corpus,
    settings: &Settings,
    checkpoint: Option<&Path>,
    progress: &mut dyn FnMut(&Progress),
) -> Result<Trained, GatingError> {
    settings.check()?;
    let base = Evaluator::new(&assemble(&settings.base, None, Map::new())?);
    let gates = course::run(corpus, settings, &base, checkpoint, progress)?;
    let whole = Evaluator::new(&assemble(&settings.base, Some(&gates), Map::new())?);

    let (rows, pages) = corpus.measured();
    let mut measurers = [(&whole, Measurer::default()), (&base, Measurer::default())];
    for page in pages {
        let records = corpus.load(page)?;
        for (evaluator, measurer) in &mut measurers {
            let score = |record: &Record| f64::from(evaluator.score(&record.position()));
            measurer.add(&score, &records, settings.response());
        }
    }
    let named = measurers.into_iter().zip(["model", "linear"]);
    let metrics: Vec<_> = named.map(|((_, sums), name)| sums.finish().named(name)).collect();

    let mut provenance = corpus.provenance();
    provenance["settings"] = settings.describe();
    provenance["base"] = json!(settings.base.notes().get("provenance").map(base_provenance));
    let notes = Map::from_iter([errors(rows, &metrics), ("provenance".into(), provenance)]);
    let model = assemble(&settings.base, Some(&gates), notes)?;
    let (target, mut warnings) = corpus.describe_labels(settings.result_share);
    if rows != Rows::HeldOut {
        warnings.push("no game was held out, so the error is the training error".into());
    } else if metrics[0].overall.r2_probability < metrics[1].overall.r2_probability {
        warnings.push("the gates make the held-out error worse; they need more positions".into());
    }
    Ok(Trained { model, rows, target, metrics, warnings })
}

/// The weights of `base`, with other gates and notes.
fn assemble(
    base: &Model,
    gates: Option<&Gates>,
    notes: Map<String, Value>,
) -> Result<Model, GatingError> {
    let linear =
        Model::new(base.features(), base.centipawns_per_unit(), base.weights().to_vec(), notes);
    let model =
        linear.and_then(|linear| gates.into_iter().cloned().try_fold(linear, Model::with_gates));
    model.map_err(GatingError::Diverged)
}

/// What the linear part was fitted to, and how.
fn base_provenance(provenance: &Value) -> Value {
    let own = || json!({"inputs": provenance["inputs"], "settings": provenance["settings"]});
    provenance.get("base").cloned().unwrap_or_else(own)
}
