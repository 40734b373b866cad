//! Trains a network, by minibatch descent.
//!
//! The model depends only on the data and the settings: not on the memory allowed, the number of
//! threads, the processor, or whether the run was resumed.
//!
//! The method is Adam (Kingma and Ba, 2015) with decoupled weight decay, on batches of up to 16,384
//! positions, at a rate that falls evenly to zero. An input's weight is trained as the sum of its
//! own and one that it shares with the same input on the other squares. The forward pass uses the
//! engine's integers, so rounding loses nothing afterwards. It runs on every core, and the backward
//! pass on one core for each 32 units.

mod adam;
mod batch;
mod checkpoint;
mod corpus;
mod descent;
mod gates_checkpoint;
mod labeller_samples;
mod settings;
mod slice;
mod spool;
#[cfg(test)]
mod tests;
mod train;
mod weights;

use std::io;
use std::path::{Path, PathBuf};

use elbowroom_features::simd::Simd;
use elbowroom_features::{Evaluator, Model, ModelError};
use elbowroom_games::output::OutputError;
use serde_json::{Map, Value, json};

pub use self::corpus::Corpus;
pub use self::gates_checkpoint::{base_of_gates, holds_gates, recover_gates};
pub use self::settings::Settings;
pub use self::train::Progress;
use crate::assessment::metrics::Measurer;
use crate::assessment::notes::errors;
use crate::assessment::{Comparison, Rows, Target};
use crate::dataset::{DatasetError, Record};
use crate::solver::error::FitError;

/// A network cannot be trained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum TrainingError {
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
    #[error(
        "the network predicts the held-out games worse than the linear model does, with an R² of \
         {network:.3} against {linear:.3}; it needs more positions or more epochs"
    )]
    WorseThanLinear { network: f64, linear: f64 },
}

/// A model with a network, and its error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained {
    /// The base's linear weights, with the network.
    pub model: Model,
    /// What the error was measured on.
    pub rows: Rows,
    /// What the model was asked to predict.
    pub target: Target,
    /// `model`, then `linear`, which is the base's linear weights alone.
    pub metrics: Vec<Comparison>,
    /// What a reader should know before trusting the figures.
    pub warnings: Vec<String>,
}

/// Trains a network on `corpus`, which was read with the same `settings`. The state is saved at
/// `checkpoint` twice a minute, and a run that finds it there goes on from it. The caller
/// removes it once the model is safe.
///
/// # Errors
/// When a file cannot be read or written, the checkpoint is another run's, or the network
/// predicts the held-out games worse than its linear base.
pub fn train(
    corpus: &Corpus,
    settings: &Settings,
    checkpoint: Option<&Path>,
    progress: &mut dyn FnMut(&Progress),
) -> Result<Trained, TrainingError> {
    settings.check()?;
    let network = train::run(corpus, settings, Simd::fastest(), checkpoint, progress)?;
    let linear = settings.base.linear_part();
    let base = Evaluator::new(&linear);
    let model = linear.with_network(network).map_err(TrainingError::Diverged)?;
    let whole = Evaluator::new(&model);

    let (rows, pages) = corpus.measured();
    let mut measurers = [(&whole, Measurer::default()), (&base, Measurer::default())];
    for page in pages {
        let records = corpus.load(page)?;
        for (evaluator, measurer) in &mut measurers {
            let score = |record: &Record| f64::from(evaluator.score(&record.position()));
            measurer.add(&score, &records, settings.response().for_reporting(&records));
        }
    }
    let named = measurers.into_iter().zip(["model", "linear"]);
    let metrics: Vec<_> = named.map(|((_, sums), name)| sums.finish().named(name)).collect();

    if let (Rows::HeldOut, Some((network, linear))) =
        (rows, metrics[0].overall.r2_probability.zip(metrics[1].overall.r2_probability))
        && network < linear
    {
        return Err(TrainingError::WorseThanLinear { network, linear });
    }

    let mut provenance = corpus.provenance();
    provenance["settings"] = settings.describe();
    provenance["base"] = json!(settings.base.notes().get("provenance").map(base_provenance));
    if settings.base.network().is_some() {
        provenance["start"] = json!(settings.base.notes().get("provenance").map(own_provenance));
    }
    let notes = Map::from_iter([
        errors(rows, &metrics),
        ("provenance".into(), provenance),
        corpus.training_games().to_note(),
    ]);
    let model = model.with_notes(notes).map_err(TrainingError::Diverged)?;
    let (target, mut warnings) = corpus.describe_labels(settings.result_share);
    if rows != Rows::HeldOut {
        warnings.push("no game was held out, so the error is the training error".into());
    }
    Ok(Trained { model, rows, target, metrics, warnings })
}

/// What the linear part was fitted to, and how.
fn base_provenance(provenance: &Value) -> Value {
    provenance.get("base").cloned().unwrap_or_else(|| own_provenance(provenance))
}

/// What a model's last stage was fitted to, and how, with any stage before it.
fn own_provenance(provenance: &Value) -> Value {
    let fields = ["inputs", "settings", "start"].into_iter();
    fields.filter_map(|field| Some((field, provenance.get(field)?.clone()))).collect()
}
