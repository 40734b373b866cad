//! Tunes anybody's linear evaluation, from the counts of its terms, as Texel tuning does.
//!
//! A row's score is `scale × (offset + Σ count × weight)`, where a tapered weight is
//! `phase × opening + (1 − phase) × ending`. The error is the square of the difference in win
//! probability, and an L2 penalty pulls each weight toward its start. The penalty is chosen on a part
//! of the training games. It also settles collinear terms: they move as little as the rows allow.
//!
//! The minimum is found by L-BFGS, with a Gauss-Newton Hessian as its preconditioner. The result does
//! not depend on the number of threads.

pub(crate) mod arrays;
mod builder;
mod curvature;
mod export;
mod labels;
mod layout;
mod matrix;
mod measure;
mod npy;
mod npz;
mod objective;
mod penalty;
mod run;
mod scoring;
mod start;
mod table;
mod trace;
mod usage;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use elbowroom_games::{Reader, Summary};
use serde::Serialize;

use self::builder::Builder;
pub use self::export::{Export, Language};
pub use self::matrix::Matrix;
pub use self::measure::Errors;
pub use self::start::NamedWeights;
pub(crate) use self::start::split_phase;
pub use self::table::suits_table;
use crate::Predictor;
use crate::assessment::{Difference, Loss};
use crate::dataset::{ColumnChoice, DatasetError};
use crate::regression::{Hold, Scale};

const MOST_WEIGHTS: usize = 50_000;
/// What a tuned model's file gives as its method.
const METHOD: &str = "tuning";
const NAMES_SHOWN: usize = 8;

/// The first few names, and the number of the rest.
pub fn listed(names: &[String]) -> String {
    let shown = names[..names.len().min(NAMES_SHOWN)].join(", ");
    if names.len() > NAMES_SHOWN {
        format!("{shown} and {} more", names.len() - NAMES_SHOWN)
    } else {
        shown
    }
}

/// Whether a file is an `.npz` or a trace.
pub fn is_sparse(path: &Path) -> bool {
    npz::is_npz(path) || trace::is_trace(path)
}

impl Matrix {
    /// Reads `.npz` files and traces, into at most `memory` bytes.
    ///
    /// # Errors
    /// At the first fault, with its file and its line or row.
    pub fn read(paths: &[PathBuf], memory: u64) -> Result<Self, DatasetError> {
        let mut builder = Builder::new(memory);
        for path in paths {
            builder.next_file();
            let read = if npz::is_npz(path) {
                npz::read(path, &mut builder)
                    .map_err(|error| format!("{}: {error}", path.display()))
            } else if trace::is_trace(path) {
                trace::read(path, &mut builder)
            } else {
                Err(format!(
                    "{} is neither a trace nor an .npz, as the other inputs are",
                    path.display()
                ))
            };
            read.map_err(DatasetError::Unsuitable)?;
        }
        Ok(builder.finish())
    }

    /// Reads the columns of a table that are chosen, or that one of the `models` has a weight for.
    ///
    /// # Errors
    /// When the table cannot be read, lacks a column, or has a cell that is no number.
    pub fn read_table(
        reader: &Reader,
        choice: &ColumnChoice,
        models: &[NamedWeights],
        memory: u64,
    ) -> Result<(Self, Summary), DatasetError> {
        let mut builder = Builder::new(memory);
        let is_known = |name: &str| models.iter().any(|model| model.knows(name));
        let summary = table::read(reader, (choice, &is_known), &mut builder)?;
        Ok((builder.finish(), summary))
    }
}

/// How to tune. The fields mean what those of a [regression](crate::regression::Settings) do.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the regression's settings describe them")]
pub struct Settings {
    pub choice: ColumnChoice,
    /// It also gives the weights of the terms that are not chosen.
    pub start: Option<NamedWeights>,
    pub holds: Vec<Hold>,
    pub loss: Loss,
    /// `None` takes the games that the input marks, or else a tenth.
    pub holdout: Option<f64>,
    pub ridge: Option<f64>,
    pub result_share: f64,
    /// With results alone and a start, the usual one is that which suits the start.
    pub scale: Scale,
    pub max_cp: u16,
    pub max_iterations: u64,
    /// Whether the weights get intervals.
    pub intervals: bool,
    /// The names of the files, for the record.
    pub inputs: Vec<String>,
}

impl Default for Settings {
    /// Every term, from zero, with a penalty that is chosen.
    fn default() -> Self {
        Self {
            choice: ColumnChoice { columns: vec!["*".into()], ..ColumnChoice::default() },
            start: None,
            holds: Vec::new(),
            loss: Loss::Logistic,
            holdout: None,
            ridge: None,
            result_share: 0.0,
            scale: Scale::Usual,
            max_cp: 1000,
            max_iterations: 300,
            intervals: false,
            inputs: Vec::new(),
        }
    }
}

/// Tuned weights, and what is known of them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// The model.
    #[serde(skip)]
    pub predictor: Predictor,
    /// The errors of the `model`, of the same when `rounded`, and of any `start`.
    pub metrics: BTreeMap<&'static str, Errors>,
    /// Whether those are of held-out games, and not of the training games.
    pub is_held_out: bool,
    /// The model's R² less its start's.
    pub gain: Option<Difference>,
    /// How it was fitted.
    pub training: Training,
    /// Every weight.
    pub weights: Vec<Weight>,
    /// Lists of terms and tables of which the rows tell only a sum. A table alone is one whose
    /// terms always cancel.
    pub collinear: Vec<Vec<String>>,
    /// The terms and arrays that could each be dropped, for less than 0.01% more error.
    pub droppable: Vec<String>,
    /// Doubts about the input.
    pub warnings: Vec<String>,
}

/// How weights were fitted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Training {
    /// The name of the loss.
    pub loss: &'static str,
    /// The logistic constant.
    pub scale: f64,
    /// The share of the game's result in the target.
    pub result_share: f64,
    /// The L2 penalty.
    pub ridge: f64,
    /// Whether the descent ended at the minimum.
    pub converged: bool,
    /// On the training games.
    pub error: Errors,
}

/// One weight, in centipawns.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Weight {
    /// Its term's name, with `.opening` or `.ending` if it is tapered.
    pub name: String,
    /// Before.
    pub start: f64,
    /// After.
    pub centipawns: f64,
    /// Half the width of a 95% interval, for the 2,048 weights that occur most.
    pub margin: Option<f64>,
    /// The training rows that have its term.
    pub occurrences: u64,
    /// The training games that have it.
    pub games: u64,
    /// The root mean square of what its change does to a score.
    pub effect: f64,
    /// How far it can be trusted.
    pub status: Status,
}

/// How a weight came by its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// From 30 games or more.
    Fitted,
    /// From fewer.
    Rare,
    /// Its term never occurs, so it keeps its start.
    Unseen,
    /// It was not to be fitted.
    Held,
}

impl Tuning {
    /// The weights that have changed the scores most.
    pub fn most_moved(&self, count: usize) -> Vec<&Weight> {
        let mut moved: Vec<_> = self.weights.iter().filter(|weight| weight.effect > 0.0).collect();
        moved.sort_by(|a, b| b.effect.total_cmp(&a.effect));
        moved.truncate(count);
        moved
    }

    /// The terms whose weights all have this status.
    pub fn terms(&self, status: Status) -> Vec<String> {
        let terms = self.weights.chunk_by(|a, b| split_phase(&a.name).0 == split_phase(&b.name).0);
        let alike = terms.filter(|weights| weights.iter().all(|weight| weight.status == status));
        alike.map(|weights| split_phase(&weights[0].name).0.to_owned()).collect()
    }
}
